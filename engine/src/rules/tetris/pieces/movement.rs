//! How a piece spawns, moves and rotates on a board.

use crate::rules::tetris::{Board, Piece, Rotate, Rotation, VISIBLE_HEIGHT, WIDTH};

/// The hidden rows that are drawn. A tall piece spawns low enough to be seen whole.
pub const SKY_ROWS: i8 = 2;
/// The 90° rotation kick that makes any T-spin a full one, counted from 0.
pub(crate) const DEEP_KICK: u8 = 4;

/// Where a piece is: the bottom left corner of the smallest rectangle round its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    /// The column of its leftmost cell.
    pub x: i8,
    /// The row of its lowest cell.
    pub y: i8,
    /// Which way it faces.
    pub rotation: Rotation,
}

/// Whether a piece came to its place by a T-spin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spin {
    /// It did not.
    #[default]
    None,
    /// Three corners are filled, but only one in front.
    Mini,
    /// Three corners are filled, with both in front or after the fifth kick.
    Full,
}

/// The outcome of a rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotated {
    /// Where the piece now is.
    pub pose: Pose,
    /// Which of [`Piece::kicks`] took it there.
    pub kick: u8,
    /// What it scores if it locks without moving again.
    pub spin: Spin,
}

#[doc(hidden)]
impl Piece {
    /// The `(x, y)` cells that it covers.
    pub fn cells(&self, pose: Pose) -> impl Iterator<Item = (i8, i8)> + Clone + use<> {
        self.shape(pose.rotation).cells().map(move |(x, y)| (pose.x + x, pose.y + y))
    }

    /// Whether two poses cover the same cells.
    pub fn coincides(&self, a: Pose, b: Pose) -> bool {
        (a.x, a.y) == (b.x, b.y) && self.shape(a.rotation) == self.shape(b.rotation)
    }

    /// Whether it is inside the well and on no filled cell.
    #[inline]
    pub fn fits(&self, board: &Board, pose: Pose) -> bool {
        board.fits(self.shape(pose.rotation), pose.x, pose.y)
    }

    /// Where it first tries to appear under modern rules.
    pub fn entry(&self) -> Pose {
        let rotation = Rotation::North;
        let y = (VISIBLE_HEIGHT - 1).min(VISIBLE_HEIGHT + SKY_ROWS - self.shape(rotation).height());
        Pose { x: (WIDTH - self.size()) / 2 + self.corner(rotation).0, y, rotation }
    }

    /// Where it appears under classic rules: with the top of its square on the top row.
    pub fn classic_entry(&self) -> Pose {
        Pose { y: VISIBLE_HEIGHT - self.size() + self.corner(Rotation::North).1, ..self.entry() }
    }

    /// Where it appears under modern rules: at its entry, or else one row higher.
    pub fn spawn(&self, board: &Board) -> Option<Pose> {
        (0..2).find_map(|rise| self.shifted(board, self.entry(), 0, rise))
    }

    /// The pose `dx` columns to the right and `dy` rows up, if it fits there.
    #[inline]
    pub fn shifted(&self, board: &Board, pose: Pose, dx: i8, dy: i8) -> Option<Pose> {
        let pose = Pose { x: pose.x.checked_add(dx)?, y: pose.y.checked_add(dy)?, ..pose };
        self.fits(board, pose).then_some(pose)
    }

    /// Where it comes to rest if dropped.
    pub fn dropped(&self, board: &Board, pose: Pose) -> Pose {
        Pose { y: board.landing(self.shape(pose.rotation), pose.x, pose.y), ..pose }
    }

    /// Rotates it, if it fits. Classic rules pass `false` for `kicks`.
    pub fn rotated(&self, board: &Board, pose: Pose, turn: Rotate, kicks: bool) -> Option<Rotated> {
        let facing = Pose { rotation: pose.rotation.after(turn), ..pose };
        let offsets = self.kicks(pose.rotation, turn);
        let offsets = if kicks { offsets } else { &offsets[..1] };
        offsets.iter().zip(0..).find_map(|(&(dx, dy), kick)| {
            let pose = self.shifted(board, facing, dx, dy)?;
            let is_deep = kick == DEEP_KICK && turn != Rotate::By180;
            Some(Rotated { pose, kick, spin: self.spin(board, pose, is_deep) })
        })
    }

    /// The spin of a rotation that ends at `pose`. `is_deep`: it took the fifth kick of 90°.
    pub fn spin(&self, board: &Board, pose: Pose, is_deep: bool) -> Spin {
        let Some(upright) = self.upright_t() else { return Spin::None };
        let (x, y) = self.corner(pose.rotation);
        // Clockwise from the top left, so the two in front of an upright T come first.
        let mut corners = [(0, 2), (2, 2), (2, 0), (0, 0)]
            .map(|(dx, dy)| board.is_blocked(pose.x - x + dx, pose.y - y + dy));
        corners.rotate_left((4 + pose.rotation as usize - upright as usize) % 4);
        match corners {
            _ if corners.iter().filter(|&&filled| filled).count() < 3 => Spin::None,
            [true, true, ..] => Spin::Full,
            _ if is_deep => Spin::Full,
            _ => Spin::Mini,
        }
    }
}
