//! The screen of the finesse drill, with a map of the player's faults.

use super::drill_well::{self, DrillWell, Request};
use super::picture::draw_shape;
use super::successes::SuccessCounter;
use crate::audio::{Cue, Tune};
use crate::bots::tetris::drills;
use crate::bots::tetris::drills::finesse::{Finesse, Landing};
use crate::games::tetris::controls::Action;
use crate::games::tetris::draw::well::hue;
use crate::games::tetris::play::route;
use crate::games::tetris::touch;
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::input::{Action as _, Event, InPlay, Scheme, Seats};
use crate::rules::tetris::drill::{Faults, Place};
use crate::rules::tetris::{Command, Mode, Piece, Stack, Tetromino, WIDTH};
use crate::ui::{self, Context, Flow, Music, Screen, TouchLayout};

/// Its key in [`DrillCounts`](crate::games::tetris::drill_counts::DrillCounts).
pub(super) const KEY: &str = "Finesse";
const MAP: Rect = Rect::new(132, 220, 104, 104);
const MAP_CELL: i32 = 8;
const ROUTE: Rect = Rect::new(140, 88, 96, 124);

pub(super) struct FinesseScreen {
    finesse: Finesse,
    well: DrillWell,
    counter: SuccessCounter,
    /// The last fault with the current piece. Only a piece's first drop is counted.
    fault: Option<Landing>,
    had_hint: bool,
}

impl FinesseScreen {
    pub(super) fn new(cx: &mut Context) -> Self {
        let (counter, mut well) =
            (SuccessCounter::new(KEY, cx), DrillWell::new("FINESSE", "Restart the piece", cx));
        well.panel.clear_left_side();
        let seed = cx.fresh_seed();
        let finesse = Finesse::new(seed, counter.counts.weaknesses());
        well.start(drills::config(drill_well::handling(cx)), seed);
        well.edit(finesse.set_up());
        Self { finesse, well, counter, fault: None, had_hint: false }
    }

    fn play(&mut self, command: Command, cx: &mut Context) {
        let landing = self.well.play(command, cx, |events| self.finesse.judge(events));
        let Some(landing) = landing else { return };
        if self.fault.is_none() {
            let is_clean = landing == Landing::Clean && !self.had_hint;
            self.counter.record(is_clean);
            self.counter.counts.note_finesse(self.finesse.place(), is_clean);
        }
        if landing == Landing::Clean {
            (self.fault, self.had_hint) = (None, false);
            self.finesse.next(self.counter.counts.weaknesses());
        } else {
            self.fault = Some(landing);
            cx.cue(Cue::FinesseFault);
        }
        self.well.edit(self.finesse.set_up());
    }

    /// A row for each piece, and a cell for each column that its left edge can be in.
    fn draw_map(&self, canvas: &mut Canvas) {
        let (left, top, current) = (MAP.x + 17, MAP.y + 20, self.finesse.place());
        let cell = |kind: Tetromino, x: i8| {
            Rect::new(left + i32::from(x) * MAP_CELL, top + kind as i32 * 9, MAP_CELL - 1, MAP_CELL)
        };
        ui::panel(canvas, MAP);
        canvas.text(MAP.x + 6, MAP.y + 7, "Faults by column", Style::MUTED);
        for &kind in Tetromino::ALL {
            canvas.text(MAP.x + 7, cell(kind, 0).y, kind, Font::Body.ink(hue(kind.tint()).light()));
            for x in (0..WIDTH).filter(|&x| Place::all().any(|it| (it.kind, it.x) == (kind, x))) {
                draw_faults(
                    canvas,
                    cell(kind, x),
                    self.counter.counts.weaknesses().in_column(kind, x),
                );
            }
        }
        canvas.outline(cell(current.kind, current.x).inset(-1), Ink::WHITE);
        for x in 0..WIDTH {
            let under = cell(Tetromino::L, x);
            let style = Font::Small.ink(Ink::MUTED).centred();
            canvas.text(under.mid_x() + 1, under.bottom() + 4, x + 1, style);
        }
    }
}

