//! A practice session: try each position, see the verdict, and retry or go on.

use std::collections::VecDeque;

use jiff::civil::Date;

use super::attempt::Attempt;
use super::{TITLE, due_text, schedule};
use crate::app::View;
use crate::app::pause_menu::{DrillPause, PauseMenu};
use crate::app::review::coached::Coached;
use crate::app::review::coached::MoveOf;
use crate::app::review::{Comparison, SIDE_PANEL, draw_note, draw_verdict};
use crate::audio::Cue;
use crate::bots::coach::Judgement;
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::host::Job;
use crate::input::{Event, InPlay, Nav, Phase, Seats, is_pause};
use crate::sim::{Rules, Seat, Timeline};
use crate::store::{Exercise, Mistakes};
use crate::ui::{self, Context, Flow, Item, Menu, MenuEvent, ROW, Screen, TouchLayout};

const CONTENT: Rect = SIDE_PANEL.inset(8);
const MENU: Rect = Rect::new(CONTENT.x - 2, CONTENT.bottom() - 4 * ROW, CONTENT.w + 4, 4 * ROW);
/// The ticks between a move and its verdict, so that it is seen and stray presses are ignored.
const VERDICT_DELAY: u32 = 24;

#[derive(Clone, Copy, PartialEq)]
enum VerdictAction {
    Next,
    Retry,
    Forget,
    Leave,
}

struct Verdict<M> {
    judgement: Judgement<M>,
    is_solved: bool,
    comparison: Comparison,
    menu: Menu<VerdictAction>,
}

pub(super) struct PracticeSession<V: View<Rules: Coached>> {
    mistakes: Mistakes,
    /// The current one first. A missed one is queued once more, marked `true`.
    queue: VecDeque<(Exercise, bool)>,
    loading: Job<Result<Timeline<V::Rules>, String>>,
    grading: Job<Option<Judgement<MoveOf<V::Rules>>>>,
    attempt: Option<Attempt<V>>,
    pause_menu: Option<PauseMenu<DrillPause>>,
    /// Ticks since the move was made.
    waited: u32,
    verdict: Option<Verdict<MoveOf<V::Rules>>>,
    /// Only the first try at a position counts.
    has_tried: bool,
    today: Date,
    solved: u32,
    tried: u32,
}

fn is_same_position(one: &Exercise, other: &Exercise) -> bool {
    (&one.record, one.start) == (&other.record, other.start)
}

impl<V: View<Rules: Coached>> PracticeSession<V> {
    pub(super) fn new(exercises: Vec<Exercise>, cx: &Context) -> Self {
        let mistakes = Mistakes::of(V::Rules::NAME, &cx.archive);
        Self {
            mistakes,
            queue: exercises.into_iter().map(|exercise| (exercise, false)).collect(),
            loading: Job::default(),
            grading: Job::default(),
            attempt: None,
            pause_menu: None,
            waited: 0,
            verdict: None,
            has_tried: false,
            today: cx.home.today(),
            solved: 0,
            tried: 0,
        }
    }

    fn next(&mut self) -> Flow {
        self.queue.pop_front();
        (self.attempt, self.verdict, self.waited, self.has_tried) = (None, None, 0, false);
        if self.queue.is_empty() { Flow::Pop } else { Flow::Stay }
    }

    fn forget(&mut self) -> Flow {
        if let Some((exercise, _)) = self.queue.front().cloned() {
            self.mistakes.amend(&exercise, |_| false);
            self.queue.retain(|(it, _)| !is_same_position(it, &exercise));
            self.queue.push_front((exercise, true));
        }
        self.next()
    }

    fn retry(&mut self, cx: &mut Context) {
        (self.verdict, self.waited) = (None, 0);
        self.grading.cancel();
        self.attempt.iter_mut().for_each(|attempt| attempt.retry(cx));
    }

    fn pause(&mut self, cx: &mut Context) -> Flow {
        self.pause_menu = Some(DrillPause::menu("Start over", cx));
        Flow::Stay
    }

    fn pause_choice(&mut self, choice: DrillPause, cx: &mut Context) -> Flow {
        self.pause_menu = None;
        match choice {
            DrillPause::Resume => self.attempt.iter_mut().for_each(|it| it.resume_keys(cx)),
            DrillPause::Restart => self.retry(cx),
            DrillPause::Leave => return Flow::Pop,
        }
        Flow::Stay
    }

