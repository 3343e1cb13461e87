//! How held keys repeat. It is part of the rules, so that a record replays on any settings.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::rules::tetris::WIDTH;
use crate::sim::{BadValue, Tenths, read_within, read_yes_no, yes_no};

/// How one player's keys repeat and drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handling {
    /// Delayed auto shift: how long a direction is held before it repeats.
    pub das: Tenths,
    /// Auto repeat rate: the time between repeats. 0 goes straight to the wall.
    pub arr: Tenths,
    /// The soft drop's speed.
    pub sdf: SoftDrop,
    /// Whether a held direction stays charged for the next piece.
    pub keep_das: bool,
    /// The ticks for which a hard drop is ignored after a piece has locked by itself.
    pub guard: u8,
    /// How long a direction stops repeating after a rotation or a new piece.
    pub das_cut: Tenths,
}

impl Handling {
    /// The longest of `das`, `arr` and `guard`: one second.
    pub const MAX_TICKS: u8 = 60;

    /// The default.
    pub const USUAL: Self = Self {
        das: Tenths::of_ticks(10),
        arr: Tenths::of_ticks(2),
        sdf: SoftDrop::Factor(20),
        keep_das: true,
        guard: 6,
        das_cut: Tenths(0),
    };

    /// For a seat that a program plays, where each tap must move the piece by just one cell.
    pub(crate) const FOR_PROGRAM: Self = Self { guard: 0, ..Self::USUAL };
}

/// Its fields in order: `10 2 20 yes 6`. A DAS cut follows, if there is one.
impl Display for Handling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (das, arr) = (self.das, self.arr);
        write!(f, "{das} {arr} {} {} {}", self.sdf, yes_no(self.keep_das), self.guard)?;
        if self.das_cut.0 > 0 { write!(f, " {}", self.das_cut) } else { Ok(()) }
    }
}

impl FromStr for Handling {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let [das, arr, sdf, keep_das, guard, ref cut @ ..] = words[..] else {
            return Err(BadValue::new(HANDLING_VALUES));
        };
        let time = |word: &str| Tenths::read(word, Self::MAX_TICKS);
        let das_cut = match cut {
            [] => Tenths(0),
            [cut] => time(cut)?,
            _ => return Err(BadValue::new(HANDLING_VALUES)),
        };
        Ok(Self {
            das: time(das)?,
            arr: time(arr)?,
            sdf: sdf.parse()?,
            keep_das: read_yes_no(keep_das)?,
            guard: read_within(guard, &(0..=Self::MAX_TICKS))?,
            das_cut,
        })
    }
}

const HANDLING_VALUES: &str =
    "handling is five values: das, arr, sdf, keep-das and guard, and then perhaps das-cut";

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

#[doc(hidden)]
impl Control {
    /// The columns that it moves a piece to the right.
    pub fn dx(self) -> i8 {
        [-1, 1, 0][self as usize]
    }
}

const TICK: i32 = Tenths::TICK;

/// The keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys {
    /// For each held control, the tenths of a tick until it next repeats.
    waits: [Option<i32>; 3],
    /// Which direction wins while both are held.
    right_is_newer: bool,
}

impl Keys {
    pub fn is_held(&self, control: Control) -> bool {
        self.waits[control as usize].is_some()
    }

    /// `held` is the ticks for which the key has been down already.
    pub fn press(&mut self, control: Control, held: u8, handling: &Handling) {
        let wait = handling.das.0 - TICK * i32::from(held);
        self.waits[control as usize] = Some(wait.max(TICK));
        if control != Control::Soft {
            self.right_is_newer = control == Control::Right;
        }
    }

    pub fn release(&mut self, control: Control) {
        self.waits[control as usize] = None;
    }

    /// Makes held directions wait out their delay again.
    pub(crate) fn discharge(&mut self, handling: &Handling) {
        self.waits = self.waits.map(|wait| wait.map(|_| handling.das.0.max(TICK)));
    }

    /// Stops held directions from repeating for the length of the DAS cut.
    pub fn cut(&mut self, handling: &Handling) {
        if let Tenths(cut @ 1..) = handling.das_cut {
            self.waits = self.waits.map(|wait| wait.map(|wait| wait.max(TICK + cut)));
        }
    }

    /// Lets a tick pass, and tells which direction repeats in it, and by how many columns.
    ///
    /// What is left of a tick carries over, so that a rate such as 1.5 is exact in the long run.
    pub fn tick(&mut self, handling: &Handling) -> Option<(Control, i8)> {
        let [left, right] = [Control::Left, Control::Right].map(|control| {
            let wait = self.waits[control as usize].as_mut()?;
            let (left, Tenths(arr)) = (*wait - TICK, handling.arr);
            let columns;
            (columns, *wait) = match (left, arr) {
                (1.., _) => (0, left),
                (_, 0) => (WIDTH.into(), TICK),
                _ => (1 - left / arr, arr + left % arr),
            };
            Some((columns > 0).then_some((control, columns as i8)))
        });
        if self.right_is_newer { right.or(left) } else { left.or(right) }.flatten()
    }
}
