//! A player's finesse faults, by piece, rotation and column.

use std::collections::BTreeMap;

use crate::rules::tetris::{Piece, Pose, Rotation, Tetromino, WIDTH};
use crate::sim::Rng;

/// After a fault, a placement stays weak for this many clean drops.
const DROPS_AFTER_A_FAULT: u32 = 2;
const MAX_DROPS_TO_GO: u32 = 6;
/// How many times more often a place comes for each clean drop that it still needs.
const WEIGHT_OF_A_DROP: usize = 8;

/// A place on the floor of an empty well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub kind: Tetromino,
    pub rotation: Rotation,
    /// The column of the leftmost cell.
    pub x: i8,
}

impl Place {
    /// Rotations that cover the same cells count once.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Tetromino::ALL.iter().flat_map(|&kind| {
            let shape = move |rotation: Rotation| Piece::standard(kind).shape(rotation);
            let is_first = move |&rotation: &Rotation| {
                Rotation::ALL[..rotation as usize].iter().all(|&it| shape(it) != shape(rotation))
            };
            Rotation::ALL.into_iter().filter(is_first).flat_map(move |rotation| {
                (0..=WIDTH - shape(rotation).width()).map(move |x| Self { kind, rotation, x })
            })
        })
    }

    pub fn pose(self) -> Pose {
        Pose { x: self.x, y: 0, rotation: self.rotation }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    pub tries: u32,
    pub faults: u32,
    /// The clean drops still needed before this placement stops coming up more often.
    pub drops_to_go: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weaknesses(pub BTreeMap<Place, Faults>);

impl Weaknesses {
    pub fn note(&mut self, place: Place, is_clean: bool) {
        let Faults { tries, faults, drops_to_go } = self.0.entry(place).or_default();
        *tries = tries.saturating_add(1);
        *faults = faults.saturating_add(u32::from(!is_clean));
        *drops_to_go = if is_clean {
            drops_to_go.saturating_sub(1)
        } else {
            drops_to_go.saturating_add(DROPS_AFTER_A_FAULT)
        };
        *drops_to_go = MAX_DROPS_TO_GO.min(*drops_to_go);
    }

    /// The sum over every rotation of a piece whose leftmost cell is in a column.
    pub fn in_column(&self, kind: Tetromino, x: i8) -> Faults {
        let known =
            Rotation::ALL.iter().filter_map(|&rotation| self.0.get(&Place { kind, rotation, x }));
        known.fold(Faults::default(), |sum, it| Faults {
            tries: sum.tries.saturating_add(it.tries),
            faults: sum.faults.saturating_add(it.faults),
            drops_to_go: sum.drops_to_go.saturating_add(it.drops_to_go),
        })
    }

    /// A place at random, the weak ones more often.
    pub fn draw(&self, rng: &mut Rng) -> Place {
        let weight = |place: Place| {
            1 + WEIGHT_OF_A_DROP
                * self.0.get(&place).map_or(0, |it| it.drops_to_go.min(MAX_DROPS_TO_GO)) as usize
        };
        let drawn = rng.below(Place::all().map(weight).sum());
        let mut tickets = Place::all().flat_map(|it| std::iter::repeat_n(it, weight(it)));
        tickets.nth(drawn).expect("the draw is below the sum of the weights")
    }
}
