//! Whether what a player went on to do excuses a move. Openers, spins and combos pay off later
//! than the pieces in sight can show.

use super::line::{Totals, rewards_attack};
use super::mistakes::Loss;
use super::{Cells, Move};
use crate::bots::coach::{Mistake, Verdict};
use crate::rules::tetris::Spin;

/// The most pieces that hindsight looks at, before a move and from it on.
pub(super) const HORIZON: usize = 28;
/// With fewer pieces after a move than this, the record ends too soon to tell.
const ENOUGH: usize = 10;
/// An opener pays off within this many pieces of an empty well.
const OPENER: usize = 22;
/// Attack that comes within this many pieces was put off, and not lost.
const DELAY: usize = 14;
/// Clears in a row that make a combo worth building for.
const COMBO: usize = 3;
/// The attack for each row cleared that is worth making holes for. A Tetris has 1.
const GOOD_ATTACK: f32 = 0.8;
/// A hole that is gone within this many pieces, with the one that made it, has cost nothing.
const AT_ONCE: usize = 3;

/// `run` holds the player's moves round the one at `at`.
pub(super) fn weigh(loss: Loss, mistake: Mistake<Move>, run: &[Move], at: usize) -> Verdict<Move> {
    let later = &run[at..];
    let better = Totals::of(&mistake.better);
    let is_excused = match loss {
        Loss::Game => false,
        _ if is_in_opener(run, at) => true,
        Loss::Attack => Totals::of(&later[..later.len().min(DELAY)]).attack >= better.attack,
        Loss::Holes => uses_holes(later) || catches_up(later, &mistake.better),
    };
    if is_excused {
        Verdict::Excused
    } else if later.len() > ENOUGH || later.iter().any(|it| it.tops_out) {
        Verdict::Mistake(mistake)
    } else {
        Verdict::Unknown
    }
}

/// Whether the move is part of a build from an empty well that ends in a perfect clear, or in a
/// T-spin with an attack of a row for every four pieces.
fn is_in_opener(run: &[Move], at: usize) -> bool {
    let Some(start) = run[..=at].iter().rposition(|it| it.seen.board.is_empty()) else {
        return false;
    };
    let pays_off = |end: usize| {
        let (build, clear) = (&run[start..=end], run[end].clear);
        let is_spin = clear.spin != Spin::None && clear.rows > 0;
        clear.perfect || (is_spin && 4 * Totals::of(build).attack as usize >= build.len())
    };
    rewards_attack(run[at].seen.mode) && (at..run.len().min(start + OPENER)).any(pays_off)
}

/// Whether the first move's holes are filled by tucks and spins, or are opened by Tetrises,
/// T-spins and combos that attack well. To dig them out by lesser clears is a repair, and no plan.
fn uses_holes(line: &[Move]) -> bool {
    let (mut holes, mut is_opened) = (own_holes(&line[0]), false);
    for (at, made) in line.iter().enumerate().skip(1) {
        let unfilled = holes - made.piece().cells(made.choice.pose).collect();
        holes = made.carry_holes(unfilled);
        let clears = line[at..].iter().take_while(|it| it.clear.rows > 0).count();
        let is_in_combo = usize::from(made.clear.combo) + clears >= COMBO;
        if holes.count() < unfilled.count() {
            if !(made.clear.is_difficult() || made.clear.perfect || is_in_combo) {
                return false;
            }
            is_opened = true;
        }
        if holes.count() == 0 {
            let Totals { rows, attack, .. } = Totals::of(&line[..at + clears]);
            return !is_opened || attack as f32 >= GOOD_ATTACK * rows as f32;
        }
    }
    false
}

/// Whether the player was rid of the move's holes within the better line's pieces, or at once,
/// with as much attack.
fn catches_up(line: &[Move], better: &[Move]) -> bool {
    line.get(..better.len().max(AT_ONCE)).is_some_and(|own| {
        let left = own[1..].iter().fold(own_holes(&own[0]), |holes, it| it.carry_holes(holes));
        let is_level = Totals::of(own).attack >= Totals::of(better).attack;
        left.count() == 0 && (is_level || !rewards_attack(own[0].seen.mode))
    })
}

/// The holes that a piece made, without those of the garbage that rose after it.
fn own_holes(made: &Move) -> Cells {
    made.covered().iter().filter(|&(_, y)| y as usize >= made.garbage.len()).collect()
}
