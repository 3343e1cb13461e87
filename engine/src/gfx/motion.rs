//! Curves and noise for animation, in whole numbers so that frames are the same everywhere.

/// Linear interpolation. A `length` of 0 gives `to`.
pub fn lerp(from: i32, to: i32, age: u32, length: u32) -> i32 {
    if age >= length {
        return to;
    }
    from + (i64::from(to - from) * i64::from(age) / i64::from(length)) as i32
}

/// From `from` to `to`, fast at first.
pub fn ease_out(from: i32, to: i32, age: u32, length: u32) -> i32 {
    let left = length.saturating_sub(age);
    lerp(to, from, left * left, (length * length).max(1))
}

/// Swings smoothly between `-height` and `height`, once in `period` ticks.
pub fn wave(clock: u32, period: u32, height: i32) -> i32 {
    // Two parabolas are close enough to a sine at these sizes.
    let phase = (clock % period * 512 / period) as i32;
    let arch = phase % 256 * (256 - phase % 256);
    let value = (height * arch + 8192) / 16384;
    if phase < 256 { value } else { -value }
}

/// On and off, one and a half times a second.
pub fn blink(clock: u32) -> bool {
    clock % 40 < 26
}

/// An offset of at most three pixels that dies away as `ticks_left` runs down.
pub fn shake(ticks_left: u32) -> (i32, i32) {
    let reach = ticks_left.div_ceil(4).min(3) as i32;
    let side = if ticks_left % 4 < 2 { reach } else { -reach };
    (side * (scatter(ticks_left, 0, 3) - 1), side)
}

/// A number in `0..bound` that looks random but depends only on `index` and `salt`.
pub fn scatter(index: u32, salt: u32, bound: i32) -> i32 {
    let mut mixed =
        index.wrapping_mul(0x9e37_79b1) ^ salt.wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    mixed = (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39);
    ((u64::from(mixed ^ mixed >> 16) * bound.max(0) as u64) >> 32) as i32
}
