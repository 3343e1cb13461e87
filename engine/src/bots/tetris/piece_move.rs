//! What a bot answers.

use crate::rules::tetris::{PieceId, Pose, Spin};

/// A move: which piece goes where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceMove {
    /// Whether the move begins with a hold.
    pub holds: bool,
    /// The piece that is placed.
    pub id: PieceId,
    /// Where it locks.
    pub pose: Pose,
    /// The spin with which it arrives.
    pub spin: Spin,
}
