//! Editing a game of Practice. Every edit is a command, so it is saved and replayed.

use super::pages::Pages;
use super::perfect_clear;
use crate::app::Play;
use crate::audio::Cue;
use crate::games::tetris::controls::{self, Action};
use crate::games::tetris::draw::well::Well;
use crate::games::tetris::screens::position_editor::{Brush, Edit, PositionEditor, read_pasted};
use crate::games::tetris::touch;
use crate::gfx::Canvas;
use crate::input::{Event, Nav, Phase};
use crate::rules::tetris::{Command, Config, Player, Refusal, Tetris};
use crate::sim::{Rejected, Seat, capitalised};
use crate::ui::{Context, TouchLayout};

const SEAT: Seat = Seat(0);

pub(crate) struct Practice {
    well: Well,
    /// For the mouse during play.
    brush: Brush,
    editor: Option<PositionEditor>,
    pages: Option<Pages>,
    /// After a position is loaded, its piece hangs until the player moves.
    awaits_key: bool,
}

fn gravity_of(player: &Player) -> u8 {
    player.gravity().min(Config::MAX_GRAVITY.into()) as u8
}

impl Practice {
    pub(crate) fn new(well: Well) -> Self {
        Self { well, brush: Brush::default(), editor: None, pages: None, awaits_key: false }
    }

    pub(crate) fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    pub(crate) fn holds_clock(&self) -> bool {
        self.is_editing() || self.awaits_key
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
        self.update_editor(player);
        for command in controls::releases(player).into_iter().flatten() {
            play.apply(SEAT, command).ok();
        }
        play.cx.cue(Cue::MenuSelect);
    }

    /// The game has jumped to another moment.
    pub(crate) fn abandon(&mut self) {
        (self.editor, self.awaits_key) = (None, false);
    }

    /// A restart goes back to the page that was set up, so the others must stay at hand.
    pub(crate) fn keep_pages_of(&mut self, earlier: Self) {
        self.pages = earlier.pages;
    }

    /// A button's release may have gone to another screen.
    pub(crate) fn lift_brush(&mut self) {
        self.brush.lift();
    }

    /// Tells whether the event was consumed.
    pub(crate) fn intercept(&mut self, event: &Event, play: &mut Play<'_, Tetris>) -> bool {
        let board = *play.state().player(SEAT).board();
        let edit = match (&mut self.editor, event) {
            (Some(editor), _) => editor.input(event, &board, play.cx),
            (None, Event::Mouse(mouse)) => self.brush.mouse(*mouse, self.well, &board),
            (None, _) => match (play.cx.action::<Action>(event), play.cx.nav(event)) {
                (Some((_, phase)), _) => {
                    self.awaits_key &= phase != Phase::Down;
                    return false;
                }
                (None, Some(Nav::Previous)) if self.pages.is_some() => Some(Edit::StepPage(-1)),
                (None, Some(Nav::Next)) if self.pages.is_some() => Some(Edit::StepPage(1)),
                _ => return false,
            },
        };
        edit.into_iter().for_each(|edit| self.apply(edit, play));
        true
    }

    pub(crate) fn paste(&mut self, text: &str, play: &mut Play<'_, Tetris>) {
        match read_pasted(text, play.cx) {
            Some(fumen) => self.apply(Edit::Load(fumen), play),
            None => self.awaits_key = true,
        }
    }

    fn apply(&mut self, edit: Edit, play: &mut Play<'_, Tetris>) {
        for command in self.commands(edit, play.state().player(SEAT)) {
            if let (Some(editor), Command::Queue(names)) = (&mut self.editor, &command) {
                editor.show_queue(names);
            }
            match play.apply(SEAT, command) {
                Ok(()) => {}
                Err(Rejected::Refused(Refusal::Cell)) => play.cx.cue(Cue::Refuse),
                Err(cause) => {
                    play.cx.warn(format_args!("{}.", capitalised(cause)));
                    break;
                }
            }
        }
        self.update_editor(play.state().player(SEAT));
    }

    fn update_editor(&mut self, player: &Player) {
        if let Some(editor) = &mut self.editor {
            editor.show(player.hold(), self.pages.as_ref().and_then(Pages::label));
        }
    }

    fn commands(&mut self, edit: Edit, player: &Player) -> Vec<Command> {
        let set_hold = |hold| Command::SetHold(player.pieces().write_queue(hold).into());
        match edit {
            Edit::Paint { x, y, filled } => vec![Command::Paint { x, y, filled }],
            Edit::Wipe => {
                self.pages = None;
                vec![Command::Wipe]
            }
            Edit::Queue(names) => {
                // A new queue empties the hold, which has a row of its own.
                let hold = player.hold().map(|id| set_hold(Some(id)));
                [Command::Queue(names.into())].into_iter().chain(hold).collect()
            }
            Edit::Hold(hold) => vec![set_hold(hold)],
            Edit::Load(fumen) => {
                self.awaits_key = true;
                self.pages.insert(Pages::new(fumen)).commands(player.pieces())
            }
            Edit::StepPage(step) => {
                let has_turned = self.pages.as_mut().is_some_and(|pages| pages.turn(step));
                self.awaits_key |= has_turned;
                let pages = self.pages.as_ref().filter(|_| has_turned);
                pages.map(|pages| pages.commands(player.pieces())).unwrap_or_default()
            }
            Edit::Close => {
                let chosen = self.editor.take().and_then(|editor| editor.gravity);
                Vec::from_iter(chosen.filter(|&it| it != gravity_of(player)).map(Command::Gravity))
            }
        }
    }

    pub(crate) fn touch_layout(&self, has_perfect_clear: bool) -> TouchLayout {
        let signs = [
            self.pages.as_ref().and_then(Pages::area),
            has_perfect_clear.then_some(perfect_clear::ROOM),
        ];
        let signs = TouchLayout::default().wrapped(signs.into_iter().flatten(), touch::SOLO.w, 100);
        match &self.editor {
            Some(editor) => editor.touch_layout(),
            None if signs.regions().is_empty() => TouchLayout::of(touch::SOLO),
            None => touch::solo_under(signs),
        }
        .dragged_in(self.well.area())
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, player: &Player, cx: &Context) {
        if let Some(pages) = &self.pages {
            pages.draw(canvas, self.well, player, cx);
        }
        if let Some(editor) = &self.editor {
            editor.draw(canvas, cx);
        }
    }
}
