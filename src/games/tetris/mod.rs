//! Tetris in the window: a building site at night, with a steel well for each player.

mod attract;
mod coaching;
mod controls;
mod draw;
pub(crate) mod drill_counts;
pub(crate) mod drills;
pub(crate) mod figures;
pub(crate) mod game;
mod lessons;
pub(crate) mod opponent;
pub(crate) mod party;
mod pictures;
pub(crate) mod piece_sets;
mod play;
mod race;
pub(crate) mod results;
mod screens;
pub(crate) mod settings;
mod setup;
mod sharing;
mod splits;
mod touch;
mod train;

use self::controls::Action;
use self::draw::motion::Motion;
use self::draw::scene::{Scene, Visibility};
use self::draw::stats::LAST_SECONDS;
use self::figures::is_race;
use self::game::Flags;
use self::play::advice::Advice;
use self::play::perfect_clear::PerfectClear;
use self::play::practice::Practice;
use self::play::sounds::Hearing;
use self::settings::{GHOST, PARTY_RATES, PERFECT_CLEAR};
pub(crate) use self::setup::{GAME, RACE};
pub(crate) use self::sharing::SHARING;
use crate::app::{Notated, Notation, Play, Role, View, review};
use crate::audio::{Cue, Tune};
use crate::gfx::{Canvas, Hue};
use crate::input::{self, Input, Phase};
use crate::rules::tetris::{Command, Config, Event, EventKind, Fumen, Mode, Tetris, ULTRA_TICKS};
use crate::sim::{MAX_SEATS, Seat, SeatSet, TICKS_PER_SECOND, Timeline};
use crate::ui::{Clipping, Context, Flow, Hints, Screen, TouchLayout};

const HUE: Hue = Hue::Cyan;

pub(crate) struct TetrisView {
    flags: Flags,
    scene: Scene,
    is_live: bool,
    advice: Advice,
    practice: Option<Practice>,
    /// In a live game of Practice, unless the settings turn it off.
    perfect_clear: Option<PerfectClear>,
    /// The seats of the people at this screen.
    local: SeatSet,
    /// For each seat, so that the alarm sounds once as the stack nears the top.
    was_in_danger: [bool; MAX_SEATS],
}

/// Hints are for the first seat, when no other person plays.
fn allows_hints(config: &Config) -> bool {
    config.people().eq([Seat(0)])
}

impl TetrisView {
    fn is_split(&self) -> bool {
        self.local.iter().count() > 1
    }

    /// How much is heard of a seat. Eight wells at once would be noise.
    fn hearing(&self, seat: Seat, game: &Tetris) -> Hearing {
        let (config, is_duel) = (game.config(), game.players().len() <= 2);
        match self.local.iter().next() {
            _ if self.local.contains(seat) => Hearing::Everything,
            None if is_duel && config.is_human(seat) => Hearing::Everything,
            Some(_) if !is_duel => Hearing::KnockOut,
            _ => Hearing::Clears,
        }
    }

    fn is_editing(&self) -> bool {
        self.practice.as_ref().is_some_and(Practice::is_editing)
    }

    fn rumble(event: &Event, game: &Tetris, cx: &mut Context) {
        match event.kind {
            EventKind::HardDropped { .. } => cx.rumble(event.seat, 20, 3),
            EventKind::Locked { clear, .. } if clear.is_difficult() || clear.perfect => {
                cx.rumble(event.seat, 80, 14)
            }
            EventKind::Locked { clear, .. } if clear.rows > 0 => cx.rumble(event.seat, 40, 7),
            EventKind::Garbage { rows } => cx.rumble(event.seat, 30 + 7 * rows, 10),
            EventKind::Eliminated => cx.rumble(event.seat, 100, 24),
            EventKind::Over(_) => game.seats().for_each(|seat| cx.rumble(seat, 100, 24)),
            _ => {}
        }
    }

    fn advise(&mut self, kind: &EventKind, cx: &mut Context) {
        match *kind {
            EventKind::Held => self.advice.follow_hold(),
            EventKind::Locked { .. } | EventKind::Painted(_) | EventKind::Wiped => {
                self.advice.forget_hint();
                self.advice.show_fault(None);
            }
            EventKind::FinesseFault(route) if self.practice.is_some() => {
                self.advice.show_fault(Some(route));
                cx.cue(Cue::FinesseFault);
            }
            _ => {}
        }
    }
}

impl View for TetrisView {
    type Rules = Tetris;
    type Action = Action;

    const HUE: Hue = HUE;
    const TUNE: Tune = Tune::Tetris;
    const TOUCH_HELP: &'static [(&'static str, &'static str)] = touch::HELP;
    const REVIEW: Option<fn(Timeline<Tetris>) -> Box<dyn Screen>> = Some(review::open::<Self>);
    const NOTATION: Option<Notation<Tetris>> = Some(Notation {
        name: "a fumen",
        help: "The whole game with a page for each piece, for any fumen editor.",
        write: |timeline, seat| {
            let fumen = Fumen::of_game(timeline, seat).map_err(|it| it.to_string())?;
            Ok(Notated { text: fumen.to_string(), warning: fumen.cropping() })
        },
    });

