//! The search for one queue.

use std::ops::ControlFlow;

use super::cells::{COLUMNS, Cells};
use super::queue::{Counts, Queue};
use super::tiles::{self, Placed};
use super::tiling::{Stop, Tiler};
use super::well::{Turns, Well};
use crate::rules::tetris::{Pose, Tetromino};

/// With this many pieces to go, looking at every tiling is quick.
pub(super) const ENDING: usize = 6;
/// The work that guesses may take, for each piece that is guessed.
const GUESSWORK: u64 = 20_000;

/// A piece and where it locks.
pub(super) type Step = (Tetromino, Pose);

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Found {
    Solution(Vec<Step>),
    Nothing,
    OutOfWork,
}

/// How far a perfect clear has come.
#[derive(Clone, Copy, Debug)]
struct Position {
    empty: Cells,
    played: Counts,
    count: usize,
}

impl Position {
    fn after(self, placed: &Placed) -> Self {
        let played = self.played.with(placed.tile.piece);
        Self { empty: self.empty - placed.cells, played, count: self.count + 1 }
    }
}

pub(super) struct Search<'a> {
    tiler: &'a mut Tiler,
    order: Order<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(tiler: &'a mut Tiler, queue: &'a Queue, turns: Turns) -> Self {
        let (tried, reversed) = (Vec::new(), Vec::new());
        Self {
            tiler,
            order: Order { queue, turns, may_start: &|_| true, tried, reversed, work: 0 },
        }
    }

    /// Limits the first step, for a piece that is already on its way down.
    pub(super) fn starting_with(mut self, may_start: &'a dyn Fn(Step) -> bool) -> Self {
        self.order.may_start = may_start;
        self
    }

    /// A way to fill `empty`, if there is any.
    pub(super) fn solve(mut self, empty: Cells) -> Found {
        let start = Position { empty, played: Counts::default(), count: 0 };
        let ending = if self.guess(empty) {
            ControlFlow::Break(Stop::Done)
        } else {
            self.finish(start, self.order.queue.supply)
        };
        match ending {
            ControlFlow::Break(Stop::Done) => {
                self.order.reversed.reverse();
                Found::Solution(self.order.reversed)
            }
            ControlFlow::Break(Stop::OutOfWork) => Found::OutOfWork,
            ControlFlow::Continue(()) => Found::Nothing,
        }
    }

    /// Looks for a solution that begins as a player would, by stacking neatly from one side.
    ///
    /// Most queues have one, and it is found far sooner than by trying tilings of the whole
    /// region, few of which suit the queue.
    pub(super) fn guess(&mut self, empty: Cells) -> bool {
        let guessed = (empty.count() / 4).saturating_sub(ENDING) as u64;
        let allowed = (self.tiler.work / 2).min(GUESSWORK * guessed);
        let kept = std::mem::replace(&mut self.tiler.work, allowed) - allowed;
        let start = Position { empty, played: Counts::default(), count: 0 };
        let is_found = guessed > 0
            && self.stack(start, self.order.queue.supply) == ControlFlow::Break(Stop::Done);
        self.tiler.work += kept;
        is_found
    }

    fn stack(&mut self, position: Position, supply: Counts) -> ControlFlow<Stop> {
        let empty = position.empty;
        if empty.count() / 4 <= ENDING {
            return self.finish(position, supply);
        }
        self.tiler.spend(COLUMNS.into())?;
        let well = Well::with_empty(empty);
        let is_next = |&&piece: &&Tetromino| {
            self.order.queue.allows(position.played.with(piece), position.count + 1)
        };
        let kinds = Counts::of(Tetromino::ALL.iter().filter(is_next).copied()).kinds();
        for x in (0..COLUMNS).filter(|&x| empty.column(x) != 0) {
            for placed in tiles::starting_at((x, empty.column(x).trailing_zeros()), empty, kinds) {
                let (next, step) =
                    (position.after(&placed), (placed.tile.piece, well.pose(&placed)));
                let is_neat = (placed.cells.lowered() & next.empty).is_empty();
                if !is_neat
                    || !well.supports(&placed)
                    || next.empty.has_odd_pocket()
                    || !well.lets_in(&placed, self.order.turns)
                    || position.count == 0 && !(self.order.may_start)(step)
                {
                    continue;
                }
                let ending = self.stack(next, supply.without(placed.tile.piece));
                if ending == ControlFlow::Break(Stop::Done) {
                    self.order.reversed.push(step);
                }
                ending?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Tries every tiling of what is left.
    fn finish(&mut self, position: Position, supply: Counts) -> ControlFlow<Stop> {
        self.tiler.each(position.empty, supply, |tiling| {
            (!self.order.exists(tiling, position)).then_some(self.order.work)
        })
    }
}

/// Finds an order in which a queue can play a tiling.
struct Order<'a> {
    queue: &'a Queue,
    turns: Turns,
    may_start: &'a dyn Fn(Step) -> bool,
    /// A bit for each set of the tiles: whether it has turned out to lead nowhere.
    tried: Vec<u64>,
    /// The solution, last step first.
    reversed: Vec<Step>,
    /// The positions looked at for the latest tiling.
    work: u64,
}

impl Order<'_> {
    fn exists(&mut self, tiling: &[Placed], start: Position) -> bool {
        self.tried.clear();
        self.tried.resize((1_usize << tiling.len()).div_ceil(64), 0);
        self.work = 0;
        self.play(tiling, (1 << tiling.len()) - 1, start)
    }

    /// Whether the tiles that are `left` can be played.
    fn play(&mut self, tiling: &[Placed], left: usize, position: Position) -> bool {
        if left == 0 {
            return true;
        }
        self.work += 1;
        let well = Well::with_empty(position.empty);
        for (index, placed) in tiling.iter().enumerate() {
            let (rest, next) = (left & !(1 << index), position.after(placed));
            if rest == left
                || !self.queue.allows(next.played, next.count)
                || self.tried[rest / 64] >> (rest % 64) & 1 == 1
                || !well.supports(placed)
                || !well.lets_in(placed, self.turns)
            {
                continue;
            }
            if self.play(tiling, rest, next) {
                // Asked last, since it is slow.
                let step = (placed.tile.piece, well.pose(placed));
                if position.count > 0 || (self.may_start)(step) {
                    self.reversed.push(step);
                    return true;
                }
                self.reversed.clear();
            }
        }
        self.tried[left / 64] |= 1 << (left % 64);
        false
    }
}
