//! Sliding sixteen lines side by side: four for each direction.
//!
//! A vector holds the same place of every line, so a tile moves by a choice between two vectors.
//! This needs no table and no branch, and few of its steps wait for each other.

/// One place of some lines, a byte for each. A mask has all ones or 0 in each.
///
/// Everything that uses one is `#[inline(always)]` and has it in no closure, since code that is not
/// inlined is compiled without its caller's vector instructions.
pub(super) trait Place: Copy {
    fn splat(rank: u8) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Wraps, so taking away a mask adds 1.
    fn minus(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// `self` is the mask.
    fn choose(self, if_set: Self, if_clear: Self) -> Self;
}

/// The ranks of the tiles that each line made, or 0. A line makes two at most.
pub(super) type Made<B> = [B; 2];

/// Slides every line towards its first place.
#[inline(always)]
pub(super) fn slide_places<B: Place>([a, b, c, d]: [B; 4]) -> ([B; 4], Made<B>) {
    let (zero, one) = (B::splat(0), B::splat(1));
    let (no_a, no_b, no_c) = (a.equals(zero), b.equals(zero), c.equals(zero));
    let (c, d) = (no_c.choose(d, c), d.without(no_c));
    let (b, c, d) = (no_b.choose(c, b), no_b.choose(d, c), d.without(no_b));
    let (a, b, c, d) = (no_a.choose(b, a), no_a.choose(c, b), no_a.choose(d, c), d.without(no_a));

    // A gap now has only gaps behind it, so as a 1 it equals none of them.
    let (ab, bc, cd) = (a.max(one).equals(b), b.max(one).equals(c), c.max(one).equals(d));
    let (front, middle) = (ab.or(bc), bc.without(ab));
    let back = cd.without(middle);
    let (b, c, d) = (b.minus(front), c.minus(back), d.without(back));
    let after = [a.minus(ab), ab.choose(c, b), front.choose(d, c), d.without(front)];
    (after, [b.and(front), c.and(back)])
}
