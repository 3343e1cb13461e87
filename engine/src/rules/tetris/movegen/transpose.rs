//! Turning boards into lanes: one vector for each row.

use super::lanes::{BLOCK, LANES, Lanes, Row};
use crate::rules::tetris::Board;

/// Turns up to 32 boards into rows of lanes, and tells how high the highest is.
/// Rows above that may be left as they were.
#[inline(always)]
pub fn transpose<V: Lanes>(boards: &[Board], rows: &mut [Row; LANES]) -> usize {
    let mut spare = None;
    let boards = fill_lanes(boards, &mut spare);
    let height = height::<V>(boards);
    for (block, rows) in rows.as_chunks_mut().0[..height.div_ceil(BLOCK)].iter_mut().enumerate() {
        let (rows, block): (&mut [Row; BLOCK], _) = (rows, transpose_block::<V>(boards, block));
        for y in 0..BLOCK {
            rows[y] = block[y].row();
        }
    }
    height
}

/// A board for every lane. If there are too few, they are copied to `spare` among empty ones.
#[inline(always)]
pub(super) fn fill_lanes<'a>(
    boards: &'a [Board],
    spare: &'a mut Option<[Board; LANES]>,
) -> &'a [Board; LANES] {
    if let Some(all) = boards.first_chunk() {
        return all;
    }
    let all = spare.insert([Board::EMPTY; LANES]);
    all[..boards.len()].copy_from_slice(boards);
    all
}

/// The height of the highest board.
#[inline(always)]
pub(super) fn height<V: Lanes>(boards: &[Board; LANES]) -> usize {
    let mut filled = V::splat(0);
    for board in boards {
        filled = filled | V::load(&Row(*board.rows()));
    }
    (u32::BITS - filled.nonzero().leading_zeros()) as usize
}

/// Eight rows of all the boards, as one vector a row.
#[inline(always)]
pub(super) fn transpose_block<V: Lanes>(boards: &[Board; LANES], block: usize) -> [V; BLOCK] {
    let part = |board: usize| &boards[board].rows().as_chunks().0[block];
    let parts = |first: usize| [part(first), part(first + 8), part(first + 16), part(first + 24)];
    #[rustfmt::skip]
    let rows = [
        V::join(parts(0)), V::join(parts(1)), V::join(parts(2)), V::join(parts(3)),
        V::join(parts(4)), V::join(parts(5)), V::join(parts(6)), V::join(parts(7)),
    ];
    // Each pass rotates the six bits that index a cell by one place, and three swap the halves.
    interleave_rows(interleave_rows(interleave_rows(rows)))
}

#[inline(always)]
fn interleave_rows<V: Lanes>(rows: [V; BLOCK]) -> [V; BLOCK] {
    let ([a, b], [c, d]) = (rows[0].interleave(rows[4]), rows[1].interleave(rows[5]));
    let ([e, f], [g, h]) = (rows[2].interleave(rows[6]), rows[3].interleave(rows[7]));
    [a, b, c, d, e, f, g, h]
}
