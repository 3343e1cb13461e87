//! A move in Survey, and how a record writes it.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Mark;
use crate::rules::myblock::{BadValue, Cell, Cells, split_word, whole_number};

/// One move. Most put a mark on some cells, and are written `built 1,2 1,3`: the mark, then
/// `ROW,COL`. Cells that are given, or beyond the block, are left as they are.
///
/// With `pencil` in front, the marks are a what-if, which `keep` makes real and `wipe` removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command(pub(super) Action);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Mark(Mark, Cells),
    Pencil(Mark, Cells),
    Keep,
    Wipe,
}

impl Command {
    /// Turns every pencil mark into a real one.
    #[doc(hidden)]
    pub const KEEP: Self = Self(Action::Keep);
    /// Removes every pencil mark.
    #[doc(hidden)]
    pub const WIPE: Self = Self(Action::Wipe);

    /// Marks the cells. [`Mark::Unknown`] erases them.
    pub fn new(mark: Mark, cells: impl Into<Cells>) -> Self {
        Self(Action::Mark(mark, cells.into()))
    }

    /// Marks in pencil those of the cells that have no real mark.
    #[doc(hidden)]
    pub fn pencil(mark: Mark, cells: Cells) -> Self {
        Self(Action::Pencil(mark, cells))
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prefix, mark, cells) = match self.0 {
            Action::Mark(mark, cells) => ("", mark, cells),
            Action::Pencil(mark, cells) => ("pencil ", mark, cells),
            Action::Keep => return f.write_str("keep"),
            Action::Wipe => return f.write_str("wipe"),
        };
        write!(f, "{prefix}{mark}")?;
        cells.iter().try_for_each(|Cell { row, col }| write!(f, " {row},{col}"))
    }
}

impl FromStr for Command {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let (verb, rest) = split_word(text);
        match verb.to_ascii_lowercase().as_str() {
            "keep" if rest.is_empty() => Ok(Self::KEEP),
            "wipe" if rest.is_empty() => Ok(Self::WIPE),
            "pencil" => read_marking(rest).map(|(mark, cells)| Self::pencil(mark, cells)),
            _ => read_marking(text).map(|(mark, cells)| Self::new(mark, cells)),
        }
    }
}

fn read_marking(text: &str) -> Result<(Mark, Cells), BadValue> {
    let (mark, cells) = split_word(text);
    let mark = mark.parse().map_err(|_| BadValue::expected("built, open or unknown", mark))?;
    let cell = |word: &str| {
        let (row, col) = word.split_once(',')?;
        Cells::from(Cell::new(whole_number(row).ok()?, whole_number(col).ok()?)).first()
    };
    let cells = cells.split_whitespace().map(|word| {
        cell(word).ok_or_else(|| BadValue::expected("ROW,COL, each from 0 to 9", word))
    });
    Ok((mark, cells.collect::<Result<_, _>>()?))
}
