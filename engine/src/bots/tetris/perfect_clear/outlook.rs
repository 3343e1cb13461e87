//! Perfect clears in a game: with the pieces that the player can see, and the game's own moves.

use super::cells::Cells;
use super::likeliest::{Chance, Likeliest, Search};
use super::order::{Limits, PlayedPiece};
use super::puzzle::{Puzzle, choices};
use super::queue::{Hold, Queue, Unseen};
use super::search::{self, Found};
use super::well::Rotations;
use crate::bots::tetris::{PieceMove, Situation};
use crate::host::yield_now;
use crate::rules::tetris::{Board, PieceId, PieceSet, RowSet, Spin, Tetromino};

/// The positions that a search of one height may look at. No clock is read, so a situation
/// always gets the same answer.
const WORK: u64 = 300_000;

/// Whether a perfect clear of up to six lines can still be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// The visible pieces make one.
    Certain(Plan),
    /// There may be one, if the pieces after those suit.
    Open(Plan),
    /// There is none, whatever comes.
    Impossible,
    /// A piece of the set is no tetromino, or a row has been painted full.
    Unknown,
}

/// A way to a perfect clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub lines: u8,
    /// At most as far as the visible pieces go. There are none if the search gave up.
    pub moves: Vec<PieceMove>,
    /// Of finishing after those moves, if that takes unseen pieces and has been counted.
    pub chance: Option<Chance>,
}

impl Outlook {
    /// `bag` is what the open bag holds after the previews, if the next pieces come from one.
    /// `so_far` is the rest of a way that the player has been following.
    pub async fn of(
        situation: &Situation,
        bag: Option<&[Tetromino]>,
        so_far: &[PieceMove],
    ) -> Self {
        let Some(sight) = Sight::of(situation) else { return Self::Unknown };
        if let Some(plan) = sight.certain_plan().await {
            return Self::Certain(plan);
        }
        for lines in sight.heights() {
            yield_now().await;
            if let Some(plan) = sight.open_plan(lines, bag, so_far).await {
                return Self::Open(plan);
            }
        }
        Self::Impossible
    }

    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Certain(plan) | Self::Open(plan) => Some(plan),
            Self::Impossible | Self::Unknown => None,
        }
    }
}

impl Plan {
    /// Each move with its cells on `board`, as if no row cleared on the way.
    pub fn cells(
        &self,
        board: &Board,
        pieces: &PieceSet,
    ) -> impl Iterator<Item = (PieceMove, [(i8, i8); 4])> {
        // For each row of the well, its number at the start.
        let (mut board, mut rows) = (*board, [0, 1, 2, 3, 4, 5]);
        self.moves.iter().map(move |&choice| {
            let (piece, pose) = (&pieces[choice.id], choice.pose);
            let mut cells = [(0, 0); 4];
            for (cell, (x, y)) in cells.iter_mut().zip(piece.cells(pose)) {
                *cell = (x, rows[y as usize]);
            }
            board.lock(piece.shape(pose.rotation), pose.x, pose.y);
            for y in board.clear().iter().rev() {
                rows.copy_within(y as usize + 1.., y as usize);
            }
            (choice, cells)
        })
    }
}

/// The moves of the lowest perfect clear that the visible pieces make, if there is one.
///
/// Waiting garbage is not considered.
pub async fn find(situation: &Situation) -> Option<Vec<PieceMove>> {
    Some(Sight::of(situation)?.certain_plan().await?.moves)
}

/// A situation in the solver's terms.
struct Sight<'a> {
    situation: &'a Situation,
    held: Option<(Tetromino, PieceId)>,
    /// The piece in play, then the previews.
    dealt: Vec<(Tetromino, PieceId)>,
}

impl<'a> Sight<'a> {
    fn of(situation: &'a Situation) -> Option<Self> {
        let known = |id: PieceId| Some((situation.pieces[id].tetromino()?, id));
        let has_full_row = { situation.board }.clear() != RowSet(0);
        if has_full_row || situation.pieces.ids().any(|id| known(id).is_none()) {
            return None;
        }
        let dealt = situation.queue.iter().filter_map(|&id| known(id)).collect();
        Some(Self { situation, held: situation.hold.and_then(known), dealt })
    }

