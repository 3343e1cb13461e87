//! Expectimax, for one player or two, on any board.

use crate::host::Slicer;
use crate::rules::twenty48::{Board, Direction, FOURS_ONE_IN, Game, Kernel, Merge, Packed};

const CHANCE_OF_FOUR: f32 = 1.0 / FOURS_ONE_IN as f32;
/// The rank of each tile that may appear, and its chance.
pub(super) const NEW_TILES: [(u8, f32); 2] = [(1, 1.0 - CHANCE_OF_FOUR), (2, CHANCE_OF_FOUR)];
/// A search that overshoots its budget this many times over is abandoned.
pub(super) const OVERSHOOT: u64 = 3;
/// The nodes in a slice of work.
pub(super) const SLICE: u64 = 1500;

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

    #[inline]
    fn with_tile(mut self, cell: usize, rank: u8) -> Self {
        self.ranks_mut()[cell] = rank;
        self
    }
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
    /// Whether it heeds the game's goal in points and its turn limit.
    const HAS_LIMITS: bool = false;

    /// The value of a board that the search looks no further from.
    fn estimate(&self, after: &P) -> f32;
    /// The value of running out of moves or turns on `last`, `lead` points ahead.
    fn ending(&self, last: &P, lead: f32) -> f32;
    /// The value of reaching the game's goal in points.
    fn prize(&self) -> f32 {
        0.0
    }
}

/// How a game stands for one player, apart from the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub(super) lead: f32,
    /// The points that the player is short of the goal.
    pub(super) need: f32,
    /// The moves that the turn limit leaves to all players together.
    pub(super) moves_left: u32,
}

impl Standing {
    pub(super) const UNLIMITED: Self =
        Self { lead: 0.0, need: f32::INFINITY, moves_left: u32::MAX };

    /// For the player to move.
    pub(super) fn of(game: &Game) -> Self {
        let signed = game.players().iter().enumerate().map(|(seat, player)| {
            i128::from(player.score()) * if seat == game.turn().index() { 1 } else { -1 }
        });
        Self {
            lead: signed.sum::<i128>() as f32,
            need: game.points_needed(game.turn()).map_or(f32::INFINITY, |points| points as f32),
            moves_left: game.moves_left().unwrap_or(u32::MAX),
        }
    }

    pub(super) fn of_rival(self) -> Self {
        Self { lead: -self.lead, need: self.need + self.lead, ..self }
    }

    fn after_move(self, points: f32) -> Self {
        Self { lead: self.lead + points, need: self.need - points, moves_left: self.moves_left - 1 }
    }
}

/// The sum of the tiles: about what the next few moves can score at most.
pub(super) fn tile_sum(board: &Board) -> f32 {
    board.blocks().map(|(_, block)| block.value() as f32).sum()
}

/// A prize for a win that outweighs any points which a search can find.
pub(super) fn decisive_prize(board: &Board) -> f32 {
    32.0 * (tile_sum(board) + 64.0)
}

/// Weighs each move of a game, on the packed path if its board and its rules allow.
pub(super) async fn evaluate_game<G: Goal<Packed> + Goal<Board>>(
    game: &Game,
    goal: &G,
    budget: Budget,
) -> Evaluation {
    let (board, merge, standing) = (game.board(), game.options().merge, Standing::of(game));
    match Packed::new(board).filter(|_| merge == Merge::Classic) {
        Some(packed) => evaluate(&packed, Kernel::best(), goal, standing, budget).await,
        None => evaluate(board, merge, goal, standing, budget).await,
    }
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
pub(super) struct Evaluation(pub(super) [Option<f32>; 4]);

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
    slicer: Slicer<SLICE>,
}

