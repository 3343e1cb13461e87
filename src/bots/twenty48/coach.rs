//! Judging the moves of a finished game.

use super::duel::evaluate_duel;
use super::search::{Budget, Standing};
use super::solo::{evaluate_finish, evaluate_solo};
use crate::bots::coach::{Coach, Judgement, Played};
use crate::rules::twenty48::{Direction, Game, Players};
use crate::sim::Seat;

/// Every move is searched equally deep, so that costs can be compared and the curve is steady.
/// The depths let a long game be reviewed in a second or two.
const SOLO_BUDGET: Budget = Budget { moves: 2, nodes: 100_000, cells: 12 };
const DUEL_BUDGET: Budget = Budget { moves: 4, nodes: 200_000, cells: 4 };

/// The coach for 2048.
pub(crate) struct Reviewer;

impl Coach<Game> for Reviewer {
    type Move = Direction;

    fn judge(&mut self, played: &Played<'_, Game>) -> Option<Judgement<Direction>> {
        // Any second entry is the CPU's reply.
        let (game, entry) = (played.before, played.entries.first()?);
        let (options, lead) = (game.options(), Standing::of(game).lead);
        let evaluation = match options.players {
            Players::Solo => evaluate_finish(game, DUEL_BUDGET)
                .unwrap_or_else(|| evaluate_solo(game.board(), options.merge, SOLO_BUDGET)),
            _ => evaluate_duel(game, DUEL_BUDGET),
        };
        let (better, best) = evaluation.best()?;
        let side = if entry.seat == Seat(0) { 1.0 } else { -1.0 };
        let (value, cost) = match evaluation.value(entry.command) {
            Some(value) => (value, best - value),
            // Only a forfeit is recorded without moving anything, and nothing costs more.
            None => {
                let value = -(lead + best).abs() - lead;
                (value, f32::MAX)
            }
        };
        // The solo bot foresees the points of a game with no limit.
        let is_cut_short =
            options.players == Players::Solo && options.goal.or(options.turns).is_some();
        Some(Judgement {
            seat: entry.seat,
            standing: if is_cut_short { lead } else { side * (lead + value) },
            cost,
            played: entry.command,
            better: if cost > 0.0 { better } else { entry.command },
        })
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::bots::coach::{Review, review};
    use crate::rules::twenty48::{Options, Start, WrongMove};
    use crate::sim::Timeline;

    fn reviewed(board: &str, players: Players, direction: Direction) -> Review<Direction> {
        let (start, wrong_move) = (Start::From(board.parse().unwrap()), WrongMove::Forfeit);
        let mut timeline =
            Timeline::new(Options { start, players, wrong_move, ..Options::default() }, 1);
        timeline.apply(Seat(0), direction).unwrap();
        review(timeline, Reviewer, |_| true, |_| ControlFlow::Continue(()))
    }

    #[test]
    fn leaving_a_large_merge_to_the_opponent_is_a_mistake() {
        let board = "256,256,0/2,4,0/0,0,0";
        let (taken, left) = (Direction::Left, Direction::Down);
        let [taken, left] = [taken, left].map(|way| reviewed(board, Players::Two, way));
        assert!(taken.standings[0].1 > 256.0 && left.standings[0].1 < -256.0);
        let (_, mistake) = &left.mistakes[0];
        assert!(
            matches!(mistake.better, Direction::Left | Direction::Right) && mistake.cost > 512.0
        );
    }

    #[test]
    fn the_move_that_loses_a_solo_game_is_a_mistake() {
        let board = "1024,512,256,128/8,16,128,64/32,8,2,16/16,64,32,0";
        let lost = reviewed(board, Players::Solo, Direction::Right);
        assert_eq!(lost.mistakes[0].1.better, Direction::Down);
        assert!(reviewed(board, Players::Solo, Direction::Down).mistakes.is_empty());
    }

    #[test]
    fn a_forfeit_is_a_mistake() {
        let review = reviewed("2,0,0/0,0,0/0,0,0", Players::Two, Direction::Left);
        assert!(review.mistakes[0].1.cost > 0.0 && review.standings[0].1 <= 0.0);
    }
}
