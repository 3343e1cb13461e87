//! Every way in which a piece can lie in the rows of a perfect clear.
//!
//! Rows keep the numbers that they had at the start. A piece that is played after a row between
//! its cells has cleared therefore appears cut in two, with a gap.

use std::sync::LazyLock;

use super::cells::{COLUMN, Cells, ROWS};
use crate::rules::tetris::{Piece, Rotation, Tetromino};
use crate::sim::Order;

/// No piece is wider.
const SPAN: usize = 4;

/// A piece in some rows, against the left wall.
#[derive(Debug)]
pub(super) struct Tile {
    pub(super) piece: Tetromino,
    /// The first rotation that has these cells.
    pub(super) rotation: Rotation,
    cells: Cells,
    /// Its cells as it is played: in one piece, and moved down to the floor.
    pub(super) shape: Cells,
    pub(super) rows: u64,
    /// The rows between its own, which must clear before it is played.
    pub(super) gaps: u64,
}

/// A tile in its column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) tile: &'static Tile,
    pub(super) x: u32,
    pub(super) cells: Cells,
}

/// The tiles whose first cell is in one row. In a set of them, bit `n` stands for `tiles[n]`.
struct Table {
    tiles: Vec<Tile>,
    /// Those that fit, by how far a column is from their first and by its empty rows.
    fitting: [[u128; 1 << ROWS]; SPAN],
    /// Those that are made of some kinds of piece.
    of_kinds: [u128; 1 << 7],
}

static TABLES: LazyLock<[Table; ROWS as usize]> = LazyLock::new(|| {
    let pieces = Tetromino::ALL.iter().map(|&kind| (kind, kind.piece()));
    let mut tiles: Vec<Tile> = pieces.flat_map(|(kind, piece)| tiles_of(kind, &piece)).collect();
    // Tiles in one piece come first, since they are the likeliest to be playable.
    tiles.order_by_key(|tile| tile.gaps.count_ones());
    std::array::from_fn(|y| {
        Table::new(tiles.extract_if(.., |tile| tile.cells.first().1 == y as u32).collect())
    })
});

fn tiles_of(kind: Tetromino, piece: &Piece) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for (index, rotation) in Rotation::ALL.into_iter().enumerate() {
        let shape = piece.shape(rotation);
        if Rotation::ALL[..index].iter().any(|&earlier| piece.shape(earlier) == shape) {
            continue;
        }
        for rows in (1..=COLUMN).filter(|rows| rows.count_ones() == shape.height() as u32) {
            let chosen: Vec<u32> = (0..ROWS).filter(|y| rows >> y & 1 == 1).collect();
            let cells = shape.cells().map(|(x, y)| Cells::at(x as u32, chosen[y as usize]));
            let span = (2 << rows.ilog2()) - (1 << rows.trailing_zeros());
            tiles.push(Tile {
                piece: kind,
                rotation,
                cells: cells.fold(Cells(0), |all, cell| all | cell),
                shape: Cells::of_shape(shape),
                rows,
                gaps: span & !rows,
            });
        }
    }
    tiles
}

impl Table {
    fn new(tiles: Vec<Tile>) -> Self {
        let those = |test: &dyn Fn(&Tile) -> bool| -> u128 {
            tiles.iter().rev().fold(0, |set, tile| set << 1 | u128::from(test(tile)))
        };
        let fitting = std::array::from_fn(|x| {
            std::array::from_fn(|empty| {
                those(&|tile| tile.cells.column(x as u32) & !(empty as u64) == 0)
            })
        });
        let of_kinds =
            std::array::from_fn(|kinds| those(&|tile| kinds >> tile.piece as u8 & 1 == 1));
        Self { tiles, fitting, of_kinds }
    }
}

/// The tiles of some [kinds](super::queue::Counts::kinds) that lie within `empty`, and have their
/// first cell at `(x, y)`.
#[inline]
pub(super) fn starting_at((x, y): (u32, u32), empty: Cells, kinds: usize) -> Candidates {
    let table = &TABLES[y as usize];
    let near = Cells(empty.0 >> (ROWS * x));
    let mut set = table.of_kinds[kinds];
    for (fitting, column) in table.fitting.iter().zip(0..) {
        set &= fitting[near.column(column) as usize];
    }
    Candidates { tiles: &table.tiles, set, x }
}

/// Some tiles of one table, in one column.
#[derive(Debug)]
pub(super) struct Candidates {
    tiles: &'static [Tile],
    set: u128,
    x: u32,
}

impl Iterator for Candidates {
    type Item = Placed;

    #[inline]
    fn next(&mut self) -> Option<Placed> {
        let tile = self.tiles.get(self.set.trailing_zeros() as usize)?;
        self.set &= self.set - 1;
        Some(Placed { tile, x: self.x, cells: tile.cells.moved(self.x, 0) })
    }
}
