//! A beam search through the pieces that a player can see.

use std::mem;

use super::beam::{Beam, Line};
use super::features::{Measure, Measures};
use super::weights::{DEATH, Weights};
use super::{PieceMove, Situation};
use crate::host::yield_now;
use crate::rules::tetris::movegen::LANES;
use crate::rules::tetris::{
    Board, Generator, Instructions, MAX_RISE, Mobility, Piece, PieceId, PieceSet, Placement, Spin,
    Stencil, Tetromino, VISIBLE_HEIGHT,
};

/// How much a search may do. It expands at most `depth * width` positions, whatever the clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// Pieces to look ahead, with the one in play.
    pub(super) depth: usize,
    /// Positions kept after each piece.
    pub(super) width: usize,
}

/// The working memory of searches.
#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    generator: Generator,
    /// For each piece of this set, under modern rules or not.
    mobilities: Vec<Mobility>,
    stencils: Vec<Stencil>,
    prepared_for: Option<(PieceSet, bool)>,
    parents: Beam,
    children: Beam,
    /// The parents that play one piece, side by side as the generator takes them.
    boards: Vec<Board>,
    lines: Vec<Line>,
}

impl Search {
    /// Every move that can be made now.
    pub(super) fn choices(&mut self, situation: &Situation) -> Vec<PieceMove> {
        self.prepare(situation);
        let id = situation.queue[0];
        let in_play = self.mobilities[usize::from(id.0)].clone().starting_at(situation.pose);
        let swapped = situation.swapped().filter(|&other| situation.can_hold && other != id);
        let swapped = swapped.map(|id| (true, id, &self.mobilities[usize::from(id.0)]));
        let mut choices = Vec::new();
        for (holds, id, mobility) in [(false, id, &in_play)].into_iter().chain(swapped) {
            self.generator.visit(&[situation.board], mobility, |_, Placement { pose, spin }| {
                choices.push(PieceMove { holds, id, pose, spin });
            });
        }
        choices
    }

    /// The best of some first moves, each of which comes with a bonus, and the value it leads to.
    pub(super) async fn best(
        &mut self,
        situation: &Situation,
        first_moves: &[(PieceMove, i32)],
        weights: &Weights,
        budget: Budget,
    ) -> Option<(PieceMove, i32)> {
        self.prepare(situation);
        // With an empty hold the piece in play counts as the spare: the same pieces can follow.
        let (spare, queue) = match situation.hold {
            None if situation.mode.is_modern() => (Some(situation.queue[0]), &situation.queue[1..]),
            hold => (hold, &situation.queue[..]),
        };
        let start = Line {
            spare,
            streak: situation.streak,
            waiting: situation.incoming,
            ..Line::default()
        };

        let mut batch = Batch::new(&situation.pieces, weights, situation.mode.is_modern());
        self.children.reset(budget.width);
        for (&(choice, bonus), root) in first_moves.iter().zip(0..) {
            let spare = if spare == Some(choice.id) { Some(queue[0]) } else { spare };
            let line = Line { root, spare, earned: bonus, ..start };
            let placement = Placement { pose: choice.pose, spin: choice.spin };
            let piece = &self.stencils[usize::from(choice.id.0)];
            batch.add(&situation.board, &line, piece, placement, &mut self.children);
        }

        let mut best = None;
        let mut queue = queue[1..].iter().take(budget.depth - 1);
        loop {
            yield_now().await;
            batch.evaluate(&mut self.children);
            self.children.close();
            mem::swap(&mut self.parents, &mut self.children);
            let Some((_, &leader)) = self.parents.iter().next() else {
                // Every line dies, so the one that lasted longest is as good as any.
                return best.map(|(choice, value): (PieceMove, i32)| (choice, value + DEATH));
            };
            best = Some((first_moves[usize::from(leader.root)].0, leader.value));
            let is_settled = first_moves.len() > 1
                && self.parents.iter().all(|(_, line)| line.root == leader.root);
            let Some(&next) = queue.next().filter(|_| !is_settled) else { return best };
            self.children.reset(if queue.len() == 0 { 1 } else { budget.width });
            for id in situation.pieces.ids() {
                self.expand(id, next, &mut batch).await;
            }
        }
    }

    /// Plays piece `id` from every parent that can, when `next` is the next in the queue.
    async fn expand(&mut self, id: PieceId, next: PieceId, batch: &mut Batch<'_>) {
        self.boards.clear();
        self.lines.clear();
        for (board, &line) in self.parents.iter() {
            if id == next || line.spare == Some(id) {
                self.boards.push(*board);
                self.lines.push(if id == next { line } else { Line { spare: Some(next), ..line } });
            }
        }
        for first in (0..self.boards.len()).step_by(LANES) {
            self.expand_lanes(id, first, batch);
            yield_now().await;
        }
    }

