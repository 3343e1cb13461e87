//! The screen of a drill: one attempt after another, each with new pieces.

use super::drill_well::{self, DrillWell, Request};
use super::picture::draw_shape;
use super::successes::SuccessCounter;
use crate::audio::{Cue, Tune};
use crate::bots::tetris::drills::{
    Attempt, Deal, DealError, Dealer, Exercise, Move, Plan, RouteKey,
};
use crate::games::tetris::controls::Action;
use crate::games::tetris::draw::well::Well;
use crate::games::tetris::play::advice::draw_suggestion;
use crate::games::tetris::play::route;
use crate::games::tetris::settings::{DRILL_OUTLINE, DRILL_SIDE};
use crate::games::tetris::touch;
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::host::Job;
use crate::input::{Action as _, Event, InPlay, Scheme, Seats};
use crate::rules::tetris::drill::Aim;
use crate::rules::tetris::{Command, Mode, Piece, Player};
use crate::ui::{self, Clipping, Context, Counted, Flow, Music, Screen, TouchLayout};

/// How long a success is shown before the next deal.
const SUCCESS_TICKS: u32 = 70;
/// A hard drop this soon after the end was meant for a piece, and not for the next deal.
const GUARD_TICKS: u32 = 15;
/// The space for a hint's keys, beside the previews.
const KEYS: Rect = Rect::new(484, 8, 128, 212);
/// The same in portrait, which leaves that side out.
const PORTRAIT_KEYS: Rect = Rect::new(134, 112, 106, 214);

/// An attempt, and what the screen knows of it.
struct AttemptState {
    attempt: Attempt,
    /// Only the first outcome of a deal goes into the count.
    is_counted: bool,
    had_hint: bool,
    shows_hint: bool,
    /// The moves that finish the drill from here, once they are known.
    plan: Option<Plan>,
    /// The keys that make the move of the hint, while it is shown.
    keys: Option<Vec<(RouteKey, usize)>>,
    ticks_since_end: u32,
    /// Why the attempt missed.
    miss: String,
}

pub(super) struct DrillScreen {
    title: String,
    well: DrillWell,
    counter: SuccessCounter,
    /// It prepares the next deal in advance, so that a retry is instant.
    dealer: Job<(Result<Deal, DealError>, Dealer)>,
    planner: Job<Plan>,
    wants_deal: bool,
    current: Option<AttemptState>,
}

fn start_deal(mut dealer: Dealer, cx: &Context) -> Job<(Result<Deal, DealError>, Dealer)> {
    Job::start(cx.jobs, async move { (dealer.deal().await, dealer) })
}

impl DrillScreen {
    /// `key` names its success count, and `sign` is the building's neon sign.
    pub(super) fn new(
        title: &str,
        key: &str,
        sign: &'static str,
        exercise: Exercise,
        cx: &mut Context,
    ) -> Self {
        let dealer = Dealer::new(exercise, cx.settings.choice(&DRILL_SIDE), cx.fresh_seed());
        Self {
            title: title.to_owned(),
            well: DrillWell::new(sign, "New bag", cx),
            counter: SuccessCounter::new(key, cx),
            dealer: start_deal(dealer, cx),
            planner: Job::default(),
            wants_deal: true,
            current: None,
        }
    }

    /// Starts the next attempt, if one is wanted and its deal has come.
    fn take_deal(&mut self, cx: &mut Context) -> Flow {
        if self.well.is_paused() {
            return Flow::Stay;
        }
        match self.wants_deal.then(|| cx.result(&mut self.dealer)).flatten() {
            None if self.dealer.is_running() => {}
            None => return Flow::Pop,
            Some((Err(cause), _)) => {
                cx.warn(format_args!("{}: {cause}.", self.title));
                return Flow::Pop;
            }
            Some((Ok(deal), dealer)) => {
                self.wants_deal = false;
                self.dealer = start_deal(dealer, cx);
                let attempt = Attempt::new(deal);
                self.well.start(attempt.config(drill_well::handling(cx)), cx.fresh_seed());
                self.current = Some(AttemptState {
                    attempt,
                    is_counted: false,
                    had_hint: false,
                    shows_hint: false,
                    plan: None,
                    keys: None,
                    ticks_since_end: 0,
                    miss: String::new(),
                });
                self.rewind(0, cx);
            }
        }
        Flow::Stay
    }

    fn rewind(&mut self, move_number: u32, cx: &mut Context) {
        self.current.iter_mut().for_each(|current| current.attempt.rewind(move_number));
        self.well.rewind(move_number, cx);
        self.replan(cx);
    }

    fn replan(&mut self, cx: &Context) {
        let Some(current) = &mut self.current else { return };
        (current.plan, current.shows_hint, current.ticks_since_end) = (None, false, 0);
        self.planner.cancel();
        if current.attempt.verdict().is_none() {
            let question = current.attempt.question(self.well.player());
            self.planner = Job::start(cx.jobs, question.answer());
        }
    }

