//! A game's state together with its history. Every change to a game goes through here.

mod seek;

pub use self::seek::RewindPoint;
use super::record::{Check, Position, Resignation};
use super::{
    Config, Digest, Entry, LineError, MAX_COMMANDS, MAX_TICKS, Marks, Names, Record, Rules, Seat,
    Tick, Version,
};

/// Commands and ticks between snapshots, which bounds what a seek has to replay.
const SNAPSHOT_INTERVAL: usize = 2048;
/// The most rejected commands that are reported when a record is loaded.
const MAX_SKIPPED: usize = 20;

/// Why [`Timeline::apply`] did nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejected<E> {
    /// The rules do not allow the command.
    #[error(transparent)]
    Refused(E),
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// The game has no such seat.
    #[error("this game has no seat {0}")]
    NoSuchSeat(Seat),
    /// The game is as long as a record can be.
    #[error("the game has reached the longest that a record holds")]
    Full,
    /// The game has no way to give up.
    #[error("nobody can resign this game")]
    CannotResign,
}

/// A game in progress, with its whole history.
///
/// The timeline has a cursor. Undoing or seeking moves it back and keeps the future, until
/// live play replaces that future.
#[derive(Clone, Debug)]
pub struct Timeline<R: Rules> {
    record: Record<R>,
    state: R,
    at: Position,
    /// Never empty: the first is the start.
    snapshots: Vec<(Position, R)>,
    /// Where each move began, with its number.
    moves: Vec<(Position, u32)>,
    events: Vec<R::Event>,
    skipped: Vec<LineError>,
}

impl<R: Rules> Timeline<R> {
    /// Starts a game under today's rules.
    pub fn new(mut config: R::Config, seed: u64) -> Self {
        config.upgrade();
        Self::in_version(Version::LATEST, config, seed)
    }

