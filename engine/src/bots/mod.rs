//! Opponents, hints and solvers. They see a game's state and answer with its commands.

#[doc(hidden)]
pub mod coach;
pub mod myblock;
#[cfg(test)]
mod tests;
pub mod tetris;
pub mod twenty48;
