//! Where the shape of a character comes from: our bitmap font, or fontdue.

use std::collections::HashMap;
use std::sync::LazyLock;

use foldhash::fast::FixedState;

/// How many rows a glyph holds above the top of a capital, for accents.
pub(super) const HEADROOM: usize = 2;
const ROWS: usize = 12;
/// Both outline fonts are drawn on a grid that is exact at this size.
const CRISP_SIZE: f32 = 8.0;
/// Drawn for a character that no font has.
const MISSING: Glyph = Glyph { rows: [0, 0, 31, 17, 17, 17, 17, 17, 31, 0, 0, 0], advance: 6 };

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Glyph {
    /// Bit 0 is the leftmost pixel.
    pub(super) rows: [u16; ROWS],
    pub(super) advance: i32,
}

pub(super) static BODY: LazyLock<Face> =
    LazyLock::new(|| Face::parse(include_str!("../../assets/fonts/body.txt")));
pub(super) static HEADING: LazyLock<Face> = LazyLock::new(|| {
    Face::of_outlines(include_bytes!("../../assets/fonts/PressStart2P_400Regular.ttf"))
});
pub(super) static SMALL: LazyLock<Face> =
    LazyLock::new(|| Face::of_outlines(include_bytes!("../../assets/fonts/Tiny5_400Regular.ttf")));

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

    /// Draws every glyph at once, since the outlines take far more memory.
    fn of_outlines(bytes: &[u8]) -> Self {
        let settings = fontdue::FontSettings {
            scale: CRISP_SIZE,
            load_substitutions: false,
            ..Default::default()
        };
        let font = fontdue::Font::from_bytes(bytes, settings).expect("the embedded font is valid");
        let capital = font.metrics('H', CRISP_SIZE);
        let cap_top = capital.ymin + capital.height as i32;
        let characters = font.chars().keys().filter(|character| !character.is_control());
        Self::new(characters.map(|&character| (character, rasterise(&font, cap_top, character))))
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

/// `cap_top` is how far the top of a capital is above the baseline.
fn rasterise(font: &fontdue::Font, cap_top: i32, character: char) -> Glyph {
    let (metrics, coverage) = font.rasterize(character, CRISP_SIZE);
    let top = HEADROOM as i32 + cap_top - metrics.ymin - metrics.height as i32;
    let mut glyph = Glyph { rows: [0; ROWS], advance: metrics.advance_width.round() as i32 };
    for (index, _) in coverage.iter().enumerate().filter(|&(_, &cover)| cover >= 128) {
        let x = (index % metrics.width) as i32 + metrics.xmin;
        let y = (index / metrics.width) as i32 + top;
        if let (0..16, Some(row)) = (x, glyph.rows.get_mut(y as usize)) {
            *row |= 1 << x;
        }
    }
    glyph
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
