//! Counts of how a player has played.

use crate::rules::tetris::{Clear, Piece, PieceId, PieceSet, Spin, Tetromino};
use crate::sim::{TICKS_PER_SECOND, Tick};

const PACE_SAMPLES: usize = 64;
const SPLITS: usize = 100;

/// A player's running totals. Their size is fixed, however long the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stats {
    /// Pieces locked.
    pub pieces: u32,
    /// Keys pressed.
    pub keys: u32,
    /// Rows of attack, those that cancelled garbage included.
    pub attack: u32,
    /// Pieces that took more keys than they needed.
    pub finesse_faults: u32,
    /// Clears of four rows or more.
    pub fours: u32,
    /// T-spins and minis that cleared rows.
    pub spins: u32,
    /// The longest combo.
    pub best_combo: u8,
    /// Pieces locked, by id.
    tally: [u32; PieceSet::MAX_PIECES],
    /// Pieces locked in each stretch of `stretch` ticks. When they run out, pairs are merged.
    pace: [u32; PACE_SAMPLES],
    stretch: Tick,
    /// When each of the first rows was cleared.
    splits: [Tick; SPLITS],
    split_count: usize,
    drought: u32,
    longest_drought: u32,
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            pieces: 0,
            keys: 0,
            attack: 0,
            finesse_faults: 0,
            fours: 0,
            spins: 0,
            best_combo: 0,
            tally: [0; PieceSet::MAX_PIECES],
            pace: [0; PACE_SAMPLES],
            stretch: 2 * TICKS_PER_SECOND,
            splits: [0; SPLITS],
            split_count: 0,
            drought: 0,
            longest_drought: 0,
        }
    }
}

impl Stats {
    /// Notes a lock, after which `progress` rows count towards the goal.
    pub(crate) fn note_lock(&mut self, now: Tick, id: PieceId, clear: &Clear, progress: u32) {
        self.pieces += 1;
        self.tally[usize::from(id.0)] += 1;
        self.fours += u32::from(clear.rows >= 4);
        self.spins += u32::from(clear.rows > 0 && clear.spin != Spin::None);
        self.best_combo = self.best_combo.max(clear.combo);
        let reached = (progress as usize).min(SPLITS);
        self.splits[self.split_count..reached].fill(now);
        self.split_count = reached;
        while (now / self.stretch) as usize >= PACE_SAMPLES {
            let fine = self.pace;
            self.pace = std::array::from_fn(|at| fine.iter().skip(2 * at).take(2).sum());
            self.stretch *= 2;
        }
        self.pace[(now / self.stretch) as usize] += 1;
    }

    pub(crate) fn note_deal(&mut self, pieces: &PieceSet, id: PieceId) {
        let is_i = |piece: &Piece| piece.tetromino() == Some(Tetromino::I);
        let is_dry = !is_i(&pieces[id]) && pieces.pieces().iter().any(is_i);
        self.drought = if is_dry { self.drought + 1 } else { 0 };
        self.longest_drought = self.longest_drought.max(self.drought);
    }

    /// The pieces that have come since the last I, the one in play included. A set with no I has 0.
    pub fn drought(&self) -> u32 {
        self.drought
    }

    /// The highest that [`Self::drought`] has been.
    pub fn longest_drought(&self) -> u32 {
        self.longest_drought
    }

    /// How many of one piece have locked.
    pub fn count_of(&self, id: PieceId) -> u32 {
        self.tally.get(usize::from(id.0)).copied().unwrap_or(0)
    }

    /// A length of time, and the pieces locked in each stretch of that length from the start.
    pub fn pace(&self) -> (Tick, &[u32]) {
        let used = self.pace.iter().rposition(|&pieces| pieces > 0).map_or(0, |last| last + 1);
        (self.stretch, &self.pace[..used])
    }

    /// The tick at which each row of the goal was cleared, up to the hundredth.
    pub fn splits(&self) -> &[Tick] {
        &self.splits[..self.split_count]
    }
}
