//! Numbering every legal layout of a block, which is what keeps IDs short.

use crate::rules::myblock::{Cell, Cells, Size};

/// Whether two neighbouring lines, as bits, keep `a*d == b*c` in every 2x2 square.
pub(super) fn can_be_neighbours(one: u16, other: u16) -> bool {
    one & (other >> 1) == other & (one >> 1)
}

/// The legal layouts of one size, in order of their rows read as binary numbers.
pub(crate) struct Layouts {
    size: Size,
    /// For each inner row and each pattern in it, the ways to fill the rows below.
    completions: Vec<Vec<u64>>,
}

impl Layouts {
    pub fn of(size: Size) -> Self {
        let patterns = 0..1_u16 << (size.cols() - 2);
        let rows_upwards = std::iter::successors(Some(vec![1; patterns.len()]), |below| {
            let ways = |upper: u16| Self::choices(below, upper).map(|(_, ways)| ways).sum();
            Some(patterns.clone().map(ways).collect())
        });
        let mut completions: Vec<Vec<u64>> = rows_upwards.take(size.rows() as usize - 2).collect();
        completions.reverse();
        Self { size, completions }
    }

    /// The patterns that may lie under `above`, each with its number of completions.
    fn choices(row: &[u64], above: u16) -> impl Iterator<Item = (u16, u64)> {
        (0..)
            .zip(row.iter().copied())
            .filter(move |&(pattern, _)| can_be_neighbours(above, pattern))
    }

    pub fn count(&self) -> u64 {
        self.completions[0].iter().sum()
    }

    pub(crate) fn index_of(&self, layout: Cells) -> u64 {
        let (mut index, mut above) = (0, 0);
        for (completions, row) in self.completions.iter().zip(1..) {
            let built = layout.iter().filter(|cell| cell.row == row);
            let pattern: u16 = built.map(|cell| 1 << (cell.col - 1)).sum();
            let earlier = Self::choices(completions, above).take_while(|&(p, _)| p < pattern);
            index += earlier.map(|(_, ways)| ways).sum::<u64>();
            above = pattern;
        }
        index
    }

    /// The layout with an index below [`Layouts::count`].
    pub fn get(&self, mut index: u64) -> Cells {
        let (mut layout, mut above) = (Cells::NONE, 0);
        for (completions, row) in self.completions.iter().zip(1..) {
            for (pattern, ways) in Self::choices(completions, above) {
                above = pattern;
                match index.checked_sub(ways) {
                    Some(rest) => index = rest,
                    None => break,
                }
            }
            let built = (1..self.size.cols()).filter(|col| above >> (col - 1) & 1 == 1);
            layout |= built.map(|col| Cell::new(row, col)).collect();
        }
        layout
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counts_are_those_of_oeis_a184678() {
        let counts = (3..=8).map(|side| Layouts::of(Size::new(side, side).unwrap()).count());
        assert_eq!(counts.collect::<Vec<_>>(), [2, 10, 128, 3360, 221_968, 31_817_360]);
    }

    #[test]
    fn each_index_names_its_own_layout() {
        let layouts = Layouts::of(Size::new(5, 7).unwrap());
        assert!((0..layouts.count()).all(|index| layouts.index_of(layouts.get(index)) == index));
    }
}
