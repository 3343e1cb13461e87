//! How long a piece takes to fall one row.

/// One tick, in the unit of the periods below.
pub const TICK: u32 = 1 << 16;

/// `(0.8 - 0.007 (L - 1)) ^ (L - 1)` seconds, from level 1. At the last a piece lands at once.
const MODERN: [u32; 20] = [
    3_932_160, 3_118_203, 2_429_273, 1_858_847, 1_396_691, 1_030_240, 745_841, 529_799, 369_160,
    252_254, 168_990, 110_956, 71_382, 44_981, 27_756, 16_765, 9_909, 5_730, 3_240, 1_791,
];

pub fn modern(level: u32) -> u32 {
    MODERN[(level as usize).clamp(1, MODERN.len()) - 1]
}

pub fn classic(level: u32) -> u32 {
    let ticks = match level {
        ..=9 => 53 - 5 * level,
        10 => 6,
        11..=13 => 5,
        14..=16 => 4,
        17..=19 => 3,
        20..=29 => 2,
        30.. => 1,
    };
    ticks * TICK
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_modern_table_follows_its_formula() {
        for level in 1..=20 {
            let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
            assert_eq!(modern(level), (seconds * 60.0 * f64::from(TICK)).round() as u32);
        }
    }
}
