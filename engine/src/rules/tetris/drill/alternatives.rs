//! The steps of a drill, each with one or more ways to do it.

use std::ops::Deref;

use super::task::{Aim, Task};
use crate::rules::tetris::{Board, Stack};

/// One way to do a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// Counted from 0.
    pub step: usize,
    /// It is open to a player whom the earlier steps leave with this well.
    pub well: Board,
    pub task: Task,
}

impl Alternative {
    /// The well after it, if it is a shape. Nothing follows any other task.
    pub fn leaves(&self) -> Option<Board> {
        let mut well = self.well;
        self.task.shape.blocks().for_each(|(x, y, _)| well.set(x, y, true));
        well.clear();
        matches!(self.task.aim, Aim::Shape(_)).then_some(well)
    }
}

/// All the alternatives of a drill, in the order of their steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alternatives(Vec<Alternative>);

impl Alternatives {
    /// So many still fit in a drill file.
    pub const MAX: usize = 200;
    pub const MAX_STEPS: usize = 30;

    /// Steps with one way each.
    pub(crate) fn in_a_row(start: &Board, tasks: impl IntoIterator<Item = Task>) -> Self {
        let each = tasks.into_iter().enumerate().scan(*start, |well, (step, task)| {
            let alternative = Alternative { step, well: *well, task };
            *well = alternative.leaves().unwrap_or(Board::EMPTY);
            Some(alternative)
        });
        Self(each.collect())
    }

    pub fn step_count(&self) -> usize {
        self.last().map_or(0, |last| last.step + 1)
    }

    /// The indices of one step's alternatives.
    pub fn of_step(&self, step: usize) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&index| self[index].step == step)
    }

    /// The indices of those that can come after one. With none, it ends the drill.
    pub fn after(&self, index: usize) -> impl Iterator<Item = usize> {
        let well = self[index].leaves();
        self.of_step(self[index].step + 1).filter(move |&next| Some(self[next].well) == well)
    }

    /// Adds one at the end of its step, unless it is there already.
    pub fn insert(&mut self, alternative: Alternative) {
        if !self.contains(&alternative) {
            self.0.insert(self.partition_point(|it| it.step <= alternative.step), alternative);
        }
    }

    pub(crate) fn truncate_steps(&mut self, steps: usize) {
        self.0.retain(|it| it.step < steps);
    }

    /// Adds another drill's shapes as alternatives, from the step at which the well is that
    /// drill's start. Returns false if there is no such step, or no room.
    pub fn merge(&mut self, other: &Self) -> bool {
        let (Some(_), Some(_)) = (self[0].leaves(), other[0].leaves()) else { return false };
        let start = other[0].well;
        let leads_there = |it: &&Alternative| !start.is_empty() && it.leaves() == Some(start);
        let step = match self.iter().find(leads_there) {
            _ if self[0].well == start => 0,
            Some(before) => before.step + 1,
            None => return false,
        };
        let has_room =
            self.len() + other.len() <= Self::MAX && step + other.step_count() <= Self::MAX_STEPS;
        if has_room {
            other.iter().for_each(|it| self.insert(Alternative { step: step + it.step, ..*it }));
        }
        has_room
    }

    pub(super) fn mirrored(&self, mirror: impl Fn(&Stack) -> Stack) -> Self {
        let mirrored = |&Alternative { step, well, task }: &Alternative| Alternative {
            step,
            well: *mirror(&Stack::grey(&well)).board(),
            task: Task { shape: mirror(&task.shape), ..task },
        };
        Self(self.iter().map(mirrored).collect())
    }
}

impl Deref for Alternatives {
    type Target = [Alternative];

    fn deref(&self) -> &[Alternative] {
        &self.0
    }
}
