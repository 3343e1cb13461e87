//! Actions and their default keys, as data.

use std::fmt::{self, Display};

use super::{Button, Key};
use crate::sim::named_enum;

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The key with this label, wherever the layout puts it.
    Key(Key),
    /// A key with a label that no US key has, such as `Ö`.
    Symbol(char),
    Button(Button),
    /// A button on a touch screen, which stands for its action whatever the bindings are: the
    /// name of a scheme, and the index of a control.
    Action(&'static str, u8),
}

impl Source {
    /// The touch button for an action.
    pub(crate) fn of<A: Action>(action: A) -> Self {
        Self::Action(A::SCHEME.name, action.index() as u8)
    }

    /// The key that types `character` without Shift.
    pub(crate) fn labelled(character: char) -> Option<Self> {
        if character.is_whitespace() || character.is_control() {
            return None;
        }
        // The Turkish ı and the Greek ς share their capitals with other keys.
        let capital = character.to_uppercase().find(|it| it.to_lowercase().eq([character]));
        let label = capital.unwrap_or(character);
        Some(label.to_string().parse().map_or(Self::Symbol(label), Self::Key))
    }
}

/// What is printed on it. The face buttons are pictures in our bitmap font.
impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Key(Key::Left) | Self::Button(Button::Left) => "←",
            Self::Key(Key::Right) | Self::Button(Button::Right) => "→",
            Self::Key(Key::Up) | Self::Button(Button::Up) => "↑",
            Self::Key(Key::Down) | Self::Button(Button::Down) => "↓",
            Self::Key(Key::Backspace) => "Bksp",
            Self::Key(Key::Delete) => "Del",
            Self::Key(Key::PageUp) => "PgUp",
            Self::Key(Key::PageDown) => "PgDn",
            Self::Button(Button::South) => "\u{e000}",
            Self::Button(Button::East) => "\u{e001}",
            Self::Button(Button::West) => "\u{e002}",
            Self::Button(Button::North) => "\u{e003}",
            Self::Key(key) => key.name(),
            Self::Button(button) => button.name(),
            Self::Action(..) => "Tap",
            Self::Symbol(label) => return write!(f, "{label}"),
        })
    }
}

named_enum! {
    /// A device, or half of the keyboard, as one player uses it. Each has bindings of its own.
    pub(crate) enum Slot {
        Keyboard = "keyboard",
        FirstKeys = "keyboard-first",
        SecondKeys = "keyboard-second",
        Pad = "pad",
        SecondPad = "pad-second",
    }
}

impl Slot {
    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::Pad | Self::SecondPad)
    }
}

#[derive(Debug)]
pub(crate) struct Control {
    /// Its key in the settings file.
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    /// In the order of [`Slot`].
    pub(crate) defaults: [&'static [Source]; Slot::ALL.len()],
}

/// The controls of one game or screen.
#[derive(Debug)]
pub(crate) struct Scheme {
    /// Its section in the settings file.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) controls: &'static [Control],
}

impl Scheme {
    /// All five if two players can split the keyboard, or else the keyboard and the pad.
    pub(crate) fn slots(&self) -> &'static [Slot] {
        let splits = |control: &Control| !control.defaults[Slot::SecondKeys as usize].is_empty();
        if self.controls.iter().any(splits) { Slot::ALL } else { &[Slot::Keyboard, Slot::Pad] }
    }

    /// The slot whose bindings apply in this scheme to a player who uses `slot`.
    pub(crate) fn nearest(&self, slot: Slot) -> Slot {
        match slot {
            _ if self.slots().contains(&slot) => slot,
            Slot::SecondPad => Slot::Pad,
            _ => Slot::Keyboard,
        }
    }
}

/// An enum made by [`controls!`].
pub(crate) trait Action: Copy + PartialEq + fmt::Debug + 'static {
    const SCHEME: &'static Scheme;
    /// In the order of the scheme's controls.
    const ALL: &'static [Self];

    fn index(self) -> usize;
}

/// Declares an enum of actions with their default bindings.
///
/// A line reads `Left("left", "Move left") keys[Left] first[A] second[Left] pad[Left];`, where
/// `first` and `second` are the two halves of a split keyboard and may be left out.
macro_rules! controls {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident($section:literal, $title:literal) {
            $(
                $variant:ident($word:literal, $label:literal)
                keys[$($key:ident),*]
                $(first[$($first:ident),*] second[$($second:ident),*])?
                pad[$($button:ident),*];
            )+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($variant),+
        }

        impl $crate::input::Action for $name {
            const SCHEME: &'static $crate::input::Scheme = {
                use $crate::input::{Button, Control, Key, Scheme, Source};
                &Scheme {
                    name: $section,
                    title: $title,
                    controls: &[$(Control {
                        name: $word,
                        label: $label,
                        defaults: [
                            &[$(Source::Key(Key::$key)),*],
                            &[$($(Source::Key(Key::$first)),*)?],
                            &[$($(Source::Key(Key::$second)),*)?],
                            &[$(Source::Button(Button::$button)),*],
                            &[$(Source::Button(Button::$button)),*],
                        ],
                    }),+],
                }
            };
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use controls;
