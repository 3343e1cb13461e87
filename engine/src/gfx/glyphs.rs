//! Where the shape of a character comes from: our bitmap font, or an outline font that the build
//! script has drawn with fontdue.

use std::collections::HashMap;
use std::sync::LazyLock;

use foldhash::fast::FixedState;

use super::glyph::{Glyph, HEADROOM};

/// Drawn for a character that no font has.
const MISSING: Glyph = Glyph { rows: [0, 0, 31, 17, 17, 17, 17, 17, 31, 0, 0, 0], advance: 6 };

pub(super) static BODY: LazyLock<Face> =
    LazyLock::new(|| Face::parse(include_str!("../../assets/fonts/body.txt")));
pub(super) static HEADING: LazyLock<Face> =
    LazyLock::new(|| Face::drawn(&include!(concat!(env!("OUT_DIR"), "/PressStart2P.rs"))));
pub(super) static SMALL: LazyLock<Face> =
    LazyLock::new(|| Face::drawn(&include!(concat!(env!("OUT_DIR"), "/Tiny5.rs"))));

pub(super) struct Face {
    ascii: [Option<Glyph>; 128],
    others: HashMap<char, Glyph, FixedState>,
}

impl Face {
    fn new(glyphs: impl Iterator<Item = (char, Glyph)>) -> Self {
        let mut face = Self { ascii: [None; 128], others: HashMap::default() };
        for (character, glyph) in glyphs {
            match face.ascii.get_mut(character as usize) {
                Some(slot) => *slot = Some(glyph),
                None => drop(face.others.insert(character, glyph)),
            }
        }
        face
    }

    fn parse(source: &str) -> Self {
        Self::new(source.split("\nglyph ").skip(1).filter_map(parse_glyph))
    }

    fn drawn(glyphs: &'static [(char, Glyph)]) -> Self {
        Self::new(glyphs.iter().copied())
    }

    pub(super) fn glyph(&self, character: char) -> Option<Glyph> {
        match self.ascii.get(character as usize) {
            Some(&glyph) => glyph,
            None => self.others.get(&character).copied(),
        }
    }
}

fn parse_glyph(block: &str) -> Option<(char, Glyph)> {
    let mut lines = block.lines();
    let mut words = lines.next()?.split_whitespace();
    let name = words.next()?;
    let character = match name.strip_prefix("U+") {
        Some(code) => char::from_u32(u32::from_str_radix(code, 16).ok()?)?,
        None => name.chars().next()?,
    };
    let raise: usize = words.next().map_or(Some(0), |raise| raise.parse().ok())?;
    let mut glyph = Glyph::default();
    let rows = glyph.rows.iter_mut().skip(HEADROOM.checked_sub(raise)?);
    for (row, line) in rows.zip(lines.take_while(|line| !line.is_empty())) {
        *row = line.bytes().take(15).rev().fold(0, |bits, dot| bits << 1 | u16::from(dot == b'#'));
        glyph.advance = line.len() as i32 + 1;
    }
    Some((character, glyph))
}

/// Whether any of the fonts has a shape for it.
pub fn can_draw(character: char) -> bool {
    [&BODY, &HEADING, &SMALL].iter().any(|font| font.glyph(character).is_some())
}

/// The first shape that exists, or a box.
pub(super) fn or_fallback(glyph: Option<Glyph>, character: char) -> Glyph {
    glyph
        .or_else(|| BODY.glyph(character))
        .or_else(|| HEADING.glyph(character))
        .or_else(|| SMALL.glyph(character))
        .unwrap_or(MISSING)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_body_font_has_all_of_ascii_and_digits_of_one_width() {
        for character in (' '..='~').chain("←→↑↓\u{e000}\u{e003}".chars()) {
            assert!(BODY.glyph(character).is_some(), "{character:?}");
        }
        assert!(('0'..='9').all(|digit| BODY.glyph(digit).unwrap().advance == 6));
    }

    #[test]
    fn accents_greek_and_cyrillic_have_shapes_of_their_own() {
        let glyphs: Vec<Glyph> = "ÉñłΩλЖя".chars().map(|c| or_fallback(None, c)).collect();
        for (index, glyph) in glyphs.iter().enumerate() {
            assert!(*glyph != MISSING && !glyphs[..index].contains(glyph), "{index}");
        }
        assert_eq!(or_fallback(None, '漢'), MISSING);
    }
}
