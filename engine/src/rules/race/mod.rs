//! A race: everyone plays the same deal of a game for one, each on a board of their own.

mod command;
mod config;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::VecDeque;

pub use self::command::RaceCommand;
pub use self::config::RaceConfig;
pub(crate) use self::config::race_keys;
use crate::sim::{Digest, Rules, Seat, Tick, Timeline};

/// The moves that a racer can take back, in a game that allows it.
const UNDO_DEPTH: usize = 32;

/// A game for one that can be raced.
pub trait Raced: Rules {
    /// The word on the `game` line of its races.
    const RACE_NAME: &'static str;
    const RACE_TITLE: &'static str;
    /// Its own header keys and the race's, from `race_keys`.
    const RACE_KEYS: &'static [&'static str];
    /// How long the others may go on once the winner has finished.
    const TIME_TO_FINISH: Tick;
    /// Whether a racer may take back moves while the clock runs on.
    const HAS_UNDO: bool = false;

    /// The header key at fault and why, if these options make no race.
    fn check(_config: &Self::Config) -> Result<(), (&'static str, &'static str)> {
        Ok(())
    }

    /// How much is done, and out of how much, as anyone may see it.
    fn progress(&self) -> (u32, u32);

    /// Ranks those who did not finish. It is never shown, so it may know the solution.
    fn rank_unfinished(&self) -> u32 {
        self.progress().0
    }

    /// Whether it ended by reaching the goal.
    fn has_finished(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Racing,
    Finished(Tick),
    /// Lost the game, gave up, or ran out of time.
    Out,
    /// Was still racing when the race was settled.
    Stopped,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane<R> {
    pub board: R,
    pub status: Status,
    /// The boards that undo returns to, the latest last.
    earlier: VecDeque<R>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RaceEvent<E> {
    Board(Seat, E),
    Undone(Seat),
    /// The seat's status is no longer [`Status::Racing`].
    Ended(Seat),
}

#[derive(Debug, thiserror::Error)]
pub enum RaceRefusal<E> {
    #[error(transparent)]
    Board(E),
    #[error("this racer's game has ended")]
    NotRacing,
    #[error("there is no move to take back")]
    NothingToUndo,
}

/// Boards never affect each other, so the order of different seats' commands decides nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Race<R> {
    /// Never empty.
    lanes: Vec<Lane<R>>,
    now: Tick,
    is_over: bool,
}

impl<R: Raced> Race<R> {
    pub fn lane(&self, seat: Seat) -> &Lane<R> {
        &self.lanes[seat.index()]
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<R> {
        Seat::first(self.lanes.len() as u8)
    }

    pub fn now(&self) -> Tick {
        self.now
    }

    pub fn time(&self, seat: Seat) -> Option<Tick> {
        if let Status::Finished(time) = self.lane(seat).status { Some(time) } else { None }
    }

    /// When the race ends at the latest, once someone has finished.
    pub fn deadline(&self) -> Option<Tick> {
        Some(self.seats().filter_map(|seat| self.time(seat)).min()? + R::TIME_TO_FINISH)
    }

    /// From 1. Equal times share a place. Until the race is over it goes by what anyone can see.
    ///
    /// Racers who were stopped come after those who finished, and before those who went out.
    pub fn place(&self, seat: Seat) -> u8 {
        let key = |seat: Seat| {
            let Lane { board, status, .. } = self.lane(seat);
            let done = if self.is_over { board.rank_unfinished() } else { board.progress().0 };
            match *status {
                Status::Finished(time) => (time, false, Reverse(0)),
                status => (Tick::MAX, status != Status::Stopped, Reverse(done)),
            }
        };
        1 + self.seats().filter(|&other| key(other) < key(seat)).count() as u8
    }

    /// Whoever finished first or was stopped in the lead, if it was one racer among several.
    pub fn winner(&self) -> Option<Seat> {
        let mut first =
            self.seats().filter(|&it| self.lane(it).status != Status::Out && self.place(it) == 1);
        first.next().filter(|_| self.is_over && self.lanes.len() > 1 && first.next().is_none())
    }

    fn ends_at(&self, now: Tick) -> bool {
        self.lanes.iter().all(|lane| lane.status != Status::Racing)
            || self.deadline().is_some_and(|deadline| now >= deadline)
    }

    /// Lets a board act, passes on its events, and notes whether that ended its game.
    fn on_board<T>(
        &mut self,
        seat: Seat,
        events: &mut Vec<RaceEvent<R::Event>>,
        act: impl FnOnce(&mut R, &mut Vec<R::Event>) -> T,
    ) -> T {
        let (board, mut own_events) = (&mut self.lanes[seat.index()].board, Vec::new());
        let outcome = act(board, &mut own_events);
        events.extend(own_events.into_iter().map(|event| RaceEvent::Board(seat, event)));
        if board.is_over() {
            let status =
                if board.has_finished() { Status::Finished(self.now) } else { Status::Out };
            self.end_lane(seat, status, events);
        }
        outcome
    }

    fn end_lane(&mut self, seat: Seat, status: Status, events: &mut Vec<RaceEvent<R::Event>>) {
        self.lanes[seat.index()].status = status;
        events.push(RaceEvent::Ended(seat));
    }

    pub fn is_racing(&self, seat: Seat) -> bool {
        self.lanes.get(seat.index()).is_some_and(|lane| lane.status == Status::Racing)
    }
}

impl<R: Raced> Rules for Race<R> {
    const NAME: &'static str = R::RACE_NAME;
    const REAL_TIME: bool = true;
    const RESIGN: Option<Self::Command> = Some(RaceCommand::Retire);

    type Config = RaceConfig<R>;
    type Command = RaceCommand<R::Command>;
    type Event = RaceEvent<R::Event>;
    type Refusal = RaceRefusal<R::Refusal>;

    fn start(config: &RaceConfig<R>, seed: u64) -> Self {
        let board = R::start(&config.game, config.deal.unwrap_or(seed));
        let status = if board.is_over() { Status::Out } else { Status::Racing };
        let lane = Lane { board, status, earlier: VecDeque::new() };
        Self { lanes: vec![lane; config.racers.max(1).into()], now: 0, is_over: false }
    }

    fn apply(
        &mut self,
        seat: Seat,
        command: &Self::Command,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), Self::Refusal> {
        if !self.is_racing(seat) {
            return Err(RaceRefusal::NotRacing);
        }
        match command {
            RaceCommand::Retire => self.end_lane(seat, Status::Out, events),
            RaceCommand::Stop => self.end_lane(seat, Status::Stopped, events),
            RaceCommand::Undo => {
                let lane = &mut self.lanes[seat.index()];
                lane.board = lane.earlier.pop_back().ok_or(RaceRefusal::NothingToUndo)?;
                events.push(RaceEvent::Undone(seat));
            }
            RaceCommand::Play(command) => {
                let before = R::HAS_UNDO.then(|| self.lane(seat).board.clone());
                self.on_board(seat, events, |board, events| board.apply(Seat(0), command, events))
                    .map_err(RaceRefusal::Board)?;
                let earlier = &mut self.lanes[seat.index()].earlier;
                earlier.extend(before);
                earlier.drain(..earlier.len().saturating_sub(UNDO_DEPTH));
            }
        }
        Ok(())
    }

    fn tick(&mut self, events: &mut Vec<Self::Event>) {
        if self.is_over {
            return;
        }
        self.now += 1;
        for seat in self.seats().filter(|_| R::REAL_TIME) {
            if self.is_racing(seat) {
                self.on_board(seat, events, R::tick);
            }
        }
        self.is_over = self.ends_at(self.now);
        for seat in self.seats() {
            if self.is_over && self.is_racing(seat) {
                self.end_lane(seat, Status::Out, events);
            }
        }
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn is_ending(&self) -> bool {
        !self.is_over && self.ends_at(self.now + 1)
    }

    /// Only someone who races alone can turn back the clock.
    fn move_number(&self) -> Option<u32> {
        let [lane] = &self.lanes[..] else { return None };
        lane.board.move_number().filter(|_| lane.status == Status::Racing)
    }

    fn digest(&self, digest: &mut Digest) {
        for lane in &self.lanes {
            lane.board.digest(digest);
            digest.number(match lane.status {
                Status::Racing => 0,
                Status::Out => 1,
                Status::Finished(time) => 2 + time,
                Status::Stopped => Tick::MAX,
            });
        }
    }
}

/// One racer's part of a race up to its cursor, as a game for one.
pub fn game_of_racer<R: Raced>(race: &Timeline<Race<R>>, seat: Seat) -> Timeline<R> {
    let config = race.config();
    let mut game = Timeline::<R>::new(config.game.clone(), config.deal.unwrap_or(race.seed()));
    let mut end = race.now();
    for entry in race.entries().iter().filter(|entry| entry.seat == seat) {
        game.tick_until(entry.tick);
        match &entry.command {
            // The race accepted it on this same board.
            RaceCommand::Play(command) => drop(game.apply(Seat(0), command.clone())),
            RaceCommand::Undo => drop(game.undo()),
            RaceCommand::Retire | RaceCommand::Stop => end = entry.tick,
        }
    }
    game.tick_until(end);
    game
}
