//! What there is to practise, and a new deal of it for each attempt.

use super::deal::{Deal, DealError, check_alternatives, deal};
use super::{clears, slots};
use crate::host::Work;
use crate::rules::tetris::drill::Drill;
use crate::sim::{Rng, named_enum};

named_enum! {
    /// Which way round a drill is dealt.
    pub enum Side { Both = "both", Drawn = "as drawn", Mirrored = "mirrored" }
}

/// What there is to practise.
#[derive(Clone, Debug)]
pub enum Exercise {
    /// One of these, at random.
    Drills(Vec<Drill>),
    /// The last few pieces of a perfect clear.
    PerfectClear { pieces: u8 },
    /// A whole perfect clear, from the four pieces that the first one leaves in its bag.
    SecondPerfectClear,
    /// A T-spin double whose slot lacks this many pieces.
    SetUp { pieces: u8 },
}

pub struct Dealer {
    exercise: Exercise,
    side: Side,
    rng: Rng,
}

impl Dealer {
    pub fn new(exercise: Exercise, side: Side, seed: u64) -> Self {
        Self { exercise, side, rng: Rng::new(seed) }
    }

    /// A deal that is known to have a solution.
    pub fn deal(&mut self) -> Work<'_, Result<Deal, DealError>> {
        Box::pin(async move {
            let rng = &mut self.rng;
            let drill = match &self.exercise {
                Exercise::Drills(drills) => &drills[rng.below(drills.len())],
                &Exercise::PerfectClear { pieces } => return Ok(clears::ending(pieces, rng).await),
                Exercise::SecondPerfectClear => return Ok(clears::second(rng).await),
                &Exercise::SetUp { pieces } => return Ok(slots::set_up(pieces, rng).await),
            };
            check_alternatives(&drill.alternatives).await?;
            let mirrors =
                self.side == Side::Mirrored || self.side == Side::Both && rng.below(2) == 1;
            // The kicks of the I are not symmetrical, so a mirror can be impossible.
            if mirrors && let Ok(deal) = deal(&drill.mirrored(), rng).await {
                return Ok(Deal { is_mirrored: true, ..deal });
            }
            deal(drill, rng).await
        })
    }
}
