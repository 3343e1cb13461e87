//! Says when ticks are due.

use std::time::{Duration, Instant};

use crate::sim::TICKS_PER_SECOND;

/// After a longer stall the lost time is dropped, so that the game does not race to make it up.
const MAX_CATCH_UP: u64 = 5;

/// The time that `ticks` take, to the nanosecond above.
pub(super) fn duration_of(ticks: u64) -> Duration {
    Duration::from_nanos((ticks * 1_000_000_000).div_ceil(TICKS_PER_SECOND.into()))
}

/// Every tick is timed from the start, so neither rounding nor waking late adds up to drift.
#[derive(Debug)]
pub(super) struct Clock {
    start: Instant,
    ticks: u64,
}

impl Clock {
    pub fn starting_at(start: Instant) -> Self {
        Self { start, ticks: 0 }
    }

    pub fn next_tick(&self) -> Instant {
        self.start + duration_of(self.ticks + 1)
    }

    /// How many ticks to run now.
    pub fn take_ticks(&mut self, now: Instant) -> u64 {
        let reached = ((now - self.start) * TICKS_PER_SECOND).as_secs();
        let due = reached.saturating_sub(self.ticks);
        self.ticks += due;
        due.min(MAX_CATCH_UP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_of_late_wakings_has_exactly_its_ticks() {
        let start = Instant::now();
        let mut clock = Clock::starting_at(start);
        let (mut ticks, mut wakings) = (0, 0);
        while clock.next_tick() <= start + Duration::from_secs(3600) {
            wakings += 1;
            let now = clock.next_tick() + Duration::from_millis(wakings * 7 % 40);
            let due = clock.take_ticks(now.min(start + Duration::from_secs(3600)));
            assert!((1..=3).contains(&due));
            ticks += due;
        }
        assert_eq!(ticks, 216_000);
    }

    #[test]
    fn a_stall_is_made_up_by_five_ticks_at_most() {
        let start = Instant::now();
        let mut clock = Clock::starting_at(start);
        assert_eq!(clock.take_ticks(start + Duration::from_millis(16)), 0);
        assert_eq!(clock.take_ticks(start + Duration::from_secs(10)), 5);
        assert_eq!(clock.take_ticks(start + Duration::from_secs(10)), 0);
        assert_eq!(clock.take_ticks(clock.next_tick()), 1);
    }
}
