//! Playing against someone, for the higher score.

use super::search::{Budget, Evaluation, Goal, evaluate};
use crate::rules::twenty48::{Direction, Game, Kernel, Level, Merge, Packed};
use crate::sim::{Digest, Rng, Rules};

/// Out of ten moves, how many the easy level makes without looking.
const EASY_LAPSES: usize = 9;
/// Out of ten moves, how many the hard level makes without weighing the reply.
const HARD_LAPSES: usize = 3;

/// Gaining on the opponent, and ending the game only when ahead.
struct Outscore {
    /// What winning is worth, in points.
    prize: f32,
}

impl<P> Goal<P> for Outscore {
    const HAS_RIVAL: bool = true;

    fn estimate(&self, _: &P) -> f32 {
        0.0
    }

    fn ending(&self, _: &P, lead: f32) -> f32 {
        if lead == 0.0 { 0.0 } else { self.prize.copysign(lead) }
    }
}

/// How far the player to move is ahead.
pub(super) fn lead(game: &Game) -> f32 {
    let signed = game.players().iter().enumerate().map(|(seat, player)| {
        i128::from(player.score()) * if seat == game.turn().index() { 1 } else { -1 }
    });
    signed.sum::<i128>() as f32
}

/// Weighs each move for its points and for the endings that it allows.
pub(super) fn evaluate_duel(game: &Game, budget: Budget) -> Evaluation {
    // About what the rest of the game could swing by.
    let prize = game.board().blocks().map(|(_, block)| block.value() as f32).sum();
    evaluate_for(game, Outscore { prize }, budget)
}

fn evaluate_for(game: &Game, goal: Outscore, budget: Budget) -> Evaluation {
    let (board, merge) = (game.board(), game.options().merge);
    match Packed::new(board).filter(|_| merge == Merge::Classic) {
        Some(packed) => evaluate(&packed, Kernel::best(), &goal, lead(game), budget),
        None => evaluate(board, merge, &goal, lead(game), budget),
    }
}

/// The CPU's move for whoever is to play, or `None` once the game is over.
///
/// It is never a wrong move, and depends only on what the players can see.
pub fn cpu_move(game: &Game, level: Level) -> Option<Direction> {
    if game.is_over() {
        return None;
    }
    let mut whim = Rng::new(Digest::of(|digest| game.digest(digest)));
    let budget = |moves: u32| Budget { moves, nodes: 500_000, cells: 6 };
    let for_points = |moves: u32| evaluate_for(game, Outscore { prize: 0.0 }, budget(moves));
    let roll = whim.below(10);
    // Only the expert thinks of ending the game while it is ahead.
    let evaluation = match level {
        Level::Hard if roll >= HARD_LAPSES => for_points(2),
        Level::Easy | Level::Medium | Level::Hard => for_points(1),
        Level::Expert => evaluate_duel(game, budget(12)),
    };
    let (_, best) = evaluation.best()?;
    let lapses = level == Level::Easy && roll < EASY_LAPSES;
    let choices = || evaluation.legal().filter(|&(_, value)| lapses || value == best);
    choices().nth(whim.below(choices().count())).map(|(direction, _)| direction)
}
