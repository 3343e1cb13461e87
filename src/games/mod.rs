//! What describes each game, apart from its rules and its picture: its settings, its bots, and its
//! results in words. Each implements [`Game`](crate::session::Game).

pub(crate) mod coaching;
pub(crate) mod mistakes;
pub(crate) mod myblock;
pub(crate) mod race;
#[cfg(test)]
mod tests;
pub(crate) mod tetris;
pub(crate) mod twenty48;
