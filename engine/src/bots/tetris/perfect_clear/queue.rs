//! A queue as the search sees it: which pieces may have been played after each step.
//!
//! With hold, an order can be played exactly when, for every `k`, its first `k` pieces are among
//! the first `k + 1` of the queue. So the search counts pieces, and never tracks what is held.

use super::MAX_PIECES;
use crate::rules::tetris::Tetromino;

/// Whether hold may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hold {
    Off,
    On,
}

/// What follows the last piece of a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unseen {
    Nothing,
    /// Whichever pieces suit.
    Anything,
}

/// How many there are of each piece, a byte for each. The last byte counts pieces of any kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Counts(u64);

const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = LOW_BITS << 7;
const ANY_KIND: u64 = 1 << 56;

impl Counts {
    /// More than any perfect clear takes of every piece.
    const PLENTY: Self = Self(LOW_BITS * MAX_PIECES as u64);

    pub(super) fn of(pieces: impl IntoIterator<Item = Tetromino>) -> Self {
        pieces.into_iter().fold(Self(0), Self::with)
    }

    pub(super) fn count(self, piece: Tetromino) -> usize {
        self.0.to_le_bytes()[piece as usize].into()
    }

    pub(super) fn total(self) -> usize {
        (self.0.wrapping_mul(LOW_BITS) >> 56) as usize
    }

    pub(super) fn with(self, piece: Tetromino) -> Self {
        Self(self.0 + (1 << (8 * piece as u32)))
    }

    /// With one such piece fewer, or else one fewer of any kind.
    pub(super) fn without(self, piece: Tetromino) -> Self {
        let one = 1 << (8 * piece as u32);
        Self(self.0 - if self.0 & (0xff * one) == 0 { ANY_KIND } else { one })
    }

    /// The pieces that can be taken: bit `n` stands for `Tetromino::ALL[n]`.
    pub(super) fn kinds(self) -> usize {
        // The product gathers a bit from each byte.
        let present = ((self.0 | HIGH_BITS) - LOW_BITS) & HIGH_BITS;
        let kinds = (present >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        kinds.min(0x7f) as usize
    }

    fn is_within(self, other: Self) -> bool {
        ((other.0 | HIGH_BITS) - self.0) & HIGH_BITS == HIGH_BITS
    }
}

#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// The pieces that the first `k` played must be among.
    dealt: [Counts; MAX_PIECES + 1],
    /// The pieces that the whole perfect clear is made from.
    pub(super) supply: Counts,
}

impl Queue {
    /// The queue for a perfect clear of `needed` pieces, unless it is too short.
    pub(super) fn new(
        pieces: &[Tetromino],
        needed: usize,
        hold: Hold,
        unseen: Unseen,
    ) -> Option<Self> {
        let spare = usize::from(hold == Hold::On);
        let mut dealt = [Counts::default(); MAX_PIECES + 1];
        let mut supply = Counts::of(pieces.iter().copied().take(spare));
        for (played, among) in dealt.iter_mut().enumerate().take(needed + 1).skip(1) {
            *among = match (pieces.get(played + spare - 1), unseen) {
                (Some(&piece), _) => {
                    supply = supply.with(piece);
                    supply
                }
                (None, Unseen::Nothing) => supply,
                (None, Unseen::Anything) => {
                    supply.0 += ANY_KIND;
                    Counts::PLENTY
                }
            };
        }
        (unseen == Unseen::Anything || pieces.len() >= needed).then_some(Self { dealt, supply })
    }

    /// Whether `played` can be the first `count` pieces, if all but one of them could be.
    pub(super) fn allows(&self, played: Counts, count: usize) -> bool {
        played.is_within(self.dealt[count])
    }
}

/// The pieces of a queue, three bits each, since a pattern may have millions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Packed(u64);

impl Packed {
    pub(super) fn new(pieces: &[Tetromino]) -> Self {
        Self(pieces.iter().rev().fold(0, |bits, &piece| bits << 3 | (piece as u64 + 1)))
    }

    pub(super) fn pieces(self) -> impl Iterator<Item = Tetromino> {
        let codes = (0..).map(move |index: u32| self.0 >> (3 * index) & 7);
        codes.map_while(|code| Some(Tetromino::ALL[code.checked_sub(1)? as usize]))
    }
}
