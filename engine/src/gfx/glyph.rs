//! The shape of one character. The build script uses this file too.

/// How many rows a glyph holds above the top of a capital, for accents.
pub(super) const HEADROOM: usize = 2;
pub(super) const ROWS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Glyph {
    /// Bit 0 is the leftmost pixel.
    pub(super) rows: [u16; ROWS],
    pub(super) advance: i32,
}
