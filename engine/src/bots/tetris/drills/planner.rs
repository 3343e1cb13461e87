//! Finds moves that do a drill's tasks.
//!
//! Dealing asks about hundreds of queues for one drill. They all pass through the same few
//! positions, so each position's moves are found once and kept.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use foldhash::fast::FixedState;

use super::bags::{bag, shuffle};
use crate::bots::tetris::perfect_clear::Puzzle;
use crate::host::{Slicer, Work, yield_now};
use crate::rules::tetris::drill::{Aim, Alternatives, Lock, Miss, Task};
use crate::rules::tetris::{Board, Generator, Mobility, Piece, Placement, Pose, Spin, Tetromino};
use crate::sim::Rng;

/// The positions that a planner may keep, and that one search may look at.
const MAX_POSITIONS: usize = 20_000;
/// The steps in a slice of work, and how many it takes to find a piece's moves.
const SLICE: u64 = 500;
const MOVES_WORK: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub kind: Tetromino,
    pub pose: Pose,
    pub spin: Spin,
    /// The index of the alternative that it is part of.
    pub(super) alternative: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    /// A dig has no moves, since any way will do.
    Found(Vec<Move>),
    /// Shifts, soft drops and 90° rotations cannot do it.
    Impossible,
    /// The search gave up.
    Unknown,
}

/// A moment in an attempt.
pub struct Question {
    pub(super) alternatives: Alternatives,
    /// One for each alternative that is still open. The answer takes the first that works.
    pub(super) positions: Vec<Position>,
    /// Any held piece, then the one in play, then the rest.
    pub(super) pieces: Vec<Tetromino>,
}

impl Question {
    pub fn answer(self) -> Work<'static, Plan> {
        Box::pin(
            async move { Planner::at(&self.alternatives, self.positions).plan(&self.pieces).await },
        )
    }
}

/// Part of the way through an alternative.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) board: Board,
    pub(super) alternative: usize,
    /// What is left of its task.
    pub(super) task: Task,
}

impl Position {
    pub(super) fn start_of(alternative: usize, all: &Alternatives) -> Self {
        Self { board: all[alternative].well, alternative, task: all[alternative].task }
    }

    /// Where a drill starts.
    pub(super) fn first(all: &Alternatives) -> Vec<Self> {
        all.of_step(0).map(|alternative| Self::start_of(alternative, all)).collect()
    }

    /// Where a piece leads, given the well that it leaves. Nowhere means that the drill is done.
    pub(super) fn after(
        &self,
        lock: &Lock,
        board: Board,
        all: &Alternatives,
    ) -> Result<Vec<Self>, Miss> {
        Ok(match self.task.after(lock)? {
            Some(task) => vec![Self { board, task, ..*self }],
            None => all.after(self.alternative).map(|next| Self::start_of(next, all)).collect(),
        })
    }
}

/// Each move of one piece, with the position that it leads to, or `None` if it ends the drill.
type Moves = Arc<[(Move, Option<usize>)]>;

pub(super) struct Planner<'a> {
    alternatives: &'a Alternatives,
    /// The positions that a search starts from.
    starts: Vec<usize>,
    generator: Generator,
    mobilities: Vec<Mobility>,
    /// The moves are by piece, once they have been asked for.
    positions: Vec<(Position, [Option<Moves>; 7])>,
    indices: HashMap<Position, usize, FixedState>,
    /// A measure of all that has been searched. No clock is read, so a deal is repeatable.
    pub(super) work: usize,
    slicer: Slicer<SLICE>,
}

/// One search's memory.
#[derive(Default)]
struct Trail {
    moves: Vec<Move>,
    /// A position, the piece that can be played or held there, and how many follow it.
    seen: HashSet<(usize, Option<Tetromino>, usize), FixedState>,
    gave_up: bool,
}

impl<'a> Planner<'a> {
    /// For a whole drill.
    pub(super) fn new(alternatives: &'a Alternatives) -> Self {
        Self::at(alternatives, Position::first(alternatives))
    }

    pub(super) fn at(alternatives: &'a Alternatives, starts: Vec<Position>) -> Self {
        let mut planner = Self {
            alternatives,
            starts: Vec::new(),
            generator: Generator::default(),
            mobilities: Tetromino::ALL
                .iter()
                .map(|&it| Mobility::modern(Piece::standard(it)))
                .collect(),
            positions: Vec::new(),
            indices: HashMap::default(),
            work: 0,
            slicer: Slicer::default(),
        };
        planner.starts = starts.into_iter().map(|start| planner.index_of(start)).collect();
        planner
    }

    /// A way to finish the drill with these pieces and the hold.
    pub(super) async fn plan(&mut self, pieces: &[Tetromino]) -> Plan {
        let Some((&first, rest)) = pieces.split_first() else { return Plan::Impossible };
        let mut trail = Trail::default();
        yield_now().await;
        for at in self.starts.clone() {
            if self.play(at, first, rest, &mut trail).await {
                return Plan::Found(trail.moves);
            }
        }
        if trail.gave_up { Plan::Unknown } else { Plan::Impossible }
    }

