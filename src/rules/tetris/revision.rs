//! Every way in which the rules differ between versions of the record format.
//!
//! A stored game replays under the rules that it was played with. The code asks
//! [`Config::has`] for a revision by name, and compares versions nowhere else.

use super::Config;
use crate::sim::Version;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Revision {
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
}

impl Revision {
    fn since(self) -> Version {
        match self {
            Self::FairTick | Self::StrictHeader | Self::UndoKeepsEdits | Self::MoreOptions => {
                Version::Two
            }
        }
    }
}

impl Config {
    pub(crate) fn has(&self, revision: Revision) -> bool {
        self.version >= revision.since()
    }
}
