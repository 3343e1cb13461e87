//! Signs over a game that is about to go on, or waits for a move.

use std::fmt::Display;

use crate::gfx::{Canvas, Font, Hue, Ink, Rect, SCREEN, Style, ease_out};
use crate::session::{Clock, Game, Session, name_of};
use crate::sim::Config;
use crate::ui::{self, Context, HINT_BAR};

pub(super) fn countdown(canvas: &mut Canvas, x: i32, ticks_left: u32, hue: Hue, cx: &Context) {
    let number = ticks_left.div_ceil(Clock::BEAT);
    let age = number * Clock::BEAT - ticks_left;
    let radius = ease_out(28, 21, age, if cx.reduces_motion() { 0 } else { cx.duration(10) });
    let y = SCREEN.mid_y() - 20;
    canvas.disc(x + 2, y + 2, radius, Ink::VOID);
    canvas.disc(x, y, radius, hue.dark());
    canvas.disc(x - 1, y - 1, radius - 2, hue.light());
    canvas.disc(x, y, radius - 3, Ink::PANEL);
    canvas.text(x, y - 11, number, Font::Banner.ink(Ink::WHITE).shadow(hue.dark()).centred());
}

pub(super) fn awaiting_input(canvas: &mut Canvas, hue: Hue, cx: &Context) {
    sign(canvas, "◀◀", &"Make a move to continue", hue, cx);
}

pub(super) fn awaiting_host(canvas: &mut Canvas, hue: Hue, cx: &Context) {
    sign(canvas, "▶▶", &"Waiting for the host. Your seat is kept for 30 seconds.", hue, cx);
}

/// Tells a screen at which nobody plays, or plays any longer, that it only watches.
pub(super) fn watching<G: Game>(canvas: &mut Canvas, session: &Session<G>, cx: &Context) {
    if !session.is_playing_here() && session.timeline().config().seats() > 1 {
        cx.caption("You are watching");
        let tag = Rect::new(4, HINT_BAR.y + 2, 108, 13);
        canvas.rounded(tag, Ink::ACCENT);
        canvas.label(tag, "You are watching", Font::Body.ink(Ink::VOID));
    }
}

/// The last seconds of a room's move clock.
pub(super) fn move_clock<G: Game>(canvas: &mut Canvas, session: &Session<G>, cx: &Context) {
    let Some((seconds, seats)) = session.move_clock() else { return };
    let mut awaited = seats.iter();
    let is_own = session.roster().local_seats().meets(seats);
    let mut show = |text: &dyn Display, hue: Hue| sign(canvas, "▶▶", text, hue, cx);
    match (awaited.next(), awaited.next()) {
        _ if is_own => show(&format_args!("Move within {seconds} s, or you lose"), Hue::Red),
        (Some(seat), None) => {
            let name = name_of(session.timeline(), seat);
            show(&format_args!("{name} has {seconds} s to move"), Hue::Yellow);
        }
        _ => show(&format_args!("The round ends in {seconds} s unless someone moves"), Hue::Yellow),
    }
}

fn sign(canvas: &mut Canvas, symbol: &str, text: &dyn Display, hue: Hue, cx: &Context) {
    if cx.is_portrait() {
        return cx.caption(text);
    }
    let width = Font::Body.width(text) + 40;
    let area = Rect::new(SCREEN.mid_x() - width / 2, 2, width, 19);
    ui::panel(canvas, area);
    canvas.text(area.x + 10, area.y + 6, symbol, Font::Body.ink(hue.light()));
    canvas.text(area.x + 28, area.y + 6, text, Style::TEXT);
}
