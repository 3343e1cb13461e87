//! A perfect clear of a given height, under the rules by which solution-finder counts.

use super::cells::{Cells, ROWS};
use super::count::{Counter, Group};
use super::order::{Limits, PlayedPiece};
use super::pattern::Pattern;
use super::queue::{Hold, Packed, Queue, Unseen};
use super::search::{self, Found};
use super::tiles::Placed;
use super::well::Rotations;
use crate::bots::tetris::PieceMove;
use crate::host::finish;
use crate::rules::tetris::{Board, Fumen, PieceId, Spin, Stack, Tetromino};

/// A well, and how many of its rows are to clear.
///
/// The held piece may be played after the queue has run out. Pieces come from above with no
/// gravity, rotate with kicks, and lock within the rows that are still to clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    empty: Cells,
    hold: Hold,
    held: Option<Tetromino>,
    turns: Rotations,
}

/// Why a [`Puzzle`] cannot be set or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    /// There are no lines, or too many.
    #[error("a perfect clear takes 1 to {} lines", Puzzle::MAX_LINES)]
    Lines,
    /// A block lies above the rows that are to clear.
    #[error("the board is {height} rows high, so {lines} cleared would not empty it")]
    TooHigh {
        /// The rows of the board.
        height: u8,
        /// The rows that are to clear.
        lines: u8,
    },
    /// There is no empty cell.
    #[error("those rows are full already")]
    Full,
    /// No number of pieces fills the rows.
    #[error("pieces fill 4 cells each, but those rows have {0} empty")]
    Cells(usize),
    /// A queue is too short.
    #[error("the empty cells take {needed} pieces, but it has only {given}")]
    TooFew {
        /// The pieces that fill the rows.
        needed: usize,
        /// The pieces in the queue.
        given: usize,
    },
    /// A pattern is too large.
    #[error("it has {0} queues, and the most that can be counted is {max}", max = Puzzle::MAX_QUEUES)]
    TooMany(u64),
    /// There are too many solutions to list.
    #[error("there are more than {} solutions, the most that a fumen holds", Puzzle::MAX_SOLUTIONS)]
    TooManySolutions,
}

impl Puzzle {
    /// The most rows in a perfect clear.
    #[doc(hidden)]
    pub const MAX_LINES: u8 = ROWS as u8;
    /// The most queues that are counted.
    pub(crate) const MAX_QUEUES: u64 = 10_000_000;
    /// The most solutions that are listed.
    pub(crate) const MAX_SOLUTIONS: usize = Fumen::MAX_PAGES;

    /// The puzzle of clearing exactly `lines` rows. Rows that are full count, and clear at once.
    ///
    /// Hold starts empty, and rotations are by 90°.
    pub fn new(board: &Board, lines: u8) -> Result<Self, PuzzleError> {
        let height = board.height() as u8;
        if !(1..=Self::MAX_LINES).contains(&lines) {
            return Err(PuzzleError::Lines);
        } else if height > lines {
            return Err(PuzzleError::TooHigh { height, lines });
        }
        let empty = Cells::empty_in(board, lines);
        match empty.count() {
            0 => Err(PuzzleError::Full),
            cells if !cells.is_multiple_of(4) => Err(PuzzleError::Cells(cells)),
            _ => Ok(Self { empty, hold: Hold::On, held: None, turns: Rotations::Quarter }),
        }
    }

    /// The same, with the pieces played as they come.
    #[doc(hidden)]
    pub fn without_hold(self) -> Self {
        Self { hold: Hold::Off, held: None, ..self }
    }

    /// The same, with a piece in the hold at the start.
    #[doc(hidden)]
    pub fn holding(self, piece: Tetromino) -> Self {
        Self { hold: Hold::On, held: Some(piece), ..self }
    }

    /// The same, with the game's 180° rotations and their kicks.
    #[doc(hidden)]
    pub fn with_half_turns(self) -> Self {
        Self { turns: Rotations::Modern, ..self }
    }

    /// How many pieces a solution has.
    #[doc(hidden)]
    pub fn pieces(&self) -> usize {
        self.empty.count() / 4
    }

    /// A solution for one queue, if there is any. Its ids are those of the standard set.
    pub fn solve(&self, pieces: &[Tetromino]) -> Result<Option<Vec<PieceMove>>, PuzzleError> {
        finish(self.search(pieces))
    }