    fn in_version(version: Version, config: R::Config, seed: u64) -> Self {
        let state = R::start(&config, seed);
        let at = Position::default();
        Self {
            record: Record::new(version, config, seed),
            snapshots: vec![(at, state.clone())],
            moves: state.move_number().map(|number| (at, number)).into_iter().collect(),
            state,
            at,
            events: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// Plays a record to its end, and fails if a `check` line disagrees.
    ///
    /// A refused command changes nothing, as in play: see `Timeline::skipped`.
    pub fn load(record: Record<R>) -> Result<Self, LineError> {
        let mut timeline = Self::in_version(record.version, record.config, record.seed);
        (timeline.record.names, timeline.record.comments) = (record.names, record.comments);
        (timeline.record.marks, timeline.record.remarks) = (record.marks, record.remarks);
        timeline.record.entries.reserve(record.entries.len());
        let mut checks = record.checks.iter().peekable();
        let commands = record.entries.into_iter().map(|it| (it.tick, it.seat, Some(it.command)));
        let resignation = record.resignation.map(|it| (it.tick, it.seat, None));
        for (index, (tick, seat, command)) in commands.chain(resignation).enumerate() {
            while let Some(check) = checks.next_if(|check| check.at.applied == index) {
                timeline.verify(check)?;
            }
            timeline.tick_until(tick);
            let outcome = match command {
                Some(command) => timeline.apply(seat, command),
                None => timeline.resign(seat),
            };
            if let Err(cause) = outcome
                && timeline.skipped.len() < MAX_SKIPPED
            {
                let line = record.lines.get(index).map_or(0, |&line| line as usize);
                timeline.skipped.push(LineError::at(line, cause));
            }
        }
        checks.try_for_each(|check| timeline.verify(check))?;
        timeline.tick_until(record.end);
        if timeline.state.is_ending() {
            // No other command came in the last tick, so nothing can change the result.
            timeline.tick();
        }
        timeline.events.clear();
        Ok(timeline)
    }

    fn verify(&mut self, check: &Check) -> Result<(), LineError> {
        self.tick_until(check.at.tick);
        if digest(&self.state) == check.digest {
            return Ok(());
        }
        let cause = format!(
            "the game has drifted from its check at tick {}: the record was changed or damaged (to keep an edit, delete the check lines)",
            check.at.tick
        );
        Err(LineError::at(check.line, cause))
    }

    pub(crate) fn tick_until(&mut self, tick: Tick) {
        if !R::REAL_TIME && !self.state.is_over() {
            (self.at.tick, self.record.end) = (tick, tick);
        }
        while self.at.tick < tick && !self.state.is_over() {
            self.tick();
        }
    }

    /// The first few commands that the rules refused during [`Timeline::load`].
    #[doc(hidden)]
    pub fn skipped(&self) -> &[LineError] {
        &self.skipped
    }

    /// Warnings about the record's header.
    #[doc(hidden)]
    pub fn remarks(&self) -> &[LineError] {
        &self.record.remarks
    }

    /// The state at the cursor.
    pub fn state(&self) -> &R {
        &self.state
    }

    /// Replaces the state, only for drawing. The history no longer matches it.
    #[doc(hidden)]
    pub fn show(&mut self, state: &R, now: Tick) {
        self.state.clone_from(state);
        self.at.tick = now;
    }

    /// The game's options.
    #[doc(hidden)]
    pub fn config(&self) -> &R::Config {
        &self.record.config
    }

    /// The random seed.
    #[doc(hidden)]
    pub fn seed(&self) -> u64 {
        self.record.seed
    }

    #[doc(hidden)]
    pub fn names(&self) -> &Names {
        &self.record.names
    }

    /// A record of version 1 is written without them.
    #[doc(hidden)]
    pub fn set_names(&mut self, names: Names) {
        self.record.names = names;
    }

    /// The help that the player has had.
    #[doc(hidden)]
    pub fn marks(&self) -> Marks {
        self.record.marks
    }

    /// The tick at the cursor. The clock stops when the game is over.
    #[doc(hidden)]
    pub fn now(&self) -> Tick {
        self.at.tick
    }

    /// The last tick that has been played.
    #[doc(hidden)]
    pub fn end(&self) -> Tick {
        self.record.end
    }

    /// The commands up to the cursor.
    pub fn entries(&self) -> &[Entry<R::Command>] {
        &self.record.entries[..self.at.applied.min(self.record.entries.len())]
    }

    fn resignation(&self) -> Option<Resignation> {
        self.record.resignation.filter(|_| self.at.applied > self.record.entries.len())
    }

    /// What happened during the latest command, tick or step forward.
    #[doc(hidden)]
    pub fn events(&self) -> &[R::Event] {
        &self.events
    }

    /// Whether the game is as long as a record can be.
    #[doc(hidden)]
    pub fn is_full(&self) -> bool {
        self.at.applied >= MAX_COMMANDS || (R::REAL_TIME && self.at.tick >= MAX_TICKS)
    }

    /// Notes that the player was given a hint.
    #[doc(hidden)]
    pub fn mark_assisted(&mut self) {
        self.record.marks.assisted = true;
    }

    /// The game up to the cursor.
    pub fn record(&self) -> Record<R> {
        let earlier = self.snapshots.iter().skip(1).take_while(|(at, _)| *at < self.at);
        let checks = earlier
            .map(|(at, state)| (*at, state))
            .chain([(self.at, &self.state)])
            .map(|(at, state)| Check { at, digest: digest(state), line: 0 });
        let resignation = self.resignation();
        // An earlier release then says that the record is too new for it.
        let least = if resignation.is_some() { Version::Two } else { Version::One };
        Record {
            version: self.record.version.max(least),
            resignation,
            names: self.record.names.clone(),
            config: self.record.config.clone(),
            entries: self.entries().to_vec(),
            lines: Vec::new(),
            remarks: Vec::new(),
            comments: self.record.comments.clone(),
            checks: checks.collect(),
            end: self.at.tick,
            ..self.record
        }
    }

    #[doc(hidden)]
    pub fn position(&self) -> Position {
        self.at
    }

    /// The lines that take a record from an earlier position to the cursor, with a check.
    #[doc(hidden)]
    pub fn lines_since(&self, from: Position) -> String {
        let entries = self.entries().iter().skip(from.applied);
        let resignation = self.resignation().filter(|_| from.applied < self.at.applied);
        let check = Check { at: self.at, digest: digest(&self.state), line: 0 };
        entries
            .map(|entry| format!("{entry}\n"))
            .chain(resignation.map(|line| format!("{line}\n")))
            .chain([format!("{check}\n")])
            .collect()
    }

    /// Carries out a command now. If it is accepted, it replaces any future.
    pub fn apply(&mut self, seat: Seat, command: R::Command) -> Result<(), Rejected<R::Refusal>> {
        self.begin_step(seat)?;
        self.state.apply(seat, &command, &mut self.events).map_err(Rejected::Refused)?;
        self.drop_future();
        self.record.entries.push(Entry { tick: self.at.tick, seat, command });
        self.at.applied += 1;
        self.remember();
        Ok(())
    }

    /// Gives up the game for a seat, whether or not it is that seat's turn. It can be undone.
    #[doc(hidden)]
    pub fn resign(&mut self, seat: Seat) -> Result<(), Rejected<R::Refusal>> {
        if let Some(command) = R::RESIGN {
            return self.apply(seat, command);
        }
        self.begin_step(seat)?;
        if !self.state.resign(seat, &mut self.events) {
            return Err(Rejected::CannotResign);
        }
        debug_assert!(self.state.is_over(), "nothing can follow a resignation");
        self.drop_future();
        self.record.resignation = Some(Resignation { tick: self.at.tick, seat });
        self.at.applied += 1;
        Ok(())
    }

    fn begin_step(&mut self, seat: Seat) -> Result<(), Rejected<R::Refusal>> {
        self.events.clear();
        if self.state.is_over() {
            Err(Rejected::Over)
        } else if seat.0 >= self.record.config.seats() {
            Err(Rejected::NoSuchSeat(seat))
        } else if self.at.applied >= MAX_COMMANDS {
            Err(Rejected::Full)
        } else {
            Ok(())
        }
    }

    /// Lets a tick of live play pass. In a real-time game it replaces any future.
    pub fn tick(&mut self) {
        self.events.clear();
        if self.state.is_over() || self.at.tick >= MAX_TICKS {
            return;
        }
        if R::REAL_TIME {
            self.drop_future();
            self.state.tick(&mut self.events);
        }
        self.at.tick += 1;
        self.record.end = self.record.end.max(self.at.tick);
        if R::REAL_TIME {
            self.remember();
        }
    }

    /// Makes the cursor the end of the game, so that a player can go on from a replay.
    /// The game is marked as rewound.
    #[doc(hidden)]
    pub fn take_over(&mut self) {
        self.drop_future();
        self.record.marks.rewound = true;
    }

    /// Copies the state of `other` without its history, for client-side prediction.
    #[doc(hidden)]
    pub fn start_from(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        self.at = Position { applied: 0, tick: other.at.tick };
        (self.record.end, self.record.resignation) = (self.at.tick, None);
        self.record.entries.clear();
        self.moves.clear();
        self.snapshots.clear();
        self.snapshots.push((self.at, self.state.clone()));
    }

    /// Whether there is anything to redo or to play after the cursor.
    #[doc(hidden)]
    pub fn has_future(&self) -> bool {
        self.next_tick().is_some() || (R::REAL_TIME && self.at.tick < self.record.end)
    }

    /// The tick of the first command after the cursor.
    #[doc(hidden)]
    pub fn next_tick(&self) -> Option<Tick> {
        self.record.tick_of(self.at.applied)
    }

    /// How many commands there are up to the cursor. A resignation counts as one.
    #[doc(hidden)]
    pub fn commands_played(&self) -> usize {
        self.at.applied
    }

    /// How many commands the whole game has. A resignation counts as one.
    #[doc(hidden)]
    pub fn command_count(&self) -> usize {
        self.record.steps()
    }

    fn last(&self) -> Position {
        Position { applied: self.record.steps(), tick: self.record.end }
    }

    fn drop_future(&mut self) {
        let at = self.at;
        if at == self.last() {
            return;
        }
        self.record.marks.rewound = true;
        self.record.resignation = self.resignation();
        self.record.entries.truncate(at.applied);
        self.record.end = at.tick;
        self.snapshots.truncate(self.snapshots.partition_point(|(position, _)| *position <= at));
        self.moves.truncate(self.moves_begun());
    }

    fn remember(&mut self) {
        if let Some(number) = self.state.move_number()
            && self.moves.last().is_none_or(|&(_, last)| last != number)
        {
            self.moves.push((self.at, number));
        }
        let (since, _) = self.snapshots[self.snapshots.len() - 1];
        let ticks = if R::REAL_TIME { self.at.tick - since.tick } else { 0 };
        if self.at.applied - since.applied + ticks as usize >= SNAPSHOT_INTERVAL {
            self.snapshots.push((self.at, self.state.clone()));
        }
    }

    /// How many moves had begun by the cursor.
    #[doc(hidden)]
    pub fn moves_begun(&self) -> usize {
        self.moves.partition_point(|(position, _)| *position <= self.at)
    }

    /// How many moves begin in the whole game.
    #[doc(hidden)]
    pub fn move_count(&self) -> usize {
        self.moves.len()
    }
}

fn digest(state: &impl Rules) -> u64 {
    Digest::of(|digest| state.digest(digest))
}
