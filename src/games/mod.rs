//! The games, a folder each: settings, results, view, menus and files.

pub(crate) mod myblock;
#[cfg(test)]
mod tests;
pub(crate) mod tetris;
pub(crate) mod twenty48;

use crate::app::Catalogue;
use crate::app::{Arcade, Host};
#[cfg(target_family = "wasm")]
pub(crate) use crate::bots::twenty48::load_weights;
use crate::rules;

/// The one table of games. Those that rooms play are numbered in this order in the protocol.
pub(crate) static GAMES: Catalogue = Catalogue(&[
    tetris::GAME.with_coach::<rules::tetris::Tetris>().with_sharing(tetris::SHARING),
    twenty48::GAME.with_coach::<rules::twenty48::Game>(),
    myblock::DESIGNER.with_sharing(myblock::DESIGNER_SHARING),
    myblock::SURVEY.with_sharing(myblock::SURVEY_SHARING),
    tetris::RACE,
    myblock::SURVEY_RACE,
]);

impl Arcade {
    /// An arcade that needs no system: its files are in memory, and its clock stands still.
    pub fn in_memory(seed: u64) -> Self {
        Self::on(Host::in_memory(seed), seed)
    }

    pub(crate) fn on(host: Host, seed: u64) -> Self {
        Self::new(GAMES, GAMES.context(host, seed))
    }
}
