//! Plain versions of the rules, on arrays of cells, that share no code with the game.

use blockparty::rules::myblock::{Footprint, MyBlock};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub type Grid = Vec<Vec<u32>>;

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn roll(&mut self, low: i32, high: i32) -> i32 {
        low + (self.0.next_u64() % (high - low + 1) as u64) as i32
    }

    pub fn footprint(&mut self) -> Footprint {
        Footprint::new(self.roll(-1, 9), self.roll(-1, 9), self.roll(0, 3), self.roll(0, 3))
    }

    /// A block of at most `side` rows and columns, on which this many houses were tried.
    pub fn block(&mut self, side: i32, tries: usize) -> MyBlock {
        let mut block = MyBlock::new(self.roll(3, side), self.roll(3, side)).unwrap();
        for _ in 0..tries {
            block.build(self.footprint()).ok();
        }
        block
    }
}

/// The number of the rule that a new house would be refused for.
pub fn broken_rule(grid: &Grid, Footprint { row, col, rows, cols }: Footprint) -> Option<u8> {
    let (height, width) = (grid.len() as i32, grid[0].len() as i32);
    if rows < 1 || cols < 1 {
        Some(4)
    } else if row < 0 || col < 0 || row + rows > height || col + cols > width {
        Some(3)
    } else if row == 0 || col == 0 || row + rows == height || col + cols == width {
        Some(1)
    } else {
        let is_taken = |r: i32| (col - 1..=col + cols).any(|c| grid[r as usize][c as usize] != 0);
        (row - 1..=row + rows).any(is_taken).then_some(2)
    }
}

pub fn paint(grid: &mut Grid, Footprint { row, col, rows, cols }: Footprint, number: u32) {
    for line in &mut grid[row as usize..(row + rows) as usize] {
        line[col as usize..(col + cols) as usize].fill(number);
    }
}

/// Clues as `survey --json` prints them.
pub struct Clues {
    pub row_totals: Vec<u32>,
    pub col_totals: Vec<u32>,
    pub given: Vec<Vec<char>>,
}

impl Clues {
    /// Every grid of 0 and 1 that fits, found by trying both values in each cell.
    pub fn solutions(&self) -> Vec<Grid> {
        let mut found = Vec::new();
        let mut grid = vec![vec![0; self.col_totals.len()]; self.row_totals.len()];
        self.search(&mut grid, 0, &mut found);
        found
    }

    fn search(&self, grid: &mut Grid, index: usize, found: &mut Vec<Grid>) {
        let (height, width) = (grid.len(), grid[0].len());
        let (r, c) = (index / width, index % width);
        if r == height {
            return found.push(grid.clone());
        }
        let on_edge = r == 0 || c == 0 || r == height - 1 || c == width - 1;
        for (value, excluded_by) in [(1, '.'), (0, '#')] {
            grid[r][c] = value;
            let can_reach = |sum: u32, cells_left: usize, total: u32| {
                sum <= total && total <= sum + cells_left.saturating_sub(1) as u32
            };
            let fits = self.given[r][c] != excluded_by
                && !(on_edge && value == 1)
                && (r == 0
                    || c == 0
                    || grid[r - 1][c - 1] * value == grid[r - 1][c] * grid[r][c - 1])
                && can_reach(grid[r].iter().sum(), width - 1 - c, self.row_totals[r])
                && can_reach(
                    grid.iter().map(|row| row[c]).sum(),
                    height - 1 - r,
                    self.col_totals[c],
                );
            if fits {
                self.search(grid, index + 1, found);
            }
        }
    }
}
