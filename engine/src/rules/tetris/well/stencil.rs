//! A piece drawn in advance at every place, for searches that lock it many thousands of times.

use super::rows::{FULL_ROW, HEIGHT, RowSet, WIDTH};
use crate::rules::tetris::{Board, Instructions, Piece, Pose, Rotation, Shape};

const ROWS: usize = HEIGHT as usize;
/// A shape's rows, and a board's worth of empty ones before the next shape.
const STRIDE: usize = Shape::MAX_SIZE + ROWS;
const SHAPES: usize = Rotation::ALL.len() * WIDTH as usize;

/// Each rotation in each column, one above the other. Any pose is a window on these rows.
#[derive(Clone, Debug)]
pub struct Stencil {
    piece: Piece,
    rows: Box<[u16; ROWS + SHAPES * STRIDE]>,
}

impl Stencil {
    pub fn new(piece: &Piece) -> Self {
        let mut rows = Box::new([0; _]);
        for rotation in Rotation::ALL {
            for x in 0..WIDTH {
                let drawn = &mut rows[Self::start(rotation, x)..];
                for (row, &cells) in drawn.iter_mut().zip(piece.shape(rotation).rows()) {
                    *row = u16::from(cells) << x;
                }
            }
        }
        Self { piece: piece.clone(), rows }
    }

    #[inline]
    pub(crate) fn piece(&self) -> &Piece {
        &self.piece
    }

    #[inline]
    fn start(rotation: Rotation, x: i8) -> usize {
        ROWS + (rotation as usize * WIDTH as usize + x as usize) * STRIDE
    }

    /// The same as [`Board::place_into`], to which it leaves the few poses that fill a row.
    #[inline]
    pub fn place(&self, from: &Board, into: &mut Board, pose: Pose, using: Instructions) -> RowSet {
        let window = &self.rows[Self::start(pose.rotation, pose.x) - pose.y as usize..][..ROWS];
        let (mut rows, mut carries) = (*from.rows(), 0);
        for y in 0..ROWS {
            rows[y] |= window[y];
            carries |= rows[y].wrapping_add(1);
        }
        if carries > FULL_ROW {
            return from.place_into(into, self.piece.shape(pose.rotation), pose.x, pose.y, using);
        }
        *into = Board::of_rows(rows);
        RowSet(0)
    }
}
