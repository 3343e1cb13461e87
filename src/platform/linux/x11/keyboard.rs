//! X's key events.

use std::ptr;
use std::time::{Duration, Instant};

use x11::xlib::{self, XKeyEvent};

use super::connection::Connection;
use crate::input::Signal;
use crate::platform::linux::keys::{SHORTCUT_MODIFIERS, Symbols};
use crate::platform::linux::typing::Typing;

impl Symbols for Connection {
    fn symbol(&self, keycode: u8, group: u8, level: u8) -> u32 {
        let look_up = self.xlib.XkbKeycodeToKeysym;
        // SAFETY: the display is open, and Xlib checks the three numbers.
        unsafe { look_up(self.display, keycode, group.into(), level.into()) as u32 }
    }
}

/// A grab with no key down for this long is no shortcut, but a lock screen, a menu or a launcher.
const LONG_GRAB: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) struct Keyboard {
    typing: Typing,
    /// The keycodes that we have seen go down and not yet come up.
    held: Vec<u8>,
    /// While another program has grabbed the keyboard, when a key was last known to be down.
    grab: Option<Instant>,
}

impl Keyboard {
    pub fn handle_key(
        &mut self,
        x: &Connection,
        mut event: XKeyEvent,
        sink: &mut impl FnMut(Signal),
    ) {
        let (keycode, down) = (event.keycode as u8, event.type_ == xlib::KeyPress);
        self.held.retain(|&held| held != keycode);
        self.held.extend(down.then_some(keycode));
        x.key(keycode).into_iter().for_each(|key| sink(Signal::Key(key, down)));
        if down && event.state & SHORTCUT_MODIFIERS == 0 {
            let (look_up, mut typed) = (x.xlib.XLookupString, 0);
            // SAFETY: the event's display is open, and no text is asked for.
            unsafe { look_up(&mut event, ptr::null_mut(), 0, &mut typed, ptr::null_mut()) };
            self.typing.press(typed as u32, &mut |character| sink(Signal::Char(character)));
        }
    }

    /// A desktop grabs the keyboard for as long as one of its shortcuts, such as Volume Up, is held.
    pub fn begin_grab(&mut self) {
        self.grab = Some(Instant::now());
    }

    pub fn end_grab(&mut self, x: &Connection, sink: &mut impl FnMut(Signal)) {
        self.poll_grab(x, sink);
        self.grab = None;
    }

    /// Reports the keys that have come up during a grab, since their events go to its owner.
    /// Returns whether the grab has lasted long enough to count as a loss of focus.
    pub fn poll_grab(&mut self, x: &Connection, sink: &mut impl FnMut(Signal)) -> bool {
        let Some(last_down) = &mut self.grab else { return false };
        let mut down = [0_u8; 32];
        // SAFETY: the display is open, and the array has a bit for each of the 256 keycodes.
        unsafe { (x.xlib.XQueryKeymap)(x.display, down.as_mut_ptr().cast()) };
        let is_up = |keycode: &mut u8| down[usize::from(*keycode / 8)] >> (*keycode % 8) & 1 == 0;
        for key in self.held.extract_if(.., is_up).filter_map(|keycode| x.key(keycode)) {
            sink(Signal::Key(key, false));
        }
        if down != [0; 32] {
            *last_down = Instant::now();
        }
        last_down.elapsed() > LONG_GRAB
    }

    /// Forgets the held keys and any grab, once the window has lost the focus.
    pub fn reset(&mut self) {
        self.held.clear();
        self.grab = None;
    }
}
