//! Keys by their place, typed characters, and the keyboard's layout.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::buffer::Buffer;
use super::{signal, with_arcade};
use crate::input::{Key, Keymap, Signal};

thread_local! {
    /// What each place types without Shift. It is the US layout until a key shows otherwise.
    static LAYOUT: RefCell<BTreeMap<Key, char>> = RefCell::new(us_layout());
}

fn us_layout() -> BTreeMap<Key, char> {
    let typed = |&key: &Key| Some((key, key.to_string().to_lowercase().parse().ok()?));
    Key::ALL.iter().filter_map(typed).collect()
}

/// The key for a `KeyboardEvent.code`.
fn key_of(code: &str) -> Option<Key> {
    Some(match code {
        "Escape" => Key::Escape,
        "Comma" => Key::Comma,
        "Period" => Key::Period,
        "Slash" => Key::Slash,
        "Backslash" => Key::Backslash,
        "Semicolon" => Key::Semicolon,
        "Quote" => Key::Apostrophe,
        "Backquote" => Key::Backquote,
        "Minus" => Key::Minus,
        "Equal" => Key::Equal,
        "BracketLeft" => Key::LeftBracket,
        "BracketRight" => Key::RightBracket,
        "IntlBackslash" => Key::Iso,
        "ShiftLeft" => Key::LeftShift,
        "ShiftRight" => Key::RightShift,
        "ControlLeft" => Key::LeftCtrl,
        "ControlRight" => Key::RightCtrl,
        "AltLeft" => Key::LeftAlt,
        "AltRight" => Key::RightAlt,
        "MetaLeft" => Key::LeftCmd,
        "MetaRight" => Key::RightCmd,
        "NumpadDecimal" => Key::NumPeriod,
        "NumpadDivide" => Key::NumSlash,
        "NumpadMultiply" => Key::NumStar,
        "NumpadSubtract" => Key::NumMinus,
        "NumpadAdd" => Key::NumPlus,
        _ => {
            let name = ["Key", "Digit", "Arrow"].iter().find_map(|it| code.strip_prefix(it));
            name.unwrap_or(code).replace("Numpad", "Num").parse().ok()?
        }
    })
}

/// Returns whether the arcade has such a key.
#[unsafe(no_mangle)]
extern "C" fn key_changed(code: Buffer, is_down: bool) -> bool {
    key_of(&code.text()).map(|key| signal(Signal::Key(key, is_down))).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn type_text(text: Buffer) {
    text.text().chars().map(Signal::Char).for_each(signal);
}

/// Notes what a key types. Most browsers tell that only when it is pressed.
#[unsafe(no_mangle)]
extern "C" fn learn_key(code: Buffer, typed: Buffer) {
    let place = key_of(&code.text()).filter(|key| key.types());
    let (Some(place), Ok(typed)) = (place, typed.text().parse::<char>()) else { return };
    let keymap = LAYOUT.with_borrow_mut(|layout| {
        // The key that was thought to type this must type something else, as with Y and Z.
        let other = layout.iter().find(|&(_, &it)| it == typed).map(|(&other, _)| other);
        match (layout.insert(place, typed), other.filter(|&other| other != place)) {
            (Some(old), Some(other)) => layout.insert(other, old),
            (None, Some(other)) => layout.remove(&other),
            (_, None) => None,
        };
        Keymap::new(|place| layout.get(&place).copied())
    });
    with_arcade(|arcade| arcade.set_keymap(keymap));
}
