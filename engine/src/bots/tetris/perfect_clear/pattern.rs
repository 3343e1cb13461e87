//! Sets of queues, in the notation of knewjade's solution-finder.

use std::collections::HashSet;
use std::str::FromStr;

use crate::rules::tetris::Tetromino;
use crate::sim::Line;

/// A set of queues, such as `I,[SZ]p2,*p4`.
///
/// Parts are joined by commas. `T` is that piece, `*` any piece, `[SZLJ]` one of those and `[^T]`
/// any other. After a set, `p3` takes three different pieces in every order, and `!` all of them.
///
/// Several such lists, on lines of their own or with `;` between them, make a union. `#` starts a
/// comment, except in a fumen's quiz such as `#Q=[T](I)OSZ`, which stands for its pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Never empty, and all of one length.
    lists: Vec<Vec<Part>>,
}

/// `count` different pieces out of some.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Part {
    pieces: Vec<Tetromino>,
    count: usize,
}

/// Why text is not a [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// There is nothing at all, or nothing beside a comma.
    #[error("a part is empty: write a piece, * or a set on each side of a comma, as in I,*p4")]
    EmptyPart,
    /// A character stands where a piece should.
    #[error("{0:?} names no piece; the pieces are I O T S Z J L")]
    Piece(char),
    /// A `[` has no `]`.
    #[error("a set is opened with [ but not closed with ]")]
    Unclosed,
    /// A set has no pieces.
    #[error("a set has no piece in it")]
    EmptySet,
    /// A set names a piece twice.
    #[error("a set names {0} twice")]
    Repeated(Tetromino),
    /// A `p` or `!` follows no set.
    #[error("{0} goes after * or a set, as in *p4 or [SZ]!")]
    Misplaced(char),
    /// Two lists of a union differ in length.
    #[error("every line must give as many pieces as the first, {0}, but one gives {1}")]
    Lengths(usize, usize),
    /// The number after a `p` is missing or out of range.
    #[error("p takes a number from 1 to {most}, the size of the set before it")]
    Count {
        /// How many pieces the set has.
        most: usize,
    },
}

#[doc(hidden)]
impl Pattern {
    /// The pattern of one queue.
    pub fn of_queue(pieces: &[Tetromino]) -> Self {
        Self { lists: vec![Vec::new()] }.after(pieces)
    }

    /// What a 7-bag can deal: the pieces that are `left` in the open bag, and then a whole bag.
    pub(super) fn of_bags(left: &[Tetromino]) -> Self {
        let bags = [left, Tetromino::ALL].into_iter().filter(|bag| !bag.is_empty());
        Self {
            lists: vec![bags.map(|bag| Part { pieces: bag.to_vec(), count: bag.len() }).collect()],
        }
    }

    /// The same queues, with these pieces before each.
    pub(super) fn after(&self, first: &[Tetromino]) -> Self {
        let first = || first.iter().map(|&piece| Part { pieces: vec![piece], count: 1 });
        Self { lists: self.lists.iter().map(|it| first().chain(it.clone()).collect()).collect() }
    }

    /// How many pieces each queue has.
    pub(super) fn length(&self) -> usize {
        length(&self.lists[0])
    }

    /// The different ways in which its queues begin, up to `length` pieces.
    pub(super) fn cut(&self, length: usize) -> Self {
        let cut = |parts: &Vec<Part>| {
            let mut left = length;
            let parts = parts.iter().map_while(|part| {
                let count = part.count.min(left);
                left -= count;
                (count > 0).then(|| Part { pieces: part.pieces.clone(), count })
            });
            parts.collect()
        };
        Self { lists: self.lists.iter().map(cut).collect() }
    }

    /// How many queues its lists have, if one that several have counts each time.
    pub(super) fn size_with_repeats(&self) -> u64 {
        let size = |parts: &Vec<Part>| {
            let choices =
                parts.iter().flat_map(|part| (1..=part.pieces.len()).rev().take(part.count));
            choices.fold(1, |size: u64, choices| size.saturating_mul(choices as u64))
        };
        self.lists.iter().map(size).fold(0, u64::saturating_add)
    }

    /// How many different queues there are.
    pub(super) fn size(&self) -> u64 {
        if self.lists.len() == 1 {
            return self.size_with_repeats();
        }
        let mut size = 0;
        self.each(|_| size += 1);
        size
    }

    /// Visits each queue once. It must have been cut to at most 21 pieces, which fit in a `u64`.
    pub(super) fn each(&self, mut visit: impl FnMut(&[Tetromino])) {
        let mut seen = HashSet::new();
        let mut visit_new = |queue: &[Tetromino]| {
            let code = || queue.iter().fold(0, |code: u64, &piece| code << 3 | piece as u64);
            if self.lists.len() == 1 || seen.insert(code()) {
                visit(queue);
            }
        };
        self.lists.iter().for_each(|parts| extend(parts, 0, &mut Vec::new(), &mut visit_new));
    }
}

