//! What a bot likes, as weights. A point is about a hundredth of a row of attack.

use super::features::FEATURES;
use crate::rules::tetris::{Clear, Spin, VISIBLE_HEIGHT};

/// The heights from which a stack is worrying, and alarming.
const WORRYING: i32 = 8;
const ALARMING: i32 = 14;
/// Worse than any position that is still alive.
pub(super) const DEATH: i32 = -1_000_000;

#[derive(Clone, Debug)]
pub(super) struct Taste {
    /// In the order of [`Feature`](super::features::Feature).
    pub(super) shape: [i32; FEATURES],
    /// For the square of the rows above a worrying height, and of those above an alarming one.
    pub(super) danger: [i32; 2],
    /// For each row of attack.
    pub(super) attack: i32,
    /// For clearing one to four rows without a spin, and for a mini that clears.
    pub(super) rows: [i32; 4],
    pub(super) mini: i32,
    /// For a T-spin that clears one to three rows.
    pub(super) spins: [i32; 3],
    /// For placing a T without a spin that clears.
    pub(super) wasted_t: i32,
    /// For having back-to-back, a running combo, a T to hand and an I to hand.
    pub(super) back_to_back: i32,
    pub(super) combo: i32,
    pub(super) spare_t: i32,
    pub(super) spare_i: i32,
}

impl Taste {
    /// Sends as much garbage as it safely can.
    pub(super) const ATTACKING: Self = Self {
        shape: [
            -60, 20, -100, -6, -15, -15, -40, -12, -8, -5, -5, -40, 40, -10, -10, 0, 40, 30, 80,
            120, 150, 150, -10, -5,
        ],
        danger: [-3, -30],
        attack: 100,
        rows: [-120, -170, -200, 0],
        mini: -80,
        spins: [-80, 0, 0],
        wasted_t: -120,
        back_to_back: 100,
        combo: 10,
        spare_t: 40,
        spare_i: 20,
    };

    /// Stacks for four rows at a time, and never plans a spin.
    pub(super) const STACKING: Self = Self {
        shape: [
            -80, 20, -200, -6, -15, -20, -60, -15, -10, -5, -5, -40, 50, 10, -10, 0, 0, 0, 0, 0, 0,
            0, -10, -5,
        ],
        attack: 100,
        rows: [-100, -170, -220, 0],
        ..Self::CAREFUL
    };

    /// Keeps the stack low and clean, with any pieces.
    pub(super) const CAREFUL: Self = Self {
        shape: [
            -80, 20, -200, -6, -10, -40, -100, -10, -10, -20, -20, -30, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, -15, -5,
        ],
        danger: [-3, -30],
        attack: 0,
        rows: [0; 4],
        mini: 0,
        spins: [0; 3],
        wasted_t: 0,
        back_to_back: 0,
        combo: 0,
        spare_t: 0,
        spare_i: 0,
    };

    /// Whether it builds places for T-spins.
    pub(super) fn likes_spins(&self) -> bool {
        self.wasted_t < 0
    }

    /// What a lock earns, for good.
    #[inline]
    pub(super) fn reward(&self, clear: &Clear, is_t: bool) -> i32 {
        let Some(row) = usize::from(clear.rows).checked_sub(1) else {
            return if is_t { self.wasted_t } else { 0 };
        };
        let kind = match clear.spin {
            Spin::None => self.rows[row.min(3)] + if is_t { self.wasted_t } else { 0 },
            Spin::Mini => self.mini,
            Spin::Full => self.spins[row.min(2)],
        };
        kind + self.attack * i32::from(clear.attack())
    }

    /// The cost of a stack this high, at its highest and in the entrance.
    #[inline]
    pub(super) fn peril(&self, height: i32, entrance: i32) -> i32 {
        let (worry, alarm) = ((height - WORRYING).max(0), (entrance - ALARMING).max(0));
        let is_blocked = entrance > i32::from(VISIBLE_HEIGHT);
        self.danger[0] * worry * worry
            + self.danger[1] * alarm * alarm
            + if is_blocked { DEATH / 2 } else { 0 }
    }
}