    /// The pieces of a shape for each step, in a random order in which they can be placed. An
    /// error is the index of the first step that no order builds.
    pub(super) async fn order(&mut self, rng: &mut Rng) -> Result<Vec<Move>, usize> {
        let (mut trail, mut starts) = (Trail::default(), self.starts.clone());
        shuffle(&mut starts, rng);
        yield_now().await;
        for at in starts {
            if self.build(at, rng, &mut trail).await {
                return Ok(trail.moves);
            }
        }
        let seen = trail.seen.iter().map(|&(at, ..)| self.positions[at].0.alternative);
        Err(seen.map(|index| self.alternatives[index].step).max().unwrap_or(0))
    }

    /// Whether these pieces can finish the drill. If so, their moves are left on the trail.
    async fn play(
        &mut self,
        at: usize,
        first: Tetromino,
        rest: &[Tetromino],
        trail: &mut Trail,
    ) -> bool {
        if !self.enter((at, Some(first), rest.len()), trail) {
            return false;
        }
        let (second, rest) = match (self.positions[at].0.task.aim, rest.split_first()) {
            (Aim::Dig { .. }, _) => return true,
            (Aim::PerfectClear { lines }, _) => {
                // Boxed, or every step of the search would have room for a solver.
                return Box::pin(self.clear(at, lines, &[&[first], rest].concat(), trail)).await;
            }
            (_, None) => return false,
            (_, Some((&second, rest))) => (second, rest),
        };
        for (kind, kept) in [(first, second), (second, first)] {
            for &(made, next) in self.moves(at, kind).await.iter() {
                trail.moves.push(made);
                let Some(next) = next else { return true };
                if Box::pin(self.play(next, kept, rest, trail)).await {
                    return true;
                }
                trail.moves.pop();
            }
        }
        false
    }

    /// The same for the shapes alone, with any pieces.
    async fn build(&mut self, at: usize, rng: &mut Rng, trail: &mut Trail) -> bool {
        if !matches!(self.positions[at].0.task.aim, Aim::Shape(_)) {
            return true;
        } else if !self.enter((at, None, 0), trail) {
            return false;
        }
        for kind in bag(rng) {
            for &(made, next) in self.moves(at, kind).await.iter() {
                trail.moves.push(made);
                let Some(next) = next else { return true };
                if Box::pin(self.build(next, rng, trail)).await {
                    return true;
                }
                trail.moves.pop();
            }
        }
        false
    }

    /// Tells whether the search is to go on from here.
    fn enter(&mut self, state: (usize, Option<Tetromino>, usize), trail: &mut Trail) -> bool {
        self.work += 1;
        trail.gave_up |= self.positions.len().max(trail.seen.len()) > MAX_POSITIONS;
        !trail.gave_up && trail.seen.insert(state)
    }

    async fn clear(
        &mut self,
        at: usize,
        lines: u8,
        pieces: &[Tetromino],
        trail: &mut Trail,
    ) -> bool {
        let Position { board, alternative, .. } = self.positions[at].0;
        let Ok(puzzle) = Puzzle::new(&board, lines) else { return false };
        yield_now().await;
        self.work += 8 << puzzle.pieces();
        let Ok(Some(choices)) = puzzle.search(pieces).await else { return false };
        trail.moves.extend(choices.iter().map(|choice| Move {
            kind: Tetromino::ALL[usize::from(choice.id.0)],
            pose: choice.pose,
            spin: choice.spin,
            alternative,
        }));
        true
    }

    async fn moves(&mut self, at: usize, kind: Tetromino) -> Moves {
        let is_known = self.positions[at].1[kind as usize].is_some();
        self.slicer.count(if is_known { 1 } else { MOVES_WORK }).await;
        let (position, known) = &self.positions[at];
        if let Some(moves) = &known[kind as usize] {
            return moves.clone();
        }
        let position = *position;
        let placements =
            self.generator.placements(&position.board, &self.mobilities[kind as usize]);
        let moves: Moves =
            placements.into_iter().flat_map(|it| self.place(&position, kind, it)).collect();
        self.positions[at].1[kind as usize].insert(moves).clone()
    }

    /// The move, once for each position that it leads to. A miss leads to none.
    fn place(
        &mut self,
        position: &Position,
        kind: Tetromino,
        Placement { pose, spin }: Placement,
    ) -> Vec<(Move, Option<usize>)> {
        let mut board = position.board;
        board.lock(Piece::standard(kind).shape(pose.rotation), pose.x, pose.y);
        let rows = board.clear();
        let lock = Lock { kind, pose, spin, rows, empties_well: board.is_empty() };
        let made = Move { kind, pose, spin, alternative: position.alternative };
        match position.after(&lock, board, self.alternatives) {
            Err(_) => Vec::new(),
            Ok(next) if next.is_empty() => vec![(made, None)],
            Ok(next) => next.into_iter().map(|it| (made, Some(self.index_of(it)))).collect(),
        }
    }

    fn index_of(&mut self, position: Position) -> usize {
        *self.indices.entry(position).or_insert_with(|| {
            self.positions.push((position, Default::default()));
            self.positions.len() - 1
        })
    }
}