/// A gauge that fills with the share of drops that were faults.
fn draw_faults(canvas: &mut Canvas, cell: Rect, Faults { tries, faults, .. }: Faults) {
    canvas.fill(cell, if tries == 0 { Ink::VOID } else { Hue::Green.dark() });
    let height =
        (u64::from(faults.min(tries)) * cell.h as u64).div_ceil(tries.max(1).into()) as i32;
    canvas.fill(Rect { y: cell.bottom() - height, h: height, ..cell }, Hue::Red.light());
}

impl Screen for FinesseScreen {
    fn name(&self) -> &'static str {
        match self.fault {
            _ if self.well.is_paused() => "paused",
            Some(_) => "tetris-finesse-fault",
            None => "tetris-finesse",
        }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match self.well.request(event, cx) {
            None | Some(Request::Play(Command::Hold)) => {}
            Some(Request::Play(command)) => self.play(command, cx),
            Some(Request::Hint) => self.had_hint = true,
            Some(Request::Retry | Request::SamePieces | Request::Undo) => {
                self.well.edit(self.finesse.set_up())
            }
            Some(Request::Leave) => {
                cx.cue(Cue::MenuBack);
                return Flow::Pop;
            }
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.counter.tick(cx);
        if !self.well.is_paused() {
            self.well.tick(cx);
        }
        Flow::Stay
    }

    fn interrupt(&mut self, cx: &mut Context) {
        self.well.pause(cx);
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        DrillWell::touch_layout()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (place, route, mut shape) =
            (self.finesse.place(), self.finesse.route(self.well.player()), Stack::default());
        shape.fill(Piece::standard(place.kind), place.pose());
        self.well.draw_background(canvas, self.counter.streak());
        self.counter.draw(canvas, self.well.panel.plate);
        draw_shape(canvas, self.well.panel.well, &shape, None);
        self.well.draw_game(canvas, cx);
        self.draw_map(canvas);

        let content = DrillWell::draw_instructions(canvas, "Finesse");
        canvas.text(content.x, content.y, "Drop it on the outline", Style::TEXT);
        let words = cx.keys_or_touch(
            "Use the fewest keys. DAS counts as one.",
            "Use the fewest taps. DAS counts as one.",
        );
        canvas.paragraph(Rect { y: content.y + LINE, h: 2 * LINE, ..content }, words, Style::MUTED);
        match self.fault {
            Some(Landing::WrongPlace) => {
                route::draw(canvas, ROUTE, route, ("Wrong place", Ink::BAD), cx)
            }
            Some(_) => route::draw(
                canvas,
                ROUTE,
                route,
                (cx.keys_or_touch("Too many keys", "Too many taps"), Ink::BAD),
                cx,
            ),
            None if self.had_hint => route::draw(canvas, ROUTE, route, ("Hint", Ink::ACCENT), cx),
            None => {}
        }

        let mut hints = cx.hints();
        if hints.is_touch() {
            hints.pad(touch::pad(Mode::Practice));
        } else {
            hints.group(&[Action::Left, Action::Right], "Move");
            hints
                .group(&[Action::CounterClockwise, Action::Clockwise], "Rotate")
                .add(Action::Rotate180, "180");
            hints.add(Action::Hard, "Drop");
        }
        hints
            .add(Action::Hint, cx.keys_or_touch("Show keys", "Show taps"))
            .add(InPlay::Restart, "Retry");
        self.well.draw_controls(canvas, &mut hints, cx);
    }

    fn controls(&self) -> Option<&'static Scheme> {
        Some(Action::SCHEME)
    }

    fn music(&self) -> Music {
        Music::Play(Tune::Tetris)
    }

    fn leave(&mut self, cx: &mut Context) {
        self.counter.counts.save();
        cx.seats = Seats::default();
    }
}
