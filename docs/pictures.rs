//! Redraws every picture in the README and the manual: `cargo run --release --example pictures`.

#[path = "../tests/support/scenes.rs"]
mod scenes;
#[path = "../tests/support/mod.rs"]
mod support;

use std::error::Error;
use std::fs::{self, File};

use blockparty::{Arcade, Key};
use scenes::{SCENES, picture};
use support::{rgb, write_png};

const THEMES: [&str; 4] = ["sunset", "handheld", "colour-blind", "high-contrast"];

fn main() -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(picture(""))?;
    for (name, stage) in SCENES.iter().copied() {
        stage().picture(picture(&format!("{name}.png")));
    }
    scenes::phone().phone_picture(picture("phone.png"));
    themes();
    street()
}

/// The other themes, two by two.
fn themes() {
    let frames =
        THEMES.map(|name| scenes::tetris(&format!("display.theme = '{name}'")).frame().to_vec());
    let mut sheet = Vec::new();
    for [left, right] in frames.as_chunks().0 {
        let rows = left.chunks(Arcade::WIDTH).zip(right.chunks(Arcade::WIDTH));
        rows.for_each(|(left, right)| sheet.extend([left, right].concat()));
    }
    write_png(&picture("themes.png"), &sheet, 2 * Arcade::WIDTH);
}

/// A walk along the cabinets.
fn street() -> Result<(), Box<dyn Error>> {
    let (width, height) = (Arcade::WIDTH as u16, Arcade::HEIGHT as u16);
    let mut encoder = gif::Encoder::new(File::create(picture("street.gif"))?, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let (mut player, mut shown) = (scenes::title(), vec![u32::MAX; Arcade::WIDTH * Arcade::HEIGHT]);
    for index in 1..=150 {
        // Index 0 leaves a pixel as it was, which keeps the file small.
        let (mut colours, mut indices) = (vec![u32::MAX], Vec::new());
        for (&new, old) in player.frame().iter().zip(&mut shown) {
            let colour = if std::mem::replace(old, new) == new { u32::MAX } else { new };
            let known = colours.iter().position(|&it| it == colour);
            indices.push(u8::try_from(known.unwrap_or(colours.len()))?);
            colours.extend(known.is_none().then_some(colour));
        }
        let frame = gif::Frame::from_palette_pixels(width, height, indices, rgb(&colours), Some(0));
        encoder.write_frame(&gif::Frame { delay: 7, ..frame })?;
        if index % 30 == 0 {
            player.tap(&[Key::Right]);
        }
        player.wait(4);
    }
    Ok(())
}
