//! An hour of real play.

use blockparty::bots::tetris::Driver;
use blockparty::rules::tetris::{Config, Mode, Tetris};
use blockparty::sim::{Rules, Seat, TICKS_PER_SECOND, Tick, Timeline};

pub const HOUR: Tick = 3600 * TICKS_PER_SECOND;

/// The bot plays Practice, which no top-out can cut short.
pub fn hour_of_tetris() -> Timeline<Tetris> {
    let mut timeline = Timeline::<Tetris>::new(Config::new(Mode::Practice), 42);
    let (mut driver, mut commands) = (Driver::attract(Seat(0)), Vec::new());
    while timeline.now() < HOUR {
        assert!(!timeline.state().is_over());
        driver.commands(timeline.state(), &blockparty::internals::host::Inline, &mut commands);
        for command in commands.drain(..) {
            timeline.apply(Seat(0), command).ok();
        }
        timeline.tick();
    }
    timeline
}
