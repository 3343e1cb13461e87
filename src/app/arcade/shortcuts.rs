//! The keys that work on every screen and cannot be rebound: Ctrl with a letter, and full screen.

use std::mem;
use std::path::PathBuf;

use super::Arcade;
use crate::app::SharedText;
use crate::input::{Device, Event, Key, Phase, Press, Source};
use crate::sim::MAX_BYTES;

/// The limit for a pasted ID, position or plan. Only a record or its link may be longer.
const MAX_PASTE_BYTES: usize = 1 << 16;

impl Arcade {
    /// Whether the player has pressed Ctrl+V since the last call. Answer with [`Arcade::paste`].
    pub(crate) fn wants_paste(&mut self) -> bool {
        mem::take(&mut self.cx.clipboard.is_wanted)
    }

    /// Pastes into the open text field. With none, a record or its link opens as a replay. Any
    /// other text goes to the screen, or else to the game whose format it is in.
    pub(crate) fn paste(&mut self, text: &str) {
        // What was wrong with the last paste would seem to be about this one.
        let outdated = std::mem::take(&mut self.cx.clipboard.paste_notices);
        self.cx.notices.retain(|it| !outdated.contains(it));
        let earlier = self.cx.notices.clone();
        self.take_paste(text);
        let new = self.cx.notices.iter().filter(|it| !earlier.contains(it));
        self.cx.clipboard.paste_notices = new.cloned().collect();
    }

    fn take_paste(&mut self, text: &str) {
        self.stale = true;
        let text = text.trim_start_matches('\u{feff}');
        let shared = SharedText { text, file_name: None };
        if text.trim().is_empty() {
            return self.cx.inform("The clipboard has no text");
        } else if text.len() > MAX_PASTE_BYTES {
            if text.len() > MAX_BYTES || !self.open_replay(shared) {
                self.cx.warn("The clipboard's text is too long to paste");
            }
            return;
        }
        self.cx.clipboard.pasted = Some(text.to_owned());
        self.give_to_screen(&Event::Ctrl('v'));
        let is_taken = self.cx.clipboard.pasted.take().is_none()
            || self.open_replay(shared)
            || self.paste_into_screen(text)
            || self.open_in_game(shared);
        if !is_taken {
            self.cx.inform("Nothing to paste into here");
        }
    }

    /// Takes the text that the player has copied since the last call, for the clipboard.
    pub(crate) fn copied(&mut self) -> Option<String> {
        self.cx.clipboard.copied.take()
    }

    /// Takes the folder that the player has asked to see since the last call.
    pub(crate) fn folder_to_open(&mut self) -> Option<PathBuf> {
        self.cx.folder_to_open.take()
    }

    /// The window's close button does what Ctrl+Q does, even while text is typed.
    pub(crate) fn request_quit(&mut self) {
        self.give_to_screen(&Event::Ctrl('q'));
        self.quit_or_ask();
    }

    fn quit_or_ask(&mut self) {
        match self.screens.iter().find_map(|screen| screen.quit_question()) {
            Some(question) if !self.wants_quit => self.show(question),
            _ => self.wants_quit = true,
        }
    }

    /// Acts on an event that is part of a shortcut, and returns whether it was.
    pub(super) fn shortcut(&mut self, event: &Event) -> bool {
        let (ctrl, alt) = (self.is_modified_by(&Key::CTRL), self.is_modified_by(&Key::ALT));
        if let Event::Press(Press {
            source: source @ Source::Key(key), phase: Phase::Down, ..
        }) = *event
        {
            let is_alt_enter = alt && !ctrl && matches!(key, Key::Enter | Key::NumEnter);
            if is_alt_enter || (key == Key::F11 && !self.is_players_own(source)) {
                self.cx.devices.stop_repeat();
                self.set_full_screen(!self.window_style().full_screen);
                return true;
            }
        }
        // On Windows Ctrl with Alt is AltGr, and AltGr with Q types `@` in German.
        ctrl && !alt && self.ctrl_shortcut(event)
    }

    fn ctrl_shortcut(&mut self, event: &Event) -> bool {
        let press = match event {
            Event::Press(press) if press.phase == Phase::Down => press,
            // Some systems send the letter too.
            other => return matches!(other, Event::Char(_)),
        };
        let Some(letter) = self.cx.settings.bindings().keymap().letter(press.source) else {
            return false;
        };
        self.cx.devices.stop_repeat();
        if letter == 'v' {
            self.cx.clipboard.is_wanted = true;
            return true;
        }
        self.cx.is_typing = false;
        self.give_to_screen(&Event::Ctrl(letter));
        match letter {
            _ if self.cx.is_typing => {}
            'q' if self.cx.capabilities.has_window => self.quit_or_ask(),
            'c' => match self.top().copy(&self.cx) {
                Some(clipping) => self.cx.copy(clipping),
                None => self.cx.inform("Nothing to copy here"),
            },
            _ => {}
        }
        true
    }

    /// Whether the player has bound this key, or may be about to.
    fn is_players_own(&self, source: Source) -> bool {
        self.top().is_rebinding() || self.cx.settings.bindings().is_chosen(source)
    }

    /// Whether one of `keys` is held, and not as a control of the game that is being played.
    fn is_modified_by(&self, keys: &[Key]) -> bool {
        let game = self.top().controls();
        keys.iter().map(|&key| Source::Key(key)).any(|source| {
            self.cx.devices.is_down(Device::Keyboard, source)
                && !game.is_some_and(|scheme| self.cx.settings.bindings().uses(scheme, source))
        })
    }
}
