//! Menus, text fields and notices by touch.

use std::fs;

use blockparty::Key;
use blockparty::internals::TouchPhase::{Down, Move, Up};
use blockparty::internals::methods::*;

use crate::arcade::frozen;
use crate::support::Player;
use crate::support::phone::{PHONE, SIDEWAYS, SMALL, middle};

fn settings(player: &mut Player) -> String {
    player.arcade.shut_down();
    fs::read_to_string(player.home().join("settings.toml")).unwrap()
}

/// At Sprint's options, from the street.
fn at_sprint(player: &mut Player) -> &mut Player {
    player.tap_frame(68, 200).sees("lobby").tap_frame(346, 70)
}

#[test]
fn a_mode_is_picked_adjusted_and_started() {
    for viewport in [SMALL, SIDEWAYS] {
        let mut player = Player::new();
        let [x, y, width, height] = at_sprint(player.on(viewport)).row("Level");
        let [more, less] = [0.95, 0.6].map(|part| (x + part * width, y + height / 2.0));
        player
            .tap_at(more)
            .tap_at(more)
            .tap_at(more)
            .tap_at(less)
            .tap_row("Start")
            .wait_for("play");
        let record = player.tap_button("Drop").only_record("saves");
        assert!(record.contains("mode sprint\n") && record.contains("level 3\n"), "{record}");
    }
}

#[test]
fn a_drag_scrolls_a_flick_coasts_and_neither_chooses() {
    let start = || {
        let mut player = Player::new();
        player.choose("Tetris").choose_more("Handling").on(PHONE);
        let rows = Vec::from_iter(player.phone().rows().map(middle));
        (player, rows)
    };
    let first_row = |player: &mut Player, at| {
        player.finger(0, Down, at).wait(60).finger(0, Up, at).sees("tetris-handling");
        player.arcade.selected_label()
    };
    let (mut player, rows) = start();
    assert_eq!(first_row(&mut player, rows[0]), "Try it in the well");
    let beyond = (rows[1].0, rows[1].1 - 5.0);
    assert_eq!(first_row(player.swipe(rows[3], beyond).wait(60), rows[0]), "DAS");

    let (mut player, rows) = start();
    player
        .finger(0, Down, rows[3])
        .finger(0, Move, rows[2])
        .wait(1)
        .finger(0, Up, rows[2])
        .wait(60);
    assert_eq!(first_row(&mut player, rows[rows.len() - 1]), "Restore defaults");
}

#[test]
fn a_replay_is_selected_without_opening_it_and_deleted() {
    let mut player = Player::new();
    for name in ["tetris-sprint", "tetris-dig"] {
        player.arcade.play(&frozen::data(&format!("records/{name}.txt"))).unwrap();
        player.wait_for("result");
    }
    player.restart().on(SMALL).tap_frame(266, 327).sees("replays").wait(5);
    player.tap_button("Select").tap_button("Delete").tap_row("Delete").wait(5);
    let row = player.phone().rows().next().unwrap();
    let kept = player.tap_at(middle(row)).sees("replay").only_record("replays");
    assert!(kept.contains("mode dig"), "{kept}");
}

#[test]
fn a_field_takes_whole_texts_and_refuses_one_that_is_too_long() {
    let mut player = Player::new();
    let text = |player: &mut Player| {
        player.phone().text_field().map(|(it, _)| (it.text.clone(), it.is_selected))
    };
    assert_eq!(text(at_sprint(player.on(PHONE))), None);
    let [x, y, ..] = player.row("Goal");
    assert_eq!(text(player.tap_at((x + 30.0, y + 20.0)).sees("number")), Some(("40".into(), true)));
    for (typed, kept) in [("4O", "4O"), (&"9".repeat(25), "4O"), ("7\n7", "77")] {
        player.arcade.set_field_text(typed);
        assert_eq!(text(&mut player), Some((kept.into(), false)));
    }
    player.arcade.close_field(true);
    assert_eq!(text(player.sees("lobby")), None);
    assert!(settings(&mut player).contains("= 77"));
}

#[test]
fn a_warning_shows_in_portrait_until_it_is_tapped() {
    let mut player = Player::new();
    let top = |player: &mut Player| {
        let (pixels, width) = player.phone_frame();
        pixels[..40 * width].to_vec()
    };
    let clear = top(player.choose("Scores").on(SMALL).wait(30));
    player.arcade.paste(&"x".repeat(1 << 24));
    assert_ne!(top(player.wait(1)), clear);
    assert_eq!(top(player.tap_at((160.0, 12.0))), clear);
}

#[test]
fn a_frame_is_as_before_once_a_key_is_used_again() {
    let open = || {
        let mut player = Player::new();
        player.choose("Tetris").choose_more("Piece editor");
        player
    };
    let (mut plain, mut touched) = (open(), open());
    touched.on(SMALL).on(SIDEWAYS);
    assert!(touched.tap(&[Key::Down]).frame() == plain.tap(&[Key::Down]).frame());
}

#[test]
fn mute_becomes_unmute() {
    let mut player = Player::new();
    player.on(SMALL).tap_button("Mute").tap_button("Unmute").button("Mute");
}

#[test]
fn options_that_do_nothing_by_touch_are_not_offered() {
    for (tile, by_keys) in [("Display", 4), ("Window", 4), ("Controls", 3)] {
        let mut player = Player::new();
        let options = player.on(SMALL).phone().rows().nth(2).unwrap();
        player.tap_at(middle(options)).sees("options").wait(30);
        let index = ["Display", "Window", "Sound", "Controls"].iter().position(|it| *it == tile);
        let place = player.phone().panes().nth(1 + index.unwrap()).unwrap();
        assert_eq!(player.tap_at(middle(place)).phone().rows().count(), by_keys - 1, "{tile}");
    }
}
