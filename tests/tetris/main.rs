//! The rules of Tetris, through the library's public face.

mod classic;
mod formats;
mod handling;
mod modern;
mod modes;
mod movement;
mod properties;
mod support;
