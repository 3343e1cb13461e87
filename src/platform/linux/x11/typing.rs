//! Turns X's key symbols into text, dead keys and the Compose key included.
//!
//! Xlib does this only for the process's locale, which cannot safely be set once threads run, and
//! only by reading a large table at the start. libxkbcommon needs neither. It is loaded when a key
//! beyond Latin-1 first needs it, and the table at the first dead key.

use std::cell::{LazyCell, OnceCell};
use std::env;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::NonNull;

use libloading::Library;
use x11_dl::keysym::*;

/// Symbols up to here are the code points of Latin-1.
const LAST_LATIN_1: u32 = 0xff;
/// Modifiers, arrows and the like, none of which types or begins a sequence.
const SILENT: [std::ops::RangeInclusive<u32>; 3] =
    [XK_BackSpace..=XK_Escape, XK_Home..=XK_Num_Lock, XK_F1..=XK_Delete];
const DEAD_KEYS: std::ops::RangeInclusive<u32> = XK_dead_grave..=0xfe93;

// Two values of `enum xkb_compose_status`. With either of the others, no sequence has matched.
const COMPOSING: c_int = 1;
const COMPOSED: c_int = 2;

type Object = NonNull<c_void>;

pub(super) struct Typing {
    xkb: LazyCell<Option<Xkb>>,
    /// The state of the sequence being typed. It lasts as long as the process.
    sequence: OnceCell<Option<Object>>,
}

impl Default for Typing {
    fn default() -> Self {
        Self { xkb: LazyCell::new(Xkb::load), sequence: OnceCell::new() }
    }
}

impl Typing {
    /// What is printed on a key with this symbol.
    #[allow(non_upper_case_globals, reason = "they are Xlib's names")]
    pub fn label(&self, symbol: u32) -> Option<char> {
        match symbol {
            XK_dead_grave => Some('`'),
            XK_dead_acute => Some('´'),
            XK_dead_circumflex => Some('^'),
            XK_dead_tilde => Some('~'),
            XK_dead_diaeresis => Some('¨'),
            _ => self.character(symbol),
        }
    }

    fn character(&self, symbol: u32) -> Option<char> {
        let code = match symbol {
            ..=LAST_LATIN_1 => symbol,
            _ if SILENT.iter().any(|keys| keys.contains(&symbol)) => return None,
            // SAFETY: it takes any number.
            _ => unsafe { (self.xkb.as_ref()?.to_utf32)(symbol) },
        };
        char::from_u32(code).filter(|it| !it.is_control())
    }

    /// Gives `sink` what a press of this symbol types: nothing, in the middle of a sequence.
    pub fn press(&self, symbol: u32, sink: &mut impl FnMut(char)) {
        if DEAD_KEYS.contains(&symbol) || symbol == XK_Multi_key {
            self.sequence.get_or_init(|| self.xkb.as_ref()?.new_sequence());
        }
        if let Some(&Some(sequence)) = self.sequence.get()
            && let Some(xkb) = &*self.xkb
        {
            let mut text = [0; 64];
            // SAFETY: the state is never freed, and the text is cut to the room that is stated.
            unsafe {
                let is_taken = (xkb.feed)(sequence, symbol) != 0;
                match (xkb.status)(sequence) {
                    COMPOSING => return,
                    COMPOSED if is_taken => {
                        (xkb.text)(sequence, text.as_mut_ptr(), text.len());
                        let text = CStr::from_ptr(text.as_ptr()).to_string_lossy();
                        return text.chars().for_each(sink);
                    }
                    _ => {}
                }
            }
        }
        self.character(symbol).into_iter().for_each(sink);
    }
}

/// The functions of libxkbcommon that we use.
struct Xkb {
    to_utf32: unsafe extern "C" fn(u32) -> u32,
    new_context: unsafe extern "C" fn(c_int) -> Option<Object>,
    new_table: unsafe extern "C" fn(Object, *const c_char, c_int) -> Option<Object>,
    new_state: unsafe extern "C" fn(Object, c_int) -> Option<Object>,
    feed: unsafe extern "C" fn(Object, u32) -> c_int,
    status: unsafe extern "C" fn(Object) -> c_int,
    text: unsafe extern "C" fn(Object, *mut c_char, usize) -> c_int,
    _library: Library,
}

impl Xkb {
    fn load() -> Option<Self> {
        // SAFETY: the library runs nothing when loaded and outlives its functions, whose signatures
        // are those of its headers.
        unsafe {
            let library = Library::new("libxkbcommon.so.0").ok()?;
            Some(Self {
                to_utf32: *library.get(b"xkb_keysym_to_utf32\0").ok()?,
                new_context: *library.get(b"xkb_context_new\0").ok()?,
                new_table: *library.get(b"xkb_compose_table_new_from_locale\0").ok()?,
                new_state: *library.get(b"xkb_compose_state_new\0").ok()?,
                feed: *library.get(b"xkb_compose_state_feed\0").ok()?,
                status: *library.get(b"xkb_compose_state_get_status\0").ok()?,
                text: *library.get(b"xkb_compose_state_get_utf8\0").ok()?,
                _library: library,
            })
        }
    }

    /// With the player's own sequences or those of their locale. The table must be in UTF-8.
    fn new_sequence(&self) -> Option<Object> {
        const NO_KEYMAP_FOLDERS: c_int = 1;
        let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let own = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let own =
            own.filter(|locale| locale.ends_with(".UTF-8")).and_then(|it| CString::new(it).ok());
        // SAFETY: each object is used only if it was made, and the locale is a C string.
        unsafe {
            let context = (self.new_context)(NO_KEYMAP_FOLDERS)?;
            let mut locales = own.as_deref().into_iter().chain([c"en_US.UTF-8"]);
            (self.new_state)(locales.find_map(|it| (self.new_table)(context, it.as_ptr(), 0))?, 0)
        }
    }
}
