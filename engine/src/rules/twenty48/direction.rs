//! The four moves.

use crate::sim::named_enum;

named_enum! {
    /// The edge that the tiles slide to.
    pub enum Direction {
        /// Towards the first column.
        Left = "left",
        /// Towards the last column.
        Right = "right",
        /// Towards the first row.
        Up = "up",
        /// Towards the last row.
        Down = "down",
    }
}
