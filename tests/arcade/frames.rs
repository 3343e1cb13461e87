//! The main screens look exactly as the manual shows them.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::scenes::{SCENES, picture, tetris};

fn pixels(path: &Path) -> Vec<u32> {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue]| u32::from_be_bytes([0, red, green, blue]))
        .collect()
}

#[test]
fn each_screen_matches_its_picture() {
    let mut changed = Vec::new();
    for (name, stage) in SCENES.iter().copied() {
        let (mut player, file) = (stage(), format!("{name}.png"));
        if player.frame() != pixels(&picture(&file)) {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
            player.picture(&path);
            changed.push(path);
        }
    }
    let advice = "if they are right, run `cargo run --release --example pictures`";
    assert!(changed.is_empty(), "look at {changed:#?}; {advice}");
}

#[test]
fn the_phone_matches_its_picture() {
    let advice = "if it is right, run `cargo run --release --example pictures`";
    assert!(crate::scenes::phone().phone_frame().0 == pixels(&picture("phone.png")), "{advice}");
}

#[test]
fn the_handheld_theme_keeps_to_four_shades_even_under_a_dialog() {
    let mut player = tetris("display.theme = 'handheld'");
    let mut shades = player.frame().to_vec();
    shades.extend(player.tap(&[blockparty::Key::P]).frame());
    shades.sort_unstable();
    shades.dedup();
    assert_eq!(shades.len(), 4);
}

#[test]
fn reduced_motion_stills_the_street() {
    let moves = |settings: &str| {
        let mut player = crate::support::Player::with_settings(settings);
        let first = player.frame().to_vec();
        player.wait(100).signal(blockparty::Signal::MouseMove(0, 0)).frame() != first
    };
    assert!(moves("") && !moves("display.reduced-motion = true"));
}
