//! A whole game: one or two wells, the garbage between them, and how it ends.

use std::sync::Arc;

use super::player::Setup;
use super::{Command, Config, Event, EventKind, Mode, PieceId, Player, Refusal};
use crate::sim::{Config as _, Digest, Rules, Seat, TICKS_PER_SECOND, Tick};

/// The length of an Ultra game.
pub(crate) const ULTRA_TICKS: Tick = 120 * TICKS_PER_SECOND;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A lone player filled the well, or gave up.
    ToppedOut,
    /// A lone player reached the goal, or the end of Ultra.
    Finished,
    /// This seat won the round.
    Won(Seat),
    /// Both players topped out in the same tick.
    Draw,
}

/// A game of Tetris in any mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tetris {
    /// Never empty.
    players: Vec<Player>,
    outcome: Option<Outcome>,
}

impl Tetris {
    /// The options that it was started with.
    pub fn config(&self) -> &Config {
        &self.players[0].setup.config
    }

    /// Every player, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The player in a seat.
    ///
    /// # Panics
    /// If the game has no such seat.
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// The ticks that have been played.
    pub fn elapsed(&self) -> Tick {
        self.players[0].now
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The rounds that each seat has won, this one included.
    pub fn wins(&self) -> [u8; 2] {
        let won = |seat: u8| u8::from(self.outcome == Some(Outcome::Won(Seat(seat))));
        [0, 1].map(|seat| self.config().wins[usize::from(seat)].saturating_add(won(seat)))
    }

    /// The options of the next round, once a round has ended and left the match open.
    pub fn next_round(&self) -> Option<Config> {
        let (config, wins) = (self.config(), self.wins());
        let is_open = config.mode == Mode::Versus && wins.iter().all(|&won| won < config.first_to);
        (is_open && self.is_over()).then(|| Config { wins, ..config.clone() })
    }

    fn judge(&self) -> Option<Outcome> {
        match &self.players[..] {
            [first, second] => match (first.is_out(), second.is_out()) {
                (true, true) => Some(Outcome::Draw),
                (false, false) => None,
                (first_is_out, _) => Some(Outcome::Won(Seat(u8::from(first_is_out)))),
            },
            _ if self.players[0].is_out() => Some(Outcome::ToppedOut),
            _ => {
                let time_is_up = self.config().mode == Mode::Ultra && self.elapsed() >= ULTRA_TICKS;
                (time_is_up || self.players[0].is_finished()).then_some(Outcome::Finished)
            }
        }
    }

    /// Hands over attacks only after both wells have moved, so that neither seat is favoured.
    fn settle(&mut self, events: &mut Vec<Event>) {
        for sender in 0..self.players.len() {
            if let rows @ 1.. = std::mem::take(&mut self.players[sender].outgoing) {
                self.players[1 - sender].garbage.receive(rows);
            }
        }
        self.outcome = self.judge();
        if let Some(outcome) = self.outcome {
            self.players[0].emit(events, EventKind::Over(outcome));
        }
    }
}

impl Rules for Tetris {
    const NAME: &'static str = "tetris";
    const REAL_TIME: bool = true;

    type Config = Config;
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn start(config: &Config, seed: u64) -> Self {
        let setup = Arc::new(Setup::new(config.clone()));
        let players = (0..config.seats()).map(|seat| Player::new(setup.clone(), Seat(seat), seed));
        let mut game = Self { players: players.collect(), outcome: None };
        game.outcome = game.judge();
        game
    }

    fn apply(
        &mut self,
        seat: Seat,
        command: &Command,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let player = self.players.get_mut(seat.index()).filter(|_| self.outcome.is_none());
        player.ok_or(Refusal::NotPlaying)?.apply(command, events)?;
        self.settle(events);
        Ok(())
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.outcome.is_none() {
            self.players.iter_mut().for_each(|player| player.tick(events));
            self.settle(events);
        }
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// Pieces that a program places are no moves: undo goes by the people's pieces.
    fn move_number(&self) -> Option<u32> {
        let people = if self.config().is_human(Seat(1)) { self.players.len() } else { 1 };
        let pieces = |player: &Player| player.falling().map(|_| player.stats().pieces);
        self.players[..people].iter().map(pieces).sum::<Option<u32>>().filter(|_| !self.is_over())
    }

    fn digest(&self, digest: &mut Digest) {
        let number = |id: Option<PieceId>| id.map_or(u8::MAX, |id| id.0);
        for player in &self.players {
            let board = player.board();
            digest.number(board.height() as u8);
            (0..board.height()).for_each(|y| digest.number(board.row(y)));
            let falling = player.falling();
            digest.bytes(&[number(falling.map(|falling| falling.id)), number(player.hold())]);
            if let Some(pose) = falling.map(|falling| falling.pose) {
                digest.bytes(&[pose.x as u8, pose.y as u8, pose.rotation as u8]);
            }
            player.next().iter().for_each(|id| digest.bytes(&[id.0]));
            digest.number(player.score());
            digest.number(player.lines());
            digest.number(player.incoming());
        }
        digest.number(self.is_over());
    }
}
