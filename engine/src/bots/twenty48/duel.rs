//! Playing against someone, for the higher score.

use super::search::{Budget, Evaluation, Goal, Standing, decisive_prize, evaluate_game, tile_sum};
use crate::host::{Work, finish};
use crate::rules::twenty48::{Direction, Game, Level};
use crate::sim::{Digest, Rng, Rules};

/// Out of ten moves, how many the easy level makes without looking.
const EASY_LAPSES: usize = 9;
/// Out of ten moves, how many the hard level makes without weighing the reply.
const HARD_LAPSES: usize = 3;
/// The most moves that the expert looks ahead.
const EXPERT_MOVES: u32 = 12;
const EXPERT_EFFORT: Budget = Budget { moves: EXPERT_MOVES, nodes: 500_000, cells: 6 };

/// Gaining on the opponent, and ending the game only when ahead.
struct ScoreLead {
    /// What winning is worth, in points.
    prize: f32,
}

impl<P> Goal<P> for ScoreLead {
    const HAS_RIVAL: bool = true;
    const HAS_LIMITS: bool = true;

    fn estimate(&self, _: &P) -> f32 {
        0.0
    }

    fn ending(&self, _: &P, lead: f32) -> f32 {
        if lead == 0.0 { 0.0 } else { self.prize.copysign(lead) }
    }

    fn prize(&self) -> f32 {
        self.prize
    }
}

/// Weighs each move for its points and for the endings that it allows.
pub(super) async fn evaluate_duel(game: &Game, budget: Budget) -> Evaluation {
    // About what the rest of the game could swing by.
    evaluate_game(game, &ScoreLead { prize: tile_sum(game.board()) }, budget).await
}

/// Whether the goal or the turn limit may end the game within a search.
fn is_near_limit(game: &Game) -> bool {
    let standing = Standing::of(game);
    let need = standing.need.min(standing.of_rival().need);
    standing.moves_left <= EXPERT_MOVES || need <= 2.0 * tile_sum(game.board())
}

/// The CPU's move for whoever is to play, or `None` once the game is over.
///
/// It is never a wrong move, and depends only on what the players can see.
pub fn cpu_move(game: &Game, level: Level) -> Option<Direction> {
    finish(find_cpu_move(game, level))
}

/// [`cpu_move`] as a job.
#[doc(hidden)]
pub fn find_cpu_move(game: &Game, level: Level) -> Work<'_, Option<Direction>> {
    Box::pin(async move {
        if game.is_over() {
            return None;
        }
        let mut rng = Rng::new(Digest::of(|digest| game.digest(digest)));
        let is_near_limit = is_near_limit(game);
        let prize = if is_near_limit { decisive_prize(game.board()) } else { 0.0 };
        let roll = rng.below(10);
        let moves = match level {
            Level::Hard if roll >= HARD_LAPSES => 2,
            Level::Easy | Level::Medium | Level::Hard => 1,
            Level::Expert => EXPERT_MOVES,
        };
        // Far from a limit, only the expert thinks of ending the game while it is ahead.
        let evaluation = match level {
            Level::Expert if !is_near_limit => evaluate_duel(game, EXPERT_EFFORT).await,
            _ => evaluate_game(game, &ScoreLead { prize }, Budget { moves, ..EXPERT_EFFORT }).await,
        };
        let (_, best) = evaluation.best()?;
        let can_win_now = is_near_limit && best >= prize;
        let lapses = level == Level::Easy && roll < EASY_LAPSES && !can_win_now;
        let choices = || evaluation.legal().filter(|&(_, value)| lapses || value == best);
        choices().nth(rng.below(choices().count())).map(|(direction, _)| direction)
    })
}
