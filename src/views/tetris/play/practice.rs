//! Editing a game of Practice. Every edit is a command, so it is saved and replayed.

use crate::audio::Cue;
use crate::gfx::Canvas;
use crate::input::Event;
use crate::rules::tetris::{Command, Config, Player, Tetris, VISIBLE_HEIGHT, WIDTH};
use crate::sim::Seat;
use crate::views::tetris::controls;
use crate::views::tetris::draw::well::Well;
use crate::views::tetris::screens::position_editor::{Brush, Edit, PositionEditor};
use crate::views::{Context, Play};

const SEAT: Seat = Seat(0);

pub(crate) struct Practice {
    well: Well,
    /// For the mouse during play.
    brush: Brush,
    editor: Option<PositionEditor>,
}

fn gravity_of(player: &Player) -> u8 {
    player.gravity().min(Config::MAX_GRAVITY.into()) as u8
}

impl Practice {
    pub(crate) fn new(well: Well) -> Self {
        Self { well, brush: Brush::default(), editor: None }
    }

    pub(crate) fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    /// Opens the position editor, and lets go of the keys that were held.
    pub(crate) fn open(&mut self, play: &mut Play<'_, Tetris>) {
        if self.is_editing() {
            return;
        }
        let player = play.state().player(SEAT);
        let gravity = gravity_of(player);
        self.editor = Some(PositionEditor::new(
            self.well,
            player.pieces().clone(),
            String::new(),
            Some(gravity),
        ));
        for command in controls::sync_held_keys(player, |_| false).into_iter().flatten() {
            play.apply(SEAT, command).ok();
        }
        play.cx.cue(Cue::MenuSelect);
    }

    /// The game has jumped to another moment.
    pub(crate) fn abandon(&mut self) {
        self.editor = None;
    }

    /// A button's release may have gone to another screen.
    pub(crate) fn lift_brush(&mut self) {
        self.brush.lift();
    }

    /// Tells whether the event was used up.
    pub(crate) fn intercept(&mut self, event: &Event, play: &mut Play<'_, Tetris>) -> bool {
        let player = play.state().player(SEAT);
        let (board, gravity) = (*player.board(), gravity_of(player));
        let edit = match (&mut self.editor, event) {
            (Some(editor), _) => editor.input(event, &board, play.cx),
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
                let chosen = self.editor.take().and_then(|editor| editor.gravity);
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

    pub(crate) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if let Some(editor) = &self.editor {
            editor.draw(canvas, cx);
        }
    }
}
