//! Making puzzles.
//!
//! Records and the daily puzzle name a puzzle by its seed, so what a seed gives must never
//! change. A test pins it.

use super::deduce::Solver;
use super::{Grade, Puzzle};
use crate::rules::myblock::{Cell, Cells, Footprint, MyBlock, Shape, Size};
use crate::sim::Rng;

/// Sides to draw houses from. Mostly small ones, since a few large houses solve themselves.
const HOUSE_SIDES: [i32; 8] = [1, 1, 2, 2, 2, 3, 3, 4];
const MAX_FAILED_HOUSES: usize = 16;
/// Sets of clues to try on a player's own design before settling for a lower grade.
const TRIES_FOR_A_DESIGN: usize = 24;

/// Why no puzzle can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPuzzle {
    /// The block has too little room for such reasoning.
    #[error("a {0} block is too small for a {1} puzzle; it takes 5x6 or 4x7 at least")]
    TooSmall(Size, Grade),
    /// There would be nothing to find.
    #[error("a vacant block makes no puzzle; add a house first")]
    Vacant,
}

#[doc(hidden)]
impl Grade {
    /// Whether a block is large enough for puzzles of this grade.
    pub fn suits(self, size: Size) -> bool {
        let (rows, cols) = (size.rows(), size.cols());
        self == Self::Easy || (rows.min(cols) >= 4 && rows + cols >= 11)
    }
}

impl Puzzle {
    /// A puzzle of exactly this grade. The same arguments always give the same puzzle.
    pub fn generate(size: Size, grade: Grade, seed: u64) -> Result<Self, NoPuzzle> {
        grade
            .suits(size)
            .then(|| Self::of_suitable_grade(size, grade, seed))
            .ok_or(NoPuzzle::TooSmall(size, grade))
    }

    /// Ends only if the grade [suits](Grade::suits) the size.
    pub(super) fn of_suitable_grade(size: Size, grade: Grade, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        loop {
            let puzzle =
                Self::with_fewest_clues(size, random_layout(size, &mut rng), grade, &mut rng);
            if puzzle.grade == grade {
                return puzzle;
            }
        }
    }

    /// A puzzle whose solution is this design: of the grade asked for, or as near below it as
    /// the design allows.
    #[doc(hidden)]
    pub fn from_design(block: &MyBlock, grade: Grade) -> Result<Self, NoPuzzle> {
        let mut rng = Rng::new(0);
        let tries = (0..TRIES_FOR_A_DESIGN).filter(|_| !block.is_vacant());
        tries
            .map(|_| Self::with_fewest_clues(block.size(), block.built(), grade, &mut rng))
            .min_by_key(|puzzle| (std::cmp::Reverse(puzzle.grade), puzzle.revealed.len()))
            .ok_or(NoPuzzle::Vacant)
    }

    /// Reveals cells until reasoning up to `grade` suffices, then hides the redundant ones.
    fn with_fewest_clues(size: Size, solution: Cells, grade: Grade, rng: &mut Rng) -> Self {
        let mut puzzle = Self { size, solution, revealed: Cells::NONE, grade };
        let solver = Solver::new(&puzzle);
        let mut marks = solver.deduce(puzzle.givens(), grade);
        let mut clues: Vec<Cell> = Vec::new();
        while let Some(cell) = random_cell(solver.unknown(marks), rng) {
            clues.push(cell);
            puzzle.revealed |= cell.into();
            marks = solver.deduce(marks.with(puzzle.given(cell), cell.into()), grade);
        }
        // The last clue was needed even with all the others.
        clues.pop();
        for cell in clues {
            let with_one_less = Self { revealed: puzzle.revealed - cell.into(), ..puzzle };
            if solver.unknown(solver.deduce(with_one_less.givens(), grade)).is_empty() {
                puzzle = with_one_less;
            }
        }
        Self { grade: solver.grade(puzzle.givens()).unwrap_or(grade), ..puzzle }
    }
}

fn random_cell(cells: Cells, rng: &mut Rng) -> Option<Cell> {
    cells.iter().nth(rng.below(cells.len() as usize))
}

/// Builds houses of random sizes wherever they fit, until several have found no room.
fn random_layout(size: Size, rng: &mut Rng) -> Cells {
    let mut block = MyBlock::from(size);
    let mut failed = 0;
    while failed < MAX_FAILED_HOUSES || block.is_vacant() {
        let mut side = || HOUSE_SIDES[rng.below(HOUSE_SIDES.len())];
        let shape = Shape::new(side(), side());
        let corners = block.places_for(shape, None).map(Footprint::corner).collect();
        let built = random_cell(corners, rng).and_then(|at| block.build(shape.at(at)).ok());
        failed += usize::from(built.is_none());
    }
    block.built()
}
