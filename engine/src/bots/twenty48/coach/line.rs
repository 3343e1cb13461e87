//! Moves, and the best line of them with the tiles that the game's seed gives.

use std::fmt::{self, Display};

use serde_json::{Value, json};

use crate::bots::coach;
use crate::host::yield_now;
use crate::rules::twenty48::{Block, Board, Cell, Direction, EndReason, Event, Game};
use crate::sim::{Counted, Grouped, Rules, Seat};

#[derive(Clone, Debug)]
pub struct Move {
    pub seat: Seat,
    pub direction: Direction,
    pub before: Board,
    /// With the new tile.
    pub after: Game,
    pub(super) points: u64,
    /// The largest tile that it makes, or 0.
    pub(super) made: u64,
}

impl Move {
    /// `None` if the rules refuse it.
    pub(super) fn new(game: &Game, direction: Direction) -> Option<Self> {
        let (seat, mut after, mut events) = (game.turn(), game.clone(), Vec::new());
        after.apply(seat, &direction, &mut events).ok()?;
        let (points, made) = match events.first() {
            Some(&Event::Slid { points, made, .. }) => (points, made.map_or(0, Block::value)),
            _ => (0, 0),
        };
        Some(Self { seat, direction, before: *game.board(), after, points, made })
    }

    pub(super) fn forfeits(&self) -> bool {
        self.after.end_reason() == Some(EndReason::WrongMove)
    }

    /// Whether it ends the game with a loss for `seat`. Alone, that is to run out of moves.
    pub(super) fn defeats(&self, seat: Seat) -> bool {
        match self.after.players() {
            [_] => self.forfeits() || self.after.end_reason() == Some(EndReason::NoMove),
            _ => self.after.outcome().and_then(|it| it.winner()).is_some_and(|it| it != seat),
        }
    }
}

impl Display for Move {
    /// Stored exercises name their moves in these words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.made {
            0 => self.direction.fmt(f),
            made => write!(f, "{} (makes {made})", self.direction),
        }
    }
}

/// The corners that hold a tile of the largest value, as bits.
pub(super) fn corners(board: &Board) -> u8 {
    let (bottom, right, largest) =
        (board.size().rows() - 1, board.size().cols() - 1, board.largest());
    let cells = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
    cells.iter().fold(0, |bits, &(row, col)| bits << 1 | u8::from(board.get(row, col) == largest))
}

pub(super) fn is_cornered(board: &Board) -> bool {
    corners(board) != 0
}

/// The points of whoever begins a line, and their rival's.
pub(super) fn points(line: &[Move]) -> [u64; 2] {
    let sum = |is_own: bool| {
        line.iter().filter(|it| (it.seat == line[0].seat) == is_own).map(|it| it.points).sum()
    };
    [sum(true), sum(false)]
}

pub(super) fn gain(line: &[Move]) -> i128 {
    let [own, rival] = points(line);
    i128::from(own) - i128::from(rival)
}

pub(super) fn is_lost(line: &[Move]) -> bool {
    line[line.len() - 1].defeats(line[0].seat)
}

/// A first move with the best after it, for each side, up to `span` moves or the game's end.
///
/// It tries every line, so nothing that a player went on to do alone can be better.
pub(super) async fn play_out(first: Move, span: usize) -> Vec<Move> {
    yield_now().await;
    extended(&mut vec![first], span)
}

fn extended(line: &mut Vec<Move>, span: usize) -> Vec<Move> {
    let game = line[line.len() - 1].after.clone();
    let is_own = game.turn() == line[0].seat;
    let directions = if line.len() < span { Direction::ALL } else { &[] };
    let moves = directions.iter().filter_map(|&direction| Move::new(&game, direction));
    let lines = moves.filter(|made| !made.forfeits()).map(|made| {
        line.push(made);
        let best = extended(line, span);
        line.pop();
        best
    });
    let rank = |line: &Vec<Move>| {
        let last = &line[line.len() - 1].after;
        let is_solo = last.players().len() == 1;
        let lasts = if is_solo && is_lost(line) { line.len() } else { 0 };
        let cornered = line.iter().filter(|it| is_solo && is_cornered(it.after.board())).count();
        (!is_lost(line), lasts, cornered, gain(line))
    };
    let best = if is_own { lines.max_by_key(rank) } else { lines.min_by_key(rank) };
    best.unwrap_or_else(|| line.clone())
}

impl coach::Move for Move {
    fn summary(line: &[Self]) -> String {
        let ([own, rival], last) = (points(line), &line[line.len() - 1].after);
        let ending = if last.is_over() { " · game over" } else { "" };
        match last.players() {
            [_] => format!("{}{ending}", Counted(own, "point")),
            _ => format!("{} to {}{ending}", Counted(own, "point"), Grouped(rival)),
        }
    }

    fn report(line: &[Self]) -> Value {
        let ([own, rival], last) = (points(line), &line[line.len() - 1].after);
        let step = |made: &Self| {
            let newest = made.after.newest().filter(|_| !made.forfeits());
            let tile = newest.map(|Cell { row, col }| {
                let value = made.after.board().get(row, col).map(Block::value);
                json!({ "row": row, "column": col, "value": value })
            });
            json!({ "seat": made.seat.0, "direction": made.direction.name(), "new_tile": tile })
        };
        json!({
            "moves": line.len(),
            "points": own,
            "rival_points": rival,
            "board": last.board().to_rows(),
            "scores": Vec::from_iter(last.players().iter().map(|it| it.score())),
            "lost": is_lost(line),
            "steps": Vec::from_iter(line.iter().map(step)),
            "start": { "board": line[0].before.to_rows() },
        })
    }
}
