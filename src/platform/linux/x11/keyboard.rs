//! Keys by their place, and what is printed on them.

use std::ptr;

use x11_dl::keysym::*;
use x11_dl::xlib::{self, XKeyEvent};

use super::Connection;
use super::typing::Typing;
use crate::input::{Key, Keymap, Signal};
use crate::platform::scancodes;

/// An X keycode is the scancode plus this.
const FIRST_KEYCODE: u8 = 8;
/// How many layouts can be switched between.
const GROUPS: i32 = 4;

#[derive(Default)]
pub(super) struct Keyboard {
    typing: Typing,
}

impl Keyboard {
    /// The first layout that has the Latin letters, or else the first. Switching between layouts
    /// changes no keycap, so it changes no control either.
    pub fn keymap(&self, x: &Connection) -> Keymap {
        let symbol_at = |place: Key, group: i32| {
            Some(symbol(x, scancodes::scancode(place)? + FIRST_KEYCODE, group, 0))
        };
        let is_latin = |&group: &i32| Key::ALL.iter().any(|&it| symbol_at(it, group) == Some(XK_a));
        let group = (0..GROUPS).find(is_latin).unwrap_or(0);
        Keymap::new(|place| self.typing.label(symbol_at(place, group)?))
    }

    pub fn hear(&mut self, x: &Connection, mut event: XKeyEvent, sink: &mut impl FnMut(Signal)) {
        let (code, down) = (event.keycode as u8, event.type_ == xlib::KeyPress);
        // Keys that type nothing go by their symbol, since people make Caps Lock an Esc or a Ctrl.
        // The keypad has its digits on the second level.
        let key = keypad(symbol(x, code, 0, 1))
            .or_else(|| named(symbol(x, code, 0, 0)))
            .or_else(|| scancodes::key(code.checked_sub(FIRST_KEYCODE)?));
        key.into_iter().for_each(|key| sink(Signal::Key(key, down)));
        if down && event.state & (xlib::ControlMask | xlib::Mod1Mask | xlib::Mod4Mask) == 0 {
            let mut typed = 0;
            // SAFETY: the event's display is open, and no text is asked for.
            unsafe {
                (x.xlib.XLookupString)(&mut event, ptr::null_mut(), 0, &mut typed, ptr::null_mut())
            };
            self.typing.press(typed as u32, &mut |character| sink(Signal::Char(character)));
        }
    }
}

fn symbol(x: &Connection, keycode: u8, group: i32, level: i32) -> u32 {
    // SAFETY: the display is open, and Xlib checks the three numbers.
    unsafe { (x.xlib.XkbKeycodeToKeysym)(x.display, keycode, group, level) as u32 }
}

/// The key `steps` after `first`.
fn following(first: Key, steps: u32) -> Key {
    Key::ALL[first as usize + steps as usize]
}

#[allow(non_upper_case_globals, reason = "they are Xlib's names")]
fn keypad(symbol: u32) -> Option<Key> {
    match symbol {
        XK_KP_0..=XK_KP_9 => Some(following(Key::Num0, symbol - XK_KP_0)),
        XK_KP_Decimal | XK_KP_Separator => Some(Key::NumPeriod),
        _ => None,
    }
}

#[allow(non_upper_case_globals, reason = "they are Xlib's names")]
fn named(symbol: u32) -> Option<Key> {
    Some(match symbol {
        XK_Left => Key::Left,
        XK_Right => Key::Right,
        XK_Up => Key::Up,
        XK_Down => Key::Down,
        XK_space => Key::Space,
        XK_Return => Key::Enter,
        XK_Escape => Key::Escape,
        XK_Tab => Key::Tab,
        XK_BackSpace => Key::Backspace,
        XK_Delete => Key::Delete,
        XK_Insert => Key::Insert,
        XK_Home => Key::Home,
        XK_End => Key::End,
        XK_Page_Up => Key::PageUp,
        XK_Page_Down => Key::PageDown,
        XK_Pause => Key::Pause,
        XK_F1..=XK_F12 => following(Key::F1, symbol - XK_F1),
        XK_Shift_L => Key::LeftShift,
        XK_Shift_R => Key::RightShift,
        XK_Control_L => Key::LeftCtrl,
        XK_Control_R => Key::RightCtrl,
        XK_Alt_L => Key::LeftAlt,
        XK_Alt_R | XK_ISO_Level3_Shift => Key::RightAlt,
        XK_KP_Divide => Key::NumSlash,
        XK_KP_Multiply => Key::NumStar,
        XK_KP_Subtract => Key::NumMinus,
        XK_KP_Add => Key::NumPlus,
        XK_KP_Enter => Key::NumEnter,
        _ => return None,
    })
}
