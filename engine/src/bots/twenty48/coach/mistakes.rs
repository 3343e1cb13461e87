//! The kinds of mistake.
//!
//! Their lines have the tiles that really came. So that bad luck is never a mistake, a search that
//! does not know those tiles must agree.

use super::Move;
use super::line::{gain, is_cornered, is_lost, play_out, points};
use crate::bots::coach::Mistake;
use crate::bots::twenty48::duel::evaluate_duel;
use crate::bots::twenty48::search::{Budget, Evaluation, Goal, evaluate_game, tile_sum};
use crate::bots::twenty48::solo::evaluate_solo;
use crate::rules::twenty48::{Block, Direction, Game};
use crate::sim::{Counted, Order};

/// The moves of a line.
pub(super) const SPAN: usize = 4;
/// A tile that the best play brings to some corner in the end is shown over this many.
const SHORT_SPAN: usize = 2;
const SOLO_SEARCH: Budget = Budget { moves: 3, nodes: 20_000, cells: 12 };
const DUEL_SEARCH: Budget = Budget { moves: 6, nodes: 100_000, cells: 6 };
const RISK_SEARCH: Budget = Budget { moves: SPAN as u32 + 1, nodes: 200_000, cells: 6 };
/// How much a move must add to the chance of running out of moves.
const LEAST_RISK: f32 = 0.09;
/// A smaller tile is easily brought back to its corner.
const LEAST_CORNER_TILE: u64 = 128;
/// The bot has no liking for corners, so against a player who has, it must prefer leaving one by
/// this share of its value.
const CORNER_LEEWAY: f32 = 0.02;
/// Against a rival a mistake costs this many points, and this share of the tiles on the board.
const LEAST_POINTS: f32 = 24.0;
const LEAST_SHARE: f32 = 0.05;
/// A blunder costs this many times as much.
const BLUNDER: f32 = 3.0;

/// What kind of loss a mistake is, which decides what can excuse it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Loss {
    Game,
    Corner,
    Points,
}

/// The worst mistake of a move. `plays_corner` tells that the player's plan is to keep a corner.
pub(super) async fn find(
    game: &Game,
    made: &Move,
    plays_corner: bool,
) -> Option<(Loss, Mistake<Move>)> {
    let played = play_out(made.clone(), SPAN).await;
    if is_lost(&played) {
        Some((Loss::Game, lost_game(game, played).await?))
    } else if game.players().len() == 1 {
        Some((Loss::Corner, lost_corner(game, played, plays_corner).await?))
    } else {
        Some((Loss::Points, lost_merge(game, played).await?))
    }
}

/// Values a move by the chance that the game goes on. Points are too small to count beside it.
struct Survival;

impl Survival {
    const STAKE: f32 = 1e24;
}

impl<P> Goal<P> for Survival {
    const HAS_RIVAL: bool = false;

    fn estimate(&self, _: &P) -> f32 {
        0.0
    }

    fn ending(&self, _: &P, _: f32) -> f32 {
        -Self::STAKE
    }
}

async fn lost_game(game: &Game, played: Vec<Move>) -> Option<Mistake<Move>> {
    let (values, margin) = match game.players() {
        [_] => (evaluate_game(game, &Survival, RISK_SEARCH).await, LEAST_RISK * Survival::STAKE),
        _ => (evaluate_duel(game, DUEL_SEARCH).await, tile_sum(game.board()) / 2.0),
    };
    let forfeits = played[0].forfeits();
    let mut better = better_lines(game, &played, values, margin, SPAN)
        .await
        .find(|it| forfeits || !is_lost(it))?;
    better.truncate(played.len());
    let reason = match played.len() {
        _ if forfeits => "This move slides no tile, which forfeits the game.".to_owned(),
        1 => "This move loses the game. Another move survives.".to_owned(),
        moves => format!("This move loses the game in {moves} moves. Another move survives."),
    };
    let (cost, severity) = ("the game".to_owned(), u64::MAX);
    let is_shown = better.len() == played.len() && !is_lost(&better);
    is_shown.then_some(Mistake { reason, cost, severity, is_blunder: true, played, better })
}

