//! The piece editor, by keyboard, mouse and pad.

use std::fs;

use blockparty::Key::{Delete, Down, Enter, Escape, Left, Right, Space, Tab, Up};
use blockparty::rules::tetris::PieceSet;
use blockparty::{Button, PadId, Signal};

use super::arcade::in_lobby;
use super::support::kept_game;
use crate::support::Player;

/// With the menu's cursor on Draw.
fn in_editor() -> Player {
    let mut player = in_lobby("");
    player.choose_more("Piece editor").sees("tetris-editor");
    player
}

/// Quits, and gives each piece of the only saved set as a line.
fn saved(player: &mut Player) -> (String, Vec<String>) {
    let set: PieceSet = player.only_record("pieces").parse().unwrap();
    (set.name().to_owned(), set.pieces().iter().map(ToString::to_string).collect())
}

#[test]
fn a_new_set_is_drawn_named_tested_and_played() {
    let mut player = in_editor();
    player.choose("New set").tap(&[Right, Enter, Up, Enter, Escape]);
    player.select("Colour").tap(&[Right]).select("Frequency").tap(&[Right, Right]);
    player.choose("Name").type_text("Hook").tap(&[Enter]);
    player.choose("Rename set").type_text("Zoë's #1").tap(&[Enter]);
    player.tap(&[Tab]).sees("tetris-test").tap(&[Space, Escape, Escape, Escape]).sees("lobby");
    player.choose("Start").wait_for("play").tap(&[Space]);

    let set = kept_game(&mut player, "saves").config().pieces.clone();
    assert_eq!(saved(&mut player), ("Zoë's #1".to_owned(), vec!["Hook yellow 3 .X/XX".to_owned()]));
    assert_eq!(player.only_record("pieces").parse(), Ok(set));
}

#[test]
fn changing_a_shipped_set_with_the_mouse_saves_a_copy() {
    let mut player = in_editor();
    let (name, pieces) = saved(player.drag((252, 104), (252, 80)));
    assert_eq!((name.as_str(), pieces.len()), ("My standard", 7));
    assert_eq!(pieces[0], "I cyan 1 X.../X.../XXXX");
}

#[test]
fn a_pad_adds_and_draws_a_piece() {
    let mut player = in_editor();
    player.signal(Signal::PadConnected(PadId(0))).choose_by_pad("Add a piece");
    player.press(0, &[Button::Left, Button::South]);
    assert_eq!(saved(&mut player).1[7], "A pink 1 XX");
}

#[test]
fn an_empty_piece_is_refused_and_the_last_drawing_stays() {
    let mut player = in_editor();
    player.tap(&[Enter, Down, Enter, Delete, Escape]);
    assert_eq!(saved(&mut player).1[0], "I cyan 1 XXXX/..X.");
}

#[test]
fn looking_at_shipped_sets_writes_no_file() {
    let mut player = in_editor();
    player
        .select("Piece")
        .tap(&[Right, Left])
        .select("Set")
        .tap(&[Right, Right])
        .select("Delete set")
        .tap(&[Enter, Enter]);
    player.arcade.shut_down();
    assert!(player.files("pieces").is_empty());
}

#[test]
fn removals_must_be_asked_for_twice() {
    for (presses, pieces) in [(1, 7), (2, 6)] {
        let mut player = in_editor();
        player.select("Colour").tap(&[Right]).select("Remove piece").tap(&vec![Enter; presses]);
        assert_eq!(saved(&mut player).1.len(), pieces);
    }
    for (presses, files) in [(1, 1), (2, 0)] {
        let mut player = in_editor();
        player
            .select("Colour")
            .tap(&[Right])
            .select("Delete set")
            .tap(&vec![Enter; presses])
            .arcade
            .shut_down();
        assert_eq!(player.files("pieces").len(), files);
    }
}

#[test]
fn a_file_dropped_into_the_folder_can_be_played() {
    let mut player = Player::with_settings("[tetris]\npieces = 'odds & ENDS'");
    fs::create_dir(player.home().join("pieces")).unwrap();
    let text = format!("\u{feff}{}", include_str!("../data/pieces-v1.txt"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(player.home().join("pieces/gift.TXT"), utf16).unwrap();
    player.tap(&[Enter]).wait_for("lobby").tap(&[Enter]).wait_for("play").tap(&[Space]);
    assert_eq!(kept_game(&mut player, "saves").config().pieces.name(), "Odds & ends");
}
