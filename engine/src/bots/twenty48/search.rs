//! Expectimax, for one player or two, on any board.

use crate::rules::twenty48::{Board, Direction, FOURS_ONE_IN, Game, Kernel, Merge, Packed};

const CHANCE_OF_FOUR: f32 = 1.0 / FOURS_ONE_IN as f32;
/// The rank of each tile that may appear, and its chance.
pub(super) const NEW_TILES: [(u8, f32); 2] = [(1, 1.0 - CHANCE_OF_FOUR), (2, CHANCE_OF_FOUR)];
/// A search that overshoots its budget this many times over is abandoned.
pub(super) const OVERSHOOT: u64 = 3;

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
pub(super) fn evaluate_game<G: Goal<Packed> + Goal<Board>>(
    game: &Game,
    goal: &G,
    budget: Budget,
) -> Evaluation {
    let (board, merge, standing) = (game.board(), game.options().merge, Standing::of(game));
    match Packed::new(board).filter(|_| merge == Merge::Classic) {
        Some(packed) => evaluate(&packed, Kernel::best(), goal, standing, budget),
        None => evaluate(board, merge, goal, standing, budget),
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
}

/// Weighs each move from `board`.
pub(super) fn evaluate<P: Position, G: Goal<P>>(
    board: &P,
    mover: P::Mover,
    goal: &G,
    standing: Standing,
    budget: Budget,
) -> Evaluation {
    let mut search = Search { goal, mover, budget, nodes: 0 };
    let (mut evaluation, mut earlier_nodes) = (Evaluation::default(), board.cost());
    for moves in 1..=budget.moves.min(standing.moves_left) {
        search.nodes = board.cost();
        let mut deeper = Evaluation::default();
        board.for_each_move(mover, |index, after, points| {
            let to_come = search.expect(after, standing.after_move(points), moves - 1);
            deeper.0[index] = Some(points + to_come);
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
    fn expect(&mut self, after: &P, standing: Standing, moves: u32) -> f32 {
        if G::HAS_LIMITS && standing.need <= 0.0 {
            // The sooner the better, or a sure win would be put off for more points.
            self.goal.prize() * (1.0 + moves as f32 / 16.0)
        } else if G::HAS_LIMITS && standing.moves_left == 0 {
            self.goal.ending(after, standing.lead)
        } else if moves == 0 {
            self.goal.estimate(after)
        } else {
            self.average(after, standing, moves)
        }
    }

    /// The mean value over the tiles that may appear.
    fn average(&mut self, after: &P, standing: Standing, moves: u32) -> f32 {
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
            for (rank, chance) in NEW_TILES {
                let mut board = *after;
                board.ranks_mut()[cell] = rank;
                total += chance * self.reply(&board, standing, moves);
            }
        }
        total / tried as f32
    }

    /// The value of `board` to whoever has just moved, if the next move is the best.
    #[inline]
    fn reply(&mut self, board: &P, standing: Standing, moves: u32) -> f32 {
        let (side, next) = if G::HAS_RIVAL { (-1.0, standing.of_rival()) } else { (1.0, standing) };
        let mut best = f32::NEG_INFINITY;
        board.for_each_move(self.mover, |_, after, points| {
            let value = points + self.expect(after, next.after_move(points), moves - 1);
            best = if value > best { value } else { best };
        });
        if best == f32::NEG_INFINITY { self.goal.ending(board, standing.lead) } else { side * best }
    }
}