    /// Counts the attempt, once. Restarting or undoing after the first piece is a miss.
    fn count(&mut self) {
        if let Some(current) =
            self.current.as_mut().filter(|_| self.well.player().stats().pieces > 0)
            && !std::mem::replace(&mut current.is_counted, true)
        {
            self.counter.record(current.attempt.verdict() == Some(Ok(())) && !current.had_hint);
        }
    }

    fn play(&mut self, command: Command, cx: &mut Context) {
        let Some(AttemptState { attempt, ticks_since_end, miss, .. }) = &mut self.current else {
            return;
        };
        if attempt.verdict().is_some() {
            self.wants_deal |= command == Command::HardDrop && *ticks_since_end >= GUARD_TICKS;
            return;
        }
        let move_number = attempt.move_number();
        self.well.play(command, cx, |events| attempt.judge(events));
        if let Some(verdict) = attempt.verdict() {
            *miss = verdict.err().map(|cause| cause.to_string()).unwrap_or_default();
            cx.cue(if verdict.is_ok() { Cue::Saved } else { Cue::FinesseFault });
            self.well.stop();
            self.count();
            self.replan(cx);
        } else if attempt.move_number() > move_number {
            self.replan(cx);
        }
    }

    /// With `to_start`, retries the same pieces. Otherwise undoes a hold, or else the last piece.
    fn go_back(&mut self, to_start: bool, cx: &mut Context) {
        let can_hold = self.well.player().can_hold();
        if to_start || can_hold {
            self.count();
        }
        let Some(AttemptState { attempt, .. }) = &self.current else { return };
        let has_held = attempt.verdict().is_none() && !can_hold;
        let undone = attempt.move_number().checked_sub((!has_held).into());
        let Some(move_number) = to_start.then_some(0).or(undone) else { return };
        self.wants_deal = false;
        cx.cue(Cue::Undo);
        self.rewind(move_number, cx);
    }

    fn draw_instructions(&self, canvas: &mut Canvas, attempt: &Attempt) {
        let deal = attempt.deal();
        let content = DrillWell::draw_instructions(
            canvas,
            if deal.name.is_empty() { &self.title } else { &deal.name },
        );
        let (aim, text) = (attempt.task().aim, Style::TEXT.within(content.w));
        if attempt.verdict() == Some(Ok(())) {
            canvas.text(content.x, content.y, "Done", Font::Body.ink(Ink::GOOD));
            return;
        }
        canvas.text(content.x, content.y, aim, text);
        let y = content.y + LINE;
        let left = match aim {
            Aim::Shape(_) => {
                Counted(attempt.task().shape.board().block_count() as u64 / 4, "piece")
            }
            Aim::Spin { pieces, .. } => Counted(pieces.into(), "piece"),
            Aim::PerfectClear { lines: rows } | Aim::Dig { rows } => Counted(rows.into(), "row"),
        };
        canvas.text(content.x, y, format_args!("{left} to go"), Style::MUTED);
        if let ways @ 2.. = attempt.ways() {
            canvas.text(content.right(), y, Counted(ways as u64, "way"), Style::MUTED.right());
        }
        let (step, steps) = attempt.step();
        if steps > 1 {
            canvas.text(content.x, y + LINE, format_args!("Step {step} of {steps}"), Style::MUTED);
        }
        if deal.is_mirrored {
            let (x, style) = if steps > 1 {
                (content.right(), Style::MUTED.right())
            } else {
                (content.x, Style::MUTED)
            };
            canvas.text(x, y + LINE, "Mirrored", style);
        }
    }

    fn draw_hints(&self, canvas: &mut Canvas, cx: &Context) {
        let mut hints = cx.hints();
        if hints.is_touch() {
            hints
                .pad(touch::pad(Mode::Practice))
                .add(InPlay::Restart, "New bag")
                .add(InPlay::Redo, "Same bag");
            hints.add(InPlay::Undo, "Undo").add(Action::Hint, "Hint");
        } else if self.current.as_ref().is_some_and(|it| it.attempt.verdict().is_some()) {
            hints.add(Action::Hard, "New bag").add(InPlay::Redo, "Same bag");
            hints.add(InPlay::Undo, "Undo");
        } else {
            hints.group(&[Action::Left, Action::Right], "Move");
            hints.group(&[Action::CounterClockwise, Action::Clockwise], "Rotate");
            hints.add(Action::Hard, "Drop").add(Action::Hold, "Hold");
            hints
                .add(InPlay::Restart, "New bag")
                .add(InPlay::Undo, "Undo")
                .add(Action::Hint, "Hint");
            hints.add(Action::Soft, "Soft");
        }
        self.well.draw_controls(canvas, &mut hints, cx);
    }
}

impl AttemptState {
    fn hint(&self) -> Option<Move> {
        match &self.plan {
            Some(Plan::Found(moves)) if self.shows_hint => moves.first().copied(),
            _ => None,
        }
    }

    /// The line over the rows that are to clear.
    fn draw_goal_line(&self, canvas: &mut Canvas, well: Well) {
        if let Aim::PerfectClear { lines: rows } | Aim::Dig { rows } = self.attempt.task().aim
            && self.attempt.verdict() != Some(Ok(()))
        {
            canvas.dither(Rect { h: 2, ..well.row(rows as i8 - 1).moved(0, -2) }, Ink::ACCENT, 8);
        }
    }

