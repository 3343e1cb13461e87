//! The kernel for any processor: a table of what becomes of every line of small tiles.

use std::sync::LazyLock;

use super::lines::{Place, slide_places};
use super::{Direction, Packed, Slides};

/// A line slid towards its first cell and towards its last, as a byte a cell.
#[derive(Clone, Copy)]
struct Slid {
    lines: [u32; 2],
    /// Both ways make the same tiles.
    points: u32,
}

const LINES: usize = 1 << 16;

/// By a line's ranks, at four bits each. It takes 768 KiB, so only a user of this kernel makes it.
static TABLE: LazyLock<Box<[Slid; LINES]>> = LazyLock::new(|| {
    let line = |index: usize| [0, 4, 8, 12].map(|shift| (index >> shift & 0xf) as u8);
    let table: Vec<Slid> = (0..LINES).map(|index| slide_line(line(index))).collect();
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

#[cold]
fn slide_line([a, b, c, d]: [u8; 4]) -> Slid {
    let ((forwards, made), (backwards, _)) =
        (slide_places([a, b, c, d]), slide_places([d, c, b, a]));
    let points = made.into_iter().filter(|&rank| rank > 0).map(|rank| 1 << rank).sum();
    Slid { lines: [u32::from_le_bytes(forwards), u32::from_be_bytes(backwards)], points }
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

/// Exchanges two of the four corners, and then transposes each corner.
#[inline(always)]
fn transpose([top, bottom]: Halves) -> Halves {
    let corners = (top >> 16 ^ bottom) & 0x0000_ffff_0000_ffff;
    let within = |half: u64| {
        let changed = (half ^ half >> 24) & 0xff00_ff00;
        half ^ changed ^ changed << 24
    };
    [within(top ^ corners << 16), within(bottom ^ corners)]
}

/// The board slid left and slid right, and the points of either.
#[inline(always)]
fn slide_rows([top, bottom]: Halves, table: &[Slid; LINES]) -> ([Halves; 2], u32) {
    let [a, b, c, d] = if (top | bottom) & 0xf0f0_f0f0_f0f0_f0f0 == 0 {
        let indices = |half: u64| {
            let pairs = (half | half >> 4) & 0x00ff_00ff_00ff_00ff;
            pairs | pairs >> 8
        };
        let (top, bottom) = (indices(top), indices(bottom));
        let entry = |index: u64| table[index as usize % LINES];
        [entry(top), entry(top >> 32), entry(bottom), entry(bottom >> 32)]
    } else {
        let row = |row: u64| slide_line((row as u32).to_le_bytes());
        [row(top), row(top >> 32), row(bottom), row(bottom >> 32)]
    };
    let join = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    let board = |way: usize| [join(a.lines[way], b.lines[way]), join(c.lines[way], d.lines[way])];
    ([board(0), board(1)], a.points + b.points + c.points + d.points)
}

pub(super) fn slide(board: &Packed, direction: Direction) -> (Packed, u32) {
    // Moves come in no order, so a branch on the direction would often be mispredicted.
    let is_vertical = matches!(direction, Direction::Up | Direction::Down);
    let is_backwards = matches!(direction, Direction::Right | Direction::Down);
    let choose = |condition: bool, yes: Halves, no: Halves| {
        let half = |at: usize| std::hint::select_unpredictable(condition, yes[at], no[at]);
        [half(0), half(1)]
    };
    let turned = |rows: Halves| choose(is_vertical, transpose(rows), rows);
    let ([forwards, backwards], points) = slide_rows(turned(halves(board)), &TABLE);
    (packed(turned(choose(is_backwards, backwards, forwards))), points)
}

pub(super) fn slide_all(board: &Packed) -> Slides {
    let (rows, table) = (halves(board), &**TABLE);
    let ([left, right], across) = slide_rows(rows, table);
    let ([up, down], along) = slide_rows(transpose(rows), table);
    let after = [packed(left), packed(right), packed(transpose(up)), packed(transpose(down))];
    Slides { after, points: [across, across, along, along] }
}
