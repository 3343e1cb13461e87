//! Puzzle IDs, such as `8x8-3KQ7-M2XD`.
//!
//! After the size comes one number in Crockford's base 32. It holds the index of the revealed
//! cells, the index of the layout, and two check digits. No generator is involved, so an ID
//! means the same puzzle in every version.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use crate::rules::myblock::survey::{Grade, Layouts, Puzzle, Solver};
use crate::rules::myblock::{BadValue, Cells, Size};

const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CHECK_BITS: u32 = 10;
/// A prime, so that one wrong digit or two swapped digits always show.
const CHECK_MODULUS: u128 = 1021;

fn check_digits(size: Size, value: u128) -> u128 {
    (value + (size.rows() * 97 + size.cols() * 11) as u128) % CHECK_MODULUS
}

fn choose(from: u32, count: u32) -> u128 {
    (0..count).fold(1, |ways, k| ways * u128::from(from.saturating_sub(k)) / u128::from(k + 1))
}

/// Numbers the subsets of `all`, smaller subsets first, so that few clues make a short ID.
fn subset_index(subset: Cells, all: Cells) -> u128 {
    let smaller: u128 = (0..subset.len()).map(|count| choose(all.len(), count)).sum();
    let places = (0..).zip(all.iter()).filter(|&(_, cell)| subset.contains(cell));
    smaller + places.zip(1..).map(|((place, _), nth)| choose(place, nth)).sum::<u128>()
}

fn subset_at(mut index: u128, all: Cells) -> Option<Cells> {
    let mut count = 0;
    while let Some(rest) = index.checked_sub(choose(all.len(), count)) {
        (index, count) = (rest, count + 1);
        if count > all.len() {
            return None;
        }
    }
    let cell = |nth: u32| {
        let place = (0..all.len()).rfind(|&place| choose(place, nth) <= index)?;
        index -= choose(place, nth);
        all.iter().nth(place as usize)
    };
    (1..=count).rev().map(cell).collect()
}

fn digit_value(letter: char) -> Option<u128> {
    let letter = match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    DIGITS.iter().position(|&digit| char::from(digit) == letter).map(|value| value as u128)
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layouts = Layouts::of(self.size);
        let clues = subset_index(self.revealed, self.size.interior().cells());
        let value =
            clues * u128::from(layouts.count()) + u128::from(layouts.index_of(self.solution));
        let number = value << CHECK_BITS | check_digits(self.size, value);
        let length = number.max(1).ilog(32) + 1;
        self.size.fmt(f)?;
        (0..length).try_for_each(|place| {
            if place % 4 == 0 {
                f.write_char('-')?;
            }
            f.write_char(DIGITS[(number >> (5 * (length - 1 - place))) as usize % 32].into())
        })
    }
}

impl FromStr for Puzzle {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '-' | '–');
        let malformed = || BadValue::expected("a puzzle ID: a size, a dash and a code", text);
        let mistyped = || BadValue::new("this puzzle ID has a typing error");
        let (size, code) = text.trim().split_once(is_gap).ok_or_else(malformed)?;
        let size: Size = size.parse().map_err(|_| malformed())?;
        let number =
            code.chars().filter(|&letter| !is_gap(letter)).try_fold(0, |number, letter| {
                Some(u128::checked_mul(number, 32)? | digit_value(letter)?)
            });
        let number = number.ok_or_else(mistyped)?;
        let value = number >> CHECK_BITS;
        if number % (1 << CHECK_BITS) != check_digits(size, value) {
            return Err(mistyped());
        }
        let layouts = Layouts::of(size);
        let count = u128::from(layouts.count());
        let revealed = subset_at(value / count, size.interior().cells()).ok_or_else(mistyped)?;
        let solution = layouts.get((value % count) as u64);
        let puzzle = Self { size, solution, revealed, grade: Grade::Hard };
        // Only a puzzle that leaves something to find, by reasoning alone, ever had an ID.
        let grade = Solver::new(&puzzle).grade(puzzle.givens());
        let grade = grade.filter(|_| !(solution - revealed).is_empty()).ok_or_else(mistyped)?;
        Ok(Self { grade, ..puzzle })
    }
}
