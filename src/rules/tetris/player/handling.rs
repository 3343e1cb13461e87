//! How held keys repeat. It is part of the rules, so that a record replays on any settings.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::sim::{BadValue, read_within, read_yes_no, yes_no};

/// One player's feel for the keys. Times are in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Handling {
    /// Delayed auto shift: how long a direction is held before it repeats.
    pub das: u8,
    /// Auto repeat rate: the time between repeats. 0 goes straight to the wall.
    pub arr: u8,
    /// The soft drop's speed.
    pub sdf: SoftDrop,
    /// Whether a held direction stays charged for the next piece.
    pub keep_das: bool,
    /// How long a hard drop is ignored after a piece has locked by itself.
    pub guard: u8,
}

impl Handling {
    /// The longest of `das`, `arr` and `guard`: one second.
    pub const MAX_TICKS: u8 = 60;

    /// The default.
    pub(crate) const USUAL: Self =
        Self { das: 10, arr: 2, sdf: SoftDrop::Factor(20), keep_das: true, guard: 6 };

    /// For a seat that a program plays, where each tap must move the piece by just one cell.
    pub(crate) const FOR_PROGRAM: Self = Self { guard: 0, ..Self::USUAL };

    pub(crate) fn read_ticks(word: &str) -> Result<u8, BadValue> {
        read_within(word, &(0..=Self::MAX_TICKS))
    }
}

/// Its fields in order: `10 2 20 yes 6`.
impl Display for Handling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {} {}", self.das, self.arr, self.sdf, yes_no(self.keep_das), self.guard)
    }
}

impl FromStr for Handling {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let [das, arr, sdf, keep_das, guard] = text.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return Err(BadValue::new(
                "handling is five values: das, arr, sdf, keep-das and guard",
            ));
        };
        Ok(Self {
            das: Self::read_ticks(das)?,
            arr: Self::read_ticks(arr)?,
            sdf: sdf.parse()?,
            keep_das: read_yes_no(keep_das)?,
            guard: Self::read_ticks(guard)?,
        })
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self::USUAL
    }
}

/// How fast a soft drop is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoftDrop {
    /// This many times gravity.
    Factor(u8),
    /// Straight to the floor.
    Instant,
}

impl SoftDrop {
    /// The highest factor.
    pub const MAX_FACTOR: u8 = 100;
}

impl Display for SoftDrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Factor(factor) => factor.fmt(f),
            Self::Instant => f.pad("instant"),
        }
    }
}

impl FromStr for SoftDrop {
    type Err = BadValue;

    fn from_str(word: &str) -> Result<Self, BadValue> {
        match word.parse() {
            Ok(factor @ 1..=Self::MAX_FACTOR) => Ok(Self::Factor(factor)),
            _ if word.eq_ignore_ascii_case("instant") => Ok(Self::Instant),
            _ => Err(BadValue::expected(
                format_args!("a factor from 1 to {} or \"instant\"", Self::MAX_FACTOR),
                word,
            )),
        }
    }
}

/// A key that acts for as long as it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Moves the piece left.
    Left,
    /// Moves it right.
    Right,
    /// Drops it softly.
    Soft,
}

impl Control {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Soft];

    /// The columns that it moves a piece to the right.
    pub(crate) fn dx(self) -> i8 {
        [-1, 1, 0][self as usize]
    }
}

/// The keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Keys {
    /// For each held control, the ticks until it next repeats.
    waits: [Option<u8>; 3],
    /// Which direction wins while both are held.
    right_is_newer: bool,
}

impl Keys {
    pub(crate) fn is_held(&self, control: Control) -> bool {
        self.waits[control as usize].is_some()
    }

    pub(crate) fn press(&mut self, control: Control, handling: &Handling) {
        self.waits[control as usize] = Some(handling.das);
        if control != Control::Soft {
            self.right_is_newer = control == Control::Right;
        }
    }

    pub(crate) fn release(&mut self, control: Control) {
        self.waits[control as usize] = None;
    }

    /// Makes held directions wait out their delay again.
    pub(crate) fn discharge(&mut self, handling: &Handling) {
        self.waits = self.waits.map(|wait| wait.map(|_| handling.das));
    }

    /// Lets a tick pass, and tells which direction repeats in it.
    pub(crate) fn tick(&mut self, handling: &Handling) -> Option<Control> {
        let [left, right] = [Control::Left, Control::Right].map(|control| {
            let wait = self.waits[control as usize].as_mut()?;
            let is_due = *wait <= 1;
            *wait = if is_due { handling.arr } else { *wait - 1 };
            Some(is_due.then_some(control))
        });
        if self.right_is_newer { right.or(left) } else { left.or(right) }.flatten()
    }
}
