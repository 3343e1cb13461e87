//! The city at night, behind the menus and the street.

use std::fmt::Display;

use crate::gfx::{Canvas, Font, HEIGHT, Hue, Ink, Rect, WIDTH, scatter};

/// Paints sky, moon and two rows of towers that stand on `ground`. Meant for a backdrop.
pub(crate) fn skyline(canvas: &mut Canvas, ground: i32) {
    canvas.fill(Rect::new(0, ground, WIDTH, HEIGHT - ground), Ink::VOID);
    let sky = [Ink::NIGHT, Ink::NIGHT, Ink::PANEL, Ink::DUSK, Ink::HAZE];
    canvas.gradient(Rect::new(0, 0, WIDTH, ground), &sky);
    for star in 0..110 {
        let (x, y) = (scatter(star, 1, WIDTH), scatter(star, 2, ground * 3 / 5));
        canvas.pixel(x, y, if star % 4 == 0 { Ink::MUTED } else { Ink::EDGE });
    }
    moon(canvas, 600, 23);
    towers(canvas, ground, Layer::Far);
    towers(canvas, ground, Layer::Near);
}

fn moon(canvas: &mut Canvas, x: i32, y: i32) {
    canvas.glow(x, y, 30, Ink::DUSK, 4);
    canvas.glow(x, y, 23, Ink::DUSK, 10);
    canvas.disc(x, y, 16, Hue::Stone.light());
    canvas.disc(x - 2, y - 2, 13, Ink::TEXT);
    for (dx, dy, radius) in [(-6, -4, 3), (4, 3, 2), (-3, 7, 1), (4, -8, 1)] {
        canvas.disc(x + dx, y + dy, radius, Hue::Stone.light());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Far,
    Near,
}

fn towers(canvas: &mut Canvas, ground: i32, layer: Layer) {
    let (wall, rim, least, salt) = match layer {
        Layer::Far => (Ink::PANEL, Ink::DUSK, 64, 20),
        Layer::Near => (Ink::NIGHT, Ink::HAZE, 24, 40),
    };
    let (mut x, mut index) = (-8, 0);
    while x < WIDTH {
        let width = 24 + 6 * scatter(index, salt, 5);
        let height = least + 8 * scatter(index, salt + 1, 10);
        let tower = Rect::new(x, ground - height, width, height);
        canvas.fill(tower, wall);
        canvas.hline(tower.x, tower.y, tower.w, rim);
        canvas.vline(tower.x, tower.y, tower.h, Ink::DUSK);
        roof(canvas, tower, scatter(index, salt + 2, 5), wall);
        let windows = (width / 6 - 1) * (height / 8 - 1);
        for window in 0..windows {
            let (column, row) = (window % (width / 6 - 1), window / (width / 6 - 1));
            let ink = match (scatter(index * 512 + window as u32, salt + 3, 24), layer) {
                (0..3, Layer::Far) => Ink::EDGE,
                (0..2, Layer::Near) => Hue::Yellow.dark(),
                (2, Layer::Near) => Hue::Cyan.dark(),
                (3..6, Layer::Near) => Hue::Brown.dark(),
                (..14, _) => Ink::DUSK,
                _ => continue,
            };
            canvas.fill(Rect::new(x + 5 + column * 6, tower.y + 6 + row * 8, 2, 3), ink);
        }
        x += width + if layer == Layer::Near { 4 * scatter(index, salt + 4, 5) } else { 0 };
        index += 1;
    }
}

fn roof(canvas: &mut Canvas, tower: Rect, kind: i32, wall: Ink) {
    let (x, y) = (tower.mid_x(), tower.y);
    match kind {
        0 => {
            canvas.vline(x, y - 14, 14, wall);
            canvas.hline(x - 2, y - 9, 5, wall);
            canvas.pixel(x, y - 15, Hue::Red.dark());
        }
        1 => {
            canvas.fill(Rect::new(x - 8, y - 6, 16, 6), wall);
            canvas.fill(Rect::new(x - 4, y - 11, 8, 5), wall);
        }
        2 => {
            canvas.rounded(Rect::new(x - 6, y - 12, 9, 9), wall);
            canvas.vline(x - 5, y - 4, 4, wall);
            canvas.vline(x + 1, y - 4, 4, wall);
        }
        _ => {}
    }
}

/// A few stars that twinkle inside `area`.
pub(crate) fn stars(canvas: &mut Canvas, area: Rect, clock: u32) {
    for star in 0..14 {
        let (x, y) = (area.x + scatter(star, 5, area.w), area.y + scatter(star, 6, area.h));
        let phase = (clock / 10 + scatter(star, 7, 32) as u32) % 32;
        if phase < 3 {
            let reach = if phase == 1 { 2 } else { 1 };
            canvas.hline(x - reach, y, 2 * reach + 1, Ink::EDGE);
            canvas.vline(x, y - reach, 2 * reach + 1, Ink::EDGE);
        }
        canvas.pixel(x, y, if phase < 3 { Ink::WHITE } else { Ink::MUTED });
    }
}

/// The backdrop and heading of a menu screen. What follows belongs between `y` 44 and 336.
pub(crate) fn page(canvas: &mut Canvas, title: impl Display, hue: Hue) {
    canvas.backdrop("page", |canvas| skyline(canvas, HEIGHT - 16));
    let style = Font::Title.ink(hue.light()).shadow(hue.dark()).centred();
    canvas.text(WIDTH / 2, 16, title, style);
}
