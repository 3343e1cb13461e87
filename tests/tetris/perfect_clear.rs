//! Practice's perfect-clear sign, by keyboard and by pad.

use blockparty::Key::{B, Left, Space};
use blockparty::sim::Seat;
use blockparty::{Button, Key};

use super::arcade::playing_in;
use super::support::kept_game;
use crate::support::Player;

/// The I is placed well, the O that would finish is not, and another piece follows.
fn two_pieces_after_a_good_one(player: &mut Player) -> &mut Player {
    player.tap(&[Left, Left, Left, Space]).wait(30).tap(&[Space]).wait(30).tap(&[Space]).wait(30)
}

fn practising(settings: &str) -> Player {
    let mut player = Player::with_settings(settings);
    player.play("game tetris\nmode practice\nboard ....####../########..\nqueue IOSSSSSSSS");
    player.wait_for("play").wait(1);
    player
}

fn pieces_kept(player: &mut Player) -> u32 {
    kept_game(player, "saves").state().player(Seat(0)).stats().pieces
}

#[test]
fn one_key_rewinds_to_where_the_perfect_clear_was_lost() {
    let mut player = practising("");
    two_pieces_after_a_good_one(&mut player).tap(&[B]).sees("rewound");
    assert_eq!(pieces_kept(player.tap(&[Left]).sees("play")), 1);
}

#[test]
fn the_key_still_rewinds_after_an_edit_or_in_a_resumed_game() {
    let mut player = practising("");
    two_pieces_after_a_good_one(&mut player);
    let saved = kept_game(&mut player, "saves").record().to_string();
    let (_, rest) = saved.split_once('\n').unwrap();
    let mut resumed = Player::new();
    resumed.play(rest).wait(30);

    let mut edited = practising("");
    two_pieces_after_a_good_one(&mut edited).tap(&[Key::E]).select("Hold");
    edited.tap(&[Key::Right, Key::Escape]).wait(30);
    for mut player in [resumed, edited] {
        player.tap(&[B]).sees("rewound");
        assert_eq!(pieces_kept(player.tap(&[Left]).sees("play")), 1);
    }
}

#[test]
fn a_pad_rewinds_from_the_pause_menu() {
    let mut player = practising("");
    two_pieces_after_a_good_one(&mut player).press(0, &[Button::Start]).sees("paused");
    player.choose_by_pad("Rewind to the lost clear").sees("rewound");
    assert_eq!(pieces_kept(player.press(0, &[Button::Left])), 1);
}

#[test]
fn the_key_does_nothing_with_the_sign_turned_off_or_outside_practice() {
    let sprint = playing_in(2, "mode sprint;board ....####../########..;queue IOSSSSSSSS");
    for mut player in [practising("[tetris]\nperfect-clear = false"), sprint] {
        two_pieces_after_a_good_one(&mut player).tap(&[B]).sees("play");
        assert_eq!(pieces_kept(&mut player), 3);
    }
}

#[test]
fn the_way_shows_until_it_is_hidden_and_counts_as_a_hint() {
    let frame_after = |keys: &[Key]| practising("").tap(keys).frame().to_vec();
    let untouched = frame_after(&[Key::F, Key::F]);
    assert!(frame_after(&[Key::F, B]) != untouched);
    assert!(frame_after(&[B, B]) == untouched);
    assert!(kept_game(practising("").tap(&[B, Space]), "saves").marks().assisted);
}
