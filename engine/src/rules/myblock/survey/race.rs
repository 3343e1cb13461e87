//! Survey as a race.

use super::{Options, Survey};
use crate::rules::race::{Raced, race_keys};
use crate::sim::{Config, Rules, TICKS_PER_SECOND, Tick};

impl Raced for Survey {
    const RACE_NAME: &'static str = "survey-race";
    const RACE_TITLE: &'static str = "Survey race";
    const RACE_KEYS: &'static [&'static str] =
        &race_keys::<{ Options::KEYS.len() + 3 }>(Options::KEYS);
    const TIME_TO_FINISH: Tick = 90 * TICKS_PER_SECOND;
    const HAS_UNDO: bool = true;

    /// It counts right and wrong marks alike, so that it gives nothing away.
    fn progress(&self) -> (u32, u32) {
        let goal = self.puzzle().solution().len();
        (self.marks().built.len().min(goal), goal)
    }

    /// A wrong mark costs what a right one earns.
    fn rank_unfinished(&self) -> u32 {
        let (built, solution) = (self.marks().built, self.puzzle().solution());
        self.puzzle().hidden().len() - (built - solution).len() - (solution - built).len()
    }

    fn has_finished(&self) -> bool {
        self.is_over()
    }
}
