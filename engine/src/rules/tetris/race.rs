//! Sprint and Dig as races.

use super::{Config, Mode, Outcome, Tetris};
use crate::rules::race::{Raced, race_keys};
use crate::sim::{Config as _, Seat, TICKS_PER_SECOND, Tick};

impl Raced for Tetris {
    const RACE_NAME: &'static str = "tetris-race";
    const RACE_TITLE: &'static str = "Tetris race";
    const RACE_KEYS: &'static [&'static str] =
        &race_keys::<{ Config::KEYS.len() + 3 }>(Config::KEYS);
    const TIME_TO_FINISH: Tick = 45 * TICKS_PER_SECOND;

    fn check(config: &Config) -> Result<(), (&'static str, &'static str)> {
        let is_race = matches!(config.mode, Mode::Sprint | Mode::Dig) && config.goal().is_some();
        if is_race { Ok(()) } else { Err(("mode", "a race is a Sprint or Dig")) }
    }

    fn progress(&self) -> (u32, u32) {
        let goal = self.config().goal().map_or(0, u32::from);
        (self.player(Seat(0)).progress().min(goal), goal)
    }

    fn has_finished(&self) -> bool {
        self.outcome() == Some(Outcome::Finished)
    }
}
