//! 90° rotations with their kicks, out of whole levels of poses.

use super::lanes::{Lanes, ones};
use super::mobility::Mobility;
use super::planes::{LEVELS, Level, LevelSet};
use crate::rules::tetris::pieces::kicks::{LONG, Offset, SMALL};

/// The levels that a standard kick can reach, with its source in the middle.
const WINDOW: usize = 5;
const MIDDLE: usize = WINDOW / 2;

const NORTH: usize = 0;
const EAST: usize = 1;
const SOUTH: usize = 2;
const WEST: usize = 3;

/// The rotations of J, L, S, T and Z.
#[inline(always)]
pub(super) fn small<V: Lanes>(
    fits: &[Level; LEVELS],
    reached: &mut [Level; LEVELS],
    sources: LevelSet,
) {
    for level in ones(sources) {
        let mut window = Window::round(level, fits, reached);
        // The kicks into east are the same from both sides, and so are those into west.
        let flat = window.source::<V>(NORTH) | window.source(SOUTH);
        window.turn(flat, EAST, SMALL[NORTH][0]);
        window.turn(flat, WEST, SMALL[NORTH][1]);
        let (east, west) = (window.source::<V>(EAST), window.source::<V>(WEST));
        window.turn(east, SOUTH, SMALL[EAST][0]);
        window.turn(west, SOUTH, SMALL[WEST][1]);
        window.turn(east, NORTH, SMALL[EAST][1]);
        window.turn(west, NORTH, SMALL[WEST][0]);
    }
}

/// The rotations of I.
#[inline(always)]
pub(super) fn long<V: Lanes>(
    fits: &[Level; LEVELS],
    reached: &mut [Level; LEVELS],
    sources: LevelSet,
) {
    for level in ones(sources) {
        let mut window = Window::round(level, fits, reached);
        let (north, south) = (window.source::<V>(NORTH), window.source::<V>(SOUTH));
        window.turn(north, EAST, LONG[NORTH][0]);
        window.turn(south, EAST, LONG[SOUTH][1]);
        window.turn(north, WEST, LONG[NORTH][1]);
        window.turn(south, WEST, LONG[SOUTH][0]);
        let (east, west) = (window.source::<V>(EAST), window.source::<V>(WEST));
        window.turn(east, SOUTH, LONG[EAST][0]);
        window.turn(west, SOUTH, LONG[WEST][1]);
        window.turn(east, NORTH, LONG[EAST][1]);
        window.turn(west, NORTH, LONG[WEST][0]);
    }
}

/// The rotations of any piece.
#[inline(always)]
pub(super) fn listed<V: Lanes>(
    fits: &[Level; LEVELS],
    reached: &mut [Level; LEVELS],
    sources: LevelSet,
    mobility: &Mobility,
) {
    for level in ones(sources) {
        for (from, facing) in mobility.facings.iter().enumerate() {
            for turning in &facing.turns {
                let (mut trying, to) = (V::load(&reached[level][from]), turning.to % 4);
                for kick in &turning.kicks {
                    let level = level.wrapping_add_signed(kick.dy);
                    let (free, reached) = (V::load(&fits[level][to]), &mut reached[level][to]);
                    trying = trying.roll(kick.roll);
                    *reached = (V::load(reached) | trying & free).row();
                    trying = trying.without(free);
                }
            }
        }
    }
}

/// With constant kicks, every index and shift in here folds away.
struct Window<'a> {
    fits: &'a [Level],
    reached: &'a mut [Level],
}

impl<'a> Window<'a> {
    #[inline(always)]
    fn round(level: usize, fits: &'a [Level; LEVELS], reached: &'a mut [Level; LEVELS]) -> Self {
        let first = level - MIDDLE;
        Self { fits: &fits[first..][..WINDOW], reached: &mut reached[first..][..WINDOW] }
    }

    #[inline(always)]
    fn source<V: Lanes>(&self, rotation: usize) -> V {
        V::load(&self.reached[MIDDLE][rotation])
    }

    #[inline(always)]
    fn turn<V: Lanes>(&mut self, poses: V, to: usize, [a, b, c, d]: [Offset; 4]) {
        let left = self.kick(poses, to, 0, 0);
        let left = self.kick(left, to, a.0, a.1);
        let left = self.kick(left, to, b.0 - a.0, b.1);
        let left = self.kick(left, to, c.0 - b.0, c.1);
        self.kick(left, to, d.0 - c.0, d.1);
    }

    /// Keeps the poses that fit after a move, and gives back the rest, moved sideways.
    #[inline(always)]
    fn kick<V: Lanes>(&mut self, poses: V, to: usize, dx: i8, dy: i8) -> V {
        let columns = dx.unsigned_abs().into();
        let poses = if dx < 0 { poses.shr(columns) } else { poses.shl(columns) };
        let level = MIDDLE.wrapping_add_signed(dy.into());
        let (free, reached) = (V::load(&self.fits[level][to]), &mut self.reached[level][to]);
        *reached = (V::load(reached) | poses & free).row();
        poses.without(free)
    }
}
