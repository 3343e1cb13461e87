//! Lines, discs, gradients and the bevelled block.

use super::{Canvas, Hue, Ink, Rect};

/// A 6x6 mark for each hue, for themes in which colour is not enough.
const PATTERNS: [[u16; 6]; Hue::ALL.len()] = [
    [0b100001, 0b010010, 0b001100, 0b001100, 0b010010, 0b100001],
    [0b111111, 0b000000, 0b111111, 0b000000, 0b111111, 0b000000],
    [0b111111, 0b100001, 0b100001, 0b100001, 0b100001, 0b111111],
    [0b110000, 0b111000, 0b011100, 0b001110, 0b000111, 0b000011],
    [0b000000, 0b011110, 0b011110, 0b011110, 0b011110, 0b000000],
    [0b010010, 0b010010, 0b010010, 0b010010, 0b010010, 0b010010],
    [0b001100, 0b001100, 0b111111, 0b111111, 0b001100, 0b001100],
    [0b110011, 0b110011, 0b000000, 0b000000, 0b110011, 0b110011],
    [0b000000, 0b001100, 0b001100, 0b011110, 0b011110, 0b111111],
    [0b010101, 0b101010, 0b010101, 0b101010, 0b010101, 0b101010],
];

impl Canvas {
    pub fn hline(&mut self, x: i32, y: i32, length: i32, ink: Ink) {
        self.fill(Rect::new(x, y, length, 1), ink);
    }

    pub fn vline(&mut self, x: i32, y: i32, length: i32, ink: Ink) {
        self.fill(Rect::new(x, y, 1, length), ink);
    }

    /// A line that includes both of its ends.
    pub fn line(&mut self, (x, y): (i32, i32), (to_x, to_y): (i32, i32), ink: Ink) {
        let steps = (to_x - x).abs().max((to_y - y).abs()).max(1);
        let along = |distance: i32, step: i32| (2 * distance * step + steps).div_euclid(2 * steps);
        for step in 0..=steps {
            self.pixel(x + along(to_x - x, step), y + along(to_y - y, step), ink);
        }
    }

    /// The outermost pixels of `area`.
    pub fn outline(&mut self, area: Rect, ink: Ink) {
        self.bevel(area, ink, ink);
    }

    /// An outline that is `lit` on the top and left, and `shaded` on the bottom and right.
    pub fn bevel(&mut self, area: Rect, lit: Ink, shaded: Ink) {
        if area.is_empty() {
            return;
        }
        self.hline(area.x, area.y, area.w, lit);
        self.vline(area.x, area.y, area.h, lit);
        self.hline(area.x, area.bottom() - 1, area.w, shaded);
        self.vline(area.right() - 1, area.y, area.h, shaded);
    }

    /// A fill that leaves out the four corner pixels.
    pub fn rounded(&mut self, area: Rect, ink: Ink) {
        self.hline(area.x + 1, area.y, area.w - 2, ink);
        self.fill(Rect::new(area.x, area.y + 1, area.w, area.h - 2), ink);
        self.hline(area.x + 1, area.bottom() - 1, area.w - 2, ink);
    }

    pub fn disc(&mut self, x: i32, y: i32, radius: i32, ink: Ink) {
        self.glow(x, y, radius, ink, 16);
    }

    /// A dithered disc.
    pub fn glow(&mut self, x: i32, y: i32, radius: i32, ink: Ink, sixteenths: i32) {
        for dy in -radius..=radius {
            let reach = (radius * radius + radius - dy * dy).isqrt();
            self.dither(Rect::new(x - reach, y + dy, 2 * reach + 1, 1), ink, sixteenths);
        }
    }

    /// Dithers from each ink to the next, top to bottom.
    pub fn gradient(&mut self, area: Rect, inks: &[Ink]) {
        let last = inks.len() - 1;
        for row in 0..area.h {
            let position = row * last as i32 * 16 / (area.h - 1).max(1);
            let band = (position / 16) as usize;
            let line = Rect::new(area.x, area.y + row, area.w, 1);
            self.fill(line, inks[band]);
            self.dither(line, inks[(band + 1).min(last)], position % 16);
        }
    }

    /// A block lit from the top left, with its hue's pattern if the theme asks for one.
    pub fn block(&mut self, area: Rect, hue: Hue) {
        self.fill(area, hue.base());
        if area.w < 4 {
            return;
        }
        self.bevel(area, hue.light(), hue.dark());
        if area.w >= 10 {
            self.hline(area.x + 1, area.bottom() - 2, area.w - 2, hue.dark());
            self.vline(area.right() - 2, area.y + 1, area.h - 2, hue.dark());
            self.hline(area.x, area.bottom() - 1, area.w, hue.deep());
            self.vline(area.right() - 1, area.y, area.h, hue.deep());
        }
        if self.theme().has_patterns() && area.w >= 8 {
            let mark = area.centred(6, 6);
            self.bits(mark.x, mark.y, &PATTERNS[hue as usize], 1, Ink::VOID);
        } else if area.w >= 8 {
            self.bits(area.x + 2, area.y + 2, &[0b111, 0b001, 0b001], 1, hue.light());
            self.pixel(area.x + 2, area.y + 2, Ink::WHITE);
        }
    }
}
