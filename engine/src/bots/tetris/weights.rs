//! The weights of a bot's evaluation. A point is about a hundredth of a row of attack.

use super::features::{FEATURES, Feature};
use crate::rules::tetris::{Clear, Spin, VISIBLE_HEIGHT};

/// The heights from which a stack is worrying, and alarming.
const WORRYING: i32 = 8;
const ALARMING: i32 = 14;
/// Worse than any position that is still alive.
pub(super) const DEATH: i32 = -1_000_000;

/// The weight of each feature when attacking, when stacking and when careful, in their order.
#[rustfmt::skip]
const SHAPE: [(Feature, [i32; 3]); FEATURES] = [
    (Feature::Holes,            [ -61,  -55, -127]),
    (Feature::Overhangs,        [  60,  -15,   30]),
    (Feature::RowsWithHoles,    [ -40, -262, -118]),
    (Feature::Burden,           [ -18,  -18,   -7]),
    (Feature::TopBurden,        [ -23,  -13,  -41]),
    (Feature::RowChanges,       [ -37,  -12,  -57]),
    (Feature::ColumnChanges,    [ -62,  -87, -134]),
    (Feature::Bumps,            [  -8,  -33,  -16]),
    (Feature::Cliffs,           [  -9,   -1,  -11]),
    (Feature::Shafts,           [ -38,  -39,  -53]),
    (Feature::DeepShafts,       [ -19,  -10,  -42]),
    (Feature::RivalShafts,      [ -69,  -68,    3]),
    (Feature::ReadyRows,        [  48,  109,    9]),
    (Feature::ReadyAtWall,      [ -11,   27,  -13]),
    (Feature::ReadyNearWall,    [  -1,    5,   26]),
    (Feature::Blocks,           [   7,    2,    2]),
    (Feature::Notches,          [ 110,    0,    0]),
    (Feature::Slots,            [  31,    0,    0]),
    (Feature::HalfSlots,        [  76,    0,    0]),
    (Feature::FullSlots,        [  27,    0,    0]),
    (Feature::UprightSlots,     [  78,    0,    0]),
    (Feature::FullUprightSlots, [ 245,    0,    0]),
    (Feature::Height,           [  17,   -7,   12]),
    (Feature::EntranceHeight,   [   4,    8,   -2]),
];

/// One column of [`SHAPE`].
const fn shape(column: usize) -> [i32; FEATURES] {
    let mut weights = [0; FEATURES];
    let mut row = 0;
    while row < FEATURES {
        let (feature, columns) = SHAPE[row];
        weights[feature as usize] = columns[column];
        row += 1;
    }
    weights
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Weights {
    /// For each [`Feature`] of the stack.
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

impl Weights {
    /// Sends as much garbage as it safely can.
    pub(super) const ATTACKING: Self = Self {
        shape: shape(0),
        danger: [-7, -42],
        attack: 100,
        rows: [-75, -129, -242, 4],
        mini: -148,
        spins: [-72, -49, -12],
        wasted_t: -185,
        back_to_back: 62,
        combo: 35,
        spare_t: 27,
        spare_i: 66,
    };

    /// Stacks for four rows at a time, and never plans a spin.
    pub(super) const STACKING: Self = Self {
        shape: shape(1),
        danger: [-8, -47],
        attack: 100,
        rows: [-248, -277, -242, -5],
        ..Self::CAREFUL
    };

    /// Keeps the stack low and clean, with any pieces.
    pub(super) const CAREFUL: Self = Self {
        shape: shape(2),
        danger: [-3, -17],
        attack: 0,
        rows: [65, 18, -111, -11],
        mini: 0,
        spins: [0; 3],
        wasted_t: 0,
        back_to_back: 0,
        combo: 0,
        spare_t: 0,
        spare_i: 0,
    };

    /// The weights that can be tuned, by name. `attack` is the unit of the others, and stays.
    pub(super) fn tunable(&mut self) -> Vec<(String, &mut i32)> {
        let values_spins = self.values_spins();
        let is_for_spins = Feature::Notches as usize..=Feature::FullUprightSlots as usize;
        let shape = SHAPE.iter().map(|&(feature, _)| feature).zip(&mut self.shape);
        let mut all: Vec<(String, &mut i32)> = shape
            .filter(|&(feature, _)| values_spins || !is_for_spins.contains(&(feature as usize)))
            .map(|(feature, weight)| (format!("{feature:?}"), weight))
            .collect();
        let mut lists: Vec<(&str, &mut [i32])> =
            vec![("danger", &mut self.danger), ("rows", &mut self.rows)];
        if values_spins {
            lists.push(("spins", &mut self.spins));
            let singles = [
                ("mini", &mut self.mini),
                ("wasted_t", &mut self.wasted_t),
                ("back_to_back", &mut self.back_to_back),
                ("combo", &mut self.combo),
                ("spare_t", &mut self.spare_t),
                ("spare_i", &mut self.spare_i),
            ];
            all.extend(singles.map(|(name, weight)| (name.to_owned(), weight)));
        }
        for (name, list) in lists {
            all.extend(list.iter_mut().zip(0..).map(|(it, at)| (format!("{name}[{at}]"), it)));
        }
        all
    }

    /// Whether it builds places for T-spins.
    pub(super) fn values_spins(&self) -> bool {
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
    pub(super) fn danger(&self, height: i32, entrance: i32) -> i32 {
        let (worry, alarm) = ((height - WORRYING).max(0), (entrance - ALARMING).max(0));
        let is_blocked = entrance > i32::from(VISIBLE_HEIGHT);
        self.danger[0] * worry * worry
            + self.danger[1] * alarm * alarm
            + if is_blocked { DEATH / 2 } else { 0 }
    }
}
