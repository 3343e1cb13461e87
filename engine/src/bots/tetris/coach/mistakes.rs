//! The kinds of mistake, each shown by two lines through the pieces in sight.

use std::cmp::Reverse;

use super::line::{Totals, rewards_attack};
use super::turns::Arrival;
use super::{Cells, Move};
use crate::bots::coach::Mistake;
use crate::bots::tetris::bot::weights_for;
use crate::bots::tetris::features::Feature;
use crate::bots::tetris::search::{Budget, Search};
use crate::bots::tetris::weights::{DEATH, Weights};
use crate::bots::tetris::{Level, PieceMove, Situation, perfect_clear};
use crate::host::yield_now;
use crate::rules::tetris::{Clear, Mode, Spin};
use crate::sim::Counted;

/// The width of the search that compares two moves, and of those that play out their lines.
const WIDE: usize = 64;
const NARROW: usize = 16;
/// The bot must also find the move worse, by more than this in its own points.
const TOLERANCE: i32 = 50;
/// Holes are shown over the longest of these spans at which the best play has not removed them.
const SPANS: [usize; 3] = [6, 3, 1];
/// A perfect clear is expected of a player up to this many pieces, and obvious up to this many.
const FINDABLE: usize = 4;
const OBVIOUS: usize = 2;
/// The least loss of attack or rows that is a mistake, and the holes that make a blunder.
const LEAST_LOSS: u32 = 3;
const BLUNDER_HOLES: u32 = 3;
/// Plays for the fewest holes before all else.
const CLEAN: Weights = {
    let mut weights = Weights::CAREFUL;
    weights.shape[Feature::Holes as usize] = -1000;
    weights
};

/// What kind of loss a mistake is, which decides what can excuse it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Loss {
    Game,
    Attack,
    Holes,
}

pub(super) struct Examiner<'a> {
    pub(super) search: &'a mut Search,
    pub(super) arrival: &'a Arrival,
    /// The move, with no garbage after it.
    pub(super) made: Move,
    /// The move as it really went, and the player's next ones.
    pub(super) actual: &'a [Move],
}

