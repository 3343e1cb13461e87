//! The date and time of day. Games count ticks, and never read this.

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// The clock on the player's wall.
pub trait Clock: Send + Sync {
    /// The present moment.
    fn now(&self) -> Timestamp;

    /// The zone in which the player reads it.
    fn time_zone(&self) -> TimeZone;
}
