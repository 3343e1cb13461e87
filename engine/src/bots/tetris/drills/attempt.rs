//! Judges one try at a deal, from the events of its game.

use std::ops::ControlFlow::{self, Break, Continue};

use super::deal::Deal;
use super::planner::{Move, Position, Question};
use crate::rules::tetris::drill::{Lock, Miss, Task};
use crate::rules::tetris::{
    Config, Event, EventKind, Handling, Piece, PieceId, Player, Stack, Tetromino,
};
use crate::sim::Order;

pub struct Attempt {
    deal: Deal,
    /// The alternatives that were open at the start of each move so far. No list is empty.
    progress: Vec<Vec<Position>>,
    /// The latest moves that were known to finish the drill. Their alternatives are outlined.
    plan: Vec<Move>,
    verdict: Option<Result<(), Miss>>,
}

fn kind_of(id: PieceId) -> Tetromino {
    Tetromino::ALL[usize::from(id.0)]
}

impl Attempt {
    pub fn new(deal: Deal) -> Self {
        let progress = vec![Position::first(&deal.alternatives)];
        Self { progress, plan: deal.plan.clone(), deal, verdict: None }
    }

    /// The options of the game in which it is played.
    pub fn config(&self, handling: Handling) -> Config {
        let (mut config, mut ids) =
            (super::config(handling), self.deal.pieces.iter().map(|it| it.id()));
        config.board = self.deal.start;
        config.hold = self.deal.holds_first.then(|| ids.next()).flatten();
        config.queue = ids.collect();
        config
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    fn open(&self) -> &[Position] {
        &self.progress[self.progress.len() - 1]
    }

    fn outlined(&self) -> &Position {
        let is_planned =
            |it: &&Position| self.plan.iter().any(|made| made.alternative == it.alternative);
        self.open().iter().find(is_planned).unwrap_or(&self.open()[0])
    }

    fn outlined_first(&self) -> Vec<Position> {
        let mut open = self.open().to_vec();
        let outlined = self.outlined().alternative;
        open.order_by_key(|it| it.alternative != outlined);
        open
    }

    /// Outlines the alternatives that these moves build.
    pub fn follow(&mut self, moves: &[Move]) {
        self.plan = moves.to_vec();
    }

    /// How many alternatives fit the pieces placed so far.
    pub fn ways(&self) -> usize {
        self.open().len()
    }

    /// The number of the move in play, from 0.
    pub fn move_number(&self) -> u32 {
        self.progress.len() as u32 - 1
    }

    /// What is left of the alternative that is outlined.
    pub fn task(&self) -> &Task {
        &self.outlined().task
    }

    /// The current step, from 1, and how many there are.
    pub fn step(&self) -> (usize, usize) {
        let all = &self.deal.alternatives;
        (all[self.outlined().alternative].step + 1, all.step_count())
    }

    /// How it has ended, once it has.
    pub fn verdict(&self) -> Option<Result<(), Miss>> {
        self.verdict
    }

    /// Takes the events of one command.
    pub fn judge(&mut self, events: &[Event]) {
        let lock = events.iter().find_map(|event| match event.kind {
            EventKind::Locked { id, pose, rows, clear, .. } => {
                let (kind, empties_well) = (kind_of(id), clear.perfect);
                Some(Lock { kind, pose, spin: clear.spin, rows, empties_well })
            }
            _ => None,
        });
        let is_topped_out = events.iter().any(|event| event.kind == EventKind::Wiped);
        let outcome = match lock {
            _ if is_topped_out => Break(Err(Miss::ToppedOut)),
            Some(lock) => self.open_after(&lock),
            None => return,
        };
        let open = match outcome {
            Continue(open) => open,
            Break(verdict) => {
                let mut last = *self.outlined();
                if verdict.is_ok() {
                    last.task.shape = Stack::default();
                }
                self.verdict = Some(verdict);
                vec![last]
            }
        };
        self.progress.push(open);
    }

    /// The alternatives that a piece leaves open, or else the verdict.
    fn open_after(&self, lock: &Lock) -> ControlFlow<Result<(), Miss>, Vec<Position>> {
        let (mut open, mut misses, mut board) = (Vec::new(), Vec::new(), self.open()[0].board);
        let shape = Piece::standard(lock.kind).shape(lock.pose.rotation);
        board.lock(shape, lock.pose.x, lock.pose.y);
        board.clear();
        for position in self.outlined_first() {
            match position.after(lock, board, &self.deal.alternatives) {
                Ok(next) if next.is_empty() => return Break(Ok(())),
                Ok(mut next) => {
                    next.retain(|it| !open.contains(it));
                    open.extend(next);
                }
                Err(miss) => misses.push(miss),
            }
        }
        // The cause comes from the alternative that the piece was nearest to.
        let distance = |miss: &Miss| match miss {
            Miss::WrongClear(_) => 0,
            Miss::NotNeeded(_) => 2,
            _ => 1,
        };
        match misses.into_iter().min_by_key(distance) {
            Some(miss) if open.is_empty() => Break(Err(miss)),
            _ => Continue(open),
        }
    }

    /// The game has gone back to the start of this move.
    pub fn rewind(&mut self, move_number: u32) {
        self.progress.truncate(move_number as usize + 1);
        self.verdict = None;
    }

    /// How to go on. `player` is at the start of a move.
    pub fn question(&self, player: &Player) -> Question {
        let in_hand = player.hold().into_iter().chain(player.falling().map(|it| it.id));
        let mut pieces: Vec<Tetromino> = in_hand.map(kind_of).collect();
        pieces.extend(self.deal.pieces.iter().skip(player.stats().pieces as usize + pieces.len()));
        let alternatives = self.deal.alternatives.clone();
        Question { alternatives, positions: self.outlined_first(), pieces }
    }
}
