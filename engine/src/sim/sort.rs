//! A stable sort that is compiled once.
//!
//! The standard sorts are compiled again for each call, at several kilobytes each, which adds up in
//! the build time. Only the bots' searches need their speed.

use std::cmp::Ordering;

pub trait Order<T> {
    /// Does what `sort_by` does.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Does what `sort_by_key` does.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in sorting_swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

/// The swaps that sort `count` items, which are compared by their indices.
#[inline(never)]
fn sorting_swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    // Each cycle of the permutation is followed once, and its places are marked as done.
    for start in 0..count {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            if source == place {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_ordered_as_by_the_standard_sort() {
        for length in 0..=6 {
            for digits in 0..4_u32.pow(length) {
                let mut ours: Vec<_> = (0..length).map(|at| (digits >> (2 * at) & 3, at)).collect();
                let mut standard = ours.clone();
                ours.order_by_key(|it| it.0);
                standard.sort_by_key(|it| it.0);
                assert_eq!(ours, standard);
            }
        }
    }
}
