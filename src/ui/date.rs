//! Dates as players read them.

use std::fmt::{self, Display};

/// Milliseconds since 1970 as a local date. The alternate form, `{:#}`, adds the time.
#[derive(Clone, Copy)]
pub(crate) struct Date(pub(crate) i64);

impl Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moment = jiff::Timestamp::from_millisecond(self.0).unwrap_or_default();
        let form = if f.alternate() { "%Y-%m-%d %H:%M" } else { "%Y-%m-%d" };
        moment.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime(form).fmt(f)
    }
}
