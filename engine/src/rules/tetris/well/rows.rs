//! The well's size, and sets of its rows.

/// The columns of the well.
pub const WIDTH: i8 = 10;
/// The rows of the well proper.
pub const VISIBLE_HEIGHT: i8 = 20;
/// All rows, with the hidden ones above the well. Nothing fits above these.
pub const HEIGHT: i8 = 32;

pub(crate) const FULL_ROW: u16 = (1 << WIDTH) - 1;

/// Some rows of the well: bit `y` stands for row `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowSet(pub u32);

impl RowSet {
    /// How many rows there are.
    #[inline]
    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether row `y` is one of them.
    pub fn contains(self, y: i8) -> bool {
        (0..HEIGHT).contains(&y) && self.0 >> y & 1 == 1
    }

    /// The rows, bottom first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = i8> {
        (0..HEIGHT).filter(move |&y| self.contains(y))
    }
}
