//! What takes the place of the hint bar on a touch screen. Drawing a screen fills it in.

use std::ops::Range;

use crate::gfx::{Hue, Rect, Sprite};
use crate::input::Source;

/// A sentence with one of these in it is of no use to a finger.
const KEY_WORDS: [&str; 7] =
    ["Ctrl+", "F11", "mouse", "click", "keyboard", "the key ", "held keys"];

/// Which way up a touch screen is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    Landscape,
    Portrait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thumb {
    Left,
    Right,
}

/// A large button for a game in real time.
pub(crate) struct PadButton {
    pub(crate) source: Source,
    pub(crate) label: &'static str,
    pub(crate) icon: &'static Sprite,
    pub(crate) hue: Hue,
    pub(crate) thumb: Thumb,
    /// Its place in that thumb's [`PadButton::GRID`].
    pub(crate) cells: Rect,
    /// A thumb can slide between the buttons that have this, without lifting.
    pub(crate) slides: bool,
}

impl PadButton {
    /// Columns and rows.
    pub(crate) const GRID: (i32, i32) = (2, 9);
}

impl PartialEq for PadButton {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

/// A hint as a labelled button.
#[derive(Clone, PartialEq)]
pub(crate) struct HintButton {
    pub(crate) source: Source,
    /// In [`TouchControls::labels`].
    pub(crate) label: Range<usize>,
    /// It is one of two with the same label, such as the page before and the page after.
    pub(crate) is_paired: bool,
    /// It is the tool in use.
    pub(crate) is_lit: bool,
}

/// A row of a menu, which is shown taller where there is room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TouchRow {
    pub(crate) area: Rect,
    /// The `y` of two lines, above and below its text, that can be repeated.
    pub(crate) plain_lines: [i32; 2],
}

impl TouchRow {
    /// For a row whose text keeps `margin` pixels clear of its top and bottom.
    pub(crate) fn new(area: Rect, margin: i32) -> Self {
        Self { area, plain_lines: [area.y + margin - 1, area.bottom() - margin] }
    }
}

/// An open text field, for which the host shows the phone's keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextField {
    /// What it holds.
    pub text: String,
    /// The text was only offered, and typing replaces it.
    pub is_selected: bool,
    pub(crate) area: Rect,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct TouchControls {
    pub(crate) buttons: Vec<HintButton>,
    /// One buffer for all, so that a frame allocates nothing.
    pub(crate) labels: String,
    pub(crate) pad: &'static [PadButton],
    pub(crate) rows: Vec<TouchRow>,
    /// The menu has more rows than it shows.
    pub(crate) scrolls: bool,
    /// A dialog, which is enlarged in place of the screen's own layout.
    pub(crate) dialog: Option<Rect>,
    pub(crate) field: Option<TextField>,
    /// Text under the picture in portrait, for a line that is too wide to show as a region.
    pub(crate) caption: String,
}

impl TouchControls {
    pub(crate) fn label(&self, button: usize) -> &str {
        &self.labels[self.buttons[button].label.clone()]
    }
}

/// The text without its sentences about keys and the mouse.
pub(crate) fn without_keys(text: &str) -> String {
    let sentences = text.split_inclusive('\n').flat_map(|line| line.split_inclusive(". "));
    let kept = sentences.map(|sentence| match KEY_WORDS.iter().any(|it| sentence.contains(it)) {
        true => &sentence[sentence.trim_end_matches('\n').len()..],
        false => sentence,
    });
    kept.collect::<String>().replace("\n\n\n\n", "\n\n").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sentences_about_keys_go() {
        for (text, expected) in [
            ("Takes an address. Ctrl+V pastes one.", "Takes an address."),
            ("A click doubles. It costs 2.5 s.", "It costs 2.5 s."),
            ("One.\n\nShare the keyboard.\n\nTwo.", "One.\n\nTwo."),
            ("F11 switches it.", ""),
        ] {
            assert_eq!(without_keys(text), expected);
        }
    }
}
