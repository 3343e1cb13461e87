//! The piece in play, and its lock delay.

use crate::rules::tetris::{Board, Piece, PieceId, Pose, Rotate, Spin};

/// The ticks that a piece may rest before it locks, under modern rules.
pub const LOCK_DELAY: u8 = 30;
/// How often a move may restart that delay before the piece reaches a new lowest row.
const LOCK_RESETS: u8 = 15;

/// The piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Falling {
    /// Which piece it is.
    pub id: PieceId,
    /// Where it is.
    pub pose: Pose,
    /// What it would score if it locked here.
    pub spin: Spin,
    /// How many of the 30 ticks of its lock delay have passed.
    pub rested: u8,
    resets: u8,
    lowest: i8,
    /// Gravity that has built up towards the next row.
    pub(crate) pull: u32,
}

impl Falling {
    pub fn new(id: PieceId, pose: Pose) -> Self {
        Self { id, pose, spin: Spin::None, rested: 0, resets: 0, lowest: pose.y, pull: 0 }
    }

    pub(crate) fn is_grounded(&self, piece: &Piece, board: &Board) -> bool {
        piece.shifted(board, self.pose, 0, -1).is_none()
    }

    /// Moves up to `columns` columns towards `dx`, as one move. If it `sinks`, it lands between
    /// one column and the next. Tells how far it fell, if it moved.
    pub fn shift(
        &mut self,
        piece: &Piece,
        board: &Board,
        dx: i8,
        columns: i8,
        sinks: bool,
    ) -> Option<u8> {
        let step = |&pose: &Pose| {
            piece.shifted(board, if sinks { piece.dropped(board, pose) } else { pose }, dx, 0)
        };
        let path = std::iter::successors(piece.shifted(board, self.pose, dx, 0), step);
        let pose = path.take(columns as usize).last()?;
        let fallen = (self.pose.y - pose.y) as u8;
        self.spend_reset(self.is_grounded(piece, board));
        self.move_to(pose, Spin::None);
        Some(fallen)
    }

    pub(crate) fn restore_resets(&mut self) {
        self.resets = 0;
    }

    /// Tells whether it rotated.
    pub fn turn(&mut self, piece: &Piece, board: &Board, turn: Rotate, modern: bool) -> bool {
        let Some(turned) = piece.rotated(board, self.pose, turn, modern) else { return false };
        let kicks = piece.kicks(self.pose.rotation, turn);
        let is_lifted = kicks[usize::from(turned.kick)].1 > kicks[0].1;
        // Kicks off the floor could keep a piece aloft for ever, so they count as resets too.
        if is_lifted && self.resets == LOCK_RESETS {
            return false;
        }
        self.spend_reset(is_lifted || self.is_grounded(piece, board));
        self.move_to(turned.pose, if modern { turned.spin } else { Spin::None });
        true
    }

    /// Falls by up to `rows` rows, and tells by how many.
    pub(crate) fn descend(&mut self, piece: &Piece, board: &Board, rows: u32) -> u8 {
        let room = self.pose.y - piece.dropped(board, self.pose).y;
        let rows = rows.min(room as u32) as i8;
        if rows > 0 {
            self.move_to(Pose { y: self.pose.y - rows, ..self.pose }, Spin::None);
        }
        rows as u8
    }

    fn spend_reset(&mut self, is_touching: bool) {
        if (is_touching || self.rested > 0) && self.resets < LOCK_RESETS {
            self.resets += 1;
            self.rested = 0;
        }
    }

    fn move_to(&mut self, pose: Pose, spin: Spin) {
        (self.pose, self.spin) = (pose, spin);
        if pose.y < self.lowest {
            (self.lowest, self.resets, self.rested) = (pose.y, 0, 0);
        }
    }
}
