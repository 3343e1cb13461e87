//! The one play scene. It shows a [`Session`], with the same countdown, pause, rewind and results
//! in every game.

mod banners;
mod consent;
mod input;
mod pause;
mod placings;
mod remark;
mod result;

use self::consent::Consent;
use self::pause::Pause;
use self::result::Results;
use super::review::draw_note;
use super::{Play, View, live};
use crate::audio::Cue;
use crate::gfx::{Canvas, SCREEN};
use crate::input::{Action, Scheme};
use crate::input::{Event, InPlay, Phase, Seats};
use crate::session::{Clock, Game, Request, Session};
use crate::sim::Rules;
use crate::ui::{Clipping, Context, Flow, HINT_BAR, Music, Screen, TouchLayout};

/// Each of a move clock's last seconds is sounded.
const LAST_SECONDS: u32 = 5;

enum PlayDialog<V: View> {
    Pause(Pause<V::Action>),
    Consent(Consent),
}

pub(super) struct PlayScene<V: View> {
    session: Session<V::Rules>,
    view: V,
    dialog: Option<PlayDialog<V>>,
    /// For as long as the game is over.
    results: Option<Results>,
    /// It was opened before the replays had been read.
    awaits_library: bool,
}

impl<V: View> PlayScene<V> {
    pub(super) fn of(session: Session<V::Rules>, cx: &mut Context) -> Self {
        // A room has said who plays with which device.
        if !session.is_in_room() {
            cx.seats = Seats::default();
        }
        let view = live::view_of(&session, cx);
        let awaits_library = !cx.archive.is_complete();
        let mut scene = Self { session, view, dialog: None, results: None, awaits_library };
        scene.follow_clock(cx);
        scene
    }

    fn is_live(&self) -> bool {
        self.session.clock() == Clock::Running
    }

