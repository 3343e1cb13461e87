//! Tetris, through the library's public face: its rules, and its screens in the headless arcade.

mod arcade;
mod classic;
mod editor;
mod flags;
mod formats;
mod handling;
mod modern;
mod modes;
mod movement;
mod properties;
mod reference;
mod support;

#[path = "../support/mod.rs"]
mod player;
