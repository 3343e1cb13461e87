//! Finds the parts of a frame that differ from the one on screen.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::{Area, HEIGHT, WIDTH};

const TILE_WIDTH: usize = 32;
const TILE_HEIGHT: usize = 12;
/// The tiles of a row are the bits of a `u32`.
const TILES_ACROSS: usize = WIDTH / TILE_WIDTH;
const _: () = assert!(TILES_ACROSS < 32 && TILES_ACROSS * TILE_WIDTH == WIDTH);
const _: () = assert!(HEIGHT.is_multiple_of(TILE_HEIGHT));

/// Remembers what is on screen.
#[derive(Debug)]
pub struct Damage {
    /// A hash of each tile. A copy of the frame would be a twentieth of the program's memory.
    shown: Vec<[u64; TILES_ACROSS]>,
    whole: bool,
}

impl Default for Damage {
    fn default() -> Self {
        Self { shown: vec![[0; TILES_ACROSS]; HEIGHT / TILE_HEIGHT], whole: true }
    }
}

impl Damage {
    /// Makes the next update cover the whole frame.
    pub fn invalidate(&mut self) {
        self.whole = true;
    }

    pub fn is_invalidated(&self) -> bool {
        self.whole
    }

    /// Gives `show` the parts in which `frame` differs from what is on screen.
    pub fn update(&mut self, frame: &[u32], mut show: impl FnMut(Area)) {
        let bands = frame.chunks_exact(WIDTH * TILE_HEIGHT).zip(&mut self.shown);
        for (y, (band, shown)) in (0..).step_by(TILE_HEIGHT).zip(bands) {
            let mut tiles = update(shown, band);
            if self.whole {
                tiles = (1 << TILES_ACROSS) - 1;
            }
            while tiles != 0 {
                let first = tiles.trailing_zeros();
                let count = (tiles >> first).trailing_ones();
                tiles &= u32::MAX << (first + count);
                let (x, width) = (first as usize * TILE_WIDTH, count as usize * TILE_WIDTH);
                show(Area { x, y, width, height: TILE_HEIGHT });
            }
        }
        self.whole = false;
    }
}

/// Puts the hashes of the tiles of `band` in `shown`, and gives a bit for each that changed.
fn update(shown: &mut [u64; TILES_ACROSS], band: &[u32]) -> u32 {
    let mut tiles = 0;
    for (tile, shown) in shown.iter_mut().enumerate() {
        let mut hasher = FixedState::default().build_hasher();
        for row in band.chunks_exact(WIDTH) {
            row[tile * TILE_WIDTH..][..TILE_WIDTH].hash(&mut hasher);
        }
        let hash = hasher.finish();
        tiles |= u32::from(*shown != hash) << tile;
        *shown = hash;
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Applies an update to `screen`, and gives the number of pixels that it sent.
    fn update(damage: &mut Damage, frame: &[u32], screen: &mut [u32]) -> usize {
        let mut sent = 0;
        damage.update(frame, |Area { x, y, width, height }| {
            for start in (y..y + height).map(|y| y * WIDTH + x) {
                screen[start..][..width].copy_from_slice(&frame[start..][..width]);
            }
            sent += width * height;
        });
        assert!(screen == frame);
        sent
    }

    #[test]
    fn patches_rebuild_every_frame_and_cover_little_else() {
        let (mut frame, mut screen) = (vec![0; WIDTH * HEIGHT], vec![9; WIDTH * HEIGHT]);
        let mut damage = Damage::default();
        assert_eq!(update(&mut damage, &frame, &mut screen), frame.len());
        for changes in 0..60 {
            for change in 1..=changes {
                frame[(changes * 104_729 + change * 7919) % (WIDTH * HEIGHT)] += 1;
            }
            assert!(update(&mut damage, &frame, &mut screen) <= changes * TILE_WIDTH * TILE_HEIGHT);
        }
        frame[WIDTH * HEIGHT - 1] += 1;
        assert_eq!(update(&mut damage, &frame, &mut screen), TILE_WIDTH * TILE_HEIGHT);
        // A dot that moves over a plain tile, which a weak hash would miss.
        frame.fill(0);
        for at in (0..TILE_HEIGHT).flat_map(|y| (0..TILE_WIDTH).map(move |x| y * WIDTH + x)) {
            frame[at] = 1;
            update(&mut damage, &frame, &mut screen);
            frame[at] = 0;
        }
        damage.invalidate();
        assert_eq!(update(&mut damage, &frame, &mut screen), frame.len());
    }
}
