//! What a player can see to be wrong with some marks, without knowing the solution.

use super::{CellMarks, Line, Mark, Puzzle};
use crate::rules::myblock::Cells;

/// How a line's marks compare with its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineStatus {
    Short,
    Met,
    /// Too many cells are built, or too few are left.
    Wrong,
}

impl LineStatus {
    pub fn of(puzzle: &Puzzle, marks: CellMarks, line: Line) -> Self {
        let (cells, total) = (line.cells() & puzzle.size().land().cells(), puzzle.total(line));
        match (cells & marks.built).len() {
            built if built == total => Self::Met,
            built if built > total || (cells - marks.open).len() < total => Self::Wrong,
            _ => Self::Short,
        }
    }
}

/// The 2x2 squares in which built cells form an L, or touch only at a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShapeErrors {
    /// Those with a gap that is marked open, or lies in a line whose total is met.
    pub broken: Cells,
    /// Those that could still be filled in. Given cells alone never count.
    pub unfinished: Cells,
}

impl ShapeErrors {
    pub fn of(puzzle: &Puzzle, marks: CellMarks) -> Self {
        let is_full = |line: &Line| (line.cells() & marks.built).len() >= puzzle.total(*line);
        let full: Cells = puzzle.lines().filter(is_full).map(Line::cells).collect();
        let unbuilt = puzzle.size().land().cells() - marks.built;
        let broken = marks.with(Mark::Open, full & unbuilt).broken_squares();
        let with_gaps = CellMarks { built: marks.built, open: unbuilt };
        let unfinished = with_gaps.broken_squares_meeting(marks.built & puzzle.hidden()) - broken;
        Self { broken, unfinished }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::myblock::survey::Grade;
    use crate::rules::myblock::{Cell, Footprint, MyBlock, Size};
    use crate::sim::Rng;

    fn built(puzzle: &Puzzle, cells: &[(i32, i32)]) -> CellMarks {
        puzzle.givens().with(Mark::Built, cells.iter().map(|&(r, c)| Cell::new(r, c)).collect())
    }

    #[test]
    fn an_l_or_a_corner_is_unfinished_until_its_gap_cannot_be_filled() {
        let mut block = MyBlock::new(5, 5).unwrap();
        block.add_house(1, 1, 2, 2).unwrap();
        let puzzle = Puzzle::from_design(&block, Grade::Easy).unwrap();
        let (square, none) = (block.built(), Cells::NONE);
        for cells in [&[(1, 1), (2, 2)][..], &[(1, 1), (1, 2), (2, 1)]] {
            let marks = built(&puzzle, cells);
            let errors = ShapeErrors::of(&puzzle, marks);
            assert_eq!(errors, ShapeErrors { broken: none, unfinished: square });
            let errors = ShapeErrors::of(&puzzle, marks.with(Mark::Open, square - marks.built));
            assert_eq!(errors, ShapeErrors { broken: square, unfinished: none });
        }
        let in_a_full_row = ShapeErrors::of(&puzzle, built(&puzzle, &[(2, 1), (3, 2)]));
        assert_eq!(in_a_full_row.broken, Footprint::new(2, 1, 2, 2).cells());
    }

    #[test]
    fn every_bad_square_that_the_player_had_a_part_in_shows_and_no_good_one() {
        let (mut rng, mut shown_in_all) = (Rng::new(4), 0);
        for seed in 0..300 {
            let puzzle = Puzzle::generate(Size::default(), Grade::Easy, seed).unwrap();
            assert_eq!(ShapeErrors::of(&puzzle, puzzle.givens()).unfinished, Cells::NONE);
            let cell: Cells = Cell::new(1 + rng.below(6) as i32, 1 + rng.below(6) as i32).into();
            let changed = cell & puzzle.hidden();
            let built = (puzzle.solution() - changed) | (changed - puzzle.solution());
            let (mut bad, mut players) = (Cells::NONE, Cells::NONE);
            for Cell { row, col } in puzzle.size().interior().cells().iter() {
                let square = Footprint::new(row, col, 2, 2).cells();
                let at = |down: i32, right: i32| built.contains(Cell::new(row + down, col + right));
                let has_diagonal = (at(0, 0) && at(1, 1)) || (at(0, 1) && at(1, 0));
                if has_diagonal && (square & built).len() < 4 {
                    bad |= square;
                    if (square & built).meets(puzzle.hidden()) {
                        players |= square;
                    }
                }
            }
            let errors = ShapeErrors::of(&puzzle, puzzle.givens().with(Mark::Built, built));
            let shown = errors.broken | errors.unfinished;
            assert_eq!([players - shown, shown - bad], [Cells::NONE; 2], "{puzzle} {cell:?}");
            shown_in_all += u32::from(!shown.is_empty());
        }
        assert!(shown_in_all > 50, "{shown_in_all}");
    }
}