/// Weighs each move from `board`.
pub(super) async fn evaluate<P: Position, G: Goal<P>>(
    board: &P,
    mover: P::Mover,
    goal: &G,
    standing: Standing,
    budget: Budget,
) -> Evaluation {
    let mut search = Search { goal, mover, budget, nodes: 0, slicer: Slicer::default() };
    let (mut evaluation, mut earlier_nodes) = (Evaluation::default(), board.cost());
    for moves in 1..=budget.moves.min(standing.moves_left) {
        search.nodes = board.cost();
        let deeper = search.weigh(board, standing, moves).await;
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

    /// The value of each move from `board`, looking `moves` moves ahead.
    async fn weigh(&mut self, board: &P, standing: Standing, moves: u32) -> Evaluation {
        let (mut slides, mut values) = ([None; 4], Evaluation::default());
        board.for_each_move(self.mover, |index, after, points| {
            slides[index] = Some((*after, points))
        });
        for (slide, value) in slides.iter().zip(&mut values.0) {
            let Some((after, points)) = slide else { continue };
            let standing = standing.after_move(*points);
            let to_come = match self.at_limit(after, standing, moves - 1) {
                Some(value) => value,
                None if moves == 1 => self.goal.estimate(after),
                None => self.average(after, standing, moves - 1).await,
            };
            *value = Some(points + to_come);
        }
        values
    }

    /// The value of the board that a move left, if the goal or the turn limit ends the game there.
    #[inline]
    fn at_limit(&self, after: &P, standing: Standing, moves: u32) -> Option<f32> {
        if G::HAS_LIMITS && standing.need <= 0.0 {
            // The sooner the better, or a sure win would be put off for more points.
            Some(self.goal.prize() * (1.0 + moves as f32 / 16.0))
        } else if G::HAS_LIMITS && standing.moves_left == 0 {
            Some(self.goal.ending(after, standing.lead))
        } else {
            None
        }
    }

    /// The mean value over the tiles that may appear, with `moves` more moves to look at.
    async fn average(&mut self, after: &P, standing: Standing, moves: u32) -> f32 {
        if self.is_spent() {
            return 0.0;
        }
        let cells = Sample::of(after.ranks(), self.budget.cells);
        let (tried, mut total) = (cells.tried, 0.0);
        let nodes = 2 * tried as u64 * after.cost();
        self.nodes += nodes;
        self.slicer.count(nodes).await;
        if moves == 1 {
            return self.last_replies(after, cells, standing) / tried as f32;
        }
        for cell in cells {
            for (rank, chance) in NEW_TILES {
                let board = after.with_tile(cell, rank);
                let replies = Box::pin(self.weigh(&board, Self::turn(standing), moves)).await;
                let best = replies.0.into_iter().flatten().fold(f32::NEG_INFINITY, f32::max);
                total += chance * self.before_reply(&board, standing, best);
            }
        }
        total / tried as f32
    }

    /// The sum for `average` when one move is left. Nearly all the time goes here, so it is no future.
    #[inline(never)]
    fn last_replies(&self, after: &P, cells: Sample<'_>, standing: Standing) -> f32 {
        let mut total = 0.0;
        for cell in cells {
            for (rank, chance) in NEW_TILES {
                let (board, mut best) = (after.with_tile(cell, rank), f32::NEG_INFINITY);
                board.for_each_move(self.mover, |_, after, points| {
                    let ending = self.at_limit(after, Self::turn(standing).after_move(points), 0);
                    let value = points + ending.unwrap_or_else(|| self.goal.estimate(after));
                    best = if value > best { value } else { best };
                });
                total += chance * self.before_reply(&board, standing, best);
            }
        }
        total
    }

    /// The standing of whoever moves next.
    #[inline]
    fn turn(standing: Standing) -> Standing {
        if G::HAS_RIVAL { standing.of_rival() } else { standing }
    }

    /// The value of `board` to whoever has just moved, given that of the best next move.
    #[inline]
    fn before_reply(&self, board: &P, standing: Standing, best: f32) -> f32 {
        let side = if G::HAS_RIVAL { -1.0 } else { 1.0 };
        if best == f32::NEG_INFINITY { self.goal.ending(board, standing.lead) } else { side * best }
    }
}

/// Some of a board's empty cells, spread evenly over them as the pixels of a line are.
struct Sample<'a> {
    ranks: &'a [u8],
    next: usize,
    empty: usize,
    tried: usize,
    credit: usize,
}

impl<'a> Sample<'a> {
    #[inline]
    fn of(ranks: &'a [u8], most: usize) -> Self {
        let empty = ranks.iter().filter(|&&rank| rank == 0).count();
        Self { ranks, next: 0, empty, tried: empty.min(most), credit: empty / 2 }
    }
}

impl Iterator for Sample<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        loop {
            let cell = self.next;
            self.next += 1;
            if *self.ranks.get(cell)? == 0 {
                self.credit += self.tried;
                if self.credit >= self.empty {
                    self.credit -= self.empty;
                    return Some(cell);
                }
            }
        }
    }
}
