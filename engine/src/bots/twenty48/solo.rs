//! Playing alone, for the highest score.

use super::estimator::Estimator;
use super::guided::evaluate_guided;
use super::network::Stage;
use super::search::{
    Budget, Evaluation, Goal, Standing, decisive_prize, evaluate, evaluate_game, tile_sum,
};
use super::weights;
use crate::host::finish;
use crate::rules::twenty48::{Board, Direction, Game, Merge, Packed};

/// The network has seen too few boards with a tile of this rank to judge them.
const UNFAMILIAR_RANK: u8 = 14;
/// Tiles are never lowered past this rank, so that they stay above those that appear.
const LEAST_GAP: u8 = 5;

pub(super) const FULL_EFFORT: Budget = Budget { moves: 12, nodes: 120_000, cells: 12 };
const HEURISTIC_MOVES: u32 = 6;
const HEURISTIC_NODES: u64 = 24_000;
/// With this few turns left, points matter more than the board that they leave.
const LAST_TURNS: u32 = 8;
pub(super) const FINISH_EFFORT: Budget = Budget { moves: LAST_TURNS, nodes: 200_000, cells: 4 };

/// The rule of thumb for boards that the network was not trained on: keep neighbours alike, and
/// each line sloping one way. That moves the large tiles into a corner.
struct Heuristic;

/// What a line costs for its steps, and again for those that run against its slope.
fn roughness<'a>(line: impl Iterator<Item = &'a u8>) -> f32 {
    let mut heights = line.map(|&rank| height(rank));
    let (mut last, mut rises, mut falls) = (heights.next().unwrap_or(0.0), 0.0, 0.0);
    for height in heights {
        rises += (height - last).max(0.0);
        falls += (last - height).max(0.0);
        last = height;
    }
    rises + falls + 2.0 * f32::min(rises, falls)
}

fn height(rank: u8) -> f32 {
    ((1_i64 << rank) - 1) as f32
}

impl Goal<Board> for Heuristic {
    const HAS_RIVAL: bool = false;

    fn estimate(&self, after: &Board) -> f32 {
        let (ranks, cols) = (after.ranks(), after.size().cols());
        let across = ranks.chunks(cols).map(|row| roughness(row.iter()));
        let down = (0..cols).map(|col| roughness(ranks[col..].iter().step_by(cols)));
        -across.chain(down).sum::<f32>()
    }

    /// Worse than the roughest board with these tiles.
    fn ending(&self, stuck: &Board, _: f32) -> f32 {
        -16.0 * stuck.ranks().iter().map(|&rank| height(rank)).sum::<f32>()
    }
}

/// The stage of a board, and the board with its largest tiles halved, down to the first missing
/// rank, until its network knows them. The same moves are legal and the same tiles merge.
fn downgraded(mut board: Packed) -> (Packed, Stage) {
    while let Some(&largest) = board.0.iter().max().filter(|&&rank| rank >= UNFAMILIAR_RANK) {
        let is_single = |rank: u8| board.0.iter().filter(|&&it| it == rank).count() == 1;
        if largest == UNFAMILIAR_RANK && (largest - 3..=largest).all(is_single) {
            return (board, Stage::Endgame);
        }
        let mut ranks = (LEAST_GAP..largest).rev();
        let Some(gap) = ranks.find(|rank| !board.0.contains(rank)) else { break };
        board.0.iter_mut().filter(|rank| **rank > gap).for_each(|rank| *rank -= 1);
    }
    (board, if Stage::Opening.is_won(&board) { Stage::Main } else { Stage::Opening })
}

pub(super) async fn evaluate_solo(board: &Board, merge: Merge, budget: Budget) -> Evaluation {
    match Packed::new(board).filter(|_| merge == Merge::Classic) {
        Some(packed) => {
            let (board, stage) = downgraded(packed);
            let estimator = Estimator::new(weights::shipped().await, stage, &board);
            evaluate_guided(&board, estimator, budget).await
        }
        None => {
            let moves = budget.moves.min(HEURISTIC_MOVES);
            let budget = Budget { moves, nodes: (4 * budget.nodes).min(HEURISTIC_NODES), ..budget };
            evaluate(board, merge, &Heuristic, Standing::UNLIMITED, budget).await
        }
    }
}

