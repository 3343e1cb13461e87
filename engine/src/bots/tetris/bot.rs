//! The five levels of the game's own bot.

use super::search::{Budget, Search};
use super::weights::Weights;
use super::{PieceMove, Situation};
use crate::host::finish;
use crate::rules::tetris::{Mode, Piece, Tetromino};
use crate::sim::{Rng, TICKS_PER_SECOND, Tick, named_enum};

named_enum! {
    /// How well and how fast the bot plays.
    pub enum Level {
        /// Slow and careless: it tops out by itself in the end.
        Beginner = "1",
        /// Sees one piece ahead, and slips now and then.
        Casual = "2",
        /// Holds, and clears four rows at a time.
        Steady = "3",
        /// T-spins.
        Strong = "4",
        /// The full search.
        Master = "5",
    }
}

/// How fast a bot presses keys, in ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// From a piece's arrival to the first key.
    pub(super) reaction: Tick,
    /// From one key to the next.
    pub(super) key: Tick,
    /// From a piece's arrival to its hard drop, at the least.
    pub(super) piece: Tick,
}

impl Pace {
    /// A pace of this many pieces in a minute.
    pub(super) fn of_speed(pieces: u16) -> Self {
        let piece = (60 * TICKS_PER_SECOND + Tick::from(pieces / 2)) / Tick::from(pieces.max(1));
        // A driver first sees a piece in the tick after the last one's drop.
        Self { reaction: piece / 5, key: (piece / 10).max(1), piece: piece.saturating_sub(1) }
    }
}

/// A misjudgement, in points, that only tells apart moves which are about as good.
const VARIETY: usize = 40;

#[doc(hidden)]
impl Level {
    /// The level with this number, from 1. A number out of range gives the nearest.
    pub fn numbered(number: u8) -> Self {
        Self::ALL[usize::from(number).clamp(1, Self::ALL.len()) - 1]
    }

    pub(super) fn pace(self) -> Pace {
        let (reaction, key, piece) =
            [(45, 14, 140), (30, 9, 90), (18, 6, 60), (10, 4, 40), (4, 2, 24)][self as usize];
        Pace { reaction, key, piece }
    }

    pub(super) fn budget(self) -> Budget {
        let (depth, width) = [(1, 1), (2, 4), (3, 8), (4, 24), (6, 600)][self as usize];
        Budget { depth, width }
    }

    /// By how many points it may misjudge a move.
    fn noise(self) -> usize {
        [1500, 750, 0, 0, 0][self as usize]
    }
}

/// The game's own bot. Its answer depends only on its level, its seed and the situation.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    seed: u64,
    noise: usize,
    search: Search,
}

impl Bot {
    /// The seed decides where the two lowest levels slip.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, noise: level.noise(), search: Search::default() }
    }

    /// A bot whose seed shows at every level. All seats get the same pieces, so bots that were
    /// alike would mirror each other for ever.
    pub(super) fn varied(level: Level, seed: u64) -> Self {
        Self { noise: level.noise().max(VARIETY), ..Self::new(level, seed) }
    }

    /// The move that it would make. There is one whenever a piece is in play.
    pub fn choose(&mut self, situation: &Situation) -> Option<PieceMove> {
        finish(self.think(situation))
    }

    /// The same, as a job.
    pub(super) async fn think(&mut self, situation: &Situation) -> Option<PieceMove> {
        let level = self.level;
        let mut rng = Rng::new(self.seed ^ u64::from(situation.locked) << 32);
        let choices = self.search.choices(situation).into_iter();
        let choices: Vec<(PieceMove, i32)> = choices
            .filter(|choice| !choice.holds || level >= Level::Steady)
            .map(|choice| (choice, rng.below(self.noise + 1) as i32))
            .collect();
        let weights = weights_for(situation, level);
        Some(self.search.best(situation, &choices, weights, level.budget()).await?.0)
    }
}

/// What a level takes for good play, in this mode and with these pieces.
pub(super) fn weights_for(situation: &Situation, level: Level) -> &'static Weights {
    // Other pieces get the careful weights: they are too awkward, or cannot clear four rows.
    let kinds = situation.pieces.pieces().iter().map(Piece::tetromino);
    let are_the_seven = kinds.clone().all(|kind| kind.is_some())
        && Tetromino::ALL.iter().all(|&wanted| kinds.clone().any(|kind| kind == Some(wanted)));
    match situation.mode {
        _ if !are_the_seven || level < Level::Steady => &Weights::CAREFUL,
        Mode::Sprint | Mode::Dig => &Weights::CAREFUL,
        Mode::Classic => &Weights::STACKING,
        _ if level == Level::Steady => &Weights::STACKING,
        _ => &Weights::ATTACKING,
    }
}
