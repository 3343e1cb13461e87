//! The best few positions of one ply, without repeats.

use std::cmp::Reverse;

use crate::rules::tetris::{Board, PieceId, Streak};

/// A position in the search, apart from its board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    /// Which of the first moves it began with.
    pub(super) root: u16,
    /// The piece that could be played in place of the next in the queue.
    pub(super) spare: Option<PieceId>,
    pub(super) streak: Streak,
    /// Rows of garbage that wait, and that have risen. Their holes are unknown, so the search
    /// leaves them off the board and only adds them to its height.
    pub(super) waiting: u8,
    pub(super) risen: u8,
    /// What its locks have earned.
    pub(super) earned: i32,
    /// That, plus the worth of the position.
    pub(super) value: i32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    line: Line,
    hash: u64,
    /// Its place among the boards, which never move.
    board: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Beam {
    width: usize,
    /// No value at or under this can be among the best.
    floor: i32,
    entries: Vec<Entry>,
    boards: Vec<Board>,
    /// By hash, the latest entry. A collision only lets a repeat through.
    index: Vec<u32>,
}

impl Beam {
    pub(super) fn reset(&mut self, width: usize) {
        (self.width, self.floor) = (width, i32::MIN);
        self.entries.clear();
        self.boards.clear();
        self.index.resize((8 * width).next_power_of_two(), 0);
        self.index.fill(u32::MAX);
    }

    #[inline]
    pub(super) fn offer(&mut self, board: &Board, line: Line) {
        if line.value > self.floor {
            self.admit(board, line);
        }
    }

    fn admit(&mut self, board: &Board, line: Line) {
        let hash = hash(board, &line);
        let slot = hash as usize & (self.index.len() - 1);
        match self.entries.get_mut(self.index[slot] as usize) {
            Some(twin) if twin.hash == hash => {
                if line.value > twin.line.value {
                    twin.line = line;
                }
            }
            _ => {
                self.index[slot] = self.entries.len() as u32;
                self.entries.push(Entry { line, hash, board: self.boards.len() as u32 });
                self.boards.push(*board);
            }
        }
        if self.entries.len() >= 2 * self.width {
            self.trim();
        }
    }

    fn trim(&mut self) {
        let (_, last, _) = self.entries.select_nth_unstable_by_key(self.width - 1, rank);
        self.floor = last.line.value;
        self.entries.truncate(self.width);
        let mask = self.index.len() - 1;
        for (entry, place) in self.entries.iter().zip(0..) {
            self.index[entry.hash as usize & mask] = place;
        }
    }

    /// Keeps the best, and puts them in order.
    pub(super) fn close(&mut self) {
        self.entries.sort_unstable_by_key(rank);
        self.entries.truncate(self.width);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Board, &Line)> {
        self.entries.iter().map(|entry| (&self.boards[entry.board as usize], &entry.line))
    }
}

/// A total order, so that the result does not depend on how the library sorts.
fn rank(entry: &Entry) -> (Reverse<i32>, u32) {
    (Reverse(entry.line.value), entry.board)
}

fn hash(board: &Board, line: &Line) -> u64 {
    let spare = line.spare.map_or(u8::MAX, |id| id.0);
    let Streak { combo, back_to_back } = line.streak;
    let state = [spare, combo, back_to_back.into(), line.waiting, line.risen, 0, 0, 0];
    let words = board.rows().as_chunks::<4>().0.iter();
    let words =
        words.map(|rows| rows.iter().rev().fold(0, |word, &row| word << 16 | u64::from(row)));
    words.chain([u64::from_le_bytes(state)]).fold(0, |hash: u64, word| {
        (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}
