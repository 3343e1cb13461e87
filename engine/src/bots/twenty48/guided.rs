//! Expectimax for a solo 4x4 board, in which the network also chooses what is worth searching.
//!
//! Depth is counted in new 2s, and a new 4 counts twice. That spends less on unlikely lines, and
//! gives a board the same depth however it is reached, so that it is searched only once.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::estimator::Estimator;
use super::network::Stage;
use super::search::{Budget, Evaluation, NEW_TILES, OVERSHOOT, SLICE};
use crate::host::Slicer;
use crate::rules::twenty48::{Kernel, Packed};

/// A move that leaves this few empty cells is searched on even when no other comes near it.
const TIGHT: usize = 3;
/// Tiles from this rank up wait long for a partner, and so take room from the rest.
const LARGE_RANK: u8 = 5;
/// A board with this many large tiles gets the whole budget. Each one fewer halves it, but only
/// so many times, and once less in the opening: an early game can be lost too.
const CROWDED: usize = 10;
const MAX_HALVINGS: usize = 3;
/// About how many times the nodes grow with one more step of depth.
const GROWTH: u64 = 3;

/// A move, and the points that it makes and leads to.
#[derive(Clone, Copy)]
struct Candidate {
    after: Packed,
    points: f32,
    /// Minus infinity for a wrong move.
    value: f32,
}

struct Search<'a> {
    estimator: Estimator<'a>,
    kernel: Kernel,
    margin: f32,
    /// The transposition table: the depth and value of each searched board that a move left.
    table: HashMap<u128, (u32, f32), FixedState>,
    /// How many boards the network has judged, and how many it may.
    nodes: u64,
    limit: u64,
    slicer: Slicer<SLICE>,
}

/// Weighs each move from `board`. Every empty cell is tried, whatever the budget's `cells`.
pub(super) async fn evaluate_guided(
    board: &Packed,
    estimator: Estimator<'_>,
    budget: Budget,
) -> Evaluation {
    let large = board.0.iter().filter(|&&rank| rank >= LARGE_RANK).count();
    let most_halvings = MAX_HALVINGS - usize::from(estimator.stage() == Stage::Opening);
    let nodes = budget.nodes >> CROWDED.saturating_sub(large).min(most_halvings);
    let (margin, mut search) = (estimator.margin(), Search::new(estimator));
    let mut moves = search.candidates(board);
    for depth in 1..budget.moves {
        let mut deeper = moves;
        let best = search.deepen(&mut deeper, depth).await;
        if search.is_spent() {
            break;
        }
        moves = deeper;
        let contenders = || moves.iter().filter(|it| it.value + margin > best);
        let has_room =
            |it: &Candidate| it.after.0.iter().filter(|&&rank| rank == 0).count() > TIGHT;
        let is_forced = moves.iter().filter(|it| it.value.is_finite()).count() < 2;
        let is_settled = is_forced || contenders().count() < 2 && contenders().all(has_room);
        if is_settled || search.nodes * GROWTH > nodes {
            break;
        }
        // Up to here every move has had its replies weighed, whatever that took.
        (search.margin, search.limit) = (margin, nodes * OVERSHOOT);
    }
    Evaluation(moves.map(|it| it.value.is_finite().then_some(it.value)))
}

impl<'a> Search<'a> {
    /// A search that leaves nothing out.
    fn new(estimator: Estimator<'a>) -> Self {
        let (kernel, table) = (Kernel::best(), HashMap::default());
        Self {
            estimator,
            kernel,
            margin: f32::MAX,
            table,
            nodes: 0,
            limit: u64::MAX,
            slicer: Slicer::default(),
        }
    }

    fn is_spent(&self) -> bool {
        self.nodes > self.limit
    }

    #[inline]
    fn estimate(&mut self, after: &Packed) -> f32 {
        self.nodes += 1;
        self.estimator.value(after)
    }

    /// The four moves, each at the value of its deepest search so far.
    fn candidates(&mut self, board: &Packed) -> [Candidate; 4] {
        let slides = self.kernel.slide_all(board);
        std::array::from_fn(|index| {
            let (after, points) =
                (slides.after[index], self.estimator.reward(slides.points[index]));
            let to_come = if after == *board {
                f32::NEG_INFINITY
            } else if let Some(&(_, value)) = self.table.get(&key(&after)) {
                value
            } else {
                self.estimate(&after)
            };
            Candidate { after, points, value: points + to_come }
        })
    }