    fn new(timeline: &Timeline<Tetris>, role: Role<'_, Tetris>, cx: &mut Context) -> Self {
        let config = timeline.config();
        let (flags, local) = match role {
            Role::Live(flags, local) => (Some(flags), local),
            Role::Replay => (None, SeatSet::default()),
        };
        let is_live = flags.is_some();
        let best = is_live.then(|| results::best(config, &cx.archive)).flatten();
        let mut scene = Scene::new(timeline, local, best);
        if config.mode == Mode::Versus && !cx.settings.is_on(&PARTY_RATES) {
            scene.hide_rates();
        }
        let practice =
            (config.mode == Mode::Practice).then(|| Practice::new(scene.panel(Seat(0)).well));
        let has_sign = is_live && practice.is_some() && cx.settings.is_on(&PERFECT_CLEAR);
        let perfect_clear = has_sign.then(|| PerfectClear::new(timeline));
        Self {
            flags: flags.cloned().unwrap_or_default(),
            scene,
            is_live,
            advice: Advice::default(),
            practice,
            perfect_clear,
            local,
            was_in_danger: [false; MAX_SEATS],
        }
    }

    fn find_best(&mut self, timeline: &Timeline<Tetris>, cx: &Context) {
        let best = self.is_live.then(|| results::best(timeline.config(), &cx.archive));
        self.scene.best = best.flatten();
    }

    fn inherit(&mut self, earlier: Self) {
        if let Some((practice, earlier)) = self.practice.as_mut().zip(earlier.practice) {
            practice.keep_pages_of(earlier);
        }
    }

    fn intercept(&mut self, event: &input::Event, play: &mut Play<'_, Tetris>) -> Option<Flow> {
        self.practice.as_mut()?.intercept(event, play).then_some(Flow::Stay)
    }

    fn captures_keys(&self) -> bool {
        self.is_editing()
    }

    fn holds_clock(&self) -> bool {
        self.practice.as_ref().is_some_and(Practice::holds_clock)
    }

    fn input(&mut self, input: Input<Action>, play: &mut Play<'_, Tetris>) -> Flow {
        match (input.action, input.phase, &mut self.practice) {
            (Action::Hint, Phase::Down, _) if allows_hints(play.state().config()) => {
                self.advice.ask(play.state(), play.cx.jobs)
            }
            (Action::PerfectClear, Phase::Down, _) => {
                self.perfect_clear.iter_mut().for_each(|it| it.act(play));
            }
            (Action::Edit, Phase::Down, Some(practice)) => {
                self.advice.forget_hint();
                practice.open(play);
            }
            (Action::Edit, Phase::Down, None) => drop(play.apply(input.seat, Command::NextTarget)),
            // A refusal, such as a second hold, is normal play and needs no message.
            _ => drop(controls::command(input).map(|command| play.apply(input.seat, command))),
        }
        Flow::Stay
    }

    fn resume(&mut self, play: &mut Play<'_, Tetris>) {
        self.practice.iter_mut().for_each(Practice::lift_brush);
        for (person, seat) in self.local.iter().enumerate() {
            let person = play.person(seat).unwrap_or(person);
            // The settings may have changed in the pause, or the game may be someone else's.
            let handling =
                self.flags.handling(&play.cx.settings, play.state().config().mode, person);
            if handling != play.state().player(seat).handling() {
                play.apply(seat, Command::Handling(handling)).ok();
            }
            controls::resume_keys(seat, play);
        }
    }

    fn update(&mut self, play: &mut Play<'_, Tetris>) -> Flow {
        self.advice.listen(play);
        let game = play.state();
        let left = ULTRA_TICKS.saturating_sub(game.elapsed());
        let is_last_second =
            left <= LAST_SECONDS * TICKS_PER_SECOND && left.is_multiple_of(TICKS_PER_SECOND);
        if game.config().mode == Mode::Ultra && is_last_second {
            play.cx.cue(Cue::Countdown);
        }
        Flow::Stay
    }

    fn react(&mut self, event: &Event, game: &Tetris, cx: &mut Context) {
        self.scene.react(event, game, Motion::of(cx));
        let cues =
            play::sounds::of(&event.kind, self.hearing(event.seat, game)).into_iter().flatten();
        let is_needed = |cue: &Cue| *cue != Cue::LevelUp || !is_race(game.config().mode);
        cues.filter(is_needed).for_each(|cue| cx.cue(cue));
        if self.is_live {
            Self::rumble(event, game, cx);
        }
        if event.seat == Seat(0) {
            self.advise(&event.kind, cx);
            self.perfect_clear.iter_mut().for_each(|it| it.react(&event.kind, game));
        }
    }

