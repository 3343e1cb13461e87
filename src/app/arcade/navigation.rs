//! The stack of screens: going where a screen's [`Flow`] says.

use std::any::Any;

use super::Arcade;
use crate::app::lessons::Lessons;
use crate::app::setup::Setup;
use crate::app::{GameInfo, RoomScreen, options};
use crate::session::Files;
use crate::ui::{Flow, Screen};

impl Arcade {
    pub(super) fn follow(&mut self, flow: Flow) {
        match flow {
            Flow::Stay => return,
            Flow::Quit => return self.wants_quit = true,
            Flow::Push(screen) => self.screens.push(screen),
            Flow::Replace(screen) => {
                self.pop();
                self.screens.push(screen);
            }
            Flow::Pop => self.pop(),
            Flow::Background => {
                let screen = self.screens.pop().expect("the title screen stays");
                self.with_top(|below, cx| below.adopt(screen, cx));
            }
            Flow::Continue(save) => {
                return self.continue_save(save).unwrap_or_else(|it| self.warn(it));
            }
            Flow::Watch(replay) => {
                let shown = self.cx.archive.open(&replay).and_then(|file| self.show_replay(&file));
                return shown.unwrap_or_else(|it| self.warn(it));
            }
            Flow::Lessons(game) => self.screens.push(Box::new(Lessons::of(self.games.get(game)))),
            Flow::Options(game) => {
                self.screens.push(Box::new(options::screen(self.games, game, &mut self.cx)));
            }
            Flow::Round(round, record) => {
                let game = self.games.named(round.game).expect("rooms play games of the table");
                match (game.play_online)(round, record, &mut self.cx) {
                    Ok(scene) => self.screens.push(scene),
                    Err(cause) => return self.warn(format_args!("The host's game: {cause}")),
                }
            }
            Flow::SitDown(choice, entrants) => {
                let room = RoomScreen::for_game(self.games, choice, &entrants, &mut self.cx);
                self.screens.push(Box::new(room));
            }
            Flow::Play(game, launch) => {
                return self.begin(self.games.get(game), launch, Files::default());
            }
        }
        self.cx.devices.stop_repeat();
        self.with_top(|screen, cx| screen.enter(cx));
        self.overlays.start_wipe(&self.cx);
        self.stale = true;
    }

    pub(super) fn begin(&mut self, game: &'static GameInfo, launch: Box<dyn Any>, files: Files) {
        self.unwind(|screen| screen.is_setup());
        if self.screens.len() == 1 {
            self.screens.push(Box::new(Setup::new(self.games, game)));
        }
        let scene = (game.play)(launch, files, &mut self.cx);
        self.show(scene);
    }

    pub(super) fn pop(&mut self) {
        if self.screens.len() > 1 {
            self.with_top(|screen, cx| screen.leave(cx));
            self.screens.pop();
        }
    }

    pub(super) fn unwind(&mut self, stop_at: impl Fn(&dyn Screen) -> bool) {
        while self.screens.len() > 1 && !stop_at(self.top()) {
            self.pop();
        }
        self.stale = true;
    }
}
