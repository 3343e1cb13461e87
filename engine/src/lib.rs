//! Block Party's games, bots, pixels and sound: all that has to be fast, and needs no screen.
//!
//! It is a crate of its own so that it can be built for speed, and the arcade around it for size.
//! The `blockparty` crate re-exports the modules below. What this documentation hides is public
//! only for the arcade, and may change in any release.

#[doc(hidden)]
pub mod audio;
pub mod bots;
#[doc(hidden)]
pub mod gfx;
#[doc(hidden)]
pub mod host;
pub mod rules;
pub mod sim;