    /// Plays piece `id` from as many of those parents as there are lanes.
    fn expand_lanes(&mut self, id: PieceId, first: usize, batch: &mut Batch<'_>) {
        let (piece, mobility) =
            (&self.stencils[usize::from(id.0)], &self.mobilities[usize::from(id.0)]);
        let end = self.boards.len().min(first + LANES);
        let (boards, lines) = (&self.boards[first..end], &self.lines[first..end]);
        self.generator.visit(boards, mobility, |parent, placement| {
            batch.add(&boards[parent], &lines[parent], piece, placement, &mut self.children);
        });
    }

    fn prepare(&mut self, situation: &Situation) {
        let is_modern = situation.mode.is_modern();
        let wanted = Some((situation.pieces.clone(), is_modern));
        if self.prepared_for != wanted {
            let mobility = if is_modern { Mobility::modern } else { Mobility::classic };
            self.mobilities = situation.pieces.pieces().iter().map(mobility).collect();
            self.stencils = situation.pieces.pieces().iter().map(Stencil::new).collect();
            self.prepared_for = wanted;
        }
    }
}

/// New positions, which wait until there are enough to measure together.
struct Batch<'a> {
    weights: &'a Weights,
    has_spins: bool,
    /// What each piece is worth as the spare.
    spare_values: [i32; PieceSet::MAX_PIECES],
    instructions: Instructions,
    boards: [Board; LANES],
    lines: [Line; LANES],
    len: usize,
    measures: Measures,
}

impl<'a> Batch<'a> {
    fn new(pieces: &PieceSet, weights: &'a Weights, is_modern: bool) -> Self {
        let spare_value = |id: usize| match pieces.pieces().get(id).and_then(Piece::tetromino) {
            Some(Tetromino::T) => weights.spare_t,
            Some(Tetromino::I) => weights.spare_i,
            _ => 0,
        };
        let has_t = pieces.pieces().iter().any(Piece::can_spin);
        Self {
            weights,
            has_spins: is_modern && has_t && weights.values_spins(),
            spare_values: std::array::from_fn(spare_value),
            instructions: Instructions::best(),
            boards: [Board::EMPTY; LANES],
            lines: [Line::default(); LANES],
            len: 0,
            measures: Measures::default(),
        }
    }

    #[inline]
    fn add(&mut self, from: &Board, line: &Line, piece: &Stencil, to: Placement, beam: &mut Beam) {
        let (pose, board) = (to.pose, &mut self.boards[self.len]);
        // Changed in its slot, since a copy would have to wait for the changes to be stored.
        self.lines[self.len] = *line;
        let line = &mut self.lines[self.len];
        let rows = piece.place(from, board, pose, self.instructions);
        if pose.y + line.risen as i8 >= VISIBLE_HEIGHT {
            line.earned += DEATH;
        }
        let is_t = self.has_spins && piece.piece().can_spin();
        if rows.0 == 0 {
            line.earned += self.weights.reward(&line.streak.lock(0, Spin::None, false), is_t);
            let rising = line.waiting.min(MAX_RISE);
            (line.waiting, line.risen) = (line.waiting - rising, line.risen + rising);
        } else {
            let clear =
                line.streak.lock(rows.count(), to.spin, line.risen == 0 && board.is_empty());
            line.earned += self.weights.reward(&clear, is_t);
            line.waiting = line.waiting.saturating_sub(clear.attack());
        }
        self.len += 1;
        if self.len == LANES {
            self.evaluate(beam);
        }
    }

    fn evaluate(&mut self, beam: &mut Beam) {
        let (boards, weights) = (&self.boards[..mem::take(&mut self.len)], self.weights);
        let (has_spins, into) = (self.has_spins, &mut self.measures);
        self.instructions.run(Measure { boards, weights: &weights.shape, has_spins, into });
        for (lane, (board, line)) in boards.iter().zip(&self.lines).enumerate() {
            let garbage = i32::from(line.risen + line.waiting);
            let height = i32::from(self.measures.heights[lane]) + garbage;
            let entrance = i32::from(self.measures.entrance_heights[lane]) + garbage;
            let value = line.earned
                + self.measures.values[lane]
                + weights.danger(height, entrance)
                + weights.back_to_back * i32::from(line.streak.back_to_back)
                + weights.combo * i32::from(line.streak.combo)
                + line.spare.map_or(0, |id| self.spare_values[usize::from(id.0)]);
            beam.offer(board, Line { value, ..*line });
        }
    }
}
