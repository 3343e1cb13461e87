//! Expectimax, for one player or two, on any board.

use crate::rules::twenty48::{Board, Direction, FOURS_ONE_IN, Kernel, Merge, Packed};

const CHANCE_OF_FOUR: f32 = 1.0 / FOURS_ONE_IN as f32;
/// A search that overshoots its budget this many times over is abandoned.
const OVERSHOOT: u64 = 3;

/// A board that the search can move on.
pub(super) trait Position: Copy + PartialEq {
    /// What slides it.
    type Mover: Copy;

    fn ranks(&self) -> &[u8];
    fn ranks_mut(&mut self) -> &mut [u8];
    /// Shows `visit` each legal move's index, board and points.
    fn for_each_move(&self, mover: Self::Mover, visit: impl FnMut(usize, &Self, f32));
    /// Roughly how long `for_each_move` takes, in nodes of a budget.
    fn cost(&self) -> u64;
}

impl Position for Packed {
    type Mover = Kernel;

    fn ranks(&self) -> &[u8] {
        &self.0
    }

    fn ranks_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    #[inline]
    fn for_each_move(&self, kernel: Kernel, mut visit: impl FnMut(usize, &Self, f32)) {
        let slides = kernel.slide_all(self);
        for (index, after) in slides.after.iter().enumerate().filter(|&(_, after)| after != self) {
            visit(index, after, slides.points[index] as f32);
        }
    }

    fn cost(&self) -> u64 {
        1
    }
}

impl Position for Board {
    type Mover = Merge;

    fn ranks(&self) -> &[u8] {
        Board::ranks(self)
    }

    fn ranks_mut(&mut self) -> &mut [u8] {
        Board::ranks_mut(self)
    }

    fn for_each_move(&self, merge: Merge, mut visit: impl FnMut(usize, &Self, f32)) {
        for (index, &direction) in Direction::ALL.iter().enumerate() {
            let slide = self.slide(direction, merge);
            if slide.moved {
                visit(index, &slide.after, slide.points as f32);
            }
        }
    }

    fn cost(&self) -> u64 {
        self.size().area() as u64 / 2
    }
}

/// What a search plays for. Values are points to come, for whoever has just moved.
pub(super) trait Goal<P> {
    /// Whether every other move is an opponent's.
    const HAS_RIVAL: bool;

    /// The value of a board that the search looks no further from.
    fn estimate(&self, after: &P) -> f32;
    /// The value of ending the game on `stuck`, `lead` points ahead.
    fn ending(&self, stuck: &P, lead: f32) -> f32;
}

/// How hard to think.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// The most moves to look ahead, the first included.
    pub(super) moves: u32,
    /// The search goes a move deeper while it expects to stay within this many nodes.
    pub(super) nodes: u64,
    /// The most empty cells to try a new tile on. The rest are taken to be like these.
    pub(super) cells: usize,
}

/// What each direction is worth, or `None` for a wrong move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Evaluation([Option<f32>; 4]);

impl Evaluation {
    pub(super) fn value(&self, direction: Direction) -> Option<f32> {
        self.0[direction as usize]
    }

    pub(super) fn legal(&self) -> impl Iterator<Item = (Direction, f32)> {
        Direction::ALL.iter().filter_map(|&direction| Some((direction, self.value(direction)?)))
    }

    /// The best move. Of equals, the first.
    pub(super) fn best(&self) -> Option<(Direction, f32)> {
        self.legal().reduce(|best, next| if next.1 > best.1 { next } else { best })
    }
}

struct Search<'a, P: Position, G> {
    goal: &'a G,
    mover: P::Mover,
    budget: Budget,
    nodes: u64,
}

/// Weighs each move from `board`, for a player who is `lead` points ahead.
pub(super) fn evaluate<P: Position, G: Goal<P>>(
    board: &P,
    mover: P::Mover,
    goal: &G,
    lead: f32,
    budget: Budget,
) -> Evaluation {
    let mut search = Search { goal, mover, budget, nodes: 0 };
    let (mut evaluation, mut earlier_nodes) = (Evaluation::default(), board.cost());
    for moves in 1..=budget.moves {
        search.nodes = board.cost();
        let mut deeper = Evaluation::default();
        board.for_each_move(mover, |index, after, points| {
            deeper.0[index] = Some(points + search.expect(after, lead + points, moves - 1));
        });
        if search.is_spent() && moves > 1 {
            break;
        }
        evaluation = deeper;
        if search.nodes * search.nodes / earlier_nodes > budget.nodes {
            break;
        }
        earlier_nodes = search.nodes;
    }
    evaluation
}

impl<P: Position, G: Goal<P>> Search<'_, P, G> {
    fn is_spent(&self) -> bool {
        self.nodes > self.budget.nodes * OVERSHOOT
    }

    /// The value of the board that a move left, with `moves` more moves to look at.
    #[inline]
    fn expect(&mut self, after: &P, lead: f32, moves: u32) -> f32 {
        if moves == 0 { self.goal.estimate(after) } else { self.average(after, lead, moves) }
    }

    /// The mean value over the tiles that may appear.
    fn average(&mut self, after: &P, lead: f32, moves: u32) -> f32 {
        if self.is_spent() {
            return 0.0;
        }
        let empty = after.ranks().iter().filter(|&&rank| rank == 0).count();
        let tried = empty.min(self.budget.cells);
        self.nodes += 2 * tried as u64 * after.cost();
        // As in drawing a line, `credit` spreads the tried cells evenly over the empty ones.
        let (mut total, mut credit) = (0.0, empty / 2);
        for (cell, _) in after.ranks().iter().enumerate().filter(|&(_, &rank)| rank == 0) {
            credit += tried;
            if credit < empty {
                continue;
            }
            credit -= empty;
            for (rank, chance) in [(1, 1.0 - CHANCE_OF_FOUR), (2, CHANCE_OF_FOUR)] {
                let mut board = *after;
                board.ranks_mut()[cell] = rank;
                total += chance * self.reply(&board, lead, moves);
            }
        }
        total / tried as f32
    }

    /// The value of `board` to whoever has just moved, if the next move is the best.
    #[inline]
    fn reply(&mut self, board: &P, lead: f32, moves: u32) -> f32 {
        let side = if G::HAS_RIVAL { -1.0 } else { 1.0 };
        let mut best = f32::NEG_INFINITY;
        board.for_each_move(self.mover, |_, after, points| {
            let value = points + self.expect(after, side * lead + points, moves - 1);
            best = if value > best { value } else { best };
        });
        if best == f32::NEG_INFINITY { self.goal.ending(board, lead) } else { side * best }
    }
}
