//! The framebuffer, with clipping, and the fills that everything else is made of.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::palette::Palette;
use super::{Ink, Rect, Theme};

/// The order in which an ordered dither covers a 4x4 tile.
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Pixels as `0x00RRGGBB`, row by row. Drawing outside them is harmless.
pub struct Canvas {
    pixels: Vec<u32>,
    bounds: Rect,
    clip: Rect,
    offset: (i32, i32),
    theme: Theme,
    palette: Palette,
    backdrop: Vec<u32>,
    backdrop_key: Option<u64>,
}

impl Canvas {
    pub fn new(width: i32, height: i32, theme: Theme) -> Self {
        let bounds = Rect::new(0, 0, width.max(0), height.max(0));
        Self {
            pixels: vec![0; (bounds.w * bounds.h) as usize],
            bounds,
            clip: bounds,
            offset: (0, 0),
            theme,
            palette: Palette::of(theme),
            backdrop: Vec::new(),
            backdrop_key: None,
        }
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn theme(&self) -> Theme {
        self.theme
    }

    pub fn set_theme(&mut self, theme: Theme) {
        if theme != self.theme {
            (self.theme, self.palette) = (theme, Palette::of(theme));
        }
    }

    /// What an ink looks like in this theme.
    pub fn colour(&self, ink: Ink) -> u32 {
        self.palette.colour(ink)
    }

    /// Covers the canvas with scenery that is painted once and then copied.
    ///
    /// One backdrop is kept, so call this once a frame, first. `key` must hold everything that
    /// the picture depends on, besides the theme.
    pub fn backdrop(&mut self, key: impl Hash, paint: impl FnOnce(&mut Self)) {
        let key = Some(FixedState::default().hash_one((key, self.theme)));
        if key == self.backdrop_key {
            self.pixels.copy_from_slice(&self.backdrop);
        } else {
            paint(self);
            self.backdrop.clone_from(&self.pixels);
            self.backdrop_key = key;
        }
    }

    /// Draws with nothing outside `area` changing.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = self.visible(area);
        draw(self);
        self.clip = outer;
    }

    /// Draws with everything moved by `(dx, dy)`.
    pub fn shifted(&mut self, (dx, dy): (i32, i32), draw: impl FnOnce(&mut Self)) {
        let outer = self.offset;
        self.offset = (outer.0 + dx, outer.1 + dy);
        draw(self);
        self.offset = outer;
    }

    fn visible(&self, area: Rect) -> Rect {
        area.moved(self.offset.0, self.offset.1).intersect(self.clip)
    }

    /// The rows of a rectangle that [`Self::visible`] returned.
    fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [u32]> {
        let (top, height) = if area.is_empty() { (0, 0) } else { (area.y, area.h) };
        let width = self.bounds.w.max(1) as usize;
        let rows = self.pixels[top as usize * width..].chunks_exact_mut(width);
        rows.take(height as usize).map(move |row| &mut row[area.x as usize..area.right() as usize])
    }

    pub fn pixel(&mut self, x: i32, y: i32, ink: Ink) {
        let (x, y) = (x + self.offset.0, y + self.offset.1);
        if self.clip.contains(x, y) {
            self.pixels[(y * self.bounds.w + x) as usize] = self.palette.colour(ink);
        }
    }

    pub fn fill(&mut self, area: Rect, ink: Ink) {
        let (area, colour) = (self.visible(area), self.colour(ink));
        if area.w == 1 {
            self.rows(area).for_each(|row| row[0] = colour);
        } else {
            self.rows(area).for_each(|row| row.fill(colour));
        }
    }

    /// Covers `sixteenths` of the area in an ordered pattern. The palette has no blending, so
    /// this is how things glow and fade.
    pub fn dither(&mut self, area: Rect, ink: Ink, sixteenths: i32) {
        let (area, colour) = (self.visible(area), self.colour(ink));
        for (row, y) in self.rows(area).zip(area.y..) {
            let order = BAYER[y as usize % 4];
            let masks: [u32; 8] = std::array::from_fn(|column| {
                if order[(area.x as usize + column) % 4] < sixteenths { u32::MAX } else { 0 }
            });
            let cover = |pixels: &mut [u32]| {
                for (pixel, mask) in pixels.iter_mut().zip(masks) {
                    *pixel = (*pixel & !mask) | (colour & mask);
                }
            };
            let (chunks, rest) = row.as_chunks_mut::<8>();
            chunks.iter_mut().for_each(|chunk| cover(chunk));
            cover(rest);
        }
    }

    /// Puts the area in shadow, as behind a dialog, and leaves it legible.
    pub fn darken(&mut self, area: Rect) {
        let (area, theme) = (self.visible(area), self.theme);
        self.rows(area).for_each(|row| theme.darken(row));
    }

    /// Draws a one-bit picture, a row to each number with bit 0 on the left.
    pub fn bits(&mut self, x: i32, y: i32, rows: &[u16], scale: i32, ink: Ink) {
        let area = Rect::new(x, y, 16 * scale, rows.len() as i32 * scale);
        let visible = self.visible(area);
        if scale == 1 && (visible.w, visible.h) == (area.w, area.h) {
            let colour = self.colour(ink);
            for (pixels, &bits) in self.rows(visible).zip(rows) {
                set_bits(bits).for_each(|column| pixels[column as usize] = colour);
            }
        } else if !visible.is_empty() {
            for (&bits, row) in rows.iter().zip(0..) {
                for (column, length) in runs(bits) {
                    let (left, top) = (x + column * scale, y + row * scale);
                    self.fill(Rect::new(left, top, length * scale, scale), ink);
                }
            }
        }
    }
}

fn set_bits(mut bits: u16) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The start and length of each run of set bits.
fn runs(bits: u16) -> impl Iterator<Item = (i32, i32)> {
    set_bits(bits & !(bits << 1))
        .map(move |start| (start as i32, (bits >> start).trailing_ones() as i32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;

    #[test]
    fn fills_match_a_pixel_by_pixel_version_wherever_they_fall() {
        let mut rng = Rng::new(3);
        let mut rect = || {
            let [x, y, w, h] = [(); 4].map(|()| rng.below(60) as i32 - 15);
            Rect::new(x, y, w, h)
        };
        let picture: [u16; 4] = [0b1011_0001_1000_0111, 0, 0xffff, 0b110];
        for round in 0..600 {
            let (area, clip, scale) = (rect(), rect(), 1 + round / 3 % 2);
            let [mut fast, mut plain] = [(); 2].map(|()| Canvas::new(30, 20, Theme::Night));
            fast.clipped(clip, |canvas| match round % 3 {
                0 => canvas.fill(area, Ink::TEXT),
                1 => canvas.dither(area, Ink::TEXT, 5),
                _ => canvas.bits(area.x, area.y, &picture, scale, Ink::TEXT),
            });
            for (x, y) in (0..600).map(|index| (index % 30, index / 30)) {
                let (column, row) =
                    ((x - area.x).div_euclid(scale), (y - area.y).div_euclid(scale));
                let inked = match round % 3 {
                    0 => area.contains(x, y),
                    1 => area.contains(x, y) && BAYER[y as usize % 4][x as usize % 4] < 5,
                    _ => {
                        Rect::new(0, 0, 16, 4).contains(column, row)
                            && picture[row as usize] >> column & 1 == 1
                    }
                };
                if inked && clip.contains(x, y) {
                    plain.pixel(x, y, Ink::TEXT);
                }
            }
            assert_eq!(fast.pixels(), plain.pixels(), "round {round}: {area:?} in {clip:?}");
        }
    }
}
