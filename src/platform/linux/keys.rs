//! Keys by their place, and what is printed on them. X11 and Wayland describe keys alike.

use x11::keysym::*;
use x11::xlib::{ControlMask, Mod1Mask, Mod4Mask};

use super::typing;
use crate::input::{Key, Keymap, Source};
use crate::platform::scancodes;

/// A keycode is the scancode plus this.
pub(super) const FIRST_KEYCODE: u8 = 8;
/// Ctrl, Alt and Super, with any of which a key types nothing.
pub(super) const SHORTCUT_MODIFIERS: u32 = ControlMask | Mod1Mask | Mod4Mask;
const SPACE_KEYCODE: u8 = 65;
/// How many layouts can be switched between.
const GROUPS: u8 = 4;

/// The system's table of what each key stands for.
pub(super) trait Symbols {
    /// 0 if there is none. Each layout is a group, and Shift chooses level 1.
    fn symbol(&self, keycode: u8, group: u8, level: u8) -> u32;

    /// XQuartz and some VNC servers number keys their own way, and so cannot tell their places.
    fn has_pc_keycodes(&self) -> bool {
        self.symbol(SPACE_KEYCODE, 0, 0) == XK_space
    }

    /// The first layout that has the Latin letters, or else the first. Switching between layouts
    /// changes no keycap, so it changes no control either.
    fn keymap(&self) -> Keymap {
        if !self.has_pc_keycodes() {
            return Keymap::default();
        }
        let symbol_at = |place: Key, group: u8| {
            Some(self.symbol(scancodes::scancode(place)? + FIRST_KEYCODE, group, 0))
        };
        let is_latin = |&group: &u8| Key::ALL.iter().any(|&it| symbol_at(it, group) == Some(XK_a));
        let group = (0..GROUPS).find(is_latin).unwrap_or(0);
        Keymap::new(|place| typing::label(symbol_at(place, group)?))
    }

    fn key(&self, keycode: u8) -> Option<Key> {
        let symbol = self.symbol(keycode, 0, 0);
        // Keys that type nothing go by their symbol, since people make Caps Lock an Esc or a Ctrl.
        // The keypad has its digits on the second level.
        keypad(self.symbol(keycode, 0, 1)).or_else(|| named(symbol)).or_else(|| {
            if self.has_pc_keycodes() {
                return scancodes::key(keycode.checked_sub(FIRST_KEYCODE)?);
            }
            let Source::Key(key) = Source::labelled(typing::label(symbol)?)? else { return None };
            Some(key)
        })
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    impl Symbols for [(u8, u32); 3] {
        fn symbol(&self, keycode: u8, _: u8, _: u8) -> u32 {
            self.iter().find(|it| it.0 == keycode).map_or(0, |it| it.1)
        }
    }

    #[test]
    fn keys_go_by_place_only_where_the_keycodes_are_a_pcs() {
        let pc = [(SPACE_KEYCODE, XK_space), (24, XK_a), (66, XK_Escape)];
        assert_eq!([24, 66].map(|code| pc.key(code)), [Some(Key::Q), Some(Key::Escape)]);
        let mac = [(57, XK_space), (24, XK_y), (8, XK_a)];
        assert_eq!([24, 8].map(|code| mac.key(code)), [Some(Key::Y), Some(Key::A)]);
    }
}