    /// The same, as a job.
    pub(in crate::bots::tetris) async fn search(
        &self,
        pieces: &[Tetromino],
    ) -> Result<Option<Vec<PieceMove>>, PuzzleError> {
        let all = [self.held.as_slice(), pieces].concat();
        let (needed, given) = (self.pieces(), all.len());
        let queue = Queue::new(&all, needed, self.hold, Unseen::Nothing)
            .ok_or(PuzzleError::TooFew { needed, given })?;
        let found =
            search::solve(self.empty, Limits::of_puzzle(&queue, self.turns), u64::MAX).await;
        let Found::Solution(steps) = found else { return Ok(None) };
        let with_id = |piece: Tetromino| (piece, piece.id());
        Ok(Some(choices(
            &steps,
            self.held.map(with_id),
            pieces.iter().copied().map(with_id),
            false,
        )))
    }

    /// How many queues a pattern has, once they are cut to the pieces that can matter.
    pub fn total(&self, pattern: &Pattern) -> Result<u64, PuzzleError> {
        Ok(self.cut(pattern)?.size())
    }

    /// How many of those have a solution. `progress` is told how many more have been settled.
    pub fn count(&self, pattern: &Pattern, progress: impl FnMut(u64)) -> Result<u64, PuzzleError> {
        Ok(self.total(pattern)? - self.unsolved(pattern, progress)?.len() as u64)
    }

    /// Those that have none, in the order of [`Tetromino::ALL`], and without the held piece.
    #[doc(hidden)]
    pub fn failing(
        &self,
        pattern: &Pattern,
        progress: impl FnMut(u64),
    ) -> Result<impl ExactSizeIterator<Item = Vec<Tetromino>>, PuzzleError> {
        let (mut queues, held) = (self.unsolved(pattern, progress)?, self.held.iter().count());
        queues.sort_unstable_by(|one, other| one.pieces().cmp(other.pieces()));
        Ok(queues.into_iter().map(move |queue| queue.pieces().skip(held).collect()))
    }

    fn unsolved(
        &self,
        pattern: &Pattern,
        mut progress: impl FnMut(u64),
    ) -> Result<Vec<Packed>, PuzzleError> {
        let (groups, mut counter) =
            (Group::all_of(&self.cut(pattern)?), Counter::new(self.hold, self.turns));
        Ok(groups
            .iter()
            .flat_map(|group| finish(counter.failing(self.empty, group, &mut progress)))
            .collect())
    }

    /// Every solution that some queue of a pattern can play, as the cells of its pieces. They are
    /// drawn as if no row cleared on the way, and the order of play does not tell two apart.
    #[doc(hidden)]
    pub fn solutions(
        &self,
        pattern: &Pattern,
        progress: impl FnMut(u64),
    ) -> Result<Vec<Stack>, PuzzleError> {
        let (groups, mut counter) =
            (Group::all_of(&self.cut(pattern)?), Counter::new(self.hold, self.turns));
        let tilings = finish(counter.tilings(self.empty, &groups, Self::MAX_SOLUTIONS, progress));
        let cells = |&Placed { tile, cells, .. }: &Placed| {
            cells.iter().map(|(x, y)| (x as i8, y as i8, tile.piece.tint()))
        };
        let drawn = |tiling: &Vec<Placed>| Stack::of_blocks(tiling.iter().flat_map(cells));
        Ok(tilings.ok_or(PuzzleError::TooManySolutions)?.iter().map(drawn).collect())
    }

    /// The queues that matter, with the held piece first.
    fn cut(&self, pattern: &Pattern) -> Result<Pattern, PuzzleError> {
        let pattern = pattern.after(self.held.as_slice());
        let (needed, given) = (self.pieces(), pattern.length());
        let pattern = pattern.cut(needed + usize::from(self.hold == Hold::On));
        match pattern.size_with_repeats() {
            _ if given < needed => Err(PuzzleError::TooFew { needed, given }),
            size if size > Self::MAX_QUEUES => Err(PuzzleError::TooMany(size)),
            _ => Ok(pattern),
        }
    }
}

/// The moves that play `steps`, with the holds that they take, for as long as the pieces last.
/// `must_hold`: the piece in play will not do for the first step, even if it is of the right kind.
pub(super) fn choices(
    steps: &[PlayedPiece],
    mut held: Option<(Tetromino, PieceId)>,
    mut dealt: impl Iterator<Item = (Tetromino, PieceId)>,
    mut must_hold: bool,
) -> Vec<PieceMove> {
    let choices = steps.iter().map_while(|&(wanted, pose)| {
        let mut in_play = dealt.next();
        let holds =
            std::mem::take(&mut must_hold) || in_play.is_none_or(|(piece, _)| piece != wanted);
        if holds {
            in_play = std::mem::replace(&mut held, in_play).or_else(|| dealt.next());
        }
        let (_, id) = in_play.filter(|&(piece, _)| piece == wanted)?;
        Some(PieceMove { holds, id, pose, spin: Spin::None })
    });
    choices.collect()
}
