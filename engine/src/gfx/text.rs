//! Measuring and drawing text. Any `Display` value is drawn without allocating.

use std::fmt::{self, Display, Write};

use super::glyph::{Glyph, HEADROOM};
use super::glyphs::{self};
use super::{Canvas, Ink, Rect};

/// The distance between two lines of body text.
pub const LINE: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// 5-pixel capitals, for decoration and for where nothing else fits.
    Small,
    /// Our bitmap font, with 7-pixel capitals.
    Body,
    /// Bold, 8 pixels a character.
    Heading,
    /// Bold, 16 pixels a character.
    Title,
    /// Bold, 24 pixels a character.
    Banner,
}

impl Font {
    fn scale(self) -> i32 {
        match self {
            Self::Small | Self::Body | Self::Heading => 1,
            Self::Title => 2,
            Self::Banner => 3,
        }
    }

    fn glyph(self, character: char) -> Glyph {
        let own = match self {
            Self::Small => glyphs::SMALL.glyph(character),
            Self::Body => None,
            Self::Heading | Self::Title | Self::Banner => glyphs::HEADING.glyph(character),
        };
        glyphs::or_fallback(own, character)
    }

    fn advance(self, character: char) -> i32 {
        self.glyph(character).advance * self.scale()
    }

    /// The height of a capital.
    pub fn height(self) -> i32 {
        if self == Self::Small { 5 } else { 7 * self.scale() }
    }

    /// The width of the ink, without the gap after the last character.
    pub fn width(self, text: impl Display) -> i32 {
        let mut width = 0;
        each_character(text, |character| width += self.advance(character));
        (width - self.scale()).max(0)
    }

    /// This font, or the largest below it in which the text fits. It stops at body text.
    pub fn fitting(self, text: impl Display, room: i32) -> Self {
        let sizes = [Self::Banner, Self::Title, Self::Heading].into_iter();
        let mut smaller = sizes.skip_while(|&font| font != self);
        smaller.find(|font| font.width(&text) <= room).unwrap_or(Self::Body)
    }

    pub const fn ink(self, ink: Ink) -> Style {
        Style { font: self, ink, align: Align::Left, edge: Edge::None, room: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
enum Edge {
    None,
    Shadow(Ink),
    Outline(Ink),
}

/// How text is drawn, as in `Font::Body.ink(Ink::TEXT).centred()`.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    font: Font,
    ink: Ink,
    align: Align,
    edge: Edge,
    room: Option<i32>,
}

impl Style {
    pub const TEXT: Self = Font::Body.ink(Ink::TEXT);
    pub const MUTED: Self = Font::Body.ink(Ink::MUTED);
    pub const ACCENT: Self = Font::Body.ink(Ink::ACCENT);

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// `x` is the middle of the text.
    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    /// `x` is just past the end of the text.
    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub const fn shadow(self, ink: Ink) -> Self {
        Self { edge: Edge::Shadow(ink), ..self }
    }

    /// For text over scenery.
    pub const fn outline(self, ink: Ink) -> Self {
        Self { edge: Edge::Outline(ink), ..self }
    }

    /// Text wider than this ends in an ellipsis.
    pub const fn within(self, room: i32) -> Self {
        Self { room: Some(room), ..self }
    }
}

impl Canvas {
    /// Draws one line with the top of its capitals at `y`, and returns where it ends.
    pub fn text(&mut self, x: i32, y: i32, text: impl Display, style: Style) -> i32 {
        self.line_of_text(x, y, &text, style)
    }

    fn line_of_text(&mut self, x: i32, y: i32, text: &dyn Display, style: Style) -> i32 {
        let (font, scale) = (style.font, style.font.scale());
        let needs_width = style.room.is_some() || !matches!(style.align, Align::Left);
        let full = if needs_width { font.width(text) } else { 0 };
        let cut = style.room.filter(|&room| full > room);
        let width = cut.unwrap_or(full);
        let left = match style.align {
            Align::Left => x,
            Align::Centre => x - width / 2,
            Align::Right => x - width,
        };
        let mut pass = |dx: i32, dy: i32, ink: Ink| {
            let limit = cut.map_or(i32::MAX, |room| left + room - font.width('…'));
            let (mut pen, mut ended) = (left, false);
            each_character(text, |character| {
                if ended {
                    return;
                }
                let mut glyph = font.glyph(character);
                if pen + glyph.advance * scale > limit {
                    (glyph, ended) = (font.glyph('…'), true);
                }
                self.bits(pen + dx, y + dy - HEADROOM as i32 * scale, &glyph.rows, scale, ink);
                pen += glyph.advance * scale;
            });
            pen
        };
        match style.edge {
            Edge::None => {}
            Edge::Shadow(ink) => drop(pass(scale, scale, ink)),
            Edge::Outline(ink) => {
                for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1), (1, 1)] {
                    pass(dx * scale, dy * scale, ink);
                }
            }
        }
        pass(0, 0, style.ink)
    }

    /// Draws one line in the middle of `area`.
    pub fn label(&mut self, area: Rect, text: impl Display, style: Style) {
        let y = area.y + (area.h - style.font.height()) / 2;
        self.text(area.mid_x(), y, text, style.centred());
    }

    /// Wraps text into `area`, drops the lines that do not fit, and returns the next line's `y`.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> i32 {
        let x = match style.align {
            Align::Left => area.x,
            Align::Centre => area.mid_x(),
            Align::Right => area.right(),
        };
        let mut y = area.y;
        for line in wrap(text, style.font, area.w) {
            if y + style.font.height() > area.bottom() {
                break;
            }
            self.text(x, y, line, style);
            y += LINE * style.font.scale();
        }
        y
    }
}

/// Breaks text at line ends and spaces, and inside a word that is wider than a line.
pub fn wrap(text: &str, font: Font, width: i32) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |line| {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let mut used = -font.scale();
            let overflow = text.char_indices().find(|&(index, character)| {
                used += font.advance(character);
                used > width && index > 0
            });
            let Some((index, character)) = overflow else { return Some(text) };
            let space = text[..index + character.len_utf8()].rfind(' ').filter(|&at| at > 0);
            let (line, next) = text.split_at(space.unwrap_or(index));
            rest = Some(next.trim_start()).filter(|next| !next.is_empty());
            Some(line)
        })
    })
}

fn each_character(text: impl Display, visit: impl FnMut(char)) {
    struct Visitor<F>(F);
    impl<F: FnMut(char)> Write for Visitor<F> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().for_each(&mut self.0);
            Ok(())
        }
    }
    write!(Visitor(visit), "{text}").ok();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::Theme;

    #[test]
    fn wrapping_keeps_every_word_within_the_width() {
        let text = "Rows go wherever they are\n\nπερίπου /a/very/long/path/without/spaces";
        for width in 10..200 {
            let lines: Vec<&str> = wrap(text, Font::Body, width).collect();
            assert!(lines.iter().all(|line| Font::Body.width(line) <= width), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        }
    }

    #[test]
    fn text_that_is_cut_stays_in_its_room() {
        let mut canvas = Canvas::new(200, 12, Theme::Night);
        let end = canvas.text(0, 2, "A name that is far too long", Style::TEXT.within(60));
        assert!((50..=61).contains(&end), "{end}");
        assert!(canvas.pixels().chunks(200).all(|row| row[60..].iter().all(|&pixel| pixel == 0)));
    }
}
