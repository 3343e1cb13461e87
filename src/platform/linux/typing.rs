//! Turns key symbols into text, dead keys and the Compose key included.
//!
//! Xlib does this only for the process's locale, which cannot safely be set once threads run, and
//! only by reading a large table at the start. libxkbcommon needs neither. It is loaded when a key
//! beyond Latin-1 first needs it, and the table at the first dead key.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use x11::keysym::*;

use super::xkb::{self, Compose, Composing};

/// Symbols up to here are the code points of Latin-1.
const LAST_LATIN_1: u32 = 0xff;
/// Modifiers, arrows and the like, none of which types or begins a sequence.
const SILENT: [RangeInclusive<u32>; 3] =
    [XK_BackSpace..=XK_Escape, XK_Home..=XK_Num_Lock, XK_F1..=XK_Delete];
const DEAD_KEYS: RangeInclusive<u32> = XK_dead_grave..=0xfe93;

/// What is printed on a key with this symbol.
#[allow(non_upper_case_globals, reason = "they are Xlib's names")]
pub(super) fn label(symbol: u32) -> Option<char> {
    match symbol {
        XK_dead_grave => Some('`'),
        XK_dead_acute => Some('´'),
        XK_dead_circumflex => Some('^'),
        XK_dead_tilde => Some('~'),
        XK_dead_diaeresis => Some('¨'),
        _ => character(symbol),
    }
}

fn character(symbol: u32) -> Option<char> {
    let code = match symbol {
        ..=LAST_LATIN_1 => symbol,
        _ if SILENT.iter().any(|keys| keys.contains(&symbol)) => return None,
        _ => xkb::code_point(symbol)?,
    };
    char::from_u32(code).filter(|it| !it.is_control())
}

#[derive(Default)]
pub(super) struct Typing(OnceCell<Option<Compose>>);

impl Typing {
    /// Gives `sink` what a press of this symbol types: nothing, in the middle of a sequence.
    pub fn press(&self, symbol: u32, sink: &mut impl FnMut(char)) {
        if DEAD_KEYS.contains(&symbol) || symbol == XK_Multi_key {
            self.0.get_or_init(Compose::new);
        }
        match self.0.get().and_then(|compose| compose.as_ref()?.feed(symbol)) {
            Some(Composing::Begun) => {}
            Some(Composing::Done(text)) => text.chars().for_each(sink),
            None => character(symbol).into_iter().for_each(sink),
        }
    }
}