    /// Gives the view access to the game, and then lets the view react to what it did.
    fn with_play<T>(
        &mut self,
        cx: &mut Context,
        act: impl FnOnce(&mut V, &mut Play<'_, V::Rules>) -> T,
    ) -> T {
        let act = |view: &mut V, play: &mut Play<'_, V::Rules>| (act(view, play), play.rewind_to);
        let (outcome, rewind_to) = live::with_play(&mut self.view, &mut self.session, cx, act);
        self.catch_up(cx);
        if let Some(point) = rewind_to {
            let has_moved = self.session.undo_to_move(point);
            self.after_undo_or_redo(has_moved.then_some(Cue::Undo), Phase::Down, cx);
        }
        outcome
    }

    /// Shows what has happened in the session.
    fn catch_up(&mut self, cx: &mut Context) {
        live::show_events(&mut self.view, &mut self.session, cx);
        self.session.take_warnings().into_iter().for_each(|warning| cx.warn(warning));
        match self.session.ending() {
            None => self.results = None,
            Some(_) if self.results.as_ref().is_some_and(|it| it.is_current(&self.session)) => {}
            Some(ending) => {
                let results = Results::new(ending, &self.session, V::REVIEW.is_some(), cx)
                    .placed(V::RESULT_AREA);
                self.results = Some(results.replacing(self.results.take()));
                self.dialog = None;
            }
        }
        if self.session.clock() == Clock::Paused && self.dialog.is_none() {
            self.open_menu();
        }
    }

    fn open_menu(&mut self) {
        let actions = self.view.pause_items(self.session.state());
        self.dialog = Some(PlayDialog::Pause(Pause::new(actions, &self.session)));
    }

    /// Closes any dialog, and lets the view know if the game has begun to run.
    fn follow_clock(&mut self, cx: &mut Context) {
        self.dialog = None;
        self.announce_clock(cx);
    }

    fn announce_clock(&mut self, cx: &mut Context) {
        self.catch_up(cx);
        match self.session.clock() {
            Clock::Countdown { .. } => cx.cue(Cue::Countdown),
            Clock::Running => {
                cx.seats.forget_released(&cx.devices);
                self.with_play(cx, V::resume);
            }
            Clock::AwaitingInput | Clock::Paused | Clock::AwaitingHost | Clock::Over => {}
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.session.resume();
        self.follow_clock(cx);
    }

    /// Goes on with no countdown.
    fn run(&mut self, cx: &mut Context) {
        self.session.run();
        self.follow_clock(cx);
    }

    fn pause(&mut self, cx: &mut Context) {
        if self.session.pause() {
            cx.cue(Cue::Pause);
            cx.devices.stop_repeat();
            self.catch_up(cx);
        }
    }

    /// Pauses, or in a game over the network opens the menu while the game goes on.
    fn ask_for_menu(&mut self, cx: &mut Context) {
        if self.session.is_online() {
            cx.devices.stop_repeat();
            self.open_menu();
        }
        self.pause(cx);
    }

    /// Undoes or restarts, after asking the other players if necessary.
    fn request(&mut self, request: Request, phase: Phase, cx: &mut Context) {
        match Consent::ask(request, &self.session, cx) {
            _ if self.session.is_up_to_room() => {}
            None => self.grant(request, phase, cx),
            Some(consent) if phase == Phase::Down => {
                self.dialog = Some(PlayDialog::Consent(consent));
                self.pause(cx);
            }
            Some(_) => {}
        }
    }

    fn grant(&mut self, request: Request, phase: Phase, cx: &mut Context) {
        match request {
            Request::Undo => {
                let has_moved = self.session.undo();
                self.after_undo_or_redo(has_moved.then_some(Cue::Undo), phase, cx);
            }
            Request::Restart => {
                self.session.restart(cx.fresh_seed(), &cx.settings);
                let earlier = std::mem::replace(&mut self.view, live::view_of(&self.session, cx));
                self.view.inherit(earlier);
                self.results = None;
                self.follow_clock(cx);
            }
        }
    }

    fn redo(&mut self, phase: Phase, cx: &mut Context) {
        let has_moved = self.session.redo();
        self.after_undo_or_redo(has_moved.then_some(Cue::Redo), phase, cx);
    }

    /// `cue` is `None` if there was no move to take back or make again.
    fn after_undo_or_redo(&mut self, cue: Option<Cue>, phase: Phase, cx: &mut Context) {
        match cue {
            Some(cue) => {
                cx.cue(if phase == Phase::Repeat { Cue::Rewind } else { cue });
                self.view.resync(self.session.timeline());
                self.follow_clock(cx);
            }
            None if phase == Phase::Down => cx.cue(Cue::Refuse),
            None => {}
        }
    }

    fn tick_session(&mut self, cx: &mut Context) {
        let (before, move_clock) = (self.session.clock(), self.session.move_clock());
        live::tick(&mut self.view, &mut self.session, cx);
        if let Some((seconds, seats)) =
            self.session.move_clock().filter(|&it| Some(it) != move_clock)
            && (move_clock.is_none() || seconds <= LAST_SECONDS)
            && self.session.roster().local_seats().meets(seats)
        {
            cx.cue(Cue::Countdown);
        }
        match (before, self.session.clock()) {
            (Clock::Countdown { .. }, Clock::Running) => {
                cx.cue(Cue::Go);
                self.announce_clock(cx);
            }
            (Clock::AwaitingHost, Clock::Running) => self.announce_clock(cx),
            (Clock::Countdown { ticks_left: before }, Clock::Countdown { ticks_left: now })
                if now.div_ceil(Clock::BEAT) < before.div_ceil(Clock::BEAT) =>
            {
                cx.cue(Cue::Countdown);
            }
            _ => self.catch_up(cx),
        }
    }

    fn draw_hints(&self, canvas: &mut Canvas, cx: &Context) {
        let mut hints = cx.hints();
        self.view.hints(self.session.state(), &mut hints);
        if self.session.is_online() {
            return hints.add(InPlay::Pause, "Menu").draw(canvas);
        }
        hints.add(InPlay::Undo, "Undo");
        // A button that came and went would move Undo from under the finger.
        if self.session.timeline().has_future() || hints.is_touch() {
            hints.add(InPlay::Redo, "Redo");
        }
        if hints.is_touch() && self.session.takeover_note().is_some() {
            hints.add(InPlay::Restart, "Retry");
        }
        hints.add(InPlay::Pause, V::Rules::WORDING.pause).draw(canvas);
    }

    fn draw_advice(&self, canvas: &mut Canvas, cx: &Context) {
        let Some(note) = self.session.takeover_note() else { return };
        // People who play at the same time have their keys where the note would be.
        if V::Rules::REAL_TIME && self.session.roster().local_seats().len() > 1 && !cx.uses_touch()
        {
            cx.hints().draw(canvas);
            canvas.shifted((0, HINT_BAR.h), |canvas| draw_note(canvas, note, "Retry", cx));
        } else {
            draw_note(canvas, note, "Retry", cx);
        }
    }

    /// The `x` of the middle of the playfield that shows.
    fn middle(&self, cx: &Context) -> i32 {
        let layout = cx.is_portrait().then(|| self.view.touch_layout(self.session.state()));
        layout.and_then(|it| it.largest()).unwrap_or(SCREEN).mid_x()
    }

    fn is_hidden(&self) -> bool {
        self.session.clock() == Clock::Paused && self.session.policy().hides_when_paused
    }
}

impl<V: View> Screen for PlayScene<V> {
    fn name(&self) -> &'static str {
        match (&self.dialog, &self.results, self.session.clock()) {
            (Some(PlayDialog::Pause(_)), ..) => "paused",
            (Some(PlayDialog::Consent(_)), ..) => "confirm",
            (_, Some(results), _) => results.name(),
            (.., Clock::Countdown { .. }) => "countdown",
            (.., Clock::AwaitingInput) => "rewound",
            (.., Clock::AwaitingHost) => "waiting",
            _ => "play",
        }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        self.route(event, cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if self.session.is_cut_off() {
            if self.session.timeline().commands_played() > 0 {
                cx.warn("The game was cut short. It is kept in Replays, as far as it got.");
            }
            return Flow::Pop;
        } else if self.dialog.is_some() && !self.session.is_online() {
            self.session.tick_idle();
            return Flow::Stay;
        }
        self.results.iter_mut().for_each(|results| results.tick(cx));
        let flow = if self.is_live() { self.with_play(cx, V::update) } else { Flow::Stay };
        self.tick_session(cx);
        self.view.animate(self.session.state(), cx);
        flow
    }

    fn tick_covered(&mut self, cx: &mut Context) -> bool {
        if self.session.is_online() {
            self.tick_session(cx);
            self.view.animate(self.session.state(), cx);
        }
        false
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        let game = self.view.touch_layout(self.session.state());
        self.results.as_ref().map_or(game, |results| results.touch_layout(game))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if self.is_hidden() {
            self.view.draw_hidden(canvas, self.session.timeline(), cx);
        } else {
            self.view.draw(canvas, self.session.timeline(), cx);
        }
        banners::move_clock(canvas, &self.session, cx);
        match (&self.dialog, &self.results, self.session.clock()) {
            (Some(PlayDialog::Pause(pause)), ..) => return pause.draw(canvas, V::HUE, cx),
            (Some(PlayDialog::Consent(it)), ..) => return it.dialog.draw(canvas, V::HUE, cx),
            // Thumbs that are still busy must not land on the result's buttons.
            (_, Some(results), _) if cx.uses_touch() && results.is_lingering() => {
                results.draw(canvas, V::HUE, cx);
                return self.draw_hints(canvas, cx);
            }
            (_, Some(results), _) => return results.draw(canvas, V::HUE, cx),
            (.., Clock::Countdown { ticks_left }) => {
                banners::countdown(canvas, self.middle(cx), ticks_left, V::HUE, cx)
            }
            (.., Clock::AwaitingInput) => banners::awaiting_input(canvas, V::HUE, cx),
            (.., Clock::AwaitingHost) => banners::awaiting_host(canvas, V::HUE, cx),
            _ => {}
        }
        if !self.view.captures_keys() {
            self.draw_hints(canvas, cx);
            banners::watching(canvas, &self.session, cx);
            self.draw_advice(canvas, cx);
        }
    }

    fn is_still(&self, _cx: &Context) -> bool {
        match &self.results {
            _ if self.dialog.is_some() => !self.session.is_online(),
            Some(results) => results.is_still(),
            None => self.is_live() && self.view.is_still() && self.session.move_clock().is_none(),
        }
    }

    fn captures_keys(&self) -> bool {
        self.results
            .as_ref()
            .map_or(self.is_live() && self.view.captures_keys(), Results::is_naming)
    }

    fn copy(&self, _cx: &Context) -> Option<Clipping> {
        // While the pause hides the position, copying must not reveal it.
        V::copy(self.session.timeline()).filter(|_| !(self.is_hidden() && V::Rules::REAL_TIME))
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        if self.view.takes_paste() && self.results.is_none() {
            // Fetching the text from another window has paused the game.
            self.run(cx);
            self.with_play(cx, |view, play| view.paste(text, play));
        } else {
            return crate::ui::refuse_paste(text, cx);
        }
        Flow::Stay
    }

    fn controls(&self) -> Option<&'static Scheme> {
        let is_played = self.is_live() && self.dialog.is_none() && !self.captures_keys();
        is_played.then_some(V::Action::SCHEME)
    }

    fn music(&self) -> Music {
        match self.session.clock() {
            Clock::Running | Clock::AwaitingInput | Clock::AwaitingHost => Music::Play(V::TUNE),
            _ => Music::Silence,
        }
    }

    fn library_changed(&mut self, cx: &mut Context) {
        if self.awaits_library && cx.archive.is_complete() {
            self.awaits_library = false;
            self.session.rank_result();
            if self.session.ending().is_none() {
                self.view.find_best(self.session.timeline(), cx);
            }
            self.catch_up(cx);
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        self.library_changed(cx);
        self.session.update_policy(&cx.settings);
        if self.is_live() {
            self.follow_clock(cx);
        }
    }

    fn interrupt(&mut self, cx: &mut Context) {
        self.pause(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        self.session.close();
        cx.seats = Seats::default();
    }
}
