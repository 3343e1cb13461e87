//! The Tetris move generator, the line-clear kernel and the bots built on them.

mod kernels;
mod perft;
mod plain;
