//! How a game stood on the way to its result.

use crate::rules::twenty48::{Block, Game, Players};
use crate::sim::{Config, Seat, Timeline};
use crate::store::{Measure, Splits};

/// A solo game is timed at each tile from this one up.
const FIRST_TILE: u64 = 64;
/// Where a game for two is split.
const TURNS: [u32; 6] = [10, 25, 50, 100, 200, 400];

pub(super) fn of(mut game: Timeline<Game>, seat: Seat) -> Splits {
    let (is_solo, seats) =
        (game.config().players == Players::Solo, u32::from(game.config().seats()));
    let (mut marks, mut tile) = (Vec::new(), FIRST_TILE);
    game.seek_start();
    while game.advance_command() {
        let (state, player) = (game.state(), game.state().players()[seat.index()]);
        if is_solo && player.largest_merge().map(Block::value) >= Some(tile) {
            marks.push((format!("Tile {tile}"), game.now().into()));
            tile *= 2;
        } else if let Some(turns) =
            TURNS.get(marks.len()).filter(|&it| !is_solo && it * seats == state.moves())
        {
            marks.push((format!("Turn {turns}"), player.score()));
        }
    }
    Splits { measure: if is_solo { Measure::Time } else { Measure::Points }, marks }
}