fn length(parts: &[Part]) -> usize {
    parts.iter().map(|part| part.count).sum()
}

/// Visits each way to go on from `queue`, whose pieces from `start` on belong to the first part.
fn extend(
    parts: &[Part],
    start: usize,
    queue: &mut Vec<Tetromino>,
    visit: &mut impl FnMut(&[Tetromino]),
) {
    match parts {
        [] => visit(queue),
        [part, rest @ ..] if queue.len() == start + part.count => {
            extend(rest, queue.len(), queue, visit);
        }
        [part, ..] => {
            for &piece in &part.pieces {
                if !queue[start..].contains(&piece) {
                    queue.push(piece);
                    extend(parts, start, queue, visit);
                    queue.pop();
                }
            }
        }
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    /// Spaces and letter case do not matter, and a comma may be left out.
    fn from_str(text: &str) -> Result<Self, PatternError> {
        let mut lists = Vec::new();
        for line in Line::all(text) {
            for item in line.text.split(';').map(|it| it.trim().trim_matches('\'')) {
                let (list, has_comment) = match (item.strip_prefix("#Q="), item.split_once('#')) {
                    (Some(quiz), _) => (quiz.replace(['[', ']', '(', ')'], ""), false),
                    (None, Some((list, _))) => (list.replace('\'', ""), true),
                    (None, None) => (item.to_owned(), false),
                };
                if !list.trim().is_empty() {
                    lists.push(read_list(&list)?);
                }
                if has_comment {
                    break;
                }
            }
        }
        let first = length(lists.first().ok_or(PatternError::EmptyPart)?);
        match lists.iter().map(|parts| length(parts)).find(|&other| other != first) {
            Some(other) => Err(PatternError::Lengths(first, other)),
            None => Ok(Self { lists }),
        }
    }
}

fn read_list(text: &str) -> Result<Vec<Part>, PatternError> {
    let text: String = text.chars().filter(|mark| !mark.is_whitespace()).collect();
    let (mut parts, mut rest) = (Vec::new(), text.as_str());
    loop {
        let (part, after) = read_part(rest)?;
        parts.push(part);
        if after.is_empty() || after == "," {
            return Ok(parts);
        }
        rest = after.strip_prefix(',').unwrap_or(after);
    }
}

/// The part with which `text` begins, and the text after it.
fn read_part(text: &str) -> Result<(Part, &str), PatternError> {
    let mut marks = text.chars();
    let (pieces, rest) = match marks.next() {
        None | Some(',') => return Err(PatternError::EmptyPart),
        Some(mark @ ('p' | 'P' | '!')) => return Err(PatternError::Misplaced(mark)),
        Some('*') => (Tetromino::ALL.to_vec(), marks.as_str()),
        Some('[') => {
            let (set, rest) = marks.as_str().split_once(']').ok_or(PatternError::Unclosed)?;
            (read_set(set)?, rest)
        }
        Some(mark) => {
            return Ok((Part { pieces: vec![read_piece(mark)?], count: 1 }, marks.as_str()));
        }
    };
    let most = pieces.len();
    let (count, rest) = if let Some(rest) = rest.strip_prefix('!') {
        (most, rest)
    } else if let Some(number) = rest.strip_prefix(['p', 'P']) {
        let rest = number.trim_start_matches(|mark: char| mark.is_ascii_digit());
        let count = number[..number.len() - rest.len()].parse().ok();
        (
            count.filter(|count| (1..=most).contains(count)).ok_or(PatternError::Count { most })?,
            rest,
        )
    } else {
        (1, rest)
    };
    Ok((Part { pieces, count }, rest))
}

/// What stands between `[` and `]`.
fn read_set(text: &str) -> Result<Vec<Tetromino>, PatternError> {
    let mut named = Vec::new();
    for mark in text.strip_prefix('^').unwrap_or(text).chars().filter(|&mark| mark != ',') {
        let piece = read_piece(mark)?;
        if named.contains(&piece) {
            return Err(PatternError::Repeated(piece));
        }
        named.push(piece);
    }
    let is_wanted = |piece: &Tetromino| named.contains(piece) != text.starts_with('^');
    let pieces: Vec<Tetromino> = Tetromino::ALL.iter().copied().filter(is_wanted).collect();
    if pieces.is_empty() { Err(PatternError::EmptySet) } else { Ok(pieces) }
}

fn read_piece(mark: char) -> Result<Tetromino, PatternError> {
    mark.to_string().parse().map_err(|_| PatternError::Piece(mark))
}
