//! The browser's clocks and randomness.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

use crate::host::{Clock, Random};

#[link(wasm_import_module = "system")]
unsafe extern "C" {
    safe fn milliseconds_since_start() -> f64;
    safe fn milliseconds_since_1970() -> f64;
    safe fn seconds_east_of_utc() -> i32;
    safe fn random_bits() -> u64;
}

/// The time since the page was opened. It never goes back.
pub(super) fn uptime() -> Duration {
    Duration::from_secs_f64(milliseconds_since_start() / 1000.0)
}

pub(super) struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> Timestamp {
        Timestamp::from_millisecond(milliseconds_since_1970() as i64).unwrap_or_default()
    }

    /// Today's offset stands for the zone, since a table of zones would enlarge the download.
    fn time_zone(&self) -> TimeZone {
        TimeZone::fixed(Offset::from_seconds(seconds_east_of_utc()).unwrap_or(Offset::UTC))
    }
}

pub(super) struct BrowserRandom;

impl Random for BrowserRandom {
    fn next_u64(&self) -> u64 {
        random_bits()
    }
}
