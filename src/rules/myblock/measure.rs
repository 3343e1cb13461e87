//! Real lengths and areas, exact because they are kept in centimetres.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::BadValue;

/// The side of one cell, from 0.1 to 100 metres. Written in metres: `2.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale {
    centimetres: u32,
}

impl Scale {
    /// Fails outside 10 to 10,000 centimetres.
    pub fn from_centimetres(centimetres: u32) -> Result<Self, BadValue> {
        match centimetres {
            10..=10_000 => Ok(Self { centimetres }),
            _ => Err(BadValue::new("a cell is 0.1 to 100 metres wide")),
        }
    }

    /// The side of one cell.
    pub fn centimetres(self) -> u32 {
        self.centimetres
    }

    /// The length of a run of cells, in metres.
    pub(crate) fn metres(self, cells: i32) -> Decimal {
        Decimal { units: u64::from(cells.unsigned_abs() * self.centimetres), places: 2 }
    }

    /// The area of some cells, in square metres.
    pub(crate) fn square_metres(self, cells: u32) -> Decimal {
        Decimal { units: u64::from(cells) * u64::from(self.centimetres).pow(2), places: 4 }
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self { centimetres: 500 }
    }
}

impl Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.metres(1).fmt(f)
    }
}

impl FromStr for Scale {
    type Err = BadValue;

    /// Takes a decimal comma too. With two decimals at most, it cannot be one of thousands.
    fn from_str(text: &str) -> Result<Self, BadValue> {
        let number = text.trim().trim_end_matches(['m', 'M']).trim_end();
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let digits = format!("{whole}{fraction:0<2}");
        if number.is_empty() || fraction.len() > 2 || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return Err(BadValue::expected("metres with up to two decimals, such as 2.5", text));
        }
        Self::from_centimetres(digits.parse().unwrap_or(u32::MAX))
    }
}

/// A number that is shown without trailing zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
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
        assert_eq!(scale.metres(3).to_string(), "7.5");
        assert_eq!(scale.square_metres(4).to_string(), "25");
        assert_eq!("0.15".parse::<Scale>().unwrap().square_metres(1).to_string(), "0.0225");
        assert_eq!(Decimal::percent(15, 35).to_string(), "42.9");
    }

    #[test]
    fn a_bad_scale_is_refused() {
        for text in ["", ".", "0", "0.09", "100.01", "1,000", "-2", "NaN", "1e2", "99999999999"] {
            assert!(text.parse::<Scale>().is_err(), "{text}");
        }
    }
}
