//! Which puzzle to play.

use jiff::civil::{Date, Weekday};

use super::{Grade, NoPuzzle, Puzzle};
use crate::rules::myblock::Size;
use crate::sim::{Config, Header, LineError};

/// One fixed puzzle, or a size and grade from which the game's seed picks one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    size: Size,
    grade: Grade,
    puzzle: Option<Puzzle>,
    date: Option<Date>,
}

#[doc(hidden)]
impl Options {
    /// A new puzzle for each seed. Fails if the block is too small for the grade.
    pub fn new(size: Size, grade: Grade) -> Result<Self, NoPuzzle> {
        let options = Self { size, grade, puzzle: None, date: None };
        if grade.suits(size) { Ok(options) } else { Err(NoPuzzle::TooSmall(size, grade)) }
    }

    /// The size and grade of a date's puzzle. They grow harder from Monday to Sunday.
    pub fn like_daily(date: Date) -> Self {
        let (size, grade) = match date.weekday() {
            Weekday::Monday => (Size::default(), Grade::Easy),
            Weekday::Tuesday => (Size::LARGEST, Grade::Easy),
            Weekday::Wednesday | Weekday::Thursday => (Size::default(), Grade::Medium),
            Weekday::Friday => (Size::LARGEST, Grade::Medium),
            Weekday::Saturday => (Size::default(), Grade::Hard),
            Weekday::Sunday => (Size::LARGEST, Grade::Hard),
        };
        Self { size, grade, puzzle: None, date: None }
    }

    /// The puzzle that everyone gets on a date.
    pub fn daily(date: Date) -> Self {
        let digits = [date.year(), date.month().into(), date.day().into()];
        let seed = digits.iter().fold(0, |seed, part| seed * 100 + u64::from(part.unsigned_abs()));
        Self { date: Some(date), ..Self::like_daily(date).puzzle(seed).into() }
    }

    /// The size of the block.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The grade of the puzzle.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// The puzzle for a seed.
    pub fn puzzle(&self, seed: u64) -> Puzzle {
        self.puzzle.unwrap_or_else(|| Puzzle::of_suitable_grade(self.size, self.grade, seed))
    }

    /// The day, if this is a daily puzzle.
    pub fn date(&self) -> Option<Date> {
        self.date
    }

    /// Whether every seed gives the same puzzle.
    pub fn is_fixed(&self) -> bool {
        self.puzzle.is_some()
    }
}

impl From<Puzzle> for Options {
    fn from(puzzle: Puzzle) -> Self {
        Self { size: puzzle.size, grade: puzzle.grade, puzzle: Some(puzzle), date: None }
    }
}

impl Config for Options {
    const KEYS: &'static [&'static str] = &["size", "grade", "id", "daily"];

    fn from_header(header: &Header<'_>) -> Result<Self, LineError> {
        let (size, grade) = (header.get::<Size>("size")?, header.get::<Grade>("grade")?);
        let options = match (header.get::<Puzzle>("id")?, header.get::<Date>("daily")?) {
            (Some(puzzle), date) => Self { date, ..puzzle.into() },
            (None, Some(date)) => Self::daily(date),
            (None, None) => Self::new(size.unwrap_or_default(), grade.unwrap_or_default())
                .map_err(|cause| header.reject("grade", cause))?,
        };
        if size.is_some_and(|size| size != options.size) {
            Err(header.reject("size", format!("this puzzle is {}", options.size)))
        } else if grade.is_some_and(|grade| grade != options.grade) {
            Err(header.reject("grade", format!("this puzzle is {}", options.grade)))
        } else {
            Ok(options)
        }
    }

    fn to_header(&self) -> Vec<(&'static str, String)> {
        let mut keys = vec![("size", self.size.to_string()), ("grade", self.grade.to_string())];
        keys.extend(self.puzzle.map(|puzzle| ("id", puzzle.to_string())));
        keys.extend(self.date.map(|date| ("daily", date.to_string())));
        keys
    }

    fn seats(&self) -> u8 {
        1
    }
}
