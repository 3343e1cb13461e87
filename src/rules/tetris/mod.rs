//! Tetris.

mod board;
mod kicks;
mod movement;
mod piece;
mod piece_set;
mod scoring;
mod shape;

pub use board::{Board, BoardError, HEIGHT, RowSet, VISIBLE_HEIGHT, WIDTH};
pub use movement::{Pose, Rotation, Spin, Turn, Turned};
pub use piece::{Piece, PieceError, Tetromino, Tint};
pub use piece_set::{PieceId, PieceSet, SetError};
pub use scoring::{Clear, Streak};
pub use shape::Shape;
