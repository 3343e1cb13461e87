//! The controls that every game shares.

use super::{Button, Key, Source, controls};

controls! {
    /// Moving about the menus.
    pub(crate) enum Nav("menus", "Menus") {
        Up("up", "Up") keys[Up, W] pad[Up];
        Down("down", "Down") keys[Down, S] pad[Down];
        Left("left", "Left") keys[Left, A] pad[Left];
        Right("right", "Right") keys[Right, D] pad[Right];
        Accept("accept", "Accept") keys[Enter, Space, NumEnter] pad[South, Start];
        Back("back", "Back") keys[Escape] pad[East];
        Extra("extra", "Second choice") keys[Tab] pad[North];
        More("more", "More choices") keys[E] pad[Select];
        Remove("remove", "Remove") keys[Delete, Backspace] pad[West];
        Previous("previous", "Previous page") keys[PageUp] pad[LeftBumper];
        Next("next", "Next page") keys[PageDown] pad[RightBumper];
    }
}

controls! {
    /// What the play scene does for any game. A game's own controls come first.
    pub(crate) enum InPlay("play", "Every game") {
        Pause("pause", "Pause") keys[P, Escape] pad[Start];
        Undo("undo", "Undo (hold to rewind)") keys[U, Backspace] pad[LeftTrigger];
        Redo("redo", "Redo") keys[Y] pad[RightTrigger];
        Restart("restart", "Restart") keys[R] pad[RightThumb];
    }
}

controls! {
    /// What works on every screen.
    pub(crate) enum Anywhere("anywhere", "Anywhere") {
        Mute("mute", "Mute") keys[M] pad[LeftThumb];
        Overlay("overlay", "Frame times") keys[F3] pad[];
    }
}

/// Menu keys that cannot be rebound, so that a player is never locked out of the menus.
pub(crate) fn fixed_nav(source: Source) -> Option<Nav> {
    Some(match source {
        Source::Key(Key::Up) | Source::Button(Button::Up) => Nav::Up,
        Source::Key(Key::Down) | Source::Button(Button::Down) => Nav::Down,
        Source::Key(Key::Left) | Source::Button(Button::Left) => Nav::Left,
        Source::Key(Key::Right) | Source::Button(Button::Right) => Nav::Right,
        Source::Key(Key::Enter) | Source::Button(Button::South) => Nav::Accept,
        Source::Key(Key::Escape) | Source::Button(Button::East) => Nav::Back,
        Source::Action(..) => {
            let fixed = [Nav::Up, Nav::Down, Nav::Left, Nav::Right, Nav::Accept, Nav::Back];
            return fixed.into_iter().find(|&nav| Source::of(nav) == source);
        }
        _ => return None,
    })
}

/// Whether this pauses a game whatever the bindings say, so that there is always a way out.
pub(crate) fn is_pause(source: Source) -> bool {
    matches!(source, Source::Key(Key::Escape) | Source::Button(Button::Start))
}
