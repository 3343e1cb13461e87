//! Tetris as text: record headers, fumens, piece set files and JSON.

mod board_line;
mod drawing;
pub(super) mod fumen;
mod header;
pub(super) mod json;
pub(super) mod set_file;
