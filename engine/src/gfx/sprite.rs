//! Small pictures, drawn as text in the source.

use super::{Canvas, Hue, Ink, Rect};

/// Rows of characters. `0` to `3` are the shades of the hue that it is drawn in, the legend
/// names other inks, and anything else is clear.
pub struct Sprite {
    pub rows: &'static [&'static str],
    pub legend: &'static [(u8, Ink)],
}

impl Sprite {
    pub const fn width(&self) -> i32 {
        self.rows[0].len() as i32
    }

    pub const fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    fn ink(&self, symbol: u8, hue: Hue) -> Option<Ink> {
        match symbol {
            b'.' => None,
            b'0'..=b'3' => Some(hue.shade(symbol - b'0')),
            _ => self.legend.iter().find(|(key, _)| *key == symbol).map(|&(_, ink)| ink),
        }
    }
}

impl Canvas {
    pub fn sprite(&mut self, x: i32, y: i32, sprite: &Sprite, hue: Hue) {
        self.sprite_scaled(x, y, sprite, hue, 1);
    }

    /// Draws each of the sprite's pixels as a square of `scale`.
    pub fn sprite_scaled(&mut self, x: i32, y: i32, sprite: &Sprite, hue: Hue, scale: i32) {
        self.blit((x, y), sprite, hue, scale, false);
    }

    /// Draws the sprite facing the other way.
    pub fn sprite_mirrored(&mut self, x: i32, y: i32, sprite: &Sprite, hue: Hue) {
        self.blit((x, y), sprite, hue, 1, true);
    }

    fn blit(&mut self, (x, y): (i32, i32), sprite: &Sprite, hue: Hue, scale: i32, mirrored: bool) {
        for (row, y) in sprite.rows.iter().zip((y..).step_by(scale as usize)) {
            let mut column = 0;
            for run in row.as_bytes().chunk_by(u8::eq) {
                let length = run.len() as i32;
                if let Some(ink) = sprite.ink(run[0], hue) {
                    let left = if mirrored { sprite.width() - column - length } else { column };
                    self.fill(Rect::new(x + left * scale, y, length * scale, scale), ink);
                }
                column += length;
            }
        }
    }
}
