//! The four ways that a piece faces, and the rotations between them.

/// Which way a piece faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rotation {
    /// As it spawns.
    #[default]
    North,
    /// A 90° rotation clockwise from there.
    East,
    /// Upside down.
    South,
    /// A 90° rotation counter-clockwise from north.
    West,
}

impl Rotation {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The rotation that a rotation leads to.
    #[inline]
    pub const fn after(self, turn: Rotate) -> Self {
        Self::ALL[(self as usize + [1, 3, 2][turn as usize]) % 4]
    }
}

/// A way to rotate a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rotate {
    /// A 90° rotation to the right.
    Clockwise,
    /// A 90° rotation to the left.
    CounterClockwise,
    /// A 180° rotation.
    By180,
}

impl Rotate {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Clockwise, Self::CounterClockwise, Self::By180];
}
