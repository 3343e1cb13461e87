//! Turns keys, buttons and the mouse into Survey's commands.

use super::hint::ShownHint;
use crate::app::Play;
use crate::audio::Cue;
use crate::games::myblock::copied_id;
use crate::games::myblock::draw::grid::clamped;
use crate::games::myblock::draw::sidebar::Button;
use crate::games::myblock::survey::SurveyView;
use crate::games::myblock::survey::controls::Solve;
use crate::games::myblock::survey::draw::board;
use crate::input::{Mouse, MouseButton, MouseChange, Phase};
use crate::rules::myblock::Cell;
use crate::rules::myblock::survey::{Command, LineStatus, Mark, Survey};
use crate::sim::Seat;
use crate::ui::Context;

impl SurveyView {
    pub(crate) fn act(&mut self, action: Solve, phase: Phase, play: &mut Play<'_, Survey>) {
        let Cell { row, col } = self.cursor.cell;
        match (action, phase) {
            (Solve::Built, _) => self.drag(Mark::Built, phase, play),
            (Solve::Open, _) => self.drag(Mark::Open, phase, play),
            (Solve::Erase, _) => self.drag(Mark::Unknown, phase, play),
            (_, Phase::Up) => {}
            (Solve::Left, _) => self.move_to(Cell::new(row, col - 1), play.cx),
            (Solve::Right, _) => self.move_to(Cell::new(row, col + 1), play.cx),
            (Solve::Up, _) => self.move_to(Cell::new(row - 1, col), play.cx),
            (Solve::Down, _) => self.move_to(Cell::new(row + 1, col), play.cx),
            (_, Phase::Repeat) => {}
            (Solve::CopyId, _) => play.cx.copy(copied_id(play.state().puzzle())),
            (Solve::Hint, _) => self.show_or_follow_hint(play),
            (Solve::WhatIf, _) if self.cursor.is_pencil => self.end_what_if(Command::WIPE, play),
            (Solve::Keep, _) if self.cursor.is_pencil => self.end_what_if(Command::KEEP, play),
            (Solve::WhatIf, _) if !self.is_tutorial => {
                self.cursor.is_pencil = true;
                play.cx.cue(Cue::PickUp);
            }
            (Solve::WhatIf | Solve::Keep, _) => play.cx.cue(Cue::Refuse),
        }
    }

    /// Returns whether the event was consumed.
    pub(crate) fn mouse(&mut self, mouse: Mouse, play: &mut Play<'_, Survey>) -> bool {
        let cell = self.houses.grid.cell_at(mouse.x, mouse.y);
        self.pointer = Some((mouse.x, mouse.y));
        self.move_to(cell, play.cx);
        let touch_mark = self.touch_mark;
        let mark = |button: MouseButton| match button {
            _ if mouse.by_touch => touch_mark,
            MouseButton::Left => Mark::Built,
            MouseButton::Right => Mark::Open,
        };
        let (puzzle, marks) =
            (play.state().puzzle(), play.state().marks().and(play.state().pencil()));
        let sign = board::inner_lines(puzzle).find(|line| line.cell(0) == cell);
        let met = sign.filter(|&line| LineStatus::of(puzzle, marks, line) == LineStatus::Met);
        match (mouse.change, met, Button::clicked(self.buttons(), mouse)) {
            (MouseChange::Up(button), ..) => self.drag(mark(button), Phase::Up, play),
            (MouseChange::Down(button), ..) if !self.is_pointing_away() => {
                self.drag(mark(button), Phase::Down, play);
            }
            (MouseChange::Down(_), Some(line), _) => {
                self.apply(self.cursor.command(Mark::Open, line.cells() - marks.built), play);
            }
            (.., Some(action)) => self.act(action, Phase::Down, play),
            _ => return false,
        }
        true
    }

    pub(crate) fn is_pointing_away(&self) -> bool {
        let interior = self.houses.grid.rect(self.houses.grid.size.interior());
        self.pointer.is_some_and(|(x, y)| !interior.contains(x, y))
    }

    fn move_to(&mut self, cell: Cell, cx: &mut Context) {
        let cell = clamped(cell, self.houses.grid.size.interior());
        if std::mem::replace(&mut self.cursor.cell, cell) != cell && self.pointer.is_none() {
            cx.cue(Cue::Cursor);
        }
    }

    fn drag(&mut self, mark: Mark, phase: Phase, play: &mut Play<'_, Survey>) {
        if phase == Phase::Down {
            self.cursor.press(mark);
        } else if phase == Phase::Up
            && let Some(command) = self.cursor.release(mark, play.state())
        {
            self.apply(command, play);
        }
    }

    fn show_or_follow_hint(&mut self, play: &mut Play<'_, Survey>) {
        play.mark_assisted();
        match &self.hint {
            Some(shown) => self.apply(shown.hint.command(), play),
            None => {
                self.hint = ShownHint::next(play.state(), self.is_tutorial);
                play.cx.cue(Cue::Hint);
            }
        }
    }

    fn end_what_if(&mut self, command: Command, play: &mut Play<'_, Survey>) {
        self.cursor.cancel();
        self.cursor.is_pencil = false;
        if play.state().pencil().known().is_empty() {
            play.cx.cue(Cue::PutDown);
        } else {
            self.apply(command, play);
        }
    }

    fn apply(&self, command: Command, play: &mut Play<'_, Survey>) {
        if play.apply(Seat(0), command).is_err() {
            play.cx.cue(Cue::Refuse);
        }
    }
}
