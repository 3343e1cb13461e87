//! How a game stood on the way to its result.

use super::figures::is_race;
use crate::rules::tetris::{Mode, Tetris, ULTRA_TICKS};
use crate::sim::{Clock, Counted, Seat, Timeline};
use crate::store::{Measure, Splits};

/// A game with a goal or a time limit is split into this many parts.
const PARTS: u32 = 4;
/// Where any other game for points is split.
const ROWS: [u32; 6] = [10, 25, 50, 100, 150, 200];

/// The rows at which the parts of a race end.
pub(super) fn milestones(goal: u32) -> impl Iterator<Item = u32> + Clone {
    let parts = PARTS.min(goal);
    (1..=parts).map(move |part| goal * part / parts)
}

pub(super) fn of(mut game: Timeline<Tetris>, seat: Seat) -> Splits {
    let (mode, goal) = (game.config().mode, game.config().goal());
    if mode == Mode::Ultra {
        let end = game.end();
        let ticks = (1..=PARTS).map(|part| ULTRA_TICKS * part / PARTS).filter(|&tick| tick <= end);
        let mark = |tick| {
            game.seek(tick);
            (Clock(tick).to_string(), game.state().player(seat).score())
        };
        return Splits { measure: Measure::Points, marks: ticks.map(mark).collect() };
    }
    let (measure, rows) = match goal.filter(|_| is_race(mode)) {
        Some(goal) => (Measure::Time, milestones(goal.into()).collect()),
        None => (Measure::Points, ROWS.to_vec()),
    };
    game.seek_start();
    let mark = |rows: u32| {
        while game.state().player(seat).progress() < rows {
            game.advance().then_some(())?;
        }
        let value =
            if is_race(mode) { game.now().into() } else { game.state().player(seat).score() };
        Some((Counted(rows.into(), "row").to_string(), value))
    };
    Splits { measure, marks: rows.into_iter().map_while(mark).collect() }
}