    /// The heights that the count of cells allows, lowest first.
    fn heights(&self) -> impl Iterator<Item = u8> {
        (1..=Puzzle::MAX_LINES).filter(|&lines| Puzzle::new(&self.situation.board, lines).is_ok())
    }

    fn seen(&self) -> Vec<Tetromino> {
        self.held.iter().chain(&self.dealt).map(|it| it.0).collect()
    }

    /// The cells to fill, the queue and the rotations.
    fn terms(&self, lines: u8, unseen: Unseen) -> Option<(Cells, Queue, Rotations)> {
        let (hold, turns) = match self.situation.mode.is_modern() {
            true => (Hold::On, Rotations::Modern),
            false => (Hold::Off, Rotations::Classic),
        };
        let empty = Cells::empty_in(&self.situation.board, lines);
        Some((empty, Queue::new(&self.seen(), empty.count() / 4, hold, unseen)?, turns))
    }

    /// The lowest perfect clear that the visible pieces make.
    async fn certain_plan(&self) -> Option<Plan> {
        for lines in self.heights() {
            let Some((empty, queue, turns)) = self.terms(lines, Unseen::Nothing) else { continue };
            let limits = Limits { queue: &queue, turns, may_start: &|step| self.may_start(step) };
            yield_now().await;
            if let Found::Solution(steps) = search::solve(empty, limits, WORK).await {
                return Some(self.plan(lines, &steps, None));
            }
        }
        None
    }

    /// The likeliest way to a perfect clear of this height, unless there is none whatever comes.
    async fn open_plan(
        &self,
        lines: u8,
        bag: Option<&[Tetromino]>,
        so_far: &[PieceMove],
    ) -> Option<Plan> {
        let (empty, queue, turns) = self.terms(lines, Unseen::Anything)?;
        let may_start = |step: PlayedPiece| self.may_start(step);
        let limits = Limits { queue: &queue, turns, may_start: &may_start };
        let any = match search::solve(empty, limits, WORK).await {
            Found::Solution(steps) => steps,
            Found::OutOfWork => Vec::new(),
            Found::Nothing => return None,
        };
        let step = |it: &PieceMove| Some((self.situation.pieces[it.id].tetromino()?, it.pose));
        let (seen, so_far) = (self.seen(), Vec::from_iter(so_far.iter().map_while(step)));
        // Without a known bag, a whole one still tells the better set-ups from the worse.
        let search = Search::new(empty, &seen, bag.unwrap_or_default(), limits);
        let likeliest = match self.situation.mode.is_modern() {
            true => search.run(&[&so_far, &any]).await,
            false => Likeliest::Unknown,
        };
        match likeliest {
            Likeliest::SetUp(steps, chance) => {
                Some(self.plan(lines, &steps, bag.and(Some(chance))))
            }
            Likeliest::Impossible if bag.is_some() => None,
            Likeliest::Impossible | Likeliest::Unknown => Some(self.plan(lines, &any, None)),
        }
    }

    fn plan(&self, lines: u8, steps: &[PlayedPiece], chance: Option<Chance>) -> Plan {
        let must_hold = steps.first().is_some_and(|&first| !self.can_play(first, false));
        let moves = choices(steps, self.held, self.dealt.iter().copied(), must_hold);
        Plan { lines, moves, chance }
    }

    fn may_start(&self, step: PlayedPiece) -> bool {
        self.can_play(step, false) || self.can_play(step, true)
    }

    /// Whether keys lead there from where the piece in play is now, or else after a hold.
    fn can_play(&self, (wanted, pose): PlayedPiece, holds: bool) -> bool {
        let played =
            if holds { self.held.as_ref().or(self.dealt.get(1)) } else { self.dealt.first() };
        played.is_some_and(|&(piece, id)| {
            piece == wanted
                && self.situation.route(&PieceMove { holds, id, pose, spin: Spin::None }).is_some()
        })
    }
}