/// Scoring at once, and reaching the goal, since the game is about to end.
struct Finish {
    prize: f32,
}

impl<P> Goal<P> for Finish {
    const HAS_RIVAL: bool = false;
    const HAS_LIMITS: bool = true;

    fn estimate(&self, _: &P) -> f32 {
        0.0
    }

    fn ending(&self, _: &P, _: f32) -> f32 {
        0.0
    }

    fn prize(&self) -> f32 {
        self.prize
    }
}

/// Weighs each move for the end of a solo game, if its last turns have come or its goal is in reach.
pub(super) async fn evaluate_finish(game: &Game, budget: Budget) -> Option<Evaluation> {
    let (standing, prize) = (Standing::of(game), decisive_prize(game.board()));
    let is_in_last_turns = standing.moves_left <= LAST_TURNS;
    if !is_in_last_turns && standing.need > 2.0 * tile_sum(game.board()) {
        return None;
    }
    let evaluation = evaluate_game(game, &Finish { prize }, budget).await;
    (is_in_last_turns || evaluation.best()?.1 >= prize).then_some(evaluation)
}

/// The best move for a solo player, or `None` if nothing moves.
///
/// The first call on a 4x4 classic board unpacks the networks, which take 24 MB.
pub fn solo_move(board: &Board, merge: Merge) -> Option<Direction> {
    finish(evaluate_solo(board, merge, FULL_EFFORT)).best().map(|(direction, _)| direction)
}

/// A fair move in a few microseconds, with no network and no allocation.
pub fn casual_move(board: &Board, merge: Merge) -> Option<Direction> {
    let budget = Budget { moves: 2, nodes: 10_000, cells: 3 };
    finish(evaluate(board, merge, &Heuristic, Standing::UNLIMITED, budget))
        .best()
        .map(|(direction, _)| direction)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::twenty48::{Kernel, draw_tile};
    use crate::sim::Rng;

    fn board(ranks: &[u8]) -> Packed {
        Packed(std::array::from_fn(|cell| ranks.get(cell).copied().unwrap_or(0)))
    }

    #[test]
    fn each_board_goes_to_a_network_that_knows_its_tiles() {
        let cases: [(&[u8], &[u8], Stage); 7] = [
            (&[11, 10, 1], &[11, 10, 1], Stage::Opening),
            (&[12, 10, 1], &[12, 10, 1], Stage::Main),
            (&[14, 13, 12, 10], &[13, 12, 11, 10], Stage::Main),
            (&[14, 13, 12, 11, 10], &[14, 13, 12, 11, 10], Stage::Endgame),
            (&[15, 13, 12, 11], &[14, 13, 12, 11], Stage::Endgame),
            // The last merges are the main network's, which knows what they should leave.
            (&[14, 13, 12, 11, 11], &[13, 12, 11, 10, 10], Stage::Main),
            (&[15, 14, 13, 12, 11, 10, 9, 8], &[14, 13, 12, 11, 10, 9, 8, 7], Stage::Endgame),
        ];
        for (ranks, lowered, stage) in cases {
            assert_eq!(downgraded(board(ranks)), (board(lowered), stage));
        }
    }

    #[test]
    fn the_endgame_makes_32768_of_a_long_chain() {
        let makes_it = |&seed: &u64| {
            let (mut board, mut rng) = (board(&[14, 13, 12, 11, 7, 8, 9, 10]), Rng::new(seed));
            while !board.0.contains(&15) {
                draw_tile(&mut board.0, &mut rng);
                let budget = Budget { nodes: 10_000, ..FULL_EFFORT };
                let values = finish(evaluate_solo(&board.into(), Merge::Classic, budget));
                let Some((direction, _)) = values.best() else { return false };
                (board, _) = Kernel::PORTABLE.slide(&board, direction);
            }
            true
        };
        let wins = (0..12).filter(makes_it).count();
        assert!(wins >= 5, "{wins} of 12");
    }
}
