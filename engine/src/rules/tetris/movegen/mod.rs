//! Every place that a piece can come to rest, found for up to 32 boards at once.
//!
//! The boards of a search are many and alike, so each takes one lane of a vector, and one flood
//! fill serves them all. The piece is data to it, so it serves custom pieces too.

mod flood;
mod instructions;
mod landings;
mod lanes;
mod mobility;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(super) mod neon;
pub(crate) mod perft;
mod planes;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(super) mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod transpose;
mod turns;
#[cfg(target_arch = "x86_64")]
mod x86;

use flood::Flood;
pub use instructions::Instructions;
use landings::{Count, Landings, List};
pub use lanes::{Kernel, LANES};
pub(crate) use lanes::{Lanes, Row, Vector};
pub use mobility::Mobility;
use planes::Planes;
pub use transpose::transpose;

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
/// # use blockparty_engine as blockparty;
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
    landings: Box<Landings>,
}

impl Default for Generator {
    fn default() -> Self {
        Self::new(Instructions::best())
    }
}

impl Generator {
    /// A generator that uses these instructions. Every set gives the same results.
    #[doc(hidden)]
    pub fn new(instructions: Instructions) -> Self {
        Self { instructions, planes: Box::default(), landings: Box::default() }
    }

    /// How many placements the boards have in all.
    pub fn count(&mut self, boards: &[Board], mobility: &Mobility) -> u64 {
        let count = |boards: &[Board]| -> u64 {
            self.flood(boards, mobility);
            self.instructions.run(Count { boards: boards.len(), mobility, planes: &self.planes })
        };
        boards.chunks(LANES).map(count).sum()
    }

    /// Calls `visit` with each placement and the index of its board. Boards come interleaved.
    #[inline]
    #[doc(hidden)]
    pub fn visit(
        &mut self,
        boards: &[Board],
        mobility: &Mobility,
        mut visit: impl FnMut(usize, Placement),
    ) {
        for (chunk, boards) in boards.chunks(LANES).enumerate() {
            self.list(boards, mobility);
            for &rotation in &Rotation::ALL[..mobility.shapes] {
                for y in self.planes.landing_rows.clone() {
                    self.landings.for_each_in_row(rotation, y, |lane, x| {
                        let pose = Pose { x, y: y as i8, rotation };
                        let spin = self.landings.spin(mobility, &boards[lane], lane, pose);
                        visit(chunk * LANES + lane, Placement { pose, spin });
                    });
                }
            }
        }
    }

    /// The placements on one board.
    #[doc(hidden)]
    pub fn placements(&mut self, board: &Board, mobility: &Mobility) -> Vec<Placement> {
        let mut placements = Vec::new();
        self.visit(&[*board], mobility, |_, placement| placements.push(placement));
        placements
    }

    fn flood(&mut self, boards: &[Board], mobility: &Mobility) {
        self.instructions.run(Flood { boards, mobility, planes: &mut self.planes });
    }

    fn list(&mut self, boards: &[Board], mobility: &Mobility) {
        self.flood(boards, mobility);
        let (planes, into) = (&*self.planes, &mut *self.landings);
        self.instructions.run(List { boards: boards.len(), mobility, planes, into });
    }
}
