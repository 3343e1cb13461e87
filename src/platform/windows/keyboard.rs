//! The keys that minifb does not report on Windows, and what is printed on the others.

use std::mem;

use windows_sys::Win32::Foundation::{HWND, LPARAM, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW, VK_CONTROL, VK_MENU,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetMessageTime, KF_EXTENDED, MSG, PM_NOREMOVE, PeekMessageW, WM_KEYDOWN, WM_SYSKEYDOWN,
};

use crate::input::{Key, Keymap};
use crate::platform::scancodes;

/// The layout that the window is typing with.
pub(super) fn keymap() -> Keymap {
    let mut keymap = Keymap::new(|place| {
        // SAFETY: it takes any numbers.
        let character = unsafe {
            let key = MapVirtualKeyW(scancodes::scancode(place)?.into(), MAPVK_VSC_TO_VK);
            MapVirtualKeyW(key, MAPVK_VK_TO_CHAR)
        };
        // The top bit marks a dead key.
        char::from_u32(character & 0xffff)
    });
    // minifb has always named keys by place here, so saved bindings do.
    keymap.names_are_places = true;
    keymap
}

/// The key of a key message, if it is one that minifb would drop.
pub(super) fn unreported(key: WPARAM, details: LPARAM) -> Option<Key> {
    if key == usize::from(VK_MENU) {
        return Some(if is_extended(details) { Key::RightAlt } else { Key::LeftAlt });
    }
    scancodes::key((details >> 16) as u8).filter(|&key| key == Key::Iso)
}

/// Whether a key message is the press of Ctrl that Windows makes up before each press of AltGr.
pub(super) fn is_false_ctrl(window: HWND, key: WPARAM) -> bool {
    // SAFETY: a message is numbers and a handle, and this one is only looked at.
    key == usize::from(VK_CONTROL)
        && unsafe {
            let (time, mut next) = (GetMessageTime() as u32, mem::zeroed::<MSG>());
            PeekMessageW(&mut next, window, WM_KEYDOWN, WM_SYSKEYDOWN, PM_NOREMOVE) != 0
                && (next.wParam, next.time) == (VK_MENU.into(), time)
                && is_extended(next.lParam)
        }
}

fn is_extended(details: LPARAM) -> bool {
    (details >> 16) as u32 & KF_EXTENDED != 0
}
