//! Judging the moves of a finished game.

use super::duel::{appraise_duel, lead};
use super::search::Effort;
use super::solo::appraise_solo;
use crate::bots::coach::{Coach, Judgement, Played};
use crate::rules::twenty48::{Direction, Game, Players};
use crate::sim::Seat;

/// Every move is searched equally deep, so that costs can be compared and the curve is steady.
/// The depths let a long game be reviewed in a second or two.
const SOLO_EFFORT: Effort = Effort { moves: 2, nodes: 100_000, cells: 12 };
const DUEL_EFFORT: Effort = Effort { moves: 4, nodes: 200_000, cells: 4 };

/// The coach for 2048.
pub(crate) struct Reviewer;

impl Coach<Game> for Reviewer {
    type Move = Direction;

    fn judge(&mut self, played: &Played<'_, Game>) -> Option<Judgement<Direction>> {
        // Any second entry is the CPU's reply.
        let (game, entry) = (played.before, played.entries.first()?);
        let appraisal = match game.options().players {
            Players::Solo => appraise_solo(game.board(), game.options().merge, SOLO_EFFORT),
            _ => appraise_duel(game, DUEL_EFFORT),
        };
        let (better, best) = appraisal.best()?;
        let side = if entry.seat == Seat(0) { 1.0 } else { -1.0 };
        let (value, cost) = match appraisal.value(entry.command) {
            Some(value) => (value, best - value),
            // Only a forfeit is recorded without moving anything, and nothing costs more.
            None => {
                let value = -(lead(game) + best).abs() - lead(game);
                (value, f32::MAX)
            }
        };
        Some(Judgement {
            seat: entry.seat,
            standing: side * (lead(game) + value),
            cost,
            played: entry.command,
            better: if cost > 0.0 { better } else { entry.command },
        })
    }
}
