//! A whole game: its wells, and how it ends.

use std::sync::Arc;

use super::player::Setup;
use super::{Command, Config, Event, EventKind, Mode, Outcome, PieceId, Player, Refusal, Revision};
use crate::sim::{Config as _, Digest, Rules, Seat, TICKS_PER_SECOND, Tick};

/// The length of an Ultra game.
pub const ULTRA_TICKS: Tick = 120 * TICKS_PER_SECOND;

/// A game of Tetris in any mode.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tetris {
    /// Never empty.
    pub(super) players: Vec<Player>,
    outcome: Option<Outcome>,
}

impl Tetris {
    /// The options that it was started with.
    #[doc(hidden)]
    pub fn config(&self) -> &Config {
        &self.players[0].setup.config
    }

    /// Every player, by seat.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn elapsed(&self) -> Tick {
        self.players[0].now
    }

    /// How it ended, once it has.
    #[doc(hidden)]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether a seat has won this round, alone or with its team.
    #[doc(hidden)]
    pub fn has_won(&self, seat: Seat) -> bool {
        let winner = self.outcome.and_then(Outcome::winner);
        winner.is_some_and(|winner| self.config().teams.are_allies(winner, seat))
    }

    /// The rounds that a seat has won, this one included.
    #[doc(hidden)]
    pub fn wins_of(&self, seat: Seat) -> u8 {
        self.config().wins(seat).saturating_add(self.has_won(seat).into())
    }

    /// The options of the next round, once a round has ended and left the match open.
    #[doc(hidden)]
    pub fn next_round(&self) -> Option<Config> {
        let config = self.config();
        let is_open = self.seats().all(|seat| self.wins_of(seat) < config.first_to);
        (config.mode == Mode::Versus && self.is_over() && is_open)
            .then(|| config.with_wins(|seat| self.wins_of(seat)))
    }

    #[doc(hidden)]
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::first(self.players.len() as u8)
    }

    /// How the game stands at tick `now`.
    fn judge(&self, now: Tick) -> Option<Outcome> {
        match &self.players[..] {
            [player] if player.is_out() => Some(Outcome::ToppedOut),
            [player] => {
                let time_is_up = self.config().mode == Mode::Ultra && self.elapsed() >= ULTRA_TICKS;
                (time_is_up || player.is_finished()).then_some(Outcome::Finished)
            }
            _ => self.judge_round(now),
        }
    }

    /// Delivers attacks and judges the game, once every well has moved.
    fn end_tick(&mut self, events: &mut Vec<Event>) {
        if self.players.iter().any(|player| player.versus.outgoing > 0) {
            self.deliver_attacks(events);
        }
        if self.players.len() > 1 {
            self.eliminate(events);
        }
        self.outcome = self.judge(self.elapsed());
        if let Some(outcome) = self.outcome {
            self.players[0].emit(events, EventKind::Over(outcome));
        }
    }
}

impl Rules for Tetris {
    const NAME: &'static str = "tetris";
    const REAL_TIME: bool = true;
    const RESIGN: Option<Command> = Some(Command::Forfeit);

    type Config = Config;
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn start(config: &Config, seed: u64) -> Self {
        let setup = Arc::new(Setup::new(config.clone()));
        let players = (0..config.seats()).map(|seat| Player::new(setup.clone(), Seat(seat), seed));
        let mut game = Self { players: players.collect(), outcome: None };
        game.end_tick(&mut Vec::new());
        game
    }

    fn apply(
        &mut self,
        seat: Seat,
        command: &Command,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let player = self.players.get_mut(seat.index()).filter(|_| self.outcome.is_none());
        let player = player.ok_or(Refusal::NotPlaying)?;
        match *command {
            Command::Target(target) => self.aim(seat, Some(target), events)?,
            Command::NextTarget => self.aim(seat, None, events)?,
            _ => player.apply(command, events)?,
        }
        if self.players.len() == 1 || !self.config().has(Revision::FairTick) {
            self.end_tick(events);
        }
        Ok(())
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.outcome.is_none() {
            self.players.iter_mut().for_each(|player| player.tick(events));
            self.end_tick(events);
        }
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    fn is_ending(&self) -> bool {
        self.outcome.is_none() && self.judge(self.elapsed() + 1).is_some()
    }

    /// Undo counts only the pieces of human players.
    fn move_number(&self) -> Option<u32> {
        let moves = self.config().people().map(|seat| self.player(seat).move_number());
        moves.sum::<Option<u32>>().filter(|_| !self.is_over())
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
