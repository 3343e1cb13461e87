//! Editing a game of Practice. Every edit is a command, so it is saved and replayed.

use super::controls;
use super::well::Well;
use super::workbench::{Brush, Edit, Workbench};
use crate::audio::Cue;
use crate::gfx::Canvas;
use crate::input::Event;
use crate::rules::tetris::{Command, Config, Player, Tetris, VISIBLE_HEIGHT, WIDTH};
use crate::sim::Seat;
use crate::views::{Context, Play};

const SEAT: Seat = Seat(0);

pub(super) struct Practice {
    well: Well,
    /// For the mouse during play.
    brush: Brush,
    bench: Option<Workbench>,
}

fn gravity_of(player: &Player) -> u8 {
    player.gravity().min(Config::MAX_GRAVITY.into()) as u8
}

impl Practice {
    pub(super) fn new(well: Well) -> Self {
        Self { well, brush: Brush::default(), bench: None }
    }

    pub(super) fn is_editing(&self) -> bool {
        self.bench.is_some()
    }

    /// Opens the workbench, and lets go of the keys that were held.
    pub(super) fn open(&mut self, play: &mut Play<'_, Tetris>) {
        if self.is_editing() {
            return;
        }
        let player = play.state().player(SEAT);
        let gravity = gravity_of(player);
        self.bench =
            Some(Workbench::new(self.well, player.pieces().clone(), String::new(), Some(gravity)));
        for command in controls::catch_up(player, |_| false).into_iter().flatten() {
            play.apply(SEAT, command).ok();
        }
        play.cx.cue(Cue::MenuSelect);
    }

    /// The game has jumped to another moment.
    pub(super) fn abandon(&mut self) {
        self.bench = None;
    }

    /// A button's release may have gone to another screen.
    pub(super) fn lift_brush(&mut self) {
        self.brush.lift();
    }

    /// Tells whether the event was used up.
    pub(super) fn intercept(&mut self, event: &Event, play: &mut Play<'_, Tetris>) -> bool {
        let player = play.state().player(SEAT);
        let (board, gravity) = (*player.board(), gravity_of(player));
        let edit = match (&mut self.bench, event) {
            (Some(bench), _) => bench.input(event, &board, play.cx),
            (None, Event::Mouse(mouse)) => self.brush.mouse(*mouse, self.well, &board),
            (None, _) => return false,
        };
        for command in edit.map(|edit| self.commands(edit, gravity)).unwrap_or_default() {
            if play.apply(SEAT, command).is_err() {
                play.cx.cue(Cue::Refuse);
            }
        }
        true
    }

    fn commands(&mut self, edit: Edit, gravity: u8) -> Vec<Command> {
        match edit {
            Edit::Paint { x, y, filled } => vec![Command::Paint { x, y, filled }],
            Edit::Queue(names) => vec![Command::Queue(names.into())],
            Edit::Close => {
                let chosen = self.bench.take().and_then(|bench| bench.gravity);
                Vec::from_iter(chosen.filter(|&chosen| chosen != gravity).map(Command::Gravity))
            }
            Edit::Replace(stack) => {
                let cells = (0..VISIBLE_HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
                let blocks = cells.filter(|&(x, y)| stack.board().is_blocked(x, y));
                [Command::Wipe]
                    .into_iter()
                    .chain(blocks.map(|(x, y)| Command::Paint { x, y, filled: true }))
                    .collect()
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if let Some(bench) = &self.bench {
            bench.draw(canvas, cx);
        }
    }
}
