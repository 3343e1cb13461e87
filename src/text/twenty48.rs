//! 2048 at the console.
