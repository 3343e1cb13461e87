//! Block Party's games, bots, pixels and sound: all that has to be fast, and needs no screen.
//!
//! It is a crate of its own so that it can be built for speed, and the arcade around it for size.
//! Use it through the `blockparty` crate, whose documentation shows what is promised. Items that
//! are hidden there are public only for the arcade, and may change in any release.

pub mod audio;
pub mod bots;
pub mod gfx;
pub mod host;
pub mod rules;
pub mod sim;
