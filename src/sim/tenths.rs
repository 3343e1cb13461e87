//! A short time, in tenths of a tick.

use std::fmt::{self, Display};

use super::{BadValue, TICKS_PER_SECOND};

/// It is written in ticks, as `6.5`, and read in milliseconds too, as `110ms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tenths(pub(crate) i32);

impl Tenths {
    /// The tenths in a tick.
    pub(crate) const TICK: i32 = 10;
    const PER_SECOND: i32 = Self::TICK * TICKS_PER_SECOND as i32;

    pub(crate) const fn new(ticks: u8, tenths: u8) -> Self {
        Self(ticks as i32 * Self::TICK + tenths as i32)
    }

    /// The whole ticks, and the tenths that are left.
    pub(crate) fn parts(self) -> (u8, u8) {
        ((self.0 / Self::TICK) as u8, (self.0 % Self::TICK) as u8)
    }

    pub(crate) fn ticks(self) -> f64 {
        f64::from(self.0) / f64::from(Self::TICK)
    }

    pub(crate) fn milliseconds(self) -> i32 {
        (self.0 * 1000 + Self::PER_SECOND / 2) / Self::PER_SECOND
    }

    /// What [`Self::read`] takes, in words.
    pub(crate) fn expected(max_ticks: u8) -> String {
        format!("0 to {max_ticks} ticks, such as 6.5 or 110ms")
    }

    /// Milliseconds go to the nearest tenth of a tick. Ticks must be whole tenths.
    pub(crate) fn read(text: &str, max_ticks: u8) -> Result<Self, BadValue> {
        let word = text.trim().to_ascii_lowercase().replace(',', ".");
        let tenths = match word.strip_suffix("ms") {
            Some(number) => (number.trim_end().parse::<f64>().ok())
                .map(|time| (time * f64::from(Self::PER_SECOND) / 1000.0).round()),
            None => (word.parse::<f64>().ok().map(|ticks| ticks * f64::from(Self::TICK)))
                .filter(|tenths| (tenths - tenths.round()).abs() < 1e-9),
        };
        let range = 0.0..=f64::from(Self::new(max_ticks, 0).0);
        let time = tenths.filter(|it| range.contains(it)).map(|it| Self(it.round() as i32));
        let expected = format_args!("a number from {}", Self::expected(max_ticks));
        time.ok_or_else(|| BadValue::expected(expected, text))
    }
}

impl Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ticks().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::Tenths;

    #[test]
    fn every_time_reads_back_from_ticks_and_from_milliseconds() {
        for time in (0..=600).map(Tenths) {
            assert_eq!(Tenths::read(&time.to_string(), 60), Ok(time));
            assert_eq!(Tenths::read(&format!("{} MS", time.milliseconds()), 60), Ok(time));
        }
        assert_eq!([Tenths(65), Tenths(100)].map(|time| time.to_string()), ["6.5", "10"]);
        assert_eq!(Tenths::read("110ms", 60), Ok(Tenths(66)));
    }

    #[test]
    fn what_is_no_such_time_is_refused() {
        for text in ["", "ms", "6.55", "-1", "60.1", "1002ms", "nan", "infms", "6s"] {
            assert!(Tenths::read(text, 60).is_err(), "{text}");
        }
    }
}
