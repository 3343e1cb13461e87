//! No game is lost: saves, rewinding, replays and scores, as a player meets them.

use std::fs;
use std::path::PathBuf;

use blockparty::Key::{Down, Enter, Escape, Left, R, Right, Space, Tab, U, Up, Y};
use blockparty::internals::methods::*;
use blockparty::rules::twenty48::Game;
use blockparty::sim::Timeline;
use blockparty::{Button, Key, PadId, Signal};

use crate::support::Player;

const SOLO: &str = "game 2048\nplayers 1\nseed 3";
const TINY: &str = "game 2048\nplayers 1\nsize 2x2";

fn game(record: &str) -> Timeline<Game> {
    Timeline::load(record.parse().unwrap()).unwrap()
}

/// From the title screen to Continue on the 2048 cabinet.
fn open_2048(player: &mut Player) -> &mut Player {
    player.sees("title").choose("2048").choose("Continue")
}

/// Saves are written by another thread.
fn wait_for_a_save_with(player: &Player, words: &str) {
    let has_them = |path: &PathBuf| fs::read_to_string(path).is_ok_and(|save| save.contains(words));
    super::wait_until(words, || player.files("saves").iter().any(has_them));
}

fn play_to_the_end(player: &mut Player) -> &mut Player {
    while player.arcade.screen() == "play" {
        player.tap(&[Left, Down, Right, Up]);
    }
    player
}

/// Finishes a game that makes the top ten, and asks to sign it.
fn finish_and_sign(player: &mut Player) -> &mut Player {
    play_to_the_end(player.play(TINY)).wait_for("result").choose("Enter your name").sees("name")
}

fn finish_as(player: &mut Player, name: &str) {
    finish_and_sign(player).type_text(name).tap(&[Enter]).sees("result");
}

#[test]
fn a_move_is_saved_within_two_seconds_without_a_quit() {
    let mut player = Player::new();
    player.play(SOLO).tap(&[Left, Down]).wait(5).tap(&[Right]).wait(90);
    wait_for_a_save_with(&player, " right");
    // A crash would skip what a quit does.
    let mut other = player.second_copy();
    assert_eq!(game(&other.only_record("saves")).entries().len(), 3);
}

#[test]
fn continue_opens_paused_and_equals_unbroken_play() {
    let (mut broken, mut whole) = (Player::new(), Player::new());
    broken.play(SOLO).tap(&[Left, Down]).restart();
    open_2048(&mut broken).sees("paused").tap(&[Key::P]).sees("play").tap(&[Right, Up]);
    whole.play(SOLO).tap(&[Left, Down, Right, Up]);
    assert_eq!(
        game(&broken.only_record("saves")).state(),
        game(&whole.only_record("saves")).state()
    );
}

#[test]
fn two_copies_that_continue_one_save_both_keep_their_game() {
    let mut one = Player::new();
    one.play(SOLO).tap(&[Left, Down]).restart();
    let mut other = one.second_copy();
    open_2048(&mut one)
        .tap(&[Enter, Right])
        .wait(90)
        .tap(&[Escape])
        .choose("How to play")
        .sees("lessons");
    wait_for_a_save_with(&one, " right");
    open_2048(&mut other).tap(&[Enter, Up]);
    other.arcade.shut_down();
    one.arcade.shut_down();
    let last = |path: &PathBuf| {
        game(&fs::read_to_string(path).unwrap()).entries().last().unwrap().command.to_string()
    };
    let mut moves: Vec<String> = one.files("saves").iter().map(last).collect();
    moves.sort();
    assert_eq!(moves, ["right", "up"]);
}

#[test]
fn two_copies_keep_each_others_scores() {
    let mut one = Player::new();
    let mut other = one.second_copy();
    finish_as(&mut one, "Zoë");
    finish_as(&mut other, "Ωмега");
    other.arcade.shut_down();
    let texts =
        one.restart().files("replays").into_iter().map(|path| fs::read_to_string(path).unwrap());
    let all: String = texts.collect();
    assert!(all.contains("\"name\":\"Zoë\"") && all.contains("\"name\":\"Ωмега\""), "{all}");
    assert_eq!(one.files("saves").len(), 0);
}

#[test]
fn a_name_can_be_entered_with_a_pad_alone() {
    use Button::{Down, North, Right, South, Start};
    let mut player = Player::new();
    finish_and_sign(&mut player);
    player.press(0, &[North, North, Down, Right, Right, Right, South, Start]).sees("result");
    assert!(player.only_record("replays").contains("\"name\":\"Α\""));
}

#[test]
fn a_rewound_game_is_marked_and_stays_off_the_tables() {
    let mut player = Player::new();
    player.play(TINY).tap(&[Left, Down, Right, U, Y, U]).sees("play");
    let record = play_to_the_end(&mut player).wait_for("result").only_record("replays");
    assert!(game(&record).marks().rewound && record.contains("\"scores\":[]"), "{record}");
}

