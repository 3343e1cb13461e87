//! The second seat, when a program plays it.

use std::cell::Cell;
use std::rc::Rc;

use super::settings::BOT;
use crate::bots::tetris::{Driver, Forfeit, LaunchError, Level, Program};
use crate::rules::tetris::{Command, Opponent, Tetris};
use crate::sim::{Seat, Timeline};
use crate::views::{Context, Play};

const SEAT: Seat = Seat(1);

/// The program that the command line names.
#[derive(Clone)]
pub(crate) struct Hosted {
    command: String,
    /// Started before the window opens, so that a bad command is an error there.
    first: Rc<Cell<Option<Program>>>,
}

impl Hosted {
    pub(crate) fn launch(command: &str) -> Result<Self, LaunchError> {
        let first = Program::launch(command, Program::PATIENCE)?;
        Ok(Self { command: command.to_owned(), first: Rc::new(Cell::new(Some(first))) })
    }

    /// Each round has a fresh run of it.
    fn program(&self) -> Result<Program, LaunchError> {
        self.first.take().map_or_else(|| Program::launch(&self.command, Program::PATIENCE), Ok)
    }
}

pub(super) struct Rival {
    driver: Driver,
    /// Kept between ticks, so that none allocates.
    commands: Vec<Command>,
}

impl Rival {
    /// Without `hosted`, a program is the one in the settings. A record cannot name one.
    pub(super) fn new(
        timeline: &Timeline<Tetris>,
        hosted: Option<&Hosted>,
        cx: &mut Context,
    ) -> Option<Self> {
        let cpu = |level: Level| Driver::cpu(SEAT, level, timeline.seed());
        let configured = || Program::launch(cx.settings.text(&BOT), Program::PATIENCE);
        let driver = match timeline.config().opponent {
            _ if timeline.state().players().len() < 2 => return None,
            Opponent::Human => return None,
            Opponent::Cpu(level) => cpu(Level::numbered(level)),
            Opponent::Bot => match hosted.map_or_else(configured, Hosted::program) {
                Ok(program) => Driver::hosting(SEAT, program),
                Err(cause) => {
                    cx.warn(format_args!("The CPU plays in place of the bot: {cause}"));
                    cpu(Level::Master)
                }
            },
        };
        Some(Self { driver, commands: Vec::with_capacity(64) })
    }

    pub(super) fn play(&mut self, play: &mut Play<'_, Tetris>) {
        self.driver.commands(play.state(), play.cx.headless, &mut self.commands);
        for command in self.commands.drain(..) {
            play.apply(SEAT, command).ok();
        }
        if let Some(cause) = self.forfeit() {
            play.cx.warn(format_args!("Forfeit: {cause}"));
        }
    }

    /// Why a hosted program gave up, once it has.
    pub(super) fn forfeit(&self) -> Option<&Forfeit> {
        self.driver.forfeit()
    }

    pub(super) fn forget_plan(&mut self) {
        self.driver.reset();
    }
}
