//! The parts of the side panel, and the caption below the block.

use std::fmt::Display;

use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::input::Mouse;
use crate::ui::{self, Context};

pub(crate) const PANEL: Rect = Rect::new(448, 8, 184, 284);
/// The panel below its title.
pub(crate) const CONTENT: Rect = Rect::new(PANEL.x + 8, PANEL.y + 26, PANEL.w - 16, PANEL.h - 34);
/// Where the caption goes.
const STREET: Rect = Rect::new(4, 312, PANEL.x - 8, 19);
const BUTTON_HEIGHT: i32 = 16;

/// A label with its value at the right-hand end.
pub(crate) fn figure(canvas: &mut Canvas, y: i32, label: &str, value: impl Display) {
    canvas.text(CONTENT.x, y, label, Style::MUTED);
    canvas.text(CONTENT.right(), y, value, Style::TEXT.right());
}

pub(crate) fn divider(canvas: &mut Canvas, y: i32) {
    canvas.hline(CONTENT.x, y, CONTENT.w, Ink::HAZE);
}

/// One line of text below the block.
pub(crate) fn caption(canvas: &mut Canvas, text: impl Display, ink: Ink, cx: &Context) {
    cx.caption(&text);
    let plate = STREET.centred((Font::Body.width(&text) + 20).min(STREET.w), STREET.h);
    ui::panel(canvas, plate);
    canvas.label(plate, text, Font::Body.ink(ink).within(plate.w - 12));
}

/// A button at the foot of the panel, for the mouse.
#[derive(Clone, Copy)]
pub(crate) struct Button<A> {
    pub(crate) action: A,
    label: &'static str,
    area: Rect,
}

impl<A: Copy> Button<A> {
    /// The `place`-th of `count` buttons in a row, with rows counted up from 0 at the foot.
    pub(crate) const fn new(
        action: A,
        label: &'static str,
        row: i32,
        place: i32,
        count: i32,
    ) -> Self {
        let (pitch, y) = ((CONTENT.w + 4) / count, CONTENT.bottom() - BUTTON_HEIGHT - row * 20);
        Self {
            action,
            label,
            area: Rect::new(CONTENT.x + place * pitch, y, pitch - 4, BUTTON_HEIGHT),
        }
    }

    pub(crate) fn clicked(buttons: &[Self], mouse: Mouse) -> Option<A> {
        let is_hit = |button: &&Self| mouse.is_click() && button.area.contains(mouse.x, mouse.y);
        buttons.iter().find(is_hit).map(|button| button.action)
    }

    /// `hue` is `None` while the button has nothing to act on.
    pub(crate) fn draw(&self, canvas: &mut Canvas, hue: Option<Hue>, (x, y): (i32, i32)) {
        let (face, side, ink) = match hue {
            Some(hue) if self.area.contains(x, y) => (hue.base(), hue.dark(), Ink::VOID),
            Some(_) => (Ink::HAZE, Ink::VOID, Ink::WHITE),
            None => (Ink::NIGHT, Ink::NIGHT, Ink::MUTED),
        };
        let top = Rect { h: self.area.h - 1, ..self.area };
        canvas.rounded(self.area, side);
        canvas.rounded(top, face);
        if hue.is_some() {
            canvas.hline(top.x + 1, top.y, top.w - 2, Ink::EDGE);
        }
        canvas.label(top, self.label, Font::Body.ink(ink));
    }
}
