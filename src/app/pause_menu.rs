//! The pause menu of a game or a drill.

use crate::audio::Cue;
use crate::gfx::{Canvas, Hue};
use crate::input::{Action, Event, InPlay, Key, Phase, Source, fixed_nav, is_pause};
use crate::ui::{self, Context, Dialog, Item};

/// A dialog that the pause key closes again.
pub(crate) struct PauseMenu<T> {
    dialog: Dialog<T>,
    /// The choice that goes on, and its label.
    resume: (T, &'static str),
}

impl<T: Copy + PartialEq> PauseMenu<T> {
    pub(crate) fn new(dialog: Dialog<T>, resume: (T, &'static str)) -> Self {
        Self { dialog, resume }
    }

    /// `A` is the controls of the game under the menu.
    pub(crate) fn input<A: Action>(&mut self, event: &Event, cx: &mut Context) -> Option<T> {
        if let Event::Press(press) = event
            && fixed_nav(press.source).is_none()
        {
            let is_games_own = cx.action::<A>(event).is_some();
            let pauses = matches!(cx.action(event), Some((InPlay::Pause, _))) && !is_games_own;
            if press.phase == Phase::Down && (pauses || is_pause(press.source)) {
                return Some(self.resume.0);
            } else if is_games_own {
                // A hard drop that comes just too late must not choose from this menu.
                return None;
            }
        }
        self.dialog.input(event, cx)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, hue: Hue, cx: &Context) {
        ui::dim(canvas);
        self.dialog.panel.draw(canvas, hue);
        let panel = &self.dialog.panel;
        cx.menu_hints(&panel.menu)
            .dialog(panel.area())
            .add(InPlay::Pause, self.resume.1)
            .draw(canvas);
    }
}

/// What a paused drill offers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DrillPause {
    Resume,
    Restart,
    Leave,
}

impl DrillPause {
    /// `restart` is the label of that choice.
    pub(crate) fn menu(restart: &str, cx: &mut Context) -> PauseMenu<Self> {
        let items = [(Self::Resume, "Resume"), (Self::Restart, restart), (Self::Leave, "Leave")];
        let items = items.map(|(choice, label)| Item::button(choice, label));
        cx.cue(Cue::Pause);
        // A soft drop that is still held must not move the cursor.
        cx.devices.stop_repeat();
        let dialog = Dialog::new("Paused", "", items.into(), Self::Resume);
        PauseMenu::new(dialog, (Self::Resume, "Resume"))
    }

    /// Whether an event leaves a drill at once. The other pause keys open the menu.
    pub(crate) fn is_escape(event: &Event) -> bool {
        let escape = (Source::Key(Key::Escape), Phase::Down);
        matches!(event, Event::Press(press) if (press.source, press.phase) == escape)
    }
}