    /// Searches the moves that may be the best, the likeliest first. Returns the best's value.
    async fn deepen(&mut self, moves: &mut [Candidate; 4], depth: u32) -> f32 {
        let mut order = [0, 1, 2, 3];
        order.sort_by(|&a, &b| moves[b].value.total_cmp(&moves[a].value));
        let mut best = 0.0;
        for index in order {
            let candidate = &mut moves[index];
            if candidate.value + self.margin <= best {
                break;
            }
            candidate.value = candidate.points + self.average(&candidate.after, depth).await;
            best = candidate.value.max(best);
        }
        best
    }

    /// The mean value over the tiles that may appear.
    async fn average(&mut self, after: &Packed, depth: u32) -> f32 {
        if self.estimator.stage().is_won(after) {
            return self.estimator.win(depth);
        }
        match self.table.get(&key(after)) {
            Some(&(searched, value)) if searched == depth => return value,
            _ if self.is_spent() => return 0.0,
            _ => {}
        }
        let (mut total, mut empty) = (0.0, 0.0);
        for cell in (0..after.0.len()).filter(|&cell| after.0[cell] == 0) {
            for (rank, chance) in NEW_TILES {
                let mut board = *after;
                board.0[cell] = rank;
                total += chance
                    * match depth.saturating_sub(rank.into()) {
                        0 => self.last_reply(&board),
                        depth => Box::pin(self.reply(&board, depth)).await,
                    };
            }
            empty += 1.0;
        }
        self.table.insert(key(after), (depth, total / empty));
        self.slicer.count(8 * empty as u64).await;
        total / empty
    }

    /// The value of the best move from `board`, or 0 if there is none.
    async fn reply(&mut self, board: &Packed, depth: u32) -> f32 {
        let mut moves = self.candidates(board);
        self.deepen(&mut moves, depth).await
    }

    /// The same with no depth left.
    #[inline]
    fn last_reply(&mut self, board: &Packed) -> f32 {
        let slides = self.kernel.slide_all(board);
        let legal = slides.after.iter().zip(slides.points).filter(|&(after, _)| after != board);
        legal.fold(0.0, |best, (after, points)| {
            (self.estimator.reward(points) + self.estimate(after)).max(best)
        })
    }
}

fn key(board: &Packed) -> u128 {
    u128::from_le_bytes(board.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::twenty48::network::Nibbles;
    use crate::bots::twenty48::solo::FULL_EFFORT;
    use crate::bots::twenty48::weights::shipped;
    use crate::host::finish;
    use crate::sim::Rng;

    /// Boards with up to a few empty cells.
    fn crowded_boards() -> impl Iterator<Item = Packed> {
        let mut rng = Rng::new(5);
        (0..24).map(move |_| Packed(std::array::from_fn(|_| rng.below(9) as u8)))
    }

    /// The value of the best move, with no table and nothing left out.
    fn plain_reply(board: &Packed, depth: u32) -> f32 {
        let slides = Kernel::PORTABLE.slide_all(board);
        let to_come = |after: Packed| {
            if depth == 0 {
                return finish(shipped()).of(Stage::Main).0.value(Nibbles::of(&after)).max(1.0);
            }
            let empty: Vec<usize> = (0..16).filter(|&cell| after.0[cell] == 0).collect();
            let tiles = empty.iter().flat_map(|&cell| [(cell, 1, 0.9), (cell, 2, 0.1)]);
            let values = tiles.map(|(cell, rank, chance): (usize, u8, f32)| {
                let mut board = after;
                board.0[cell] = rank;
                chance * plain_reply(&board, depth.saturating_sub(rank.into()))
            });
            values.sum::<f32>() / empty.len() as f32
        };
        let legal = (0..4).filter(|&index| slides.after[index] != *board);
        legal.map(|at| slides.points[at] as f32 + to_come(slides.after[at])).fold(0.0, f32::max)
    }

    #[test]
    fn the_table_and_the_cache_change_no_value() {
        for board in crowded_boards() {
            let mut search = Search::new(Estimator::new(finish(shipped()), Stage::Main, &board));
            for depth in 1..3 {
                let (ours, plain) =
                    (finish(search.reply(&board, depth)), plain_reply(&board, depth));
                assert!((ours - plain).abs() < 1.0, "{board:?} at {depth}: {ours} and {plain}");
            }
        }
    }

    #[test]
    fn every_legal_move_has_a_value_whatever_the_budget() {
        for board in crowded_boards() {
            let legal = Kernel::PORTABLE.slide_all(&board).after.map(|after| after != board);
            for nodes in [0, 3000] {
                let budget = Budget { nodes, ..FULL_EFFORT };
                let values = finish(evaluate_guided(
                    &board,
                    Estimator::new(finish(shipped()), Stage::Main, &board),
                    budget,
                ))
                .0;
                assert_eq!(values.map(|value| value.is_some()), legal, "{board:?}");
            }
        }
    }
}
