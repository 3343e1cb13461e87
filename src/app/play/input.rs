//! Who gets an event in the play scene: a menu, the view, or the controls that all games share.

use super::pause::PauseChoice;
use super::result::ResultChoice;
use super::{PlayScene, Stage};
use crate::app::lessons::Lessons;
use crate::app::options::Options;
use crate::app::replay::Viewer;
use crate::audio::Cue;
use crate::input::{Event, InPlay, Input, Phase, Press, Sharing, is_pause};
use crate::sim::{Rules, Seat};
use crate::views::{Context, Flow, View};

impl<V: View> PlayScene<V> {
    pub(super) fn route(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match &mut self.stage {
            Stage::Paused(pause) => {
                return pause.input(event, cx).map_or(Flow::Stay, |it| self.pause_choice(it, cx));
            }
            Stage::Over(results) => {
                return results
                    .input(event, cx)
                    .map_or(Flow::Stay, |it| self.result_choice(it, cx));
            }
            Stage::Poised if matches!(event, Event::Mouse(mouse) if mouse.is_click()) => {
                self.go_live(cx);
            }
            _ => {}
        }
        if matches!(self.stage, Stage::Live)
            && let Some(flow) = self.with_play(cx, |view, play| view.intercept(event, play))
        {
            cx.seats.forget_released(&cx.devices);
            return flow;
        }
        match event {
            Event::Press(press) => self.press(*press, cx),
            _ => Flow::Stay,
        }
    }

    fn shared_action(&mut self, event: &Event, cx: &mut Context) {
        match cx.action(event) {
            Some((InPlay::Pause, Phase::Down)) => self.pause(cx),
            Some((InPlay::Restart, Phase::Down)) => self.restart(cx),
            Some((action @ (InPlay::Undo | InPlay::Redo), phase)) if phase != Phase::Up => {
                self.wind(action, phase, cx);
            }
            _ => {}
        }
    }

    fn press(&mut self, press: Press, cx: &mut Context) -> Flow {
        if is_pause(press.source) {
            if press.phase == Phase::Down {
                self.pause(cx);
            }
            return Flow::Stay;
        }
        let sharing = V::sharing(&self.timeline);
        let input = cx.seats.resolve(press, sharing, cx.settings.bindings(), &cx.devices);
        match (input, &self.stage) {
            (None, _) => self.shared_action(&Event::Press(press), cx),
            (Some(input), Stage::Live) => return self.deliver(input, cx),
            (Some(input), Stage::Poised) if input.phase == Phase::Down => {
                // The press comes first, so that `resume` does not take it for one it missed.
                self.stage = Stage::Live;
                let flow = self.deliver(input, cx);
                if matches!(self.stage, Stage::Live) {
                    self.go_live(cx);
                }
                return flow;
            }
            _ => {}
        }
        Flow::Stay
    }

    fn deliver(&mut self, input: Input<V::Action>, cx: &mut Context) -> Flow {
        self.with_play(cx, |view, play| view.input(input, play))
    }

    fn pause_choice(&mut self, choice: PauseChoice<V::Action>, cx: &mut Context) -> Flow {
        match choice {
            PauseChoice::Resume => {
                cx.cue(Cue::Resume);
                self.resume(cx);
            }
            PauseChoice::Action(action) => {
                self.go_live(cx);
                let seat = match V::sharing(&self.timeline) {
                    Sharing::Solo(seat) | Sharing::Turns(seat) => seat,
                    Sharing::Split(_) => Seat(0),
                };
                let input = Input { seat, action, phase: Phase::Down, rolled: false };
                return match self.deliver(input, cx) {
                    Flow::Stay => self.deliver(Input { phase: Phase::Up, ..input }, cx),
                    flow => flow,
                };
            }
            PauseChoice::Wind(action) => self.wind(action, Phase::Down, cx),
            PauseChoice::Restart => self.restart(cx),
            PauseChoice::Lessons => return Flow::push(Lessons::of::<V>()),
            PauseChoice::Options => return Flow::push(Options::new(Some(V::Rules::NAME))),
            PauseChoice::Leave => return Flow::Pop,
        }
        Flow::Stay
    }

    fn result_choice(&mut self, choice: ResultChoice, cx: &mut Context) -> Flow {
        match (choice, V::REVIEW) {
            (ResultChoice::Again | ResultChoice::NextRound, _) => self.restart(cx),
            (ResultChoice::Undo, _) => self.wind(InPlay::Undo, Phase::Down, cx),
            (ResultChoice::Watch, _) => {
                return Flow::push(Viewer::<V>::new(self.timeline.clone(), cx));
            }
            (ResultChoice::Review, Some(open)) => return Flow::Push(open(self.timeline.clone())),
            (ResultChoice::Review | ResultChoice::Leave, _) => return Flow::Pop,
        }
        Flow::Stay
    }
}
