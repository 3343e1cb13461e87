//! A small pop-up menu or question.

use std::fmt::Display;

use super::{Anchor, Context, Item, MenuEvent, MenuPanel, dim};
use crate::gfx::{Canvas, Font, Hue, Rect, SCREEN};
use crate::input::{Event, Nav};

const NARROW: i32 = 208;
const WIDE: i32 = 304;
const MAX_HEIGHT: i32 = 320;

/// Its owner gives it the input, and draws it over the screen. The first item starts selected, so
/// make that the safe answer.
pub(crate) struct Dialog<T> {
    pub(crate) panel: MenuPanel<T>,
    /// What Back answers.
    cancel: T,
}

impl<T: Copy + PartialEq> Dialog<T> {
    /// `text` may be empty.
    pub(crate) fn new(title: &str, text: impl Display, items: Vec<Item<T>>, cancel: T) -> Self {
        Self::with_subtitle(title, "", text, items, cancel)
    }

    pub(crate) fn with_subtitle(
        title: &str,
        subtitle: &str,
        text: impl Display,
        items: Vec<Item<T>>,
        cancel: T,
    ) -> Self {
        let text_width = Font::Body.width(&text).max(Font::Body.width(subtitle));
        let is_narrow = text_width.max(Font::Heading.width(title)) <= NARROW - 24
            && items.iter().all(|item| item.help_text().is_empty());
        let bounds: Rect = SCREEN.centred(if is_narrow { NARROW } else { WIDE }, MAX_HEIGHT);
        let mut panel = MenuPanel::new(bounds.moved(0, -8), Anchor::Centre);
        (panel.title, panel.subtitle, panel.text) =
            (title.into(), subtitle.into(), text.to_string());
        panel.set_items(items);
        Self { panel, cancel }
    }

    /// The player's answer, once there is one.
    pub(crate) fn input(&mut self, event: &Event, cx: &mut Context) -> Option<T> {
        match cx.menu(&mut self.panel.menu, event)? {
            MenuEvent::Chosen(answer) => Some(answer),
            MenuEvent::Back => Some(self.cancel),
            MenuEvent::Moved | MenuEvent::Stepped(..) => None,
        }
    }

    /// Darkens the screen, and draws the dialog and its hints.
    pub(crate) fn draw(&self, canvas: &mut Canvas, hue: Hue, cx: &Context) {
        dim(canvas);
        self.panel.draw(canvas, hue);
        let back = self.panel.menu.label_of(self.cancel).unwrap_or("Back");
        cx.menu_hints(&self.panel.menu).dialog(self.panel.area()).add(Nav::Back, back).draw(canvas);
    }
}

impl Dialog<bool> {
    /// A question that answers true for `yes`.
    pub(crate) fn confirm(title: &str, text: impl Display, no: &str, yes: &str) -> Self {
        Self::new(title, text, vec![Item::button(false, no), Item::button(true, yes)], false)
    }
}
