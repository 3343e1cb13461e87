//! The one play scene. Countdown, pause, rewind, saving and results are the same in every game.

mod banners;
mod input;
mod keeper;
mod pause;
mod result;

use std::mem;

use self::keeper::Keeper;
pub(crate) use self::keeper::{Keeping, card_with_scores};
use self::pause::Pause;
use self::result::{ResultChoice, Results};
use crate::audio::Cue;
use crate::gfx::Canvas;
use crate::input::{Event, InPlay, Phase, Seats};
use crate::sim::{Rules, Timeline};
use crate::views::{Context, Flow, Launch, Manner, Music, Play, Role, Screen, View};

/// The length of each of the countdown's three beats.
const BEAT: u32 = 30;

enum Stage<V: View> {
    Countdown {
        ticks_left: u32,
    },
    Live,
    /// A real-time game stands still after a rewind, until the player moves.
    Poised,
    Paused(Pause<V::Action>),
    Over(Box<Results>),
}

pub(super) struct PlayScene<V: View> {
    timeline: Timeline<V::Rules>,
    view: V,
    extras: V::Extras,
    manner: Manner,
    stage: Stage<V>,
    keeper: Keeper,
    keeping: Keeping,
    /// The rest of a match, already saved in case the player leaves at the result.
    next_round: Option<(Timeline<V::Rules>, Keeper)>,
    events: Vec<<V::Rules as Rules>::Event>,
}

impl<V: View> PlayScene<V> {
    pub(super) fn new(launch: Launch<V>, mut keeping: Keeping, cx: &mut Context) -> Self {
        let Launch { timeline, extras } = launch;
        let save = keeping.save.take();
        let is_continued = save.is_some();
        cx.seats = Seats::default();
        let mut scene = Self {
            view: V::new(&timeline, Role::Live(&extras), cx),
            manner: V::manner(timeline.config(), cx),
            stage: Stage::Poised,
            keeper: match save {
                Some(save) => Keeper::continuing(V::Rules::NAME, save, cx),
                None => Keeper::new(V::Rules::NAME),
            },
            timeline,
            extras,
            keeping,
            next_round: None,
            events: Vec::new(),
        };
        if scene.timeline.state().is_over() {
            scene.finish(cx);
        } else if is_continued {
            scene.show_pause();
        } else if !V::Rules::REAL_TIME || scene.timeline.now() == 0 {
            scene.resume(cx);
        }
        scene
    }

