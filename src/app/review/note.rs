//! The coach's line of text under a game in play.

use std::fmt::Display;

use crate::gfx::{Canvas, Font, Ink, Rect, Style, WIDTH};
use crate::input::{Action, InPlay};
use crate::ui::{Context, HINT_BAR, keycap};

const STRIP: Rect = Rect::new(0, HINT_BAR.y - 14, WIDTH, 14);

/// Draws the note, and at its right the restart key with `label`.
pub(crate) fn draw_note(canvas: &mut Canvas, note: impl Display, label: &str, cx: &Context) {
    if cx.is_portrait() {
        return cx.caption(note);
    }
    canvas.fill(STRIP, Ink::VOID);
    canvas.hline(0, STRIP.y - 1, WIDTH, Ink::DUSK);
    let (y, slot) = (STRIP.y + 3, cx.devices.last().slot());
    let keys = cx.settings.bindings().sources(InPlay::SCHEME, slot, InPlay::Restart.index());
    let mut end = STRIP.right() - 4;
    if let Some(&key) = keys.first().filter(|_| !cx.uses_touch()) {
        canvas.text(end, y, label, Style::MUTED.right());
        end -= Font::Body.width(label) + Font::Body.width(key).max(5) + 10;
        keycap(canvas, end, STRIP.y, key);
    }
    canvas.text(4, y, note, Style::ACCENT.within(end - 10));
}