    fn draw_hint(&self, canvas: &mut Canvas, well: Well, player: &Player) {
        let Some(Move { kind, pose, .. }) = self.hint() else { return };
        let words = match player.falling() {
            // A word would cover the letters of the outline, and the panel says enough.
            Some(falling) if falling.id == kind.id() => "",
            _ if player.can_hold() => "Hold first",
            _ => "Undo the hold",
        };
        draw_suggestion(canvas, well, Piece::standard(kind), pose, words);
    }

    fn draw_banner(&self, canvas: &mut Canvas, well: Well) {
        let (title, hue, words) = match self.attempt.verdict() {
            Some(Ok(())) if self.had_hint => ("DONE", Hue::Stone, "With a hint. Now try without."),
            Some(Ok(())) => ("DONE!", Hue::Green, ""),
            Some(Err(_)) => ("MISS", Hue::Red, self.miss.as_str()),
            None if self.plan == Some(Plan::Impossible) => {
                ("STUCK", Hue::Orange, "These pieces can't finish it.")
            }
            None => return,
        };
        let (area, height) = (well.area(), if words.is_empty() { 34 } else { 48 });
        let width = (Font::Body.width(words) + 16).max(area.w + 20);
        let sign = Rect::new(area.mid_x() - width / 2, area.y + 36, width, height);
        ui::panel(canvas, sign);
        canvas.label(
            Rect { h: 34, ..sign },
            title,
            Font::Title.ink(hue.light()).shadow(hue.dark()),
        );
        canvas.text(sign.mid_x(), sign.y + 32, words, Style::TEXT.centred());
    }
}

impl Screen for DrillScreen {
    fn name(&self) -> &'static str {
        match self.current.as_ref().and_then(|it| it.attempt.verdict()) {
            _ if self.well.is_paused() => "paused",
            None => "tetris-drill",
            Some(Ok(())) => "tetris-drill-done",
            Some(Err(_)) => "tetris-drill-missed",
        }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match self.well.request(event, cx) {
            None => {}
            Some(Request::Play(command)) => self.play(command, cx),
            Some(Request::Hint) => {
                if let Some(current) =
                    self.current.as_mut().filter(|it| it.attempt.verdict().is_none())
                {
                    current.shows_hint = true;
                }
            }
            Some(Request::Retry) => {
                self.count();
                self.wants_deal = true;
            }
            Some(Request::SamePieces) => self.go_back(true, cx),
            Some(Request::Undo) => self.go_back(false, cx),
            Some(Request::Leave) => {
                cx.cue(Cue::MenuBack);
                return Flow::Pop;
            }
        }
        self.take_deal(cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.counter.tick(cx);
        if let Some(current) = self.current.as_mut().filter(|_| !self.well.is_paused()) {
            self.well.tick(cx);
            if let Some(plan) = cx.result(&mut self.planner) {
                if let Plan::Found(moves) = &plan {
                    current.attempt.follow(moves);
                }
                current.plan = Some(plan);
            }
            current.keys = current.hint().and_then(|hint| hint.keys(self.well.player()));
            current.had_hint |= current.hint().is_some();
            if current.shows_hint && current.plan.is_some() && current.hint().is_none() {
                current.shows_hint = false;
                cx.inform("There is no hint for this position");
            }
            if let Some(verdict) = current.attempt.verdict() {
                current.ticks_since_end += 1;
                self.wants_deal |= verdict.is_ok() && current.ticks_since_end >= SUCCESS_TICKS;
            }
        }
        self.take_deal(cx)
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        DrillWell::touch_layout()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let well = self.well.panel.well;
        self.well.draw_background(canvas, self.counter.streak());
        self.counter.draw(canvas, self.well.panel.plate);
        if let Some(current @ AttemptState { attempt, .. }) = &self.current {
            if cx.settings.is_on(&DRILL_OUTLINE) || attempt.verdict().is_some() {
                let player = self.well.player();
                let in_play = player.falling().and_then(|it| player.pieces()[it.id].tetromino());
                let bright = in_play.filter(|_| attempt.verdict().is_none());
                draw_shape(canvas, well, &attempt.task().shape, bright);
            }
            current.draw_goal_line(canvas, well);
            self.well.draw_game(canvas, cx);
            current.draw_hint(canvas, well, self.well.player());
            let area = if cx.is_portrait() { PORTRAIT_KEYS } else { KEYS };
            current.keys.iter().for_each(|keys| route::draw_hint(canvas, area, keys, cx));
            current.draw_banner(canvas, well);
            self.draw_instructions(canvas, attempt);
        }
        self.draw_hints(canvas, cx);
    }

    fn interrupt(&mut self, cx: &mut Context) {
        self.well.pause(cx);
    }

    fn copy(&self, _cx: &Context) -> Option<Clipping> {
        let fumen = self.current.as_ref().and(self.well.player().fumen().ok())?;
        Some(Clipping::new(fumen, "the position as a fumen"))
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