    fn give_verdict(&mut self, judgement: Judgement<MoveOf<V::Rules>>, cx: &mut Context) {
        let has_had_hint = self.attempt.as_ref().is_some_and(Attempt::has_had_hint);
        let is_solved = judgement.mistake().is_none() && !has_had_hint;
        if !std::mem::replace(&mut self.has_tried, true) {
            self.count(is_solved);
        }
        let next = if self.queue.len() > 1 { "Next position" } else { "Finish" };
        let items = [
            (VerdictAction::Next, next),
            (VerdictAction::Retry, "Try again"),
            (VerdictAction::Forget, "Forget this position"),
            (VerdictAction::Leave, "Leave"),
        ];
        let mut menu = Menu::new(MENU, items.map(|(id, label)| Item::button(id, label)).into());
        menu.select(if judgement.mistake().is_some() {
            VerdictAction::Retry
        } else {
            VerdictAction::Next
        });
        // A soft drop that is still held must not move the cursor.
        cx.devices.stop_repeat();
        cx.cue(if is_solved { Cue::Saved } else { Cue::FinesseFault });
        self.verdict =
            Some(Verdict { judgement, is_solved, comparison: Comparison::default(), menu });
    }

    fn count(&mut self, is_solved: bool) {
        let Some((exercise, is_repeat)) = self.queue.front_mut() else { return };
        let today = self.today;
        schedule::reschedule(exercise, is_solved, today);
        self.mistakes.amend(exercise, move |stored| {
            schedule::reschedule(stored, is_solved, today);
            true
        });
        (self.solved, self.tried) = (self.solved + u32::from(is_solved), self.tried + 1);
        if !is_solved && !*is_repeat {
            let again = (exercise.clone(), true);
            self.queue.push_back(again);
        }
    }

    fn draw_verdict(
        &self,
        canvas: &mut Canvas,
        verdict: &Verdict<MoveOf<V::Rules>>,
        exercise: &Exercise,
    ) {
        ui::panel(canvas, SIDE_PANEL);
        let (headline, hue) = match (verdict.is_solved, verdict.judgement.mistake().is_some()) {
            (true, _) => ("Solved!", Hue::Green),
            (_, true) => ("Not yet", Hue::Red),
            _ => ("With a hint", Hue::Yellow),
        };
        let head = Rect { h: 34, ..SIDE_PANEL.inset(2) };
        canvas.gradient(head, &[Ink::HAZE, Ink::DUSK, Ink::PANEL]);
        canvas.label(head, headline, Font::Title.ink(hue.light()).shadow(hue.dark()));
        let (grade, sentence) = (verdict.judgement.grade(), verdict.judgement.sentence());
        draw_verdict(canvas, Rect { y: head.bottom() + 8, ..CONTENT }, grade, sentence);

        let facts = [
            ("Original move", exercise.played.clone()),
            ("This position", format!("{} of {} solved", exercise.solved, exercise.tries)),
            ("Next due", due_text(exercise.due, self.today)),
            ("This session", format!("{} of {} solved", self.solved, self.tried)),
            ("Positions left", (self.queue.len() - 1).to_string()),
        ];
        let top = head.bottom() + 76;
        canvas.hline(CONTENT.x, top - 10, CONTENT.w, Ink::HAZE);
        for ((label, value), row) in facts.into_iter().zip(0..) {
            let y = top + row * (LINE + 8);
            let end = canvas.text(CONTENT.x, y, label, Style::MUTED);
            canvas.text(
                CONTENT.right(),
                y,
                value,
                Style::TEXT.right().within(CONTENT.right() - end - 6),
            );
        }
        canvas.hline(CONTENT.x, MENU.y - 6, CONTENT.w, Ink::HAZE);
        verdict.menu.draw(canvas, V::HUE);
    }
}

