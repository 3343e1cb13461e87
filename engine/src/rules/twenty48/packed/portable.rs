//! The kernel for any processor: a table of what becomes of every line of small tiles.

use std::sync::LazyLock;

use super::board::{Packed, Slides};
use super::lines::{Place, slide_places};
use super::turns::TURNS;
use crate::rules::twenty48::Direction;

/// A line as a nibble a cell: the first and the third in the low byte, and the others in the high
/// one. In that order both rows and columns are quick to take out of a board.
type Line = u16;

/// What becomes of a line.
#[derive(Clone, Copy)]
struct Slid {
    /// Towards its first cell and towards its last.
    lines: [Line; 2],
    /// Both ways make the same tiles.
    points: u32,
}

const LINES: usize = 1 << Line::BITS;
const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

type Table = [Slid; LINES];

/// It takes 512 KiB, so only a user of this kernel makes it.
static TABLE: LazyLock<Box<Table>> = LazyLock::new(|| {
    const SHIFTS: [u32; 4] = [0, 8, 4, 12];
    let line = |cells: [u8; 4]| {
        (0..4).fold(0, |line, place| line | Line::from(cells[place]) << SHIFTS[place])
    };
    let entry = |index: usize| {
        let (lines, points) = slide_cells(SHIFTS.map(|shift| (index >> shift & 0xf) as u8));
        Slid { lines: lines.map(line), points }
    };
    let table: Vec<Slid> = (0..LINES).map(entry).collect();
    table.try_into().ok().expect("there is an entry for each line")
});

/// Two rows to a word.
type Halves = [u64; 2];

impl Place for u8 {
    #[inline(always)]
    fn splat(rank: u8) -> Self {
        rank
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        if self == other { Self::MAX } else { 0 }
    }

    #[inline(always)]
    fn choose(self, if_set: Self, if_clear: Self) -> Self {
        if_set & self | if_clear & !self
    }
}

/// A line slid both ways, and the points of either.
fn slide_cells([a, b, c, d]: [u8; 4]) -> ([[u8; 4]; 2], u32) {
    let ((forwards, made), ([d, c, b, a], _)) =
        (slide_places([a, b, c, d]), slide_places([d, c, b, a]));
    let points = made.into_iter().filter(|&rank| rank > 0).map(|rank| 1 << rank).sum();
    ([forwards, [a, b, c, d]], points)
}

/// For a board with a tile of 32768 or more, whose merge does not fit in a nibble.
#[cold]
#[inline(never)]
fn slide_large(board: &Packed) -> Slides {
    let mut slides = Slides::default();
    for first in [Direction::Left as usize, Direction::Up as usize] {
        for line in TURNS[first].as_chunks::<4>().0 {
            let cells = line.map(usize::from);
            let (ways, points) = slide_cells(cells.map(|cell| board.0[cell]));
            for (way, ranks) in (first..).zip(ways) {
                slides.points[way] += points;
                for (cell, rank) in cells.into_iter().zip(ranks) {
                    slides.after[way].0[cell] = rank;
                }
            }
        }
    }
    slides
}

#[inline(always)]
fn halves(board: &Packed) -> Halves {
    let cells = u128::from_le_bytes(board.0);
    [cells as u64, (cells >> 64) as u64]
}

#[inline(always)]
fn packed([top, bottom]: Halves) -> Packed {
    Packed((u128::from(top) | u128::from(bottom) << 64).to_le_bytes())
}

#[inline(always)]
fn is_large([top, bottom]: Halves) -> bool {
    const ONES: u64 = NIBBLES / 0xf;
    ((top + ONES) | (bottom + ONES)) & !NIBBLES != 0
}

/// The four lines in a word, by column; or the other way.
#[inline(always)]
fn exchange(word: u64) -> u64 {
    let changed = (word ^ word >> 24) & 0xff00_ff00;
    word ^ changed ^ changed << 24
}

#[inline(always)]
fn rows([top, bottom]: Halves) -> [Line; 4] {
    let (top, bottom) = (top | top >> 12, bottom | bottom >> 12);
    [top as Line, (top >> 32) as Line, bottom as Line, (bottom >> 32) as Line]
}

#[inline(always)]
fn from_rows([a, b, c, d]: [Line; 4]) -> Halves {
    let half = |upper: Line, lower: Line| {
        let both = u64::from(upper) | u64::from(lower) << 32;
        (both | both << 12) & NIBBLES
    };
    [half(a, b), half(c, d)]
}

/// The first, the third, the second and the fourth.
#[inline(always)]
fn columns([top, bottom]: Halves) -> [Line; 4] {
    let word = exchange(top | bottom << 4);
    [word as Line, (word >> 16) as Line, (word >> 32) as Line, (word >> 48) as Line]
}

#[inline(always)]
fn from_columns([a, b, c, d]: [Line; 4]) -> Halves {
    let word =
        exchange(u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48);
    [word & NIBBLES, word >> 4 & NIBBLES]
}

/// The lines slid one way, and their points.
#[inline(always)]
fn look_up([a, b, c, d]: [Line; 4], way: usize, table: &Table) -> ([Line; 4], u32) {
    let entry = |line: Line| &table[usize::from(line)];
    let [a, b, c, d] = [entry(a), entry(b), entry(c), entry(d)];
    let lines = [a.lines[way], b.lines[way], c.lines[way], d.lines[way]];
    (lines, a.points + b.points + c.points + d.points)
}

pub(super) fn slide(board: &Packed, direction: Direction) -> (Packed, u32) {
    let halves = halves(board);
    if is_large(halves) {
        let slides = slide_large(board);
        return (slides.after[direction as usize], slides.points[direction as usize]);
    }
    let way = usize::from(matches!(direction, Direction::Right | Direction::Down));
    if matches!(direction, Direction::Up | Direction::Down) {
        let (lines, points) = look_up(columns(halves), way, &TABLE);
        (packed(from_columns(lines)), points)
    } else {
        let (lines, points) = look_up(rows(halves), way, &TABLE);
        (packed(from_rows(lines)), points)
    }
}

pub(super) fn slide_all(board: &Packed) -> Slides {
    let (halves, table) = (halves(board), &**TABLE);
    if is_large(halves) {
        return slide_large(board);
    }
    let (rows, columns) = (rows(halves), columns(halves));
    let ((left, across), (right, _)) = (look_up(rows, 0, table), look_up(rows, 1, table));
    let ((up, along), (down, _)) = (look_up(columns, 0, table), look_up(columns, 1, table));
    let (left, right) = (packed(from_rows(left)), packed(from_rows(right)));
    let (up, down) = (packed(from_columns(up)), packed(from_columns(down)));
    Slides { after: [left, right, up, down], points: [across, across, along, along] }
}
