//! Signs over a game that is about to go on.

use crate::gfx::{Canvas, Font, Hue, Ink, Rect, SCREEN, Style, ease_out};
use crate::session::Clock;
use crate::ui;
use crate::views::Context;

pub(super) fn countdown(canvas: &mut Canvas, ticks_left: u32, hue: Hue, cx: &Context) {
    let number = ticks_left.div_ceil(Clock::BEAT);
    let age = number * Clock::BEAT - ticks_left;
    let radius = ease_out(28, 21, age, if cx.reduces_motion() { 0 } else { cx.duration(10) });
    let (x, y) = (SCREEN.mid_x(), SCREEN.mid_y() - 20);
    canvas.disc(x + 2, y + 2, radius, Ink::VOID);
    canvas.disc(x, y, radius, hue.dark());
    canvas.disc(x - 1, y - 1, radius - 2, hue.light());
    canvas.disc(x, y, radius - 3, Ink::PANEL);
    canvas.text(x, y - 11, number, Font::Banner.ink(Ink::WHITE).shadow(hue.dark()).centred());
}

pub(super) fn awaiting_input(canvas: &mut Canvas, hue: Hue) {
    sign(canvas, "◀◀", "Make a move to play on", hue);
}

pub(super) fn awaiting_host(canvas: &mut Canvas, hue: Hue) {
    sign(canvas, "▶▶", "Waiting for the host. Your place is kept for 30 seconds.", hue);
}

fn sign(canvas: &mut Canvas, symbol: &str, text: &str, hue: Hue) {
    let width = Font::Body.width(text) + 40;
    let area = Rect::new(SCREEN.mid_x() - width / 2, 2, width, 19);
    ui::panel(canvas, area);
    canvas.text(area.x + 10, area.y + 6, symbol, Font::Body.ink(hue.light()));
    canvas.text(area.x + 28, area.y + 6, text, Style::TEXT);
}
