//! Tetris in the window: a building site at night, with a steel well for each player.

mod attract;
mod controls;
mod draw;
mod lessons;
mod play;
mod screens;
mod setup;

use self::controls::Action;
use self::draw::motion::Motion;
use self::draw::scene::{LAST_SECONDS, Scene, Visibility};
use self::play::advice::Advice;
use self::play::practice::Practice;
use super::{Clipping, Context, Flow, Play, Role, Screen, View, review};
use crate::audio::{Cue, Tune};
use crate::games::tetris::settings::GHOST;
use crate::games::tetris::{Flags, results};
use crate::gfx::{Canvas, Hue, Ink, Rect, WIDTH};
use crate::input::{self, Input, Phase};
use crate::rules::tetris::{
    Command, Config, Event, EventKind, Mode, Opponent, Tetris, ULTRA_TICKS,
};
use crate::sim::{Seat, TICKS_PER_SECOND, Timeline};
use crate::ui::{HINT_BAR, Hints};

const HUE: Hue = Hue::Cyan;
/// The strip under the wells in which two players each see their own keys.
const KEY_STRIP: Rect = Rect::new(0, HINT_BAR.y - 14, WIDTH, 14);

pub(crate) struct TetrisView {
    flags: Flags,
    scene: Scene,
    is_live: bool,
    advice: Advice,
    practice: Option<Practice>,
    /// For each seat, so that the alarm sounds once as the stack nears the top.
    was_in_danger: [bool; 2],
}

fn is_split(config: &Config) -> bool {
    config.mode == Mode::Versus && config.opponent == Opponent::Human
}

impl TetrisView {
    fn is_editing(&self) -> bool {
        self.practice.as_ref().is_some_and(Practice::is_editing)
    }

    fn rumble(event: &Event, cx: &mut Context) {
        match event.kind {
            EventKind::HardDropped { .. } => cx.rumble(event.seat, 20, 3),
            EventKind::Locked { clear, .. } if clear.is_difficult() || clear.perfect => {
                cx.rumble(event.seat, 80, 14)
            }
            EventKind::Locked { clear, .. } if clear.rows > 0 => cx.rumble(event.seat, 40, 7),
            EventKind::Garbage { rows } => cx.rumble(event.seat, 30 + 7 * rows, 10),
            EventKind::Over(_) => {
                [Seat(0), Seat(1)].into_iter().for_each(|seat| cx.rumble(seat, 100, 24))
            }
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
    const REVIEW: Option<fn(Timeline<Tetris>) -> Box<dyn Screen>> = Some(review::open::<Self>);

    fn new(timeline: &Timeline<Tetris>, role: Role<'_, Tetris>, cx: &mut Context) -> Self {
        let (game, config) = (timeline.state(), timeline.config());
        let flags = match role {
            Role::Live(flags, _) => Some(flags),
            Role::Replay => None,
        };
        let is_live = flags.is_some();
        let scene = Scene::new(game, is_live.then(|| results::best(config, &cx.archive)).flatten());
        let practice =
            (config.mode == Mode::Practice).then(|| Practice::new(scene.panel(Seat(0)).well));
        Self {
            flags: flags.cloned().unwrap_or_default(),
            scene,
            is_live,
            advice: Advice::default(),
            practice,
            was_in_danger: [false; 2],
        }
    }

    fn intercept(&mut self, event: &input::Event, play: &mut Play<'_, Tetris>) -> Option<Flow> {
        self.practice.as_mut()?.intercept(event, play).then_some(Flow::Stay)
    }

    fn captures_keys(&self) -> bool {
        self.is_editing()
    }

    fn holds_clock(&self) -> bool {
        self.is_editing()
    }

    fn input(&mut self, input: Input<Action>, play: &mut Play<'_, Tetris>) -> Flow {
        match (input.action, input.phase, &mut self.practice) {
            (Action::Hint, Phase::Down, _) if !is_split(play.state().config()) => {
                self.advice.ask(play.state())
            }
            (Action::Edit, Phase::Down, Some(practice)) => {
                self.advice.forget_hint();
                practice.open(play);
            }
            // A refusal, such as a second hold, is part of play and needs no word.
            _ => drop(controls::command(input).map(|command| play.apply(input.seat, command))),
        }
        Flow::Stay
    }

    fn resume(&mut self, play: &mut Play<'_, Tetris>) {
        self.practice.iter_mut().for_each(Practice::lift_brush);
        let people: Vec<Seat> = play.state().config().people().collect();
        for (person, seat) in people.into_iter().enumerate() {
            // The settings may have changed in the pause, or the game may be someone else's.
            let player = play.state().player(seat);
            let handling =
                self.flags.handling(&play.cx.settings, play.state().config().mode, person);
            let change = (handling != player.handling()).then_some(Command::Handling(handling));
            let missed = controls::sync_held_keys(player, |action| play.is_held(seat, action));
            for command in change.into_iter().chain(missed.into_iter().flatten()) {
                let command = controls::with_charge(command, |action| play.held_for(seat, action));
                play.apply(seat, command).ok();
            }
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
        let is_person = game.config().is_human(event.seat);
        play::sounds::of(&event.kind, is_person).into_iter().flatten().for_each(|cue| cx.cue(cue));
        if self.is_live {
            Self::rumble(event, cx);
        }
        if event.seat == Seat(0) {
            self.advise(&event.kind, cx);
        }
    }

    fn animate(&mut self, game: &Tetris, cx: &mut Context) {
        self.scene.tick(game);
        self.advice.tick();
        for ((player, was), seat) in game.players().iter().zip(&mut self.was_in_danger).zip(0..) {
            let is = draw::well::is_in_danger(player);
            if !std::mem::replace(was, is) && is && game.config().is_human(Seat(seat)) {
                cx.cue(Cue::Danger);
            }
        }
    }

    fn resync(&mut self, _timeline: &Timeline<Tetris>) {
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
        self.advice.draw_hint(canvas, panel.well, game.player(Seat(0)));
        self.advice.draw_fault(canvas, panel.notes(), cx);
        if self.is_live && is_split(game.config()) {
            canvas.fill(KEY_STRIP, Ink::VOID);
            controls::draw_keys(canvas, 20, KEY_STRIP.y + 1, Seat(0), cx);
            controls::draw_keys(canvas, 336, KEY_STRIP.y + 1, Seat(1), cx);
        }
        if let Some(practice) = &self.practice {
            practice.draw(canvas, cx);
        }
    }

    fn draw_hidden(&self, canvas: &mut Canvas, timeline: &Timeline<Tetris>, cx: &Context) {
        self.scene.draw(canvas, timeline, Visibility::Hidden, 0, Motion::of(cx));
    }

    fn hints(&self, game: &Tetris, hints: &mut Hints<'_>) {
        if is_split(game.config()) {
            return;
        }
        controls::add_hints(hints, game.config().mode);
        if self.practice.is_some() {
            hints.add(Action::Edit, "Edit");
        }
        hints.add(Action::Hint, "Hint");
    }

    fn pause_items(&self, game: &Tetris) -> Vec<(Action, &'static str)> {
        let edit = self.practice.as_ref().map(|_| (Action::Edit, "Edit the position"));
        let hint = (!is_split(game.config())).then_some((Action::Hint, "Hint"));
        edit.into_iter().chain(hint).collect()
    }

    fn copy(timeline: &Timeline<Tetris>) -> Option<Clipping> {
        Some(Clipping::new(
            timeline.state().player(Seat(0)).fumen().ok()?,
            "the position as a fumen",
        ))
    }
}
