//! Several games in a row: names, rematches, and keys that need everyone's consent.

use blockparty::Key::{self, Down, Enter, Escape, Left, R, Right, U, Up};

use crate::support::Player;

const NAMED: &str = "[players]\nfirst = \"Zoë\"\nsecond = \"Ωмега\"\n";

/// A game of 2048 for two, from its set-up screen, with a move by each.
fn two_moves(settings: &str) -> Player {
    let mut player = Player::with_settings(settings);
    player.tap(&[Right, Enter, Enter]).sees("play").tap(&[Left, Down, Right, Up]);
    player
}

fn moves(player: &mut Player) -> usize {
    let is_move = |line: &&str| ["left", "down", "right", "up"].iter().any(|it| line.ends_with(it));
    player.only_record("saves").lines().filter(is_move).count()
}

#[test]
fn chosen_names_are_in_the_record_and_nobody_is_asked_between_games() {
    let mut player = Player::with_settings(NAMED);
    player.tap(&[Right, Enter, Enter]);
    for _ in 0..2 {
        while player.arcade.screen() == "play" {
            player.tap(&[Left, Down, Right, Up]);
        }
        player.wait_for("result").tap(&[R]).sees("play");
    }
    player.arcade.shut_down();
    let replays = player.files("replays");
    assert_eq!(replays.len(), 2);
    for record in replays.iter().map(|path| std::fs::read_to_string(path).unwrap()) {
        assert!(record.contains("player 0 \"Zoë\"\nplayer 1 \"Ωмега\"\n"), "{record}");
    }
}

#[test]
fn undo_and_restart_wait_for_the_other_player() {
    let played = moves(&mut two_moves(""));
    for key in [U, R] {
        let mut player = two_moves("");
        player.tap(&[key]).sees("confirm").tap(&[key, key]).sees("confirm");
        assert_eq!(moves(player.tap(&[Escape]).sees("play")), played);
    }
}

#[test]
fn ctrl_z_and_ctrl_y_undo_and_redo() {
    let start = || {
        let mut player = Player::new();
        player.play("game 2048\nplayers 1\nseed 3").tap(&[Left, Down, Right]);
        player
    };
    assert_eq!(moves(start().ctrl(Key::Z).ctrl(Key::Z)), 1);
    assert_eq!(moves(start().ctrl(Key::Z).ctrl(Key::Z).ctrl(Key::Y)), 2);
}

#[test]
fn a_game_with_no_move_is_not_saved() {
    let mut player = Player::new();
    player.play("game tetris").wait(200).tap(&[Key::P]).arcade.shut_down();
    assert_eq!(player.files("saves").len(), 0);
}
