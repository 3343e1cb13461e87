//! Every place that a piece can come to rest, found for up to 32 boards at once.
//!
//! The boards of a search are many and alike, so each takes one lane of a vector, and one flood
//! fill serves them all. The piece is only data to it, so custom pieces run as fast as the seven.

mod flood;
mod lanes;
mod mobility;
pub(super) mod perft;
#[cfg(target_arch = "x86_64")]
mod x86;

use flood::{Flood, Planes};
pub use lanes::Instructions;
pub(crate) use lanes::{Kernel, LANES, Lanes, transpose};
pub use mobility::Mobility;

use super::{Board, Pose, Rotation, Spin};

/// A pose in which a piece can lock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    /// Of the poses that cover the same cells, the one in the first rotation.
    pub pose: Pose,
    /// The best spin with which the piece can arrive.
    pub spin: Spin,
}

/// The move generator. It keeps its working memory, so make one and use it again.
///
/// ```
/// use blockparty::rules::tetris::{Board, Generator, Mobility, Tetromino};
///
/// let mut generator = Generator::default();
/// let t = Mobility::modern(&Tetromino::T.piece());
/// assert_eq!(generator.count(&[Board::EMPTY], &t), 34);
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    instructions: Instructions,
    planes: Box<Planes>,
}

impl Default for Generator {
    fn default() -> Self {
        Self::new(Instructions::best())
    }
}

impl Generator {
    /// A generator that uses these instructions. Every set gives the same results.
    pub fn new(instructions: Instructions) -> Self {
        Self { instructions, planes: Box::default() }
    }

    /// How many placements the boards have in all.
    pub fn count(&mut self, boards: &[Board], mobility: &Mobility) -> u64 {
        let count = |boards: &[Board]| -> u64 {
            let counts = &self.flood(boards, mobility).counts.0[..boards.len()];
            counts.iter().map(|&count| u32::from(count)).sum::<u32>().into()
        };
        boards.chunks(LANES).map(count).sum()
    }

    /// Calls `visit` with each placement and the index of its board. Boards come interleaved.
    #[inline]
    pub fn visit(
        &mut self,
        boards: &[Board],
        mobility: &Mobility,
        mut visit: impl FnMut(usize, Placement),
    ) {
        for (chunk, boards) in boards.chunks(LANES).enumerate() {
            let planes = self.flood(boards, mobility);
            for rotation in Rotation::ALL {
                for (y, &lanes) in planes.boards[rotation as usize][..planes.top].iter().enumerate()
                {
                    for lane in ones(lanes.into()) {
                        for x in ones(planes.reached[rotation as usize][y].0[lane].into()) {
                            let pose = Pose { x: x as i8, y: y as i8, rotation };
                            let spin = best_spin(planes, mobility, &boards[lane], lane, pose);
                            visit(chunk * LANES + lane, Placement { pose, spin });
                        }
                    }
                }
            }
        }
    }

    /// The placements on one board.
    pub fn placements(&mut self, board: &Board, mobility: &Mobility) -> Vec<Placement> {
        let mut placements = Vec::new();
        self.visit(&[*board], mobility, |_, placement| placements.push(placement));
        placements
    }

    fn flood(&mut self, boards: &[Board], mobility: &Mobility) -> &Planes {
        self.instructions.run(Flood { boards, mobility, planes: &mut self.planes });
        &self.planes
    }
}

#[inline]
fn best_spin(planes: &Planes, mobility: &Mobility, board: &Board, lane: usize, pose: Pose) -> Spin {
    if !mobility.finds_spins {
        return Spin::None;
    }
    let [is_spun, is_deep] = [&planes.spun, &planes.deep]
        .map(|marks| marks[pose.rotation as usize][pose.y as usize].0[lane] >> pose.x & 1 == 1);
    if is_spun || is_deep { mobility.piece.spin(board, pose, is_deep) } else { Spin::None }
}

/// The places of the bits that are set, lowest first.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
