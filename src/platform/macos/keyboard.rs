//! What is printed on the keys, from the system's layout.

use std::ffi::{c_ulong, c_void};

use crate::input::Key::{self, *};
use crate::input::Keymap;

/// The first virtual key code of each run of keys that type, and its keys.
const RUNS: [(u16, &[Key]); 6] = [
    (0x00, &[A, S, D, F, H, G, Z, X, C, V]),
    (0x0b, &[B, Q, W, E, R, Y, T]),
    (0x12, &[Digit1, Digit2, Digit3, Digit4, Digit6, Digit5, Equal, Digit9, Digit7, Minus]),
    (0x1c, &[Digit8, Digit0, RightBracket, O, U, LeftBracket, I, P]),
    (0x25, &[L, J, Apostrophe, K, Semicolon, Backslash]),
    (0x2b, &[Comma, Slash, N, M, Period]),
];
const ACTION_DISPLAY: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentASCIICapableKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_keys: *mut u32,
        room: c_ulong,
        length: *mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

/// The Latin layout that was last in use. Call it on the main thread.
pub(super) fn keymap() -> Keymap {
    let mut keymap = Keymap::default();
    // SAFETY: the layout belongs to the source, which is released only after its last use.
    unsafe {
        let source = TISCopyCurrentASCIICapableKeyboardLayoutInputSource();
        if !source.is_null() {
            let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
            if !data.is_null() {
                keymap = Keymap::new(|place| character(CFDataGetBytePtr(data), place));
            }
            CFRelease(source);
        }
    }
    // minifb has always named keys by place here, so saved bindings do.
    keymap.names_are_places = true;
    keymap
}

/// # Safety
/// `layout` points to a `UCKeyboardLayout`.
unsafe fn character(layout: *const u8, place: Key) -> Option<char> {
    let mut codes = RUNS.into_iter().flat_map(|(first, keys)| (first..).zip(keys));
    let (code, _) = codes.find(|&(_, &key)| key == place)?;
    let (mut length, mut unit) = (0, 0);
    // SAFETY: the caller's promise, and there is room for the one unit that is stated.
    let status = unsafe {
        let (action, keyboard, options) = (ACTION_DISPLAY, LMGetKbdType().into(), NO_DEAD_KEYS);
        UCKeyTranslate(
            layout,
            code,
            action,
            0,
            keyboard,
            options,
            &mut 0,
            1,
            &mut length,
            &mut unit,
        )
    };
    char::from_u32(unit.into()).filter(|_| (status, length) == (0, 1))
}
