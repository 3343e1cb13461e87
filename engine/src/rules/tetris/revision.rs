//! Every way in which the rules differ between versions of the record format.
//!
//! A stored game replays under the rules that it was played with. The code asks
//! `Config::has` for a revision by name, and compares versions nowhere else.

use crate::sim::Version;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revision {
    /// Attacks are delivered and a round is judged when the tick passes, so the order of
    /// different seats' commands within a tick decides nothing. Before, each command did both.
    FairTick,
    /// A header is checked as strictly as the flags. Before, an option that the mode does not
    /// use was dropped, and a Sprint or Dig of 0 rows was one of 1.
    StrictHeader,
    /// In Practice, undo stops at the position that was set up. Before, it went back past it.
    UndoKeepsEdits,
    /// A header can have the keys in [`NEW_IN_VERSION_2`](super::options::NEW_IN_VERSION_2).
    MoreOptions,
    /// A piece that falls at once does so between the columns of a repeat. Before, it flew across.
    FallIntoGaps,
    /// A piece that locks above the well and clears a row is no top-out.
    ClutchClear,
    /// Without gravity, kicks off the floor are not limited. Before, they stopped after 15 moves.
    FreeTurnsWithoutGravity,
    /// The time for which a direction was held before play began counts towards its DAS.
    ChargedPress,
    /// Sprint, Dig and Ultra keep the first level's gravity. Before, it rose with the rows.
    SteadyGravity,
    /// In a fast game of Classic, the first piece waits before it falls.
    FirstPieceWaits,
    /// A `board` that is a fumen is read whole: a page of it, with its hold and queue. Before,
    /// it was the first field, even an empty one.
    WholeFumen,
}

impl Revision {
    pub(super) fn since(self) -> Version {
        match self {
            Self::FairTick
            | Self::StrictHeader
            | Self::UndoKeepsEdits
            | Self::MoreOptions
            | Self::FallIntoGaps
            | Self::ClutchClear
            | Self::FreeTurnsWithoutGravity
            | Self::ChargedPress
            | Self::SteadyGravity
            | Self::FirstPieceWaits
            | Self::WholeFumen => Version::Two,
        }
    }
}
