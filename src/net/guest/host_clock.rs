//! The host's clock, as round trips show it.

use std::collections::VecDeque;

use crate::sim::Order;

/// Four seconds of pings.
const SAMPLES: usize = 8;
/// The milliseconds by which two samples may disagree through rounding and drift.
const TOLERANCE: u64 = 50;

#[derive(Clone, Copy)]
struct Sample {
    round_trip: u64,
    /// What turns this machine's milliseconds into the host's.
    offset: i128,
}

#[derive(Default)]
pub(super) struct HostClock {
    samples: VecDeque<Sample>,
    /// The host's time in the latest pong.
    pub(super) heard: u64,
}

impl HostClock {
    pub(super) fn note(&mut self, sent: u64, host_time: u64, now: u64) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        let round_trip = now.saturating_sub(sent);
        let offset = i128::from(host_time) + i128::from(round_trip / 2) - i128::from(now);
        // Each sample is right to within half of its round trip. If two cannot both be, this
        // machine's clock has stood still, as it may in sleep.
        self.samples.retain(|old| {
            let margin = old.round_trip / 2 + round_trip / 2 + TOLERANCE;
            old.offset.abs_diff(offset) <= margin.into()
        });
        self.samples.push_back(Sample { round_trip, offset });
        self.heard = host_time;
    }

    /// The quickest round trip waited least in either direction, so it is the one to trust.
    pub(super) fn host_time(&self, now: u64) -> Option<u64> {
        let best = self.samples.iter().min_by_key(|sample| sample.round_trip)?;
        u64::try_from(i128::from(now) + best.offset).ok()
    }

    /// The median round trip, in milliseconds.
    pub(super) fn delay(&self) -> Option<u16> {
        let mut trips: Vec<u64> = self.samples.iter().map(|sample| sample.round_trip).collect();
        trips.order_by(Ord::cmp);
        trips.get(trips.len().checked_sub(1)? / 2).map(|&trip| trip.try_into().unwrap_or(u16::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_answer_changes_nothing_and_a_clock_that_slept_is_set_again() {
        let mut clock = HostClock::default();
        clock.note(1000, 5010, 1020);
        clock.note(1500, 6400, 2500);
        assert_eq!(clock.host_time(3000), Some(7000));
        clock.note(3000, 307_040, 3080);
        assert_eq!(clock.host_time(4000), Some(308_000));
    }
}
