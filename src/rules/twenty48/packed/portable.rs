//! The kernel for any processor: each row is a `u32`, with its leading tile in the low byte.

use std::array;
use std::hint::select_unpredictable as select;

use super::{Direction, Packed, Slides, TURNS};

/// Removes the byte at `place`, and moves those behind it forward.
fn close(row: u32, place: u32) -> u32 {
    let in_front = (1 << (8 * place)) - 1;
    row & in_front | (row >> 8) & !in_front
}

fn slide_row(mut row: u32) -> (u32, u32) {
    let rank = |row: u32, place: u32| (row >> (8 * place)) & 0xff;
    for place in [2, 1, 0] {
        row = select(rank(row, place) == 0, close(row, place), row);
    }
    let mut points = 0;
    for place in [0, 1, 2] {
        let front = rank(row, place);
        let merges = (front != 0) & (front == rank(row, place + 1));
        row = select(merges, close(row, place) + (1 << (8 * place)), row);
        points += select(merges, 2_u32.wrapping_shl(front), 0);
    }
    (row, points)
}

#[inline]
pub(super) fn slide(board: &Packed, direction: Direction) -> (Packed, u32) {
    let turn = |ranks: &[u8; 16]| -> [u8; 16] {
        array::from_fn(|place| ranks[usize::from(TURNS[direction as usize][place]) % 16])
    };
    let (mut turned, mut points) = (turn(&board.0), 0);
    for bytes in turned.as_chunks_mut().0 {
        let (row, scored) = slide_row(u32::from_le_bytes(*bytes));
        *bytes = row.to_le_bytes();
        points += scored;
    }
    (Packed(turn(&turned)), points)
}

pub(super) fn slide_all(board: &Packed) -> Slides {
    let mut slides = Slides::default();
    for (index, &direction) in Direction::ALL.iter().enumerate() {
        (slides.after[index], slides.points[index]) = slide(board, direction);
    }
    slides
}
