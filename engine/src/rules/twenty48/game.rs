//! Turns, scores, new tiles and the end of a game.

use std::cmp::Ordering;

use super::{Block, Board, Cell, Direction, Options, Start, WrongMove};
use crate::sim::{Config, Digest, Rng, Rules, Seat, named_enum};

/// One new tile in this many is a 4, and the rest are 2s.
pub(crate) const FOURS_ONE_IN: usize = 10;

/// Puts a new tile on an empty cell, and returns that cell's index.
pub(crate) fn draw_tile(ranks: &mut [u8], rng: &mut Rng) -> Option<usize> {
    let empty = ranks.iter().filter(|&&rank| rank == 0).count();
    let (index, rank) =
        ranks.iter_mut().enumerate().filter(|(_, rank)| **rank == 0).nth(rng.below(empty))?;
    *rank = if rng.below(FOURS_ONE_IN) == 0 { 2 } else { 1 };
    Some(index)
}

/// One player's score and largest merge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    score: u64,
    largest_merge: Option<Block>,
}

impl Player {
    /// The sum of the tiles that this player's merges made.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The largest tile that this player made.
    #[doc(hidden)]
    pub fn largest_merge(&self) -> Option<Block> {
        self.largest_merge
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// No move or turn remains, or the goal is reached, and this seat has the higher score.
    Won(Seat),
    /// No move or turn remains, and the scores are equal.
    Draw,
    /// A solo game has no move or turn left, or has reached its goal.
    Finished,
    /// A wrong move ended the game.
    Forfeit {
        /// Who made it.
        loser: Seat,
        /// The other seat, if there is one.
        winner: Option<Seat>,
    },
    /// A player gave up.
    Resigned {
        /// Who did.
        loser: Seat,
        /// The other seat, if there is one.
        winner: Option<Seat>,
    },
}

#[doc(hidden)]
impl Options {
    /// The next game of a match that `outcome` leaves undecided. The other seat moves first.
    pub fn next_game(&self, outcome: Outcome) -> Option<Self> {
        let series = self.series.going_on_after(outcome.winner()).filter(|_| self.is_match())?;
        Some(Self { series, first: Seat(u8::from(self.first == Seat(0))), ..*self })
    }
}

#[doc(hidden)]
impl Outcome {
    /// Who won. A solo game has no winner.
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::Won(seat) => Some(seat),
            Self::Forfeit { winner, .. } | Self::Resigned { winner, .. } => winner,
            Self::Draw | Self::Finished => None,
        }
    }
}

named_enum! {
    /// What ended a game.
    pub enum EndReason {
        Goal = "goal",
        Turns = "turns",
        NoMove = "no-move",
        WrongMove = "wrong-move",
        Resignation = "resignation",
    }
}

/// Something that happened in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The tiles slid, and a new one appeared.
    Slid {
        /// Who moved.
        seat: Seat,
        /// Which way.
        direction: Direction,
        /// The board before the move.
        before: Board,
        /// What the move scored.
        points: u64,
        /// The largest tile that it made.
        made: Option<Block>,
    },
    /// This seat made the game's first 2048. Play goes on.
    ReachedGoal(Seat),
    /// The game ended.
    Ended(Outcome),
}

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The direction moves nothing.
    #[error("nothing moves {0}")]
    WrongMove(Direction),
    /// It is this other seat's turn.
    #[error("it is Player {0}'s turn")]
    OutOfTurn(Seat),
    /// The game has ended.
    #[error("the game is over")]
    Over,
}

/// A game of 2048.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    options: Options,
    board: Board,
    players: [Player; 2],
    turn: Seat,
    newest: Option<Cell>,
    moves: u32,
    outcome: Option<Outcome>,
    rng: Rng,
}

impl Game {
    /// A record's digest, with the next draw of the randomiser.
    #[doc(hidden)]
    pub fn state_digest(&self) -> u64 {
        Digest::of(|digest| {
            self.digest(digest);
            digest.number(self.rng.clone().next_u64());
        })
    }

