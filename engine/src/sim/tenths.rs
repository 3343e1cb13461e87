//! A short time, in tenths of a tick.

use std::fmt::{self, Display};

use super::{BadValue, TICKS_PER_SECOND};

/// It is written in ticks, as `6.5`, and read in milliseconds too, as `110ms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tenths(pub i32);

impl Tenths {
    /// The tenths in a tick.
    pub const TICK: i32 = 10;
    const PER_SECOND: i32 = Self::TICK * TICKS_PER_SECOND as i32;

    /// A time of whole ticks.
    pub const fn of_ticks(ticks: u8) -> Self {
        Self(ticks as i32 * Self::TICK)
    }

    /// The whole ticks, and the tenths that are left.
    pub fn parts(self) -> (u8, u8) {
        ((self.0 / Self::TICK) as u8, (self.0 % Self::TICK) as u8)
    }

    pub fn milliseconds(self) -> i32 {
        (self.0 * 1000 + Self::PER_SECOND / 2) / Self::PER_SECOND
    }

    /// What [`Self::read`] takes, in words.
    pub fn expected(max_ticks: u8) -> String {
        format!("0 to {max_ticks} ticks, such as 6.5 or 110ms")
    }

    /// Milliseconds go to the nearest tenth of a tick. Ticks must be whole tenths.
    pub fn read(text: &str, max_ticks: u8) -> Result<Self, BadValue> {
        let word = text.trim().to_ascii_lowercase().replace(',', ".");
        let tenths = match word.strip_suffix("ms") {
            Some(number) => thousandths(number.trim_end())
                .map(|time| (time * Self::PER_SECOND as u64 + 500_000) / 1_000_000),
            None => thousandths(&word).filter(|time| time % 100 == 0).map(|time| time / 100),
        };
        let longest = Self::of_ticks(max_ticks).0 as u64;
        let time = tenths.filter(|&it| it <= longest).map(|it| Self(it as i32));
        let expected = format_args!("a number from {}", Self::expected(max_ticks));
        time.ok_or_else(|| BadValue::expected(expected, text))
    }
}

/// A decimal number times a thousand. Any further digits are dropped.
fn thousandths(number: &str) -> Option<u64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let has_digits = number.contains(|it: char| it.is_ascii_digit());
    let is_valid = has_digits && fraction.bytes().all(|byte| byte.is_ascii_digit());
    format!("{whole}{fraction:0<3.3}").parse::<u32>().ok().filter(|_| is_valid).map(u64::from)
}

impl Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (ticks, 0) => ticks.fmt(f),
            (ticks, tenths) => write!(f, "{ticks}.{tenths}"),
        }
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
