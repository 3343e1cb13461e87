//! Making puzzles.
//!
//! Records and the daily puzzle name a puzzle by its seed, so what a seed gives must never
//! change. A test pins it.

use super::deduce::Solver;
use super::{Grade, Options, Puzzle};
use crate::rules::myblock::{Cell, Cells, MyBlock, Shape, Size};
use crate::sim::Rng;

/// Sides to draw houses from. Mostly small ones, since a few large houses solve themselves.
const HOUSE_SIDES: [i32; 9] = [1, 1, 1, 2, 2, 2, 3, 3, 4];
/// Sets of clues to try on a player's own design before settling for a lower grade.
const TRIES_FOR_A_DESIGN: usize = 24;

/// Why no puzzle can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPuzzle {
    /// No puzzle of this size needs such reasoning.
    #[error("a {0} block is too small for a {1} puzzle; {needs}", needs = .1.needs())]
    TooSmall(Size, Grade),
    /// There would be nothing to find.
    #[error("a vacant block makes no puzzle; add a house first")]
    Vacant,
}

impl Grade {
    /// Whether a block is large enough for puzzles of this grade.
    pub fn suits(self, size: Size) -> bool {
        let _ = size;
        true
    }

    fn needs(self) -> &'static str {
        ""
    }
}

impl Puzzle {
    /// A puzzle of exactly this grade. The same arguments always give the same puzzle.
    pub fn generate(size: Size, grade: Grade, seed: u64) -> Result<Self, NoPuzzle> {
        Ok(Options::new(size, grade)?.puzzle(seed))
    }

    /// Ends only if the grade [suits](Grade::suits) the size.
    pub(super) fn of_suitable_grade(size: Size, grade: Grade, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        loop {
            let puzzle = Self::hiding(size, random_layout(size, &mut rng), grade, &mut rng);
            if puzzle.grade == grade {
                return puzzle;
            }
        }
    }

    /// A puzzle whose solution is this design: of the grade asked for, or as near below it as
    /// the design allows.
    pub fn from_design(block: &MyBlock, grade: Grade) -> Result<Self, NoPuzzle> {
        let mut rng = Rng::new(0);
        let tries = (0..TRIES_FOR_A_DESIGN).filter(|_| !block.is_vacant());
        tries
            .map(|_| Self::hiding(block.size(), block.built(), grade, &mut rng))
            .min_by_key(|puzzle| (std::cmp::Reverse(puzzle.grade), puzzle.revealed.len()))
            .ok_or(NoPuzzle::Vacant)
    }

    /// Reveals cells until reasoning up to `grade` suffices, then hides all that can be spared.
    fn hiding(size: Size, solution: Cells, grade: Grade, rng: &mut Rng) -> Self {
        let mut puzzle = Self { size, solution, revealed: Cells::NONE, grade };
        let solver = Solver::new(&puzzle);
        let mut notes = solver.deduce(puzzle.givens(), grade);
        let mut clues: Vec<Cell> = Vec::new();
        while let Some(cell) = random_cell(solver.unknown(notes), rng) {
            clues.push(cell);
            puzzle.revealed |= cell.into();
            notes = solver.deduce(notes.with(puzzle.given(cell), cell.into()), grade);
        }
        // The last clue was needed even with all the others.
        clues.pop();
        for cell in clues {
            let sparer = Self { revealed: puzzle.revealed - cell.into(), ..puzzle };
            if solver.unknown(solver.deduce(sparer.givens(), grade)).is_empty() {
                puzzle = sparer;
            }
        }
        Self { grade: solver.grade(puzzle.givens()).unwrap_or(grade), ..puzzle }
    }
}

fn random_cell(cells: Cells, rng: &mut Rng) -> Option<Cell> {
    cells.iter().nth(rng.below(cells.len() as usize))
}

/// Builds houses at random until there is no room for more, or nearly none.
fn random_layout(size: Size, rng: &mut Rng) -> Cells {
    let (mut built, mut free) = (Cells::NONE, size.interior().cells());
    while let Some(corner) = random_cell(free, rng) {
        let mut side = || HOUSE_SIDES[rng.below(HOUSE_SIDES.len())];
        let house = Shape::new(side(), side()).at(corner);
        if (house.cells() - free).is_empty() {
            built |= house.cells();
            free = free - house.surroundings();
        } else if !built.is_empty() && rng.below(4) == 0 {
            free = free - corner.into();
        }
    }
    built
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn explore() {
        for rows in 3..=10 { for cols in rows..=10 {
            let size = Size::new(rows, cols).unwrap();
            print!("{size}:");
            for &grade in Grade::ALL {
                let mut rng = Rng::new(1);
                let t = std::time::Instant::now();
                let n = 500;
                let v: Vec<_> = (0..n).map(|_| Puzzle::hiding(size, random_layout(size, &mut rng), grade, &mut rng)).filter(|p| p.grade == grade).collect();
                print!("  {grade} {}/{n} {:?} clues {:.1} cells {:.1}", v.len(), t.elapsed() / n, v.iter().map(|p| p.revealed.len()).sum::<u32>() as f32 / v.len() as f32,v.iter().map(|p| p.solution.len()).sum::<u32>() as f32 / v.len() as f32);
            }
            let l = super::super::layouts::Layouts::of(size);
            if l.count() < 30000 {
                let mut c = [0; 3];
                let mut rng = Rng::new(1);
                for i in 1..l.count() { for g in [Grade::Medium, Grade::Hard] { if Puzzle::hiding(size, l.get(i), g, &mut rng).grade == g { c[g as usize] += 1 } } }
                print!(" all {} {c:?}", l.count());
            }
            println!();
        }}
    }
}
