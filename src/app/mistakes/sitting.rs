//! A few positions in a row: try each, hear the coach, and try again or go on.

use std::collections::VecDeque;

use jiff::civil::Date;

use super::attempt::Attempt;
use super::{TITLE, schedule, when};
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

const ROOM: Rect = SIDE_PANEL.inset(8);
const MENU: Rect = Rect::new(ROOM.x - 2, ROOM.bottom() - 4 * ROW, ROOM.w + 4, 4 * ROW);
/// The move is seen to land for this long, which also swallows hurried presses.
const LINGER: u32 = 24;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Next,
    Retry,
    Forget,
    Leave,
}

struct Verdict<M> {
    judgement: Judgement<M>,
    is_solved: bool,
    comparison: Comparison,
    menu: Menu<Choice>,
}

pub(super) struct Sitting<V: View<Rules: Coached>> {
    mistakes: Mistakes,
    /// The present one first. One that is missed comes round once more, marked `true`.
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

impl<V: View<Rules: Coached>> Sitting<V> {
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
        let is_solved = judgement.fault().is_none() && !has_had_hint;
        if !std::mem::replace(&mut self.has_tried, true) {
            self.count(is_solved);
        }
        let next = if self.queue.len() > 1 { "Next position" } else { "Finish" };
        let items = [
            (Choice::Next, next),
            (Choice::Retry, "Try again"),
            (Choice::Forget, "Forget this position"),
            (Choice::Leave, "Leave"),
        ];
        let mut menu = Menu::new(MENU, items.map(|(id, label)| Item::button(id, label)).into());
        menu.select(if judgement.fault().is_some() { Choice::Retry } else { Choice::Next });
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
        let (headline, hue) = match (verdict.is_solved, verdict.judgement.fault().is_some()) {
            (true, _) => ("Solved!", Hue::Green),
            (_, true) => ("Not yet", Hue::Red),
            _ => ("With a hint", Hue::Yellow),
        };
        let head = Rect { h: 34, ..SIDE_PANEL.inset(2) };
        canvas.gradient(head, &[Ink::HAZE, Ink::DUSK, Ink::PANEL]);
        canvas.label(head, headline, Font::Title.ink(hue.light()).shadow(hue.dark()));
        let (grade, sentence) = (verdict.judgement.grade(), verdict.judgement.sentence());
        draw_verdict(canvas, Rect { y: head.bottom() + 8, ..ROOM }, grade, sentence);

        let facts = [
            ("In the game", exercise.played.clone()),
            ("This position", format!("{} of {} solved", exercise.solved, exercise.tries)),
            ("It comes back", when(exercise.due, self.today)),
            ("This sitting", format!("{} of {} solved", self.solved, self.tried)),
            ("Still to come", (self.queue.len() - 1).to_string()),
        ];
        let top = head.bottom() + 76;
        canvas.hline(ROOM.x, top - 10, ROOM.w, Ink::HAZE);
        for ((label, value), row) in facts.into_iter().zip(0..) {
            let y = top + row * (LINE + 8);
            let end = canvas.text(ROOM.x, y, label, Style::MUTED);
            canvas.text(ROOM.right(), y, value, Style::TEXT.right().within(ROOM.right() - end - 6));
        }
        canvas.hline(ROOM.x, MENU.y - 6, ROOM.w, Ink::HAZE);
        verdict.menu.draw(canvas, V::HUE);
    }
}

impl<V: View<Rules: Coached>> Screen for Sitting<V> {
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
                Some(MenuEvent::Back) => Choice::Leave,
                None if shared == Some(InPlay::Restart) => Choice::Retry,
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
                _ if DrillPause::is_escape(event) => Choice::Leave,
                _ if pauses || shared == Some(InPlay::Pause) => return self.pause(cx),
                Some(InPlay::Restart | InPlay::Undo) => Choice::Retry,
                _ => return Flow::Stay,
            },
        };
        match choice {
            Choice::Next => return self.next(),
            Choice::Forget => return self.forget(),
            Choice::Leave => return Flow::Pop,
            Choice::Retry => self.retry(cx),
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
                // It is kept, in case the file is mended, but must not stand in the others' way.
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
            match (self.waited > LINGER).then(|| cx.result(&mut self.grading)).flatten() {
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