    /// Lends the game to the view, and then lets the view react to what it did.
    fn with_play<T>(
        &mut self,
        cx: &mut Context,
        act: impl FnOnce(&mut V, &mut Play<'_, V::Rules>) -> T,
    ) -> T {
        let changed = &mut self.keeper.changed;
        let outcome =
            act(&mut self.view, &mut Play::new(&mut self.timeline, &mut self.events, changed, cx));
        self.react(cx);
        outcome
    }

    fn react(&mut self, cx: &mut Context) {
        for event in self.events.drain(..) {
            self.view.react(&event, self.timeline.state(), cx);
        }
        if self.timeline.state().is_over() && !matches!(self.stage, Stage::Over(_)) {
            self.finish(cx);
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        if self.manner.counts_down {
            self.stage = Stage::Countdown { ticks_left: 3 * BEAT };
            cx.cue(Cue::Countdown);
        } else {
            self.go_live(cx);
        }
    }

    fn go_live(&mut self, cx: &mut Context) {
        self.stage = Stage::Live;
        cx.seats.forget_released(&cx.devices);
        self.with_play(cx, V::resume);
    }

    fn pause(&mut self, cx: &mut Context) {
        if !matches!(self.stage, Stage::Paused(_) | Stage::Over(_)) {
            cx.cue(Cue::Pause);
            cx.devices.stop_repeat();
            self.keeper.save::<V>(&self.timeline, cx);
            self.show_pause();
        }
    }

    fn show_pause(&mut self) {
        let actions = self.view.pause_items(self.timeline.state());
        let pause = Pause::new(actions, V::summary(&self.timeline), self.timeline.has_future());
        self.stage = Stage::Paused(pause);
    }

    fn finish(&mut self, cx: &mut Context) {
        let mut outcome = self.view.outcome(&self.timeline);
        keeper::sign(&mut outcome.scores, self.timeline.marks(), cx);
        let standings = result::place(V::Rules::NAME, &outcome, cx);
        let keeper = mem::replace(&mut self.keeper, Keeper::new(V::Rules::NAME));
        let replay = keeper.finish::<V>(&self.timeline, outcome.scores.clone(), cx);
        self.write_record(cx);
        self.next_round = V::next_round(&self.timeline).map(|config| {
            // One seed then fixes a whole match.
            let timeline = Timeline::new(config, self.timeline.seed().wrapping_add(1));
            let mut keeper = Keeper::new(V::Rules::NAME);
            keeper.changed = true;
            keeper.save::<V>(&timeline, cx);
            (timeline, keeper)
        });
        let choices = ResultChoice::offered(self.next_round.is_some(), V::REVIEW.is_some());
        let results = Results::new(outcome, standings, self.timeline.marks(), replay, choices);
        self.stage = Stage::Over(Box::new(results));
    }

    fn write_record(&mut self, cx: &Context) {
        if let Some(out) = &mut self.keeping.record {
            out.write(&self.timeline, &cx.writer);
        }
    }

    fn replace_game(&mut self, timeline: Timeline<V::Rules>, keeper: Keeper, cx: &mut Context) {
        let old_keeper = mem::replace(&mut self.keeper, keeper);
        if !self.timeline.state().is_over() {
            old_keeper.abandon::<V>(&self.timeline, cx);
        }
        self.view = V::new(&timeline, Role::Live(&self.extras), cx);
        self.timeline = timeline;
        self.resume(cx);
    }

    fn restart(&mut self, cx: &mut Context) {
        let (timeline, keeper) = self.next_round.take().unwrap_or_else(|| {
            let (config, is_over) = (self.timeline.config(), self.timeline.state().is_over());
            let config = if is_over { V::rematch(config) } else { config.clone() };
            (Timeline::new(config, cx.fresh_seed()), Keeper::new(V::Rules::NAME))
        });
        self.replace_game(timeline, keeper, cx);
    }

    /// Undoes or redoes a move.
    fn wind(&mut self, action: InPlay, phase: Phase, cx: &mut Context) {
        let back = action == InPlay::Undo;
        if !if back { self.timeline.undo() } else { self.timeline.redo() } {
            if phase == Phase::Down {
                cx.cue(Cue::Refuse);
            }
            return;
        }
        cx.cue(match phase {
            Phase::Repeat => Cue::Rewind,
            _ if back => Cue::Undo,
            _ => Cue::Redo,
        });
        if let Some((_, keeper)) = self.next_round.take() {
            keeper.discard(cx);
        }
        self.keeper.changed = true;
        self.view.resync(&self.timeline);
        self.stage = Stage::Poised;
        if V::Rules::REAL_TIME { self.react(cx) } else { self.go_live(cx) }
    }

    fn live_tick(&mut self, cx: &mut Context) -> Flow {
        let flow = self.with_play(cx, V::update);
        if matches!(self.stage, Stage::Live) && !self.view.holds_clock() {
            self.timeline.tick();
            self.events.extend_from_slice(self.timeline.events());
            self.keeper.changed |= V::Rules::REAL_TIME;
            self.react(cx);
        }
        if self.timeline.is_full() && matches!(self.stage, Stage::Live) {
            cx.warn("This game is as long as a record can be. It is saved, but cannot go on.");
            self.pause(cx);
        }
        flow
    }

    fn draw_hints(&self, canvas: &mut Canvas, cx: &Context) {
        let mut hints = cx.hints();
        self.view.hints(self.timeline.state(), &mut hints);
        hints.add(InPlay::Undo, "Undo");
        if self.timeline.has_future() {
            hints.add(InPlay::Redo, "Redo");
        }
        hints.add(InPlay::Pause, "Pause").draw(canvas);
    }
}

impl<V: View> Screen for PlayScene<V> {
    fn name(&self) -> &'static str {
        match &self.stage {
            Stage::Countdown { .. } => "countdown",
            Stage::Live => "play",
            Stage::Poised => "rewound",
            Stage::Paused(_) => "paused",
            Stage::Over(results) => results.name(),
        }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        self.route(event, cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        let mut flow = Flow::Stay;
        match &mut self.stage {
            Stage::Paused(_) => return flow,
            Stage::Countdown { ticks_left: 1 } => {
                cx.cue(Cue::Go);
                self.go_live(cx);
            }
            Stage::Countdown { ticks_left } => {
                *ticks_left -= 1;
                if *ticks_left % BEAT == 0 {
                    cx.cue(Cue::Countdown);
                }
            }
            Stage::Live => flow = self.live_tick(cx),
            Stage::Poised => {}
            Stage::Over(results) => results.tick(cx),
        }
        self.view.animate(self.timeline.state(), cx);
        self.keeper.tick::<V>(&self.timeline, cx);
        flow
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if matches!(self.stage, Stage::Paused(_)) && self.manner.hides_when_paused {
            self.view.draw_hidden(canvas, &self.timeline, cx);
        } else {
            self.view.draw(canvas, &self.timeline, cx);
        }
        match &self.stage {
            Stage::Paused(pause) => return pause.draw(canvas, V::HUE, cx),
            Stage::Over(results) => return results.draw(canvas, V::HUE, cx),
            Stage::Countdown { ticks_left } => banners::countdown(canvas, *ticks_left, V::HUE, cx),
            Stage::Poised => banners::poised(canvas, V::HUE),
            Stage::Live => {}
        }
        if !self.view.captures_keys() {
            self.draw_hints(canvas, cx);
        }
    }

    fn is_still(&self, _cx: &Context) -> bool {
        match &self.stage {
            Stage::Paused(_) => true,
            Stage::Live => self.view.is_still(),
            Stage::Over(results) => results.is_still(),
            Stage::Countdown { .. } | Stage::Poised => false,
        }
    }

    fn captures_keys(&self) -> bool {
        match &self.stage {
            Stage::Live => self.view.captures_keys(),
            Stage::Over(results) => results.is_naming(),
            _ => false,
        }
    }

    fn music(&self) -> Music {
        match self.stage {
            Stage::Live | Stage::Poised => Music::Play(V::TUNE),
            _ => Music::Silence,
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        self.manner = V::manner(self.timeline.config(), cx);
        if matches!(self.stage, Stage::Live) {
            self.go_live(cx);
        }
    }

    fn interrupt(&mut self, cx: &mut Context) {
        self.pause(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        self.keeper.save::<V>(&self.timeline, cx);
        self.write_record(cx);
        cx.seats = Seats::default();
    }
}