#[test]
fn holding_undo_rewinds_tetris_and_waits_for_a_move() {
    let mut player = Player::new();
    player.play("game tetris\nseed 1");
    for side in [Left, Right, Left, Right] {
        player.hold(side, 40).tap(&[Space]).wait(30);
    }
    player.hold(U, 60).sees("rewound").wait(600).sees("rewound").tap(&[Space]).sees("play");
    let record = player.only_record("saves");
    assert!(record.contains("rewound yes") && record.matches(" hard").count() == 1, "{record}");
}

#[test]
fn a_restart_keeps_the_old_game_as_a_replay() {
    let mut player = Player::new();
    player.play(SOLO).tap(&[Left, Down]).wait(90).tap(&[R]);
    assert_eq!(game(&player.only_record("replays")).entries().len(), 2);
    assert_eq!(player.files("saves").len(), 0);
}

#[test]
fn a_replay_can_be_found_pinned_stepped_and_taken_over() {
    let mut player = Player::new();
    player.play(SOLO).tap(&[Left, Down, Right, Up, R]).restart();
    player.choose("Replays").sees("replays").tap(&[Tab, Enter]).sees("replay");
    player.tap(&[Space, Right, Right, Right, Left, Tab]).sees("play").tap(&[Up]);
    let taken = game(&player.only_record("saves"));
    let moves: Vec<String> =
        taken.entries().iter().map(|entry| entry.command.to_string()).collect();
    assert!(taken.marks().rewound && moves == ["left", "down", "up"], "{moves:?}");
    assert!(player.only_record("replays").contains("\"pinned\":true"));
}

#[test]
fn a_match_goes_on_after_a_quit_between_games() {
    let mut player = Player::new();
    player.play("game 2048\nboard 2,2,8/16,32,64\nbest-of 3").tap(&[Left]).wait(200);
    let next = player.only_record("saves");
    assert!(next.contains("wins 1-0") && next.contains("first 1"), "{next}");
}

#[test]
fn losing_the_focus_or_a_pad_pauses() {
    let mut player = Player::new();
    player
        .play("game tetris")
        .signal(Signal::FocusLost)
        .sees("paused")
        .tap(&[Key::P])
        .wait_for("play");
    player.press(4, &[Button::Left]).signal(Signal::PadLost(PadId(4))).sees("paused");
}

#[test]
fn a_folder_that_cannot_be_written_warns_once_for_each_game_and_play_goes_on() {
    let mut player = Player::new();
    for folder in ["saves", "replays"] {
        fs::write(player.home().join(folder), "a file is in the way").unwrap();
    }
    player.play(SOLO).tap(&[Left]).wait(90).tap(&[Down]).wait(90).sees("play");
    finish_as(&mut player, "Zoë");
    player.arcade.shut_down();
    let warnings = player.arcade.warnings();
    assert!(
        warnings.len() == 2 && warnings.iter().all(|it| it.contains("cannot write")),
        "{warnings:?}"
    );
}

#[test]
fn a_damaged_save_is_refused_and_kept() {
    let mut player = Player::new();
    let damaged =
        player.play(SOLO).tap(&[Left, Down]).only_record("saves").replace("seed 3", "seed 4");
    let path = player.files("saves").remove(0);
    fs::write(&path, &damaged).unwrap();
    open_2048(player.restart()).sees("lobby").choose("Two players").sees("play").tap(&[Left, Down]);
    player.arcade.shut_down();
    assert_eq!((fs::read_to_string(path).unwrap(), player.files("saves").len()), (damaged, 2));
}

#[test]
fn a_restart_keeps_a_short_tetris_game_once_a_piece_is_placed() {
    let mut player = Player::new();
    player.play("game tetris").tap(&[Left, R]).wait_for("play").tap(&[Space]).wait(60).tap(&[R]);
    assert_eq!(player.only_record("replays").matches(" hard").count(), 1);
}

#[test]
fn an_online_save_of_an_earlier_release_becomes_a_replay_and_a_local_one_stays() {
    let frozen =
        fs::read_dir(super::frozen::data("party-v1/saves")).unwrap().next().unwrap().unwrap();
    let text = fs::read_to_string(frozen.path()).unwrap();
    for (names, folder) in
        [("", "replays"), ("first = 'Bob'", "replays"), ("first = 'Ann'\nsecond = 'Bob'", "saves")]
    {
        let mut player = Player::with_settings(&format!("[players]\n{names}\n"));
        fs::create_dir(player.home().join("saves")).unwrap();
        fs::copy(frozen.path(), player.home().join("saves").join(frozen.file_name())).unwrap();
        assert_eq!(player.restart().wait(1).only_record(folder), text, "{names}");
        assert_eq!(player.files("saves").len() + player.files("replays").len(), 1);
    }
}
