//! Moves, and what can be counted at the end of a line of them.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde_json::{Value, json};

use super::Cells;
use crate::bots::coach;
use crate::bots::tetris::{PieceMove, Situation};
use crate::rules::tetris::{
    Board, Clear, MAX_RISE, Mode, Piece, PieceId, Player, RowSet, Spin, Stack, Streak,
};
use crate::sim::Counted;

/// A move, with the position that it is made in.
#[derive(Clone, Debug)]
pub struct Move {
    pub(super) seen: Situation,
    pub choice: PieceMove,
    pub(super) clear: Clear,
    pub(super) cleared: RowSet,
    /// The gap of each row of garbage that rose after it, the first to rise first. The coach's
    /// own moves have none, since a player cannot know the gaps.
    pub garbage: Vec<i8>,
    pub(super) after: Board,
    pub(super) tops_out: bool,
    /// The colours of the board before a move that was really made.
    pub colours: Option<Arc<Stack>>,
    streak: Streak,
}

impl Move {
    pub(super) fn new(seen: Situation, choice: PieceMove) -> Self {
        let (mut after, mut streak, pose) = (seen.board, seen.streak, choice.pose);
        after.lock(seen.pieces[choice.id].shape(pose.rotation), pose.x, pose.y);
        let cleared = after.clear();
        let clear = match seen.mode.is_modern() {
            true => streak.lock(cleared.count(), choice.spin, after.is_empty()),
            false => Clear { rows: cleared.count(), ..Clear::default() },
        };
        let (garbage, colours) = (Vec::new(), None);
        Self { seen, choice, clear, cleared, garbage, after, tops_out: false, colours, streak }
    }

    pub fn piece(&self) -> &Piece {
        &self.seen.pieces[self.choice.id]
    }

    /// Whether a player is in the position of this move, and can still make it.
    pub fn is_open_to(&self, player: &Player) -> bool {
        let has_piece =
            player.falling().is_some_and(|it| it.id == self.choice.id) || player.can_hold();
        has_piece && (player.board(), player.stats().pieces) == (&self.seen.board, self.seen.locked)
    }

    /// What the player sees before it: the held piece, those to play, and the waiting garbage.
    pub fn sight(&self) -> (Option<&Piece>, impl ExactSizeIterator<Item = &Piece>, u8) {
        let Situation { pieces, hold, queue, incoming, .. } = &self.seen;
        (hold.map(|id| &pieces[id]), queue.iter().map(|&id| &pieces[id]), *incoming)
    }

    pub fn has_hold(&self) -> bool {
        self.seen.mode.is_modern()
    }

    /// What is in the hold afterwards.
    fn held(&self) -> Option<PieceId> {
        if self.choice.holds { Some(self.seen.queue[0]) } else { self.seen.hold }
    }

    /// The pieces that can be seen to follow it.
    fn next(&self) -> &[PieceId] {
        &self.seen.queue[1 + usize::from(self.choice.holds && self.seen.hold.is_none())..]
    }

    /// The rows of garbage that wait afterwards.
    fn incoming(&self) -> u8 {
        let gone = if self.clear.rows == 0 { MAX_RISE } else { self.clear.attack() };
        self.seen.incoming.saturating_sub(gone)
    }

    /// Where some cells of the board before it are afterwards.
    pub fn carry(&self, cells: Cells) -> Cells {
        cells.moved(self.cleared, self.garbage.len())
    }

    /// Those of some holes that are still holes afterwards.
    pub(super) fn carry_holes(&self, holes: Cells) -> Cells {
        self.carry(holes) & Cells::holes(&self.after)
    }

    /// The holes that it makes.
    pub(super) fn covered(&self) -> Cells {
        Cells::holes(&self.after) - self.carry(Cells::holes(&self.seen.board))
    }

    pub(super) fn adds_holes(&self) -> bool {
        Cells::holes(&self.after).count() > Cells::holes(&self.seen.board).count()
    }

    /// The position that follows, if a piece is left to see and has room to appear.
    pub(super) fn sequel(&self) -> Option<Situation> {
        let piece = &self.seen.pieces[*self.next().first()?];
        let is_modern = self.seen.mode.is_modern();
        let pose = match is_modern {
            true => piece.spawn(&self.after)?,
            false => Some(piece.classic_entry()).filter(|&it| piece.fits(&self.after, it))?,
        };
        Some(Situation {
            board: self.after,
            queue: self.next().to_vec(),
            pose,
            hold: self.held(),
            can_hold: is_modern,
            streak: self.streak,
            incoming: self.incoming(),
            locked: self.seen.locked + 1,
            pieces: self.seen.pieces.clone(),
            ..self.seen
        })
    }
}

impl Display for Move {
    /// Columns count from 1. Stored exercises name their moves in these words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PieceMove { holds, pose, spin, .. } = self.choice;
        let hold = if holds { "hold, " } else { "" };
        let spin = if spin == Spin::None { "" } else { "-spin" };
        write!(f, "{hold}{}{spin} at {}", self.piece().name(), pose.x + 1)?;
        match self.piece().shape(pose.rotation).width() {
            1 => Ok(()),
            width => write!(f, "-{}", pose.x + width),
        }
    }
}

/// What a line has come to.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub(super) rows: u32,
    pub(super) attack: u32,
    pub(super) holes: u32,
}

impl Totals {
    pub(super) fn of(line: &[Move]) -> Self {
        Self {
            rows: line.iter().map(|it| u32::from(it.clear.rows)).sum(),
            attack: line.iter().map(|it| u32::from(it.clear.attack())).sum(),
            holes: line.last().map_or(0, |it| Cells::holes(&it.after).count()),
        }
    }
}

/// Whether spins, streaks and perfect clears serve the mode's goal.
pub(super) fn rewards_attack(mode: Mode) -> bool {
    !matches!(mode, Mode::Classic | Mode::Sprint | Mode::Dig)
}

impl coach::Move for Move {
    fn summary(line: &[Self]) -> String {
        let Totals { rows, attack, holes } = Totals::of(line);
        let (rows, holes) = (Counted(rows.into(), "row"), Counted(holes.into(), "hole"));
        match &line[line.len() - 1] {
            last if last.tops_out => "Topped out".to_owned(),
            last if rewards_attack(last.seen.mode) => format!("{rows} · {attack} attack · {holes}"),
            _ => format!("{rows} · {holes}"),
        }
    }

    fn report(line: &[Self]) -> Value {
        let (seen, last) = (&line[0].seen, &line[line.len() - 1]);
        let Totals { rows, attack, holes } = Totals::of(line);
        let drawn = |board: &Board| Value::from_iter(board.to_string().split_terminator('/'));
        let name = |&id: &PieceId| seen.pieces[id].name();
        let step = |made: &Self| {
            json!({
                "piece": made.piece().name(),
                "holds": made.choice.holds,
                "cells": Vec::from_iter(made.piece().cells(made.choice.pose)),
                "spin": ([None, Some("mini"), Some("full")][made.choice.spin as usize]),
                "garbage": made.garbage,
            })
        };
        json!({
            "pieces": line.len(),
            "lines": rows,
            "attack": attack,
            "holes": holes,
            "board": drawn(&last.after),
            "topped_out": last.tops_out,
            "steps": Vec::from_iter(line.iter().map(step)),
            "start": {
                "board": drawn(&seen.board),
                "queue": Vec::from_iter(seen.queue.iter().map(name)),
                "hold": seen.hold.as_ref().map(name),
                "combo": seen.streak.combo,
                "back_to_back": seen.streak.back_to_back,
            },
        })
    }
}