    /// What the game was started with.
    #[doc(hidden)]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The tiles.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players[..usize::from(self.options.seats())]
    }

    /// Who moves next.
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// Where the latest tile appeared.
    #[doc(hidden)]
    pub fn newest(&self) -> Option<Cell> {
        self.newest
    }

    /// How many moves have been made.
    #[doc(hidden)]
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether a player has made a tile of 2048 or more.
    #[doc(hidden)]
    pub fn reached_goal(&self) -> bool {
        self.players.iter().any(|player| player.largest_merge >= Some(Block::GOAL))
    }

    /// How many more turns the turn limit gives a seat, the present one included.
    #[doc(hidden)]
    pub fn turns_left(&self, seat: Seat) -> Option<u32> {
        let seats = u32::from(self.options.seats());
        let has_had_extra = !self.moves.is_multiple_of(seats) && seat != self.turn;
        Some(self.options.turns?.get() - self.moves / seats - u32::from(has_had_extra))
    }

    /// How many more moves the turn limit allows, of all seats together.
    pub(crate) fn moves_left(&self) -> Option<u32> {
        let turns = Seat::first(self.options.seats()).map(|seat| self.turns_left(seat));
        turns.reduce(|sum, turns| Some(sum?.saturating_add(turns?)))?
    }

    /// How many points a seat is short of the goal.
    #[doc(hidden)]
    pub fn points_needed(&self, seat: Seat) -> Option<u64> {
        Some(u64::from(self.options.goal?.get()).saturating_sub(self.players[seat.index()].score))
    }

    #[doc(hidden)]
    pub fn end_reason(&self) -> Option<EndReason> {
        match self.outcome? {
            Outcome::Forfeit { .. } => Some(EndReason::WrongMove),
            Outcome::Resigned { .. } => Some(EndReason::Resignation),
            Outcome::Won(_) | Outcome::Draw | Outcome::Finished => self.reason_to_stop(),
        }
    }

    fn reason_to_stop(&self) -> Option<EndReason> {
        if Seat::first(self.options.seats()).any(|seat| self.points_needed(seat) == Some(0)) {
            Some(EndReason::Goal)
        } else if self.moves_left() == Some(0) {
            Some(EndReason::Turns)
        } else {
            (!self.board.has_move()).then_some(EndReason::NoMove)
        }
    }

    fn next_seat(&self) -> Seat {
        Seat((self.turn.0 + 1) % self.options.seats())
    }

    fn opponent_of(&self, seat: Seat) -> Option<Seat> {
        Seat::first(self.options.seats()).find(|&other| other != seat)
    }

    fn add_tile(&mut self) {
        let size = self.board.size();
        self.newest = draw_tile(self.board.ranks_mut(), &mut self.rng).map(|at| size.cell(at));
    }

    fn judge(&self) -> Option<Outcome> {
        self.reason_to_stop().map(|_| match self.players() {
            [first, second] => match first.score.cmp(&second.score) {
                Ordering::Greater => Outcome::Won(Seat(0)),
                Ordering::Less => Outcome::Won(Seat(1)),
                Ordering::Equal => Outcome::Draw,
            },
            _ => Outcome::Finished,
        })
    }
}

/// The largest tile that a slide made: the highest rank whose count it changed.
fn largest_made(before: &Board, after: &Board) -> Option<Block> {
    let mut gained = [0_i8; u64::BITS as usize];
    for (&old, &new) in before.ranks().iter().zip(after.ranks()) {
        gained[usize::from(old)] -= 1;
        gained[usize::from(new)] += 1;
    }
    Block::from_rank(gained.iter().rposition(|&count| count > 0)? as u8)
}

impl Rules for Game {
    const NAME: &'static str = "2048";
    const REAL_TIME: bool = false;

    type Config = Options;
    type Command = Direction;
    type Event = Event;
    type Refusal = Refusal;

    fn start(options: &Options, seed: u64) -> Self {
        let mut game = Self {
            options: *options,
            board: match options.start {
                Start::Fresh(size) => Board::empty(size),
                Start::From(board) => board,
            },
            players: [Player::default(); 2],
            turn: Seat(options.first.0 % options.seats()),
            newest: None,
            moves: 0,
            outcome: None,
            rng: Rng::new(seed),
        };
        if game.board.largest().is_none() {
            game.add_tile();
            game.add_tile();
        }
        game.outcome = game.judge();
        game
    }

    fn apply(
        &mut self,
        seat: Seat,
        &direction: &Direction,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::Over);
        } else if seat != self.turn {
            return Err(Refusal::OutOfTurn(self.turn));
        }
        let (before, had_goal) = (self.board, self.reached_goal());
        let slide = before.slide(direction, self.options.merge);
        if slide.moved {
            let made = largest_made(&before, &slide.after);
            let player = &mut self.players[seat.index()];
            player.score += slide.points;
            player.largest_merge = player.largest_merge.max(made);
            self.board = slide.after;
            self.add_tile();
            self.turn = self.next_seat();
            self.moves += 1;
            self.outcome = self.judge();
            events.push(Event::Slid { seat, direction, before, points: slide.points, made });
            if self.reached_goal() && !had_goal {
                events.push(Event::ReachedGoal(seat));
            }
        } else if self.options.wrong_move == WrongMove::Forfeit {
            self.outcome = Some(Outcome::Forfeit { loser: seat, winner: self.opponent_of(seat) });
        } else {
            return Err(Refusal::WrongMove(direction));
        }
        events.extend(self.outcome.map(Event::Ended));
        Ok(())
    }

    fn resign(&mut self, seat: Seat, events: &mut Vec<Event>) -> bool {
        if self.is_over() || seat.0 >= self.options.seats() {
            return false;
        }
        self.outcome = Some(Outcome::Resigned { loser: seat, winner: self.opponent_of(seat) });
        events.extend(self.outcome.map(Event::Ended));
        true
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// The CPU's reply belongs to the move before it, so undo returns to a person's turn.
    fn move_number(&self) -> Option<u32> {
        let by_person = self.options.players.cpu_at(self.turn).is_none();
        (by_person && !self.is_over()).then_some(self.moves)
    }

    fn digest(&self, digest: &mut Digest) {
        digest.bytes(self.board.ranks());
        self.players().iter().for_each(|player| digest.number(player.score));
        digest.number(self.turn.0);
        digest.number(self.is_over());
    }
}