impl Examiner<'_> {
    /// The worst mistake of the move.
    pub(super) async fn mistake(&mut self) -> Option<(Loss, Mistake<Move>)> {
        if let Some(mistake) = self.top_out().await {
            Some((Loss::Game, mistake))
        } else if let Some(mistake) = self.lost_perfect_clear().await {
            Some((Loss::Attack, mistake))
        } else if let Some(mistake) = self.holes().await {
            Some((Loss::Holes, mistake))
        } else {
            Some((Loss::Attack, self.missed_clear().await?))
        }
    }

    async fn top_out(&mut self) -> Option<Mistake<Move>> {
        let played = self.actual.first().filter(|it| it.tops_out)?;
        // Only a clear keeps garbage from rising.
        let has_garbage = !played.garbage.is_empty() || self.made.seen.incoming > 0;
        let choices =
            self.choices(|it| it.sequel().is_some() && (it.clear.rows > 0 || !has_garbage)).await;
        let (choice, _) = self.best(&choices, self.style(), self.in_sight(), WIDE).await?;
        let better = Move::new(self.made.seen.clone(), choice);
        (choice != played.choice).then(|| Mistake {
            reason: "This move tops out. Another move survives.".to_owned(),
            cost: "top-out".to_owned(),
            severity: u64::MAX,
            is_blunder: true,
            played: vec![played.clone()],
            better: vec![better],
        })
    }

    async fn lost_perfect_clear(&mut self) -> Option<Mistake<Move>> {
        let seen = &self.made.seen;
        if !rewards_attack(seen.mode) || self.made.clear.perfect {
            return None;
        }
        // Waiting garbage would come in before a second piece.
        let most = if seen.incoming == 0 { FINDABLE } else { 1 };
        let choices = perfect_clear::find(seen).await.filter(|it| it.len() <= most)?;
        let is_kept = match self.made.sequel() {
            Some(sequel) => perfect_clear::find(&sequel).await.is_some(),
            None => false,
        };
        if is_kept || !self.arrival.is_in_reach(&choices[0]) {
            return None;
        }
        let mut better = vec![Move::new(seen.clone(), choices[0])];
        for &choice in &choices[1..] {
            better.push(Move::new(better.last()?.sequel()?, choice));
        }
        let played = self.played_line(better.len(), self.style(), by_attack).await?;
        let lost = Totals::of(&better).attack.checked_sub(Totals::of(&played).attack)?;
        (lost >= LEAST_LOSS).then(|| Mistake {
            reason: format!("This move misses a perfect clear in {}.", pieces(&better)),
            cost: "perfect clear".to_owned(),
            severity: lost.into(),
            is_blunder: better.len() <= OBVIOUS,
            played,
            better,
        })
    }

    async fn holes(&mut self) -> Option<Mistake<Move>> {
        let (covered, rows_left) = (self.made.covered(), self.arrival.rows_left);
        let matters = |(_, y): (i8, i8)| rows_left.is_none_or(|rows| (y as u32) < rows);
        if !self.made.adds_holes() || !covered.iter().any(matters) {
            return None;
        }
        let choices = self.choices(|it| it.covered().count() == 0).await;
        let first = self.clearly_better(&choices).await?;
        let mut spans = Vec::from(SPANS.map(|span| span.min(self.in_sight())));
        spans.dedup();
        for span in spans {
            let Some(played) = self.played_line(span, &CLEAN, by_holes).await else { continue };
            let left = played[1..].iter().fold(covered, |holes, it| it.carry_holes(holes));
            if left.count() == 0 {
                continue;
            }
            let cleanest = self.best(&choices, &CLEAN, span, NARROW).await;
            let other = cleanest.map(|(choice, _)| choice).filter(|&it| it != first);
            for first in [first].into_iter().chain(other) {
                if let Some(better) = self.play_out(first, &CLEAN, span).await
                    && let Some(mistake) = self.mistake_of_holes(&played, better)
                {
                    return Some(mistake);
                }
            }
        }
        None
    }

    /// The better line may neither end with new holes nor give up attack to avoid them.
    fn mistake_of_holes(&self, played: &[Move], better: Vec<Move>) -> Option<Mistake<Move>> {
        let (own, other, seen) = (Totals::of(played), Totals::of(&better), &self.made.seen);
        let pays = rewards_attack(seen.mode) && other.attack + 1 < own.attack;
        if other.holes >= own.holes || other.holes > Cells::holes(&seen.board).count() || pays {
            return None;
        }
        let extra = own.holes - other.holes;
        Some(Mistake {
            reason: format!(
                "This move covers {}, leaving {} instead of {} after {}.",
                Counted(self.made.covered().count().into(), "cell"),
                Counted(own.holes.into(), "hole"),
                other.holes,
                pieces(played),
            ),
            cost: Counted(extra.into(), "hole").to_string(),
            severity: (3 * extra).into(),
            is_blunder: extra >= BLUNDER_HOLES,
            played: played.to_vec(),
            better,
        })
    }

    async fn missed_clear(&mut self) -> Option<Mistake<Move>> {
        let mode = self.made.seen.mode;
        if matches!(mode, Mode::Sprint | Mode::Dig) || self.made.clear.is_difficult() {
            return None;
        }
        let choices = self.choices(|it| name_of(&it.clear).is_some() && !it.adds_holes()).await;
        let (first, span) = (self.clearly_better(&choices).await?, self.in_sight());
        let better = self.play_out(first, self.style(), span).await?;
        let played = self.played_line(span, self.style(), by_attack).await?;
        let (own, other) = (Totals::of(&played), Totals::of(&better));
        let (verb, noun, own_count, other_count) = match rewards_attack(mode) {
            true => ("send", "attack", own.attack, other.attack),
            false => ("clear", "rows", own.rows, other.rows),
        };
        let (name, lost) = (name_of(&better[0].clear)?, other_count.checked_sub(own_count)?);
        let count = if own_count == 1 { noun.trim_end_matches('s') } else { noun };
        (lost >= LEAST_LOSS && other.holes <= own.holes).then(|| Mistake {
            reason: format!(
                "This move misses a {name}. In {} you {verb} {own_count} {count} instead of {other_count}.",
                pieces(&played),
            ),
            cost: format!("{lost} {noun}"),
            severity: lost.into(),
            is_blunder: false,
            played,
            better,
        })
    }

    fn style(&self) -> &'static Weights {
        weights_for(&self.made.seen, Level::Master)
    }

    /// How many pieces a line can have. An empty hold takes one.
    fn in_sight(&self) -> usize {
        let seen = &self.made.seen;
        seen.queue.len() - usize::from(seen.mode.is_modern() && seen.hold.is_none())
    }

    /// The moves of some kind that the player could have made.
    async fn choices(&mut self, is_wanted: impl Fn(&Move) -> bool) -> Vec<PieceMove> {
        let (seen, mut choices) = (&self.made.seen, Vec::new());
        for choice in self.search.choices(seen) {
            if is_wanted(&Move::new(seen.clone(), choice)) {
                choices.extend(self.arrival.is_in_reach(&choice).then_some(choice));
                yield_now().await;
            }
        }
        choices
    }

    async fn best(
        &mut self,
        choices: &[PieceMove],
        style: &Weights,
        depth: usize,
        width: usize,
    ) -> Option<(PieceMove, i32)> {
        best(self.search, &self.made.seen, choices, style, Budget { depth, width }).await
    }

    /// The best of some moves, if the bot prefers it to the played one by more than a little.
    async fn clearly_better(&mut self, choices: &[PieceMove]) -> Option<PieceMove> {
        let (style, depth) = (self.style(), self.in_sight());
        let (first, _) = self.best(choices, style, depth, WIDE).await?;
        // Each gets a whole search of its own, so that the two values can be compared.
        let (_, value) = self.best(&[first], style, depth, WIDE).await?;
        let own = self.best(&[self.made.choice], style, depth, WIDE).await;
        own.is_none_or(|(_, own)| value - own > TOLERANCE).then_some(first)
    }

    /// A first move and the best after it, unless they top out before `span` pieces are placed.
    async fn play_out(
        &mut self,
        first: PieceMove,
        style: &Weights,
        span: usize,
    ) -> Option<Vec<Move>> {
        let mut line = vec![Move::new(self.made.seen.clone(), first)];
        for depth in (1..span).rev() {
            let seen = line.last()?.sequel()?;
            let choices = self.search.choices(&seen);
            let budget = Budget { depth, width: NARROW };
            let (choice, _) = best(self.search, &seen, &choices, style, budget).await?;
            line.push(Move::new(seen, choice));
        }
        Some(line)
    }

    /// The played move with the bot's continuation, or with the player's if that ranks higher.
    async fn played_line<K: Ord>(
        &mut self,
        span: usize,
        style: &Weights,
        rank: fn(Totals) -> K,
    ) -> Option<Vec<Move>> {
        let is_plain = |it: &Move| it.garbage.is_empty() && !it.tops_out;
        let own = self.actual.get(..span).filter(|line| line.iter().all(is_plain));
        let lines = [own.map(<[Move]>::to_vec), self.play_out(self.made.choice, style, span).await];
        lines.into_iter().flatten().max_by_key(|line| rank(Totals::of(line)))
    }
}

/// The best of some moves and its value, unless all of them lose.
pub(super) async fn best(
    search: &mut Search,
    seen: &Situation,
    choices: &[PieceMove],
    style: &Weights,
    budget: Budget,
) -> Option<(PieceMove, i32)> {
    let choices: Vec<(PieceMove, i32)> = choices.iter().map(|&choice| (choice, 0)).collect();
    search.best(seen, &choices, style, budget).await.filter(|&(_, value)| value > DEATH / 4)
}

fn by_holes(totals: Totals) -> (Reverse<u32>, u32) {
    (Reverse(totals.holes), totals.attack)
}

fn by_attack(totals: Totals) -> (u32, u32, Reverse<u32>) {
    (totals.attack, totals.rows, Reverse(totals.holes))
}

fn pieces(line: &[Move]) -> Counted {
    Counted(line.len() as u64, "piece")
}

/// A clear that is worth playing for.
fn name_of(clear: &Clear) -> Option<&'static str> {
    match (clear.spin, clear.rows) {
        (Spin::Full, 2) => Some("T-spin double"),
        (Spin::Full, 3) => Some("T-spin triple"),
        (_, 4) => Some("Tetris"),
        _ => None,
    }
}
