//! The games as pure state machines. None knows of another, or of a screen.

pub mod myblock;
#[doc(hidden)]
pub mod race;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
mod simd;
pub mod tetris;
pub mod twenty48;
