//! Framed boxes.

use std::fmt::Display;

use crate::gfx::{Canvas, Font, Hue, Ink, Rect, SCREEN};
use crate::input::{Event, Nav};

/// The height of a panel's title strip.
const STRIP: i32 = 20;

/// A raised plate with a shadow. Keep its contents four pixels or more from the edge.
pub(crate) fn panel(canvas: &mut Canvas, area: Rect) {
    canvas.fill(Rect::new(area.x + 3, area.bottom(), area.w - 1, 2), Ink::VOID);
    canvas.fill(Rect::new(area.right(), area.y + 3, 2, area.h - 3), Ink::VOID);
    canvas.outline(area, Ink::VOID);
    canvas.bevel(area.inset(1), Ink::EDGE, Ink::HAZE);
    canvas.fill(area.inset(2), Ink::PANEL);
    canvas.bits(area.x + 1, area.y + 1, &[0b111, 0b001, 0b001], 1, Ink::MUTED);
}

/// A panel with a coloured strip for its title. Returns the area below the strip.
pub(crate) fn titled_panel(canvas: &mut Canvas, area: Rect, title: impl Display, hue: Hue) -> Rect {
    panel(canvas, area);
    let strip = Rect::new(area.x + 1, area.y + 1, area.w - 2, STRIP - 2);
    canvas.fill(strip, hue.base());
    canvas.bevel(strip, hue.light(), hue.dark());
    canvas.hline(strip.x, strip.bottom(), strip.w, Ink::VOID);
    let font = Font::Heading.fitting(&title, strip.w - 8);
    let text = font.width(&title).min(strip.w - 8);
    let grille = (strip.w - text) / 2 - 12;
    for y in [5, 8, 11].map(|row| strip.y + row) {
        canvas.hline(strip.x + 5, y, grille, hue.dark());
        canvas.hline(strip.right() - 5 - grille, y, grille, hue.dark());
    }
    canvas.label(strip, title, font.ink(Ink::VOID).within(strip.w - 8));
    Rect::new(area.x + 8, area.y + STRIP + 4, area.w - 16, area.h - STRIP - 12)
}

/// A raised button. The selected one is filled with a hue.
pub(crate) fn button(canvas: &mut Canvas, area: Rect, label: &str, selected: Option<Hue>) {
    panel(canvas, area);
    if let Some(hue) = selected {
        canvas.fill(area.inset(1), hue.base());
        canvas.bevel(area.inset(1), hue.light(), hue.dark());
    }
    let ink = if selected.is_some() { Ink::VOID } else { Ink::TEXT };
    canvas.label(area, label, Font::Heading.ink(ink));
}

/// Arrows at the ends of a panel's title, for a panel that Left and Right change.
pub(crate) fn title_arrows(canvas: &mut Canvas, panel: Rect, hue: Hue) {
    for (x, arrow) in [(panel.x + 4, '◀'), (panel.right() - 36, '▶')] {
        let area = Rect::new(x, panel.y + 3, 32, STRIP - 6);
        canvas.rounded(area, Ink::VOID);
        canvas.label(area, arrow, Font::Body.ink(hue.light()));
    }
}

/// Left or Right, for a click on that half of the title. The whole half counts, for a finger.
pub(crate) fn clicked_title_arrow(panel: Rect, event: &Event) -> Option<Nav> {
    let Event::Mouse(mouse) = event else { return None };
    let is_hit = mouse.is_click() && Rect { h: STRIP + 4, ..panel }.contains(mouse.x, mouse.y);
    is_hit.then_some(if mouse.x < panel.mid_x() { Nav::Left } else { Nav::Right })
}

/// Darkens the whole screen, so that what is drawn next stands out.
pub(crate) fn dim(canvas: &mut Canvas) {
    canvas.darken(SCREEN);
}

/// A titled panel over a darkened screen. Returns the area below the title.
pub(crate) fn dialog(canvas: &mut Canvas, area: Rect, title: impl Display, hue: Hue) -> Rect {
    dim(canvas);
    titled_panel(canvas, area, title, hue)
}

/// A panel with a badge in its first 20 pixels, for a notice.
pub(crate) fn notice_panel(canvas: &mut Canvas, area: Rect, is_warning: bool) {
    panel(canvas, area);
    let (hue, sign) = if is_warning { (Hue::Orange, '!') } else { (Hue::Cyan, 'i') };
    let badge = Rect::new(area.x + 2, area.y + 2, 18, area.h - 4);
    canvas.fill(badge, hue.base());
    canvas.label(badge, sign, Font::Heading.ink(Ink::VOID));
}

/// A bar that is `done` parts of `total` full.
pub(crate) fn meter(canvas: &mut Canvas, area: Rect, done: u64, total: u64, hue: Hue) {
    canvas.fill(area, Ink::VOID);
    canvas.bevel(area, Ink::HAZE, Ink::EDGE);
    let inner = area.inset(1);
    let share = u128::from(done.min(total)) * inner.w.max(0) as u128 / u128::from(total.max(1));
    let filled = Rect { w: share as i32, ..inner };
    canvas.fill(filled, hue.base());
    canvas.hline(filled.x, filled.y, filled.w, hue.light());
}
