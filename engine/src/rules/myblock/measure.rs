//! Real lengths and areas, exact because they are kept in hundredths of their unit.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::BadValue;
use crate::sim::named_enum;

named_enum! {
    /// What a plan is measured in.
    #[derive(Default)]
    pub enum Units {
        #[default]
        Metres = "metres",
        Feet = "feet",
    }
}

impl Units {
    pub fn symbol(self) -> &'static str {
        ["m", "ft"][self as usize]
    }

    /// The sides that a cell may have, in words.
    pub fn limits(self) -> &'static str {
        ["0.1 to 100 metres", "0.33 to 328 feet"][self as usize]
    }

    /// Reads a name or a symbol, in British or American spelling.
    pub fn read(word: &str) -> Result<Self, BadValue> {
        match word.trim().trim_end_matches('.').to_lowercase().as_str() {
            "m" | "metre" | "metres" | "meter" | "meters" => Ok(Self::Metres),
            "ft" | "foot" | "feet" | "'" | "’" | "′" => Ok(Self::Feet),
            _ => Err(BadValue::expected("metres or feet", word)),
        }
    }

    fn hundredths_allowed(self) -> RangeInclusive<u32> {
        [10..=10_000, 33..=32_800][self as usize].clone()
    }

    /// The length of one hundredth.
    fn micrometres(self) -> u32 {
        [10_000, 3_048][self as usize]
    }
}

/// The side of one cell, from 0.1 to 100 metres. Written `2.5` in metres, and `10 ft` in feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale {
    /// A whole number of hundredths of `units`.
    micrometres: u32,
    units: Units,
}

impl Scale {
    fn new(hundredths: u32, units: Units) -> Result<Self, BadValue> {
        if units.hundredths_allowed().contains(&hundredths) {
            Ok(Self { micrometres: hundredths * units.micrometres(), units })
        } else {
            Err(BadValue::new(format!("a cell is {} wide", units.limits())))
        }
    }

    /// Reads a number, which is in `units` unless it names its own.
    ///
    /// It accepts a decimal comma. At most two digits follow it, so it is never a thousands
    /// separator.
    pub fn read(text: &str, units: Units) -> Result<Self, BadValue> {
        let malformed = || {
            BadValue::expected("metres or feet with up to two decimals, such as 2.5 or 8 ft", text)
        };
        let is_in_number = |symbol: char| matches!(symbol, '0'..='9' | '.' | ',');
        let name = text.trim().trim_start_matches(is_in_number);
        let number = text.trim().strip_suffix(name).unwrap_or_default();
        let units =
            if name.is_empty() { units } else { Units::read(name).map_err(|_| malformed())? };
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let digits = format!("{whole}{fraction:0<2}");
        if number.is_empty() || fraction.len() > 2 || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return Err(malformed());
        }
        Self::new(digits.parse().unwrap_or(u32::MAX), units)
    }

    /// The side of one cell. One that is given in feet is rounded.
    pub fn centimetres(self) -> u32 {
        self.hundredths_in(Units::Metres)
    }

    pub fn units(self) -> Units {
        self.units
    }

    /// The same length in other units, to two decimals.
    ///
    /// One decimal is used if it converts back alike, so that 10 ft returns from 3.05 m as 10.
    pub fn converted(self, units: Units) -> Self {
        let allowed = units.hundredths_allowed();
        let exact = self.hundredths_in(units);
        let scale = |hundredths: u32| Self {
            micrometres: hundredths.clamp(*allowed.start(), *allowed.end()) * units.micrometres(),
            units,
        };
        let round = scale((exact + 5) / 10 * 10);
        if round.hundredths_in(self.units) == self.hundredths() { round } else { scale(exact) }
    }

    fn hundredths_in(self, units: Units) -> u32 {
        (self.micrometres + units.micrometres() / 2) / units.micrometres()
    }

    pub(super) fn hundredths(self) -> u32 {
        self.hundredths_in(self.units)
    }

    /// The length of a run of cells, in the scale's units.
    pub fn length(self, cells: i32) -> Decimal {
        Decimal { units: u64::from(cells.unsigned_abs() * self.hundredths()), places: 2 }
    }

    /// The side of a cell with its unit: `2.5 m`.
    pub fn with_symbol(self) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{} {}", self.length(1), self.units.symbol()))
    }

    /// The area of some cells, in the square of the scale's units.
    pub fn area(self, cells: u32) -> Decimal {
        Decimal { units: u64::from(cells) * u64::from(self.hundredths()).pow(2), places: 4 }
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self { micrometres: 5_000_000, units: Units::Metres }
    }
}

impl Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.units {
            Units::Metres => self.length(1).fmt(f),
            Units::Feet => self.with_symbol().fmt(f),
        }
    }
}

impl FromStr for Scale {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Self::read(text, Units::Metres)
    }
}

/// A number that is shown without trailing zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    units: u64,
    places: u32,
}

impl Decimal {
    /// `part` as a percentage of `whole`, rounded to one decimal.
    pub(super) fn percent(part: u32, whole: u32) -> Self {
        Self { units: u64::from((part * 1000 + whole / 2) / whole), places: 1 }
    }
}

impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mut units, mut places } = *self;
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        let one = 10_u64.pow(places);
        match places as usize {
            0 => write!(f, "{units}"),
            width => write!(f, "{}.{:0width$}", units / one, units % one),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_are_exact() {
        let scale: Scale = "2,5 m".parse().unwrap();
        assert_eq!(scale.length(3).to_string(), "7.5");
        assert_eq!(scale.area(4).to_string(), "25");
        assert_eq!("0.15".parse::<Scale>().unwrap().area(1).to_string(), "0.0225");
        assert_eq!(Decimal::percent(15, 35).to_string(), "42.9");
    }

    #[test]
    fn feet_are_read_in_any_spelling_and_stay_exact() {
        for text in ["12.5 ft", "12,5ft", "12.50 Feet", "12.5'", "12.5 ft."] {
            let scale: Scale = text.parse().unwrap();
            assert_eq!((scale.to_string().as_str(), scale.centimetres()), ("12.5 ft", 381));
            assert_eq!(scale.area(2).to_string(), "312.5");
        }
        assert_eq!(Scale::read("5 m", Units::Feet), Ok(Scale::default()));
    }

    #[test]
    fn converting_there_and_back_returns_any_metres_and_any_tenth_of_a_foot() {
        let metres = (10..9998).map(|hundredths| Scale::new(hundredths, Units::Metres));
        let feet = (4..=3280).map(|tenths| Scale::new(tenths * 10, Units::Feet));
        for scale in metres.chain(feet).map(Result::unwrap) {
            let other = scale.converted(Units::ALL[1 - scale.units as usize]);
            assert!(other.micrometres.abs_diff(scale.micrometres) <= 5_000, "{scale}");
            assert_eq!(
                (other.converted(scale.units), scale.converted(scale.units)),
                (scale, scale)
            );
        }
    }

    #[test]
    fn a_bad_scale_is_refused() {
        for text in [
            "",
            ".",
            "0",
            "0.09",
            "100.01",
            "1,000",
            "-2",
            "NaN",
            "1e2",
            "329 ft",
            "ft",
            "3 yd",
            "99999999999",
        ] {
            assert!(text.parse::<Scale>().is_err(), "{text}");
        }
    }
}
