//! Draws the outline fonts, so that the program neither carries nor parses them.

#[path = "src/gfx/glyph.rs"]
mod glyph;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use fontdue::{Font, FontSettings};
use glyph::{Glyph, HEADROOM, ROWS};

/// Both fonts are drawn on a grid that is exact at this size.
const CRISP_SIZE: f32 = 8.0;

fn main() -> Result<(), Box<dyn Error>> {
    for name in ["PressStart2P", "Tiny5"] {
        let path = format!("assets/fonts/{name}_400Regular.ttf");
        println!("cargo::rerun-if-changed={path}");
        let settings =
            FontSettings { scale: CRISP_SIZE, load_substitutions: false, ..Default::default() };
        let font = Font::from_bytes(fs::read(path)?, settings)?;
        let characters: BTreeSet<char> = font.chars().keys().copied().collect();
        let printable = characters.into_iter().filter(|character| !character.is_control());
        let glyphs: Vec<(char, Glyph)> = printable.map(|it| (it, rasterise(&font, it))).collect();
        // The list's debug form is a Rust expression.
        let source = Path::new(&env::var("OUT_DIR")?).join(format!("{name}.rs"));
        fs::write(source, format!("{glyphs:?}"))?;
    }
    Ok(())
}

fn rasterise(font: &Font, character: char) -> Glyph {
    let capital = font.metrics('H', CRISP_SIZE);
    let cap_top = capital.ymin + capital.height as i32;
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