async fn lost_corner(game: &Game, played: Vec<Move>, plays_corner: bool) -> Option<Mistake<Move>> {
    let tile = game.board().largest().map_or(0, Block::value);
    let is_out = |it: &Move| !is_cornered(it.after.board());
    if tile < LEAST_CORNER_TILE || !is_cornered(game.board()) || !is_out(&played[0]) {
        return None;
    }
    let is_same = |it: &Move| it.after.board().largest() == game.board().largest();
    let stays_out = |line: &Vec<Move>| line.iter().all(|it| is_out(it) && is_same(it));
    let short = play_out(played[0].clone(), SHORT_SPAN).await;
    let played = [played, short].into_iter().find(stays_out)?;
    let values = evaluate_solo(game.board(), game.options().merge, SOLO_SEARCH).await;
    let keeps_it =
        |line: &Vec<Move>| !is_lost(line) && line.len() == played.len() && !line.iter().any(is_out);
    let leeway = if plays_corner { CORNER_LEEWAY } else { 0.0 };
    let margin = -leeway * values.best()?.1.abs();
    let better = better_lines(game, &played, values, margin, played.len()).await.find(keeps_it)?;
    Some(Mistake {
        reason: format!(
            "This move pulls the {tile} out of its corner. It is still out after {}.",
            Counted(played.len() as u64, "move")
        ),
        cost: format!("the {tile}'s corner"),
        severity: tile,
        is_blunder: false,
        played,
        better,
    })
}

async fn lost_merge(game: &Game, played: Vec<Move>) -> Option<Mistake<Move>> {
    let least = LEAST_POINTS.max(LEAST_SHARE * tile_sum(game.board()));
    let shown = |better: Vec<Move>| {
        let lost = (gain(&better) - gain(&played)) as f32;
        let is_large = |own: u64, other: u64| own > other && own as f32 >= least.max(lost / 4.0);
        let what = match (&played[..], &better[..]) {
            _ if lost < least || is_lost(&better) || better.len() != played.len() => return None,
            ([_, own, ..], [_, other, ..]) if is_large(own.made, other.made) => {
                format!("gives away a merge into {}", own.made)
            }
            ([own, ..], [other, ..]) if is_large(other.made, own.made) => {
                format!("misses a merge into {}", other.made)
            }
            _ => return None,
        };
        let ([own, rival], [could, rival_could]) = (points(&played), points(&better));
        Some(Mistake {
            reason: format!(
                "This move {what}. In {} you score {own} to {rival}, instead of {could} to {rival_could}.",
                Counted(played.len() as u64, "move")
            ),
            cost: Counted(lost as u64, "point").to_string(),
            severity: lost as u64,
            is_blunder: lost >= BLUNDER * least,
            played: played.clone(),
            better,
        })
    };
    // The search is the slow part, and few moves need it.
    for &direction in Direction::ALL {
        if let Some(first) = Move::new(game, direction)
            && shown(play_out(first, SPAN).await).is_some()
        {
            let values = evaluate_duel(game, DUEL_SEARCH).await;
            return better_lines(game, &played, values, least, SPAN).await.find_map(shown);
        }
    }
    None
}

/// The line of each move whose value beats the played one's by more than `margin`, the best first.
async fn better_lines(
    game: &Game,
    played: &[Move],
    values: Evaluation,
    margin: f32,
    span: usize,
) -> std::vec::IntoIter<Vec<Move>> {
    let own = values.value(played[0].direction).unwrap_or(f32::NEG_INFINITY);
    let mut better = Vec::from_iter(values.legal().filter(|&(_, value)| value - own > margin));
    better.order_by(|a, b| b.1.total_cmp(&a.1));
    let mut lines = Vec::new();
    for (direction, _) in better {
        if let Some(first) = Move::new(game, direction) {
            lines.push(play_out(first, span).await);
        }
    }
    lines.into_iter()
}
