//! The fewest keys that bring a piece over its place.

use std::collections::VecDeque;
use std::fmt::{self, Display};

use crate::rules::tetris::{Board, Piece, Pose, Rotate, Rotation, WIDTH};

/// No place in an empty well is further than this from the spawn.
const MAX_STEPS: usize = 6;

/// One press of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FinesseKey {
    /// Left, held until the piece meets the wall.
    HoldLeft,
    /// Right, held until the piece meets the wall.
    HoldRight,
    /// A tap of left.
    Left,
    /// A tap of right.
    Right,
    /// A 90° rotation to the right.
    Clockwise,
    /// A 90° rotation to the left.
    CounterClockwise,
}

impl FinesseKey {
    /// In order of preference. 180° rotations are left out, since not everyone has a key for them.
    const ALL: [Self; 6] = [
        Self::Left,
        Self::Right,
        Self::HoldLeft,
        Self::HoldRight,
        Self::Clockwise,
        Self::CounterClockwise,
    ];

    fn take(self, piece: &Piece, pose: Pose, kicks: bool) -> Option<Pose> {
        let turned = |turn: Rotate| Some(piece.rotated(&Board::EMPTY, pose, turn, kicks)?.pose);
        match self {
            Self::HoldLeft => Some(Pose { x: 0, ..pose }),
            Self::HoldRight => Some(Pose { x: WIDTH - piece.shape(pose.rotation).width(), ..pose }),
            Self::Left => piece.shifted(&Board::EMPTY, pose, -1, 0),
            Self::Right => piece.shifted(&Board::EMPTY, pose, 1, 0),
            Self::Clockwise => turned(Rotate::Clockwise),
            Self::CounterClockwise => turned(Rotate::CounterClockwise),
        }
    }
}

impl Display for FinesseKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["hold left", "hold right", "left", "right", "cw", "ccw"][*self as usize])
    }
}

/// The keys to press before a hard drop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route([Option<FinesseKey>; MAX_STEPS]);

impl Route {
    /// Its presses, in order.
    pub fn steps(&self) -> impl Iterator<Item = FinesseKey> {
        self.0.iter().map_while(|&step| step)
    }

    fn then(mut self, step: FinesseKey) -> Option<Self> {
        *self.0.iter_mut().find(|slot| slot.is_none())? = Some(step);
        Some(self)
    }
}

/// The shortest route to each rotation and column of one piece, in an empty well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Routes([[Option<Route>; WIDTH as usize]; 4]);

impl Routes {
    /// A breadth-first search over the moves of the game itself.
    pub fn find(piece: &Piece, kicks: bool) -> Self {
        let mut routes = Self(Default::default());
        let mut open = VecDeque::from([(piece.entry(), Route::default())]);
        while let Some((pose, route)) = open.pop_front() {
            let known = &mut routes.0[pose.rotation as usize][pose.x as usize];
            if known.is_none() {
                *known = Some(route);
                let follow =
                    |&step: &FinesseKey| step.take(piece, pose, kicks).zip(route.then(step));
                open.extend(FinesseKey::ALL.iter().filter_map(follow));
            }
        }
        routes
    }

    /// The shortest route to any rotation that covers the same cells as `pose`.
    pub fn to(&self, piece: &Piece, pose: Pose) -> Option<Route> {
        (Rotation::ALL.into_iter())
            .filter(|&rotation| piece.coincides(pose, Pose { rotation, ..pose }))
            .filter_map(|rotation| self.0[rotation as usize][pose.x as usize])
            .min_by_key(|route| route.steps().count())
    }
}
