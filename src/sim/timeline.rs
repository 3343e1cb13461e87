//! The one thing that changes a game's state, and remembers how.

use super::record::{Check, EntryLine, Position};
use super::{
    Config, Digest, Entry, MAX_COMMANDS, MAX_TICKS, Marks, Names, Record, RecordError, Rules, Seat,
    Tick, Version,
};

/// Commands and ticks between snapshots, and so the most that a seek plays again.
const SNAPSHOT_INTERVAL: usize = 2048;
/// Refused lines that are reported when a record is loaded.
const MAX_NOTES: usize = 20;

/// Why [`Timeline::apply`] did nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejected<E> {
    /// The rules do not allow the command.
    #[error(transparent)]
    Refused(E),
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// Nobody sits there.
    #[error("this game has no seat {0}")]
    NoSuchSeat(Seat),
    /// The game is as long as a record can be.
    #[error("the game has reached the longest that a record holds")]
    Full,
}

/// A game in play, with its whole past.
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
    skipped: Vec<RecordError>,
}

impl<R: Rules> Timeline<R> {
    /// Starts a game.
    pub fn new(config: R::Config, seed: u64) -> Self {
        let state = R::start(&config, seed);
        let at = Position::default();
        Self {
            record: Record {
                version: config.version(),
                names: Names::default(),
                config,
                seed,
                marks: Marks::default(),
                entries: Vec::new(),
                lines: Vec::new(),
                checks: Vec::new(),
                end: 0,
            },
            snapshots: vec![(at, state.clone())],
            moves: state.move_number().map(|number| (at, number)).into_iter().collect(),
            state,
            at,
            events: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// Starts a game in the latest version of the record format and of the rules.
    pub(crate) fn latest(mut config: R::Config, seed: u64) -> Self {
        config.set_version(Version::LATEST);
        let mut timeline = Self::new(config, seed);
        timeline.record.version = Version::LATEST;
        timeline
    }

    /// Plays a record to its end, and fails if a `check` line disagrees.
    ///
    /// A refused command changes nothing, as in play: see [`Timeline::skipped`].
    pub fn load(record: Record<R>) -> Result<Self, RecordError> {
        let mut timeline = Self::new(record.config, record.seed);
        (timeline.record.version, timeline.record.names) = (record.version, record.names);
        timeline.record.marks = record.marks;
        timeline.record.entries.reserve(record.entries.len());
        let mut checks = record.checks.iter().peekable();
        for (index, entry) in record.entries.into_iter().enumerate() {
            while let Some(check) = checks.next_if(|check| check.at.applied == index) {
                timeline.verify(check)?;
            }
            timeline.tick_until(entry.tick);
            if let Err(cause) = timeline.apply(entry.seat, entry.command)
                && timeline.skipped.len() < MAX_NOTES
            {
                let line = record.lines.get(index).map_or(0, |&line| line as usize);
                timeline.skipped.push(RecordError::at(line, cause));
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

    fn verify(&mut self, check: &Check) -> Result<(), RecordError> {
        self.tick_until(check.at.tick);
        if digest(&self.state) == check.digest {
            return Ok(());
        }
        let cause = format!(
            "the game has drifted from its check at tick {}: the record was changed or damaged (to keep an edit, delete the check lines)",
            check.at.tick
        );
        Err(RecordError::at(check.line, cause))
    }

    fn tick_until(&mut self, tick: Tick) {
        if !R::REAL_TIME && !self.state.is_over() {
            (self.at.tick, self.record.end) = (tick, tick);
        }
        while self.at.tick < tick && !self.state.is_over() {
            self.tick();
        }
    }

    /// The first few commands that the rules refused during [`Timeline::load`].
    pub fn skipped(&self) -> &[RecordError] {
        &self.skipped
    }

    /// The state at the cursor.
    pub fn state(&self) -> &R {
        &self.state
    }

    /// The game's options.
    pub fn config(&self) -> &R::Config {
        &self.record.config
    }

    /// The seed of all its randomness.
    pub fn seed(&self) -> u64 {
        self.record.seed
    }

    pub(crate) fn names(&self) -> &Names {
        &self.record.names
    }

    /// A record of version 1 is written without them.
    pub(crate) fn set_names(&mut self, names: Names) {
        self.record.names = names;
    }

    /// The help that the player has had.
    pub fn marks(&self) -> Marks {
        self.record.marks
    }

    /// The tick at the cursor. The clock stops when the game is over.
    pub fn now(&self) -> Tick {
        self.at.tick
    }

    /// The last tick that has been played.
    pub fn end(&self) -> Tick {
        self.record.end
    }

    /// The commands up to the cursor.
    pub fn entries(&self) -> &[Entry<R::Command>] {
        &self.record.entries[..self.at.applied]
    }

    /// What happened during the latest command, tick or step forward.
    pub fn events(&self) -> &[R::Event] {
        &self.events
    }

    /// Whether the game is as long as a record can be.
    pub fn is_full(&self) -> bool {
        self.at.applied >= MAX_COMMANDS || (R::REAL_TIME && self.at.tick >= MAX_TICKS)
    }

    /// Notes that the player was given a hint.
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
        Record {
            names: self.record.names.clone(),
            config: self.record.config.clone(),
            entries: self.entries().to_vec(),
            lines: Vec::new(),
            checks: checks.collect(),
            end: self.at.tick,
            ..self.record
        }
    }

    pub(crate) fn position(&self) -> Position {
        self.at
    }

    /// The lines that take a record from an earlier position to the cursor, with a check.
    pub(crate) fn lines_since(&self, from: Position) -> String {
        let entries = self.entries()[from.applied..].iter();
        let check = Check { at: self.at, digest: digest(&self.state), line: 0 };
        entries
            .map(|entry| format!("{}\n", EntryLine(entry)))
            .chain([format!("{check}\n")])
            .collect()
    }

    /// Carries out a command now. If it is accepted, it replaces any future.
    pub fn apply(&mut self, seat: Seat, command: R::Command) -> Result<(), Rejected<R::Refusal>> {
        self.events.clear();
        if self.state.is_over() {
            return Err(Rejected::Over);
        } else if seat.0 >= self.record.config.seats() {
            return Err(Rejected::NoSuchSeat(seat));
        } else if self.at.applied >= MAX_COMMANDS {
            return Err(Rejected::Full);
        }
        self.state.apply(seat, &command, &mut self.events).map_err(Rejected::Refused)?;
        self.drop_future();
        self.record.entries.push(Entry { tick: self.at.tick, seat, command });
        self.at.applied += 1;
        self.remember();
        Ok(())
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
    pub fn take_over(&mut self) {
        self.drop_future();
        self.record.marks.rewound = true;
    }

    /// Whether there is anything to redo or to play after the cursor.
    pub fn has_future(&self) -> bool {
        self.next_entry().is_some() || (R::REAL_TIME && self.at.tick < self.record.end)
    }

    pub(crate) fn next_entry(&self) -> Option<&Entry<R::Command>> {
        self.record.entries.get(self.at.applied)
    }

    /// How many commands the whole game has.
    pub(crate) fn command_count(&self) -> usize {
        self.record.entries.len()
    }

    fn last(&self) -> Position {
        Position { applied: self.record.entries.len(), tick: self.record.end }
    }

    fn drop_future(&mut self) {
        let at = self.at;
        if at == self.last() {
            return;
        }
        self.record.marks.rewound = true;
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
    pub(crate) fn moves_begun(&self) -> usize {
        self.moves.partition_point(|(position, _)| *position <= self.at)
    }

    /// How many moves begin in the whole game.
    pub(crate) fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// Takes back the latest finished move and marks the game as rewound.
    ///
    /// In a turn-based game the clock is not turned back. Returns whether anything changed.
    pub fn undo(&mut self) -> bool {
        let clock = self.at.tick;
        let in_play = self.state.move_number().is_some();
        let index = self.moves_begun().saturating_sub(if in_play { 2 } else { 1 });
        let Some(&(target, _)) = self.moves.get(index) else {
            return false;
        };
        if target.applied == self.at.applied && (!R::REAL_TIME || target.tick >= clock) {
            return false;
        }
        self.go_to(target);
        self.record.marks.rewound = true;
        if !R::REAL_TIME {
            self.at.tick = clock;
        }
        true
    }

    /// Takes back every command after the first `count`, as [`Timeline::undo`] takes back one move.
    pub(crate) fn undo_to(&mut self, count: usize) {
        if count < self.at.applied {
            let clock = self.at.tick;
            self.seek_command(count);
            self.record.marks.rewound = true;
            if !R::REAL_TIME {
                self.at.tick = clock;
            }
        }
    }

    /// Plays the future on to the start of the next move, or to its end.
    ///
    /// Returns whether anything changed.
    pub fn redo(&mut self) -> bool {
        let before = self.at;
        let target = self.moves.get(self.moves_begun()).map_or(self.last(), |&(at, _)| at);
        self.events.clear();
        self.play_to(target);
        self.at != before
    }

    /// Moves the cursor to a tick, after the commands of that tick.
    pub fn seek(&mut self, tick: Tick) {
        self.go_to(self.position_of(tick));
    }

    /// Moves the cursor to where a move began, counted from 0.
    pub(crate) fn seek_move(&mut self, index: usize) {
        self.go_to(self.moves.get(index).map_or(self.last(), |&(at, _)| at));
    }

    /// Moves the cursor to before the first command.
    pub(crate) fn seek_start(&mut self) {
        self.go_to(Position::default());
    }

    /// Moves the cursor to just after this many commands.
    pub(crate) fn seek_command(&mut self, count: usize) {
        self.go_to(self.position_after(count));
    }

    /// Plays on to just after the next command, with its events. Returns false at the end.
    pub(crate) fn advance_command(&mut self) -> bool {
        let before = self.at;
        self.events.clear();
        self.play_to(self.position_after(self.at.applied + 1));
        self.at != before
    }

    fn position_after(&self, count: usize) -> Position {
        let applied = count.min(self.record.entries.len());
        let tick = self.record.entries[..applied].last().map_or(0, |entry| entry.tick);
        Position { applied, tick }
    }

    /// Plays one recorded tick, with its events. Returns false at the end.
    pub fn advance(&mut self) -> bool {
        let before = self.at;
        self.events.clear();
        self.play_to(self.position_of(self.at.tick + 1));
        self.at != before
    }

    fn position_of(&self, tick: Tick) -> Position {
        let applied = self.record.entries.partition_point(|entry| entry.tick <= tick);
        Position { applied, tick: tick.min(self.record.end) }
    }

    fn go_to(&mut self, target: Position) {
        let nearest = self.snapshots.partition_point(|(at, _)| *at <= target) - 1;
        let (at, state) = &self.snapshots[nearest];
        self.at = *at;
        self.state.clone_from(state);
        self.play_to(target);
        self.events.clear();
    }

    fn play_to(&mut self, target: Position) {
        loop {
            let next = self.record.entries[..target.applied].get(self.at.applied);
            let until = next.map_or(target.tick, |entry| entry.tick);
            if R::REAL_TIME {
                (self.at.tick..until).for_each(|_| self.state.tick(&mut self.events));
            }
            self.at.tick = self.at.tick.max(until);
            let Some(entry) = next else { return };
            let outcome = self.state.apply(entry.seat, &entry.command, &mut self.events);
            debug_assert!(outcome.is_ok(), "the rules accepted this command before");
            self.at.applied += 1;
        }
    }
}

fn digest(state: &impl Rules) -> u64 {
    Digest::of(|digest| state.digest(digest))
}
