//! What a lock is worth, in points and in garbage.
//!
//! Tables are indexed by rows cleared. The entries for five rows serve pieces five cells long.

use crate::rules::tetris::Spin;

const CLASSIC_POINTS: [u32; 6] = [0, 40, 100, 300, 1200, 2400];
const LINE_POINTS: [u32; 6] = [0, 100, 300, 500, 800, 1200];
const MINI_POINTS: [u32; 4] = [100, 200, 400, 1600];
const SPIN_POINTS: [u32; 4] = [400, 800, 1200, 1600];
const PERFECT_POINTS: [u32; 6] = [0, 800, 1200, 1800, 2000, 2400];
const PERFECT_BACK_TO_BACK_BONUS: u32 = 1200;
const COMBO_POINTS: u32 = 50;

const LINE_ATTACK: [u8; 6] = [0, 0, 1, 2, 4, 6];
const SPIN_ATTACK: [u8; 4] = [0, 2, 4, 6];
const COMBO_ATTACK: [u8; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_ATTACK: u8 = 10;

/// The last entry of a table stands for all that would follow.
#[inline]
fn look_up<T: Copy, const N: usize>(table: &[T; N], index: u8) -> T {
    table[usize::from(index).min(N - 1)]
}

/// What earlier locks add to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Streak {
    /// How many pieces in a row have cleared rows.
    pub combo: u8,
    /// Whether the latest clear was a difficult one.
    pub back_to_back: bool,
}

impl Streak {
    /// Notes a lock that cleared `rows` rows, perhaps none, and tells what it amounts to.
    #[inline]
    pub fn lock(&mut self, rows: u8, spin: Spin, board_is_empty: bool) -> Clear {
        let mut clear = Clear { rows, spin, ..Clear::default() };
        if rows == 0 {
            self.combo = 0;
            return clear;
        }
        clear.combo = self.combo;
        clear.back_to_back = self.back_to_back && clear.is_difficult();
        clear.perfect = board_is_empty;
        *self = Self { combo: self.combo.saturating_add(1), back_to_back: clear.is_difficult() };
        clear
    }
}

/// What one lock did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clear {
    /// How many rows went.
    pub rows: u8,
    /// Whether the piece was spun into place.
    pub spin: Spin,
    /// How many clears came straight before this one.
    pub combo: u8,
    /// Whether this clear and the one before were both difficult.
    pub back_to_back: bool,
    /// Whether it left the well empty.
    pub perfect: bool,
}

impl Clear {
    /// Whether it is four rows or more, or a T-spin that clears.
    #[inline]
    pub fn is_difficult(&self) -> bool {
        self.rows >= 4 || (self.rows > 0 && self.spin != Spin::None)
    }

    /// Its points under classic rules, before they are multiplied by the level.
    pub fn classic_points(&self) -> u32 {
        look_up(&CLASSIC_POINTS, self.rows)
    }

    /// Its points under modern rules, before they are multiplied by the level.
    pub fn points(&self) -> u32 {
        let mut points = match self.spin {
            Spin::None => look_up(&LINE_POINTS, self.rows),
            Spin::Mini => look_up(&MINI_POINTS, self.rows),
            Spin::Full => look_up(&SPIN_POINTS, self.rows),
        };
        if self.back_to_back {
            points += points / 2;
        }
        if self.perfect {
            points += look_up(&PERFECT_POINTS, self.rows);
            if self.back_to_back && self.rows >= 4 {
                points += PERFECT_BACK_TO_BACK_BONUS;
            }
        }
        points + COMBO_POINTS * u32::from(self.combo)
    }

    /// The rows of garbage that it sends, before any cancelling.
    #[inline]
    pub fn attack(&self) -> u8 {
        if self.perfect {
            return PERFECT_ATTACK;
        }
        let rows = match self.spin {
            Spin::Full => look_up(&SPIN_ATTACK, self.rows),
            Spin::None | Spin::Mini => look_up(&LINE_ATTACK, self.rows),
        };
        rows + u8::from(self.back_to_back) + look_up(&COMBO_ATTACK, self.combo)
    }
}