impl<V: View<Rules: Coached>> Screen for PracticeSession<V> {
    fn name(&self) -> &'static str {
        match (&self.pause_menu, &self.verdict) {
            (Some(_), _) => "paused",
            (_, Some(_)) => "verdict",
            _ => "exercise",
        }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if let Some(menu) = &mut self.pause_menu {
            let choice = menu.input::<V::Action>(event, cx);
            return choice.map_or(Flow::Stay, |choice| self.pause_choice(choice, cx));
        }
        let shared = cx.action::<InPlay>(event).filter(|(_, phase)| *phase == Phase::Down);
        let shared = shared.map(|(action, _)| action);
        let pauses =
            matches!(event, Event::Press(it) if it.phase == Phase::Down && is_pause(it.source));
        let choice = match (&mut self.verdict, &mut self.attempt) {
            (Some(verdict), _) => match cx.menu(&mut verdict.menu, event) {
                Some(MenuEvent::Chosen(choice)) => choice,
                Some(MenuEvent::Back) => VerdictAction::Leave,
                None if shared == Some(InPlay::Restart) => VerdictAction::Retry,
                None if cx.nav(event) == Some(Nav::Extra) => {
                    verdict.comparison.step(&verdict.judgement, cx);
                    return Flow::Stay;
                }
                _ => return Flow::Stay,
            },
            // A move that is made is graded, whatever is pressed meanwhile.
            (None, Some(attempt)) if attempt.finished().is_some() => return Flow::Stay,
            (None, attempt) => match shared {
                _ if attempt.as_mut().is_some_and(|it| it.input(event, cx)) => return Flow::Stay,
                _ if DrillPause::is_escape(event) => VerdictAction::Leave,
                _ if pauses || shared == Some(InPlay::Pause) => return self.pause(cx),
                Some(InPlay::Restart | InPlay::Undo) => VerdictAction::Retry,
                _ => return Flow::Stay,
            },
        };
        match choice {
            VerdictAction::Next => return self.next(),
            VerdictAction::Forget => return self.forget(),
            VerdictAction::Leave => return Flow::Pop,
            VerdictAction::Retry => self.retry(cx),
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        let Some((exercise, _)) = self.queue.front() else { return Flow::Pop };
        if self.pause_menu.is_some() {
            return Flow::Stay;
        }
        let (start, seat) = (exercise.start, Seat(exercise.seat));
        if self.attempt.is_none() && !self.loading.is_running() {
            let (mistakes, exercise) = (self.mistakes.clone(), exercise.clone());
            let load = async move { schedule::position(&mistakes, &exercise) };
            self.loading = Job::start(cx.jobs, load);
        }
        match self.loading.poll().map(|result| result.unwrap_or_else(|it| Err(it.to_string()))) {
            Some(Ok(game)) => self.attempt = Some(Attempt::new(game, seat, cx)),
            Some(Err(cause)) => {
                cx.warn(format_args!("A position is skipped: {cause}"));
                let today = self.today;
                // It is kept, in case the file is repaired, but postponed so that others come first.
                self.mistakes.amend(exercise, move |it| {
                    it.due = today.tomorrow().unwrap_or(today);
                    true
                });
                return self.next();
            }
            None => {}
        }
        if let (None, Some(attempt)) = (&self.verdict, &mut self.attempt) {
            attempt.tick(cx);
            let Some(game) = attempt.finished() else { return Flow::Stay };
            if self.waited == 0 {
                self.grading = Job::start(cx.jobs, schedule::grade(game.clone(), start, seat));
            }
            self.waited += 1;
            match (self.waited > VERDICT_DELAY).then(|| cx.result(&mut self.grading)).flatten() {
                Some(Some(judgement)) => self.give_verdict(judgement, cx),
                // The game's time ran out before the move was made.
                Some(None) => self.retry(cx),
                None if self.grading.is_running() => {}
                None => return self.next(),
            }
        }
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        self.verdict.is_some()
    }

    fn captures_keys(&self) -> bool {
        self.attempt.as_ref().is_some_and(Attempt::captures_keys)
    }

    fn interrupt(&mut self, _cx: &mut Context) {
        self.attempt.iter_mut().for_each(Attempt::pause);
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.seats = Seats::default();
        if self.tried > 0 {
            cx.inform(format_args!("Solved {} of {}", self.solved, self.tried));
        }
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        match (&self.verdict, &self.attempt) {
            (None, Some(attempt)) => attempt.touch_layout(),
            _ => Comparison::touch_layout(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        match (&self.verdict, &self.attempt, self.queue.front()) {
            (Some(verdict), _, Some((exercise, _))) => {
                ui::page(canvas, TITLE, V::HUE);
                verdict.comparison.draw::<V::Rules>(canvas, &verdict.judgement);
                self.draw_verdict(canvas, verdict, exercise);
                let mut hints = cx.menu_hints(&verdict.menu);
                Comparison::hint(&verdict.judgement, &mut hints);
                hints.add(InPlay::Restart, "Try again");
                hints.add(Nav::Back, "Leave").draw(canvas);
            }
            (_, Some(attempt), Some((exercise, _))) => {
                attempt.draw(canvas, cx);
                let others = self.queue.iter().filter(|(it, _)| !is_same_position(it, exercise));
                let (solved, tried, left) = (self.solved, self.tried, 1 + others.count());
                let note = format_args!(
                    "You went wrong here. Find a good move.  {solved} of {tried} solved, {left} to go"
                );
                if !attempt.captures_keys() {
                    draw_note(canvas, note, "Start over", cx);
                }
            }
            _ => {
                ui::page(canvas, TITLE, V::HUE);
                cx.hints().add(InPlay::Pause, "Pause").draw(canvas);
            }
        }
        self.pause_menu.iter().for_each(|menu| menu.draw(canvas, V::HUE, cx));
    }
}