    fn animate(&mut self, game: &Tetris, cx: &mut Context) {
        self.scene.tick(game);
        self.advice.tick();
        if self.is_live && self.practice.is_some() && cx.settings.is_on(&PERFECT_CLEAR) {
            self.perfect_clear.get_or_insert_default().tick(game, cx);
        } else {
            self.perfect_clear = None;
        }
        for (player, seat) in game.players().iter().zip(game.seats()) {
            let is = draw::well::is_in_danger(player);
            let was = std::mem::replace(&mut self.was_in_danger[seat.index()], is);
            if is && !was && self.hearing(seat, game) == Hearing::Everything {
                cx.cue(Cue::Danger);
            }
        }
    }

    fn resync(&mut self, timeline: &Timeline<Tetris>) {
        self.perfect_clear.iter_mut().for_each(|it| it.resync(timeline.state()));
        self.scene.reset();
        self.advice.forget_hint();
        self.advice.show_fault(None);
        self.practice.iter_mut().for_each(Practice::abandon);
    }

    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Tetris>, cx: &Context) {
        let (game, panel) = (timeline.state(), self.scene.panel(Seat(0)));
        let visibility =
            if cx.settings.is_on(&GHOST) { Visibility::PiecesAndGhost } else { Visibility::Pieces };
        self.scene.draw(canvas, timeline, visibility, cx.scenery_clock(), Motion::of(cx));
        if let Some(perfect_clear) = &self.perfect_clear {
            perfect_clear.draw(canvas, panel.well, game.player(Seat(0)), cx);
        }
        if let Some((seat, line)) = &self.flags.advice {
            play::review::draw_advice(
                canvas,
                self.scene.panel(*seat).well,
                game.player(*seat),
                line,
            );
        }
        self.advice.draw_hint(canvas, panel.well, game.player(Seat(0)));
        self.advice.draw_fault(canvas, panel.notes(), cx);
        for seat in self.local.iter().filter(|_| self.is_split()) {
            let slot = cx.seats.split_slot(seat, self.local, &cx.devices);
            let area = self.scene.panel(seat).place.keys;
            if !area.is_empty() && !cx.uses_touch() {
                controls::draw_keys(canvas, area, slot, game.players().len() > 2, cx);
            }
        }
        if let Some(practice) = &self.practice {
            practice.draw(canvas, game.player(Seat(0)), cx);
        }
    }

    fn draw_hidden(&self, canvas: &mut Canvas, timeline: &Timeline<Tetris>, cx: &Context) {
        self.scene.draw(canvas, timeline, Visibility::Hidden, 0, Motion::of(cx));
    }

    fn hints(&self, game: &Tetris, hints: &mut Hints<'_>) {
        // The buttons stay for a player who is out, whose thumbs may still be busy.
        let is_idle = self.is_split() || self.local.iter().all(|seat| game.player(seat).is_out());
        if self.local.is_empty() || is_idle && !hints.is_touch() {
            return;
        }
        controls::add_hints(hints, game.config().mode);
        if game.players().len() > 2 {
            hints.add(Action::Edit, "Target");
        }
        if self.practice.is_some() {
            hints.add(Action::Edit, "Edit");
        }
        if let Some(perfect_clear) = self.perfect_clear.as_ref().filter(|_| hints.is_touch()) {
            // A second row of buttons would shrink the well, and the pause menu has Hint too.
            hints.add(Action::PerfectClear, perfect_clear.button_label());
        } else if allows_hints(game.config()) {
            hints.add(Action::Hint, "Hint");
        }
    }

    fn touch_layout(&self, game: &Tetris) -> TouchLayout {
        let (seats, place) =
            (Seat::first(game.players().len() as u8), |seat: Seat| self.scene.panel(seat).place);
        match (&self.practice, self.scene.large_seat()) {
            (Some(practice), _) => practice.touch_layout(self.perfect_clear.is_some()),
            _ if game.players().len() == 1 => TouchLayout::of(touch::SOLO),
            (_, Some(seat)) => {
                touch::versus(place(seat), seats.filter(|&it| it != seat).map(place))
            }
            (_, None) => touch::side_by_side(seats.map(place)),
        }
    }

    fn pause_items(&self, game: &Tetris) -> Vec<(Action, &'static str)> {
        let edit = self.practice.as_ref().map(|_| (Action::Edit, "Edit the position"));
        let hint = allows_hints(game.config()).then_some((Action::Hint, "Hint"));
        let perfect_clear = self.perfect_clear.as_ref().and_then(PerfectClear::pause_item);
        edit.into_iter().chain(hint).chain(perfect_clear).collect()
    }

    fn takes_paste(&self) -> bool {
        self.practice.is_some()
    }

    fn paste(&mut self, text: &str, play: &mut Play<'_, Tetris>) {
        self.practice.iter_mut().for_each(|practice| practice.paste(text, play));
    }

    fn copy(timeline: &Timeline<Tetris>) -> Option<Clipping> {
        Some(Clipping::new(
            timeline.state().player(Seat(0)).fumen().ok()?,
            "the position as a fumen",
        ))
    }
}
