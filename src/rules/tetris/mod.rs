//! Tetris.

mod board;
mod kicks;
mod line_clear;
pub(crate) mod movegen;
mod movement;
mod perft;
mod piece;
mod piece_set;
mod scoring;
mod shape;

pub use board::{Board, BoardError, HEIGHT, RowSet, VISIBLE_HEIGHT, WIDTH};
pub use movegen::{Generator, Instructions, Mobility, Placement};
pub use movement::{Pose, Rotation, Spin, Turn, Turned};
pub use perft::perft;
pub use piece::{Piece, PieceError, Tetromino, Tint};
pub use piece_set::{PieceId, PieceSet, SetError};
pub use scoring::{Clear, Streak};
pub use shape::Shape;
