//! Draws what lies round the picture: the night sky, the buttons, a caption and a notice.

use super::buttons::{ButtonKind, LABEL_MARGIN, PlacedButton};
use super::fingers::Fingers;
use super::layout::{Layout, NOTICE_MARGINS};
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style, WIDTH, scatter, wrap};
use crate::input::{Nav, Source};
use crate::ui::{self, HintButton, PadButton};

/// The height of the skyline, from the top of its own sky.
const SKYLINE: i32 = 250;
/// The top of the skyline has the moon, which the picture shows already.
const MOON: i32 = 56;
/// How far a button sinks.
const TRAVEL: i32 = 3;

pub(super) fn draw(canvas: &mut Canvas, layout: &Layout, fingers: &Fingers) {
    canvas.backdrop("sky", draw_sky);
    for &border in &layout.picture.borders {
        ui::panel(canvas, layout.metrics.in_dots(border).inset(-2));
    }
    for &button in &layout.buttons.buttons {
        let is_pressed = fingers.is_on(button.source);
        match button.kind {
            ButtonKind::Pad(index) => {
                draw_pad_button(canvas, button.area, &layout.controls.pad[index], is_pressed);
            }
            ButtonKind::Hint(index) => {
                let hint = &layout.controls.buttons[index];
                draw_hint(canvas, button, hint, layout.label(button), is_pressed);
            }
        }
    }
    let caption = layout.buttons.caption;
    if !caption.is_empty() {
        canvas.rounded(caption, Ink::NIGHT);
        draw_lines(canvas, caption.inset(2), &layout.controls.caption, Style::TEXT);
    }
    if let Some((notice, area)) = layout.notice.as_ref().zip(layout.notice_panel()) {
        let text = Rect::new(area.x + 25, area.y + 7, area.w - NOTICE_MARGINS, area.h - 10);
        ui::notice_panel(canvas, area, notice.is_warning);
        canvas.paragraph(text, &notice.text, Style::TEXT);
    }
}

fn draw_sky(canvas: &mut Canvas) {
    let bounds = canvas.bounds();
    let top = bounds.h - SKYLINE;
    canvas.fill(bounds, Ink::NIGHT);
    for star in 0..(bounds.w * (top + MOON) / 900).max(0) as u32 {
        let (x, y) = (scatter(star, 1, bounds.w), scatter(star, 2, top + MOON));
        canvas.pixel(x, y, if star % 4 == 0 { Ink::MUTED } else { Ink::EDGE });
    }
    for x in (0..bounds.w).step_by(WIDTH as usize) {
        canvas.clipped(Rect::new(x, top + MOON, WIDTH, SKYLINE), |canvas| {
            canvas.shifted((x, top), |canvas| ui::skyline(canvas, SKYLINE));
        });
    }
}

/// Draws a raised key in a rim, a face and a side, and returns its face.
fn draw_key(
    canvas: &mut Canvas,
    area: Rect,
    [rim, face, side]: [Ink; 3],
    is_pressed: bool,
) -> Rect {
    let sunk = if is_pressed { TRAVEL - 1 } else { 0 };
    let body = Rect { y: area.y + sunk, h: area.h - sunk, ..area };
    let top = Rect { h: area.h - TRAVEL, ..body };
    canvas.rounded(body.inset(-1), Ink::VOID);
    canvas.rounded(body, side);
    canvas.rounded(top, rim);
    canvas.rounded(top.inset(1), face);
    canvas.dither(Rect { y: top.bottom() - 4, h: 3, ..top.inset(1) }, side, 4);
    canvas.bits(top.x + 2, top.y + 2, &[0b111, 0b001, 0b001], 1, rim);
    top
}

fn draw_pad_button(canvas: &mut Canvas, area: Rect, button: &PadButton, is_pressed: bool) {
    let (hue, icon) = (button.hue, button.icon);
    let inks = match is_pressed {
        true => [hue.light(), hue.dark(), hue.deep()],
        false => [hue.base(), hue.deep(), hue.dark()],
    };
    let face = draw_key(canvas, area, inks, is_pressed);
    let scale = ((face.h - LINE - 8).min(face.w - 12) / icon.height()).clamp(1, 2);
    let (w, h, style) = (icon.width() * scale, icon.height() * scale, Font::Body.ink(hue.light()));
    if face.h < h + LINE + 6 {
        let x = face.mid_x() - (w + 4 + Font::Body.width(button.label)) / 2;
        canvas.sprite(x, face.mid_y() - h / 2, icon, hue);
        canvas.text(x + w + 4, face.mid_y() - 4, button.label, style);
    } else {
        let both = face.centred(w, h + LINE);
        canvas.sprite_scaled(both.x, both.y, icon, hue, scale);
        canvas.text(face.mid_x(), both.y + h + 4, button.label, style.centred().within(face.w - 2));
    }
}

/// What tells the two buttons of a pair apart.
fn arrow(source: Source) -> &'static str {
    let arrows = [
        (Nav::Left, "◀"),
        (Nav::Right, "▶"),
        (Nav::Up, "↑"),
        (Nav::Down, "↓"),
        (Nav::Previous, "◀◀"),
        (Nav::Next, "▶▶"),
    ];
    arrows.into_iter().find(|&(nav, _)| Source::of(nav) == source).map_or("", |it| it.1)
}

fn draw_hint(
    canvas: &mut Canvas,
    button: PlacedButton,
    hint: &HintButton,
    label: &str,
    is_pressed: bool,
) {
    let (inks, ink) = match (hint.is_lit, is_pressed) {
        (true, _) => ([Hue::Yellow.light(), Hue::Yellow.base(), Hue::Yellow.dark()], Ink::VOID),
        (_, true) => ([Ink::MUTED, Ink::HAZE, Ink::PANEL], Ink::WHITE),
        _ => ([Ink::EDGE, Ink::DUSK, Ink::PANEL], Ink::TEXT),
    };
    let face = draw_key(canvas, button.area, inks, is_pressed);
    let style = Font::Body.ink(ink);
    if !hint.is_paired {
        draw_lines(canvas, face.inset(LABEL_MARGIN), label, style);
    } else if face.h >= 2 * LINE + 2 {
        canvas.label(face.moved(0, -6), arrow(button.source), Style::ACCENT);
        canvas.label(face.moved(0, 5), label, style.within(face.w - 2));
    } else {
        let text = format_args!("{} {label}", arrow(button.source));
        canvas.label(face, text, style.within(face.w - 2));
    }
}

/// Up to two lines, in the middle of `area`.
fn draw_lines(canvas: &mut Canvas, area: Rect, text: &str, style: Style) {
    let mut lines = wrap(text, Font::Body, area.w);
    let Some(first) = lines.next() else { return };
    match text[first.len()..].trim_start() {
        "" => canvas.label(area, first, style),
        rest => {
            canvas.label(area.moved(0, -5), first, style);
            canvas.label(area.moved(0, 5), rest, style.within(area.w));
        }
    }
}
