use std::fs;

use blockparty::Button;
use blockparty::Key::{self, Down, Enter, Escape, H, Left, R, Right, Space, Up};
use blockparty::internals::methods::*;
use serde_json::{Value, json};

use super::{SOLO_2048, data, install, items, lose_classic, train};
use crate::support::Player;
use crate::support::phone::SMALL;

const SCHEDULE: &str = "mistakes/schedule.txt";
/// Right ends the game at once, and Down is sound.
const TRAP: &str = "game 2048\nplayers 1\nboard 1024,512,256,128/8,16,128,64/32,8,2,16/16,64,32,0";

/// At the first position, after losing the same game twice.
fn trapped() -> Player {
    let mut player = Player::with_settings(SOLO_2048);
    (0..2).for_each(|_| _ = player.play(TRAP).tap(&[Right]).wait_for("result"));
    train(&mut player).sees("mistakes").tap(&[Enter]).sees("exercise");
    player
}

fn tetris_mistakes(player: &mut Player) -> &mut Player {
    player.restart().choose("Tetris").choose("Train").choose("Your mistakes").wait(30)
}

fn positions(player: &mut Player) -> Vec<Value> {
    let games = items(player, SCHEDULE);
    games.iter().flat_map(|game| game["positions"].as_array().unwrap().clone()).collect()
}

/// The streak, the successes and the tries of the only position.
fn counts(player: &mut Player) -> Value {
    let [position] = &positions(player)[..] else { panic!("there should be one position") };
    json!([position["streak"], position["solved"], position["tries"]])
}

fn slide(player: &mut Player, key: Key) -> &mut Player {
    player.sees("exercise").tap(&[key]).wait_for("verdict")
}

#[test]
fn playing_looks_for_no_mistakes() {
    let mut player = Player::new();
    lose_classic(&mut player, 1).wait(600).arcade.shut_down();
    assert!(!player.home().join("mistakes").exists());
}

#[test]
fn a_position_is_solved_by_a_swipe() {
    let mut player = trapped();
    player.on(SMALL).swipe((160.0, 300.0), (160.0, 360.0)).wait_for("verdict");
    // A touch straight after a swipe would be taken for another swipe.
    player.wait(31).tap_row("Finish");
    assert_eq!(counts(player.sees("mistakes")), json!([1, 1, 1]));
}

#[test]
fn a_position_that_is_solved_by_pad_is_put_off() {
    let mut player = trapped();
    player
        .press(0, &[Button::Down])
        .wait_for("verdict")
        .press(0, &[Button::South])
        .sees("mistakes");
    assert_eq!(counts(&mut player), json!([1, 1, 1]));
    let due = positions(&mut player)[0]["due"].clone();

    // Practising ahead counts, but moves nothing.
    slide(train(&mut player).tap(&[Enter]), Down);
    assert_eq!(counts(&mut player), json!([1, 2, 2]));
    assert_eq!(positions(&mut player)[0]["due"], due);
    assert_eq!((player.files("replays").len(), player.files("saves").len()), (2, 0));
}

#[test]
fn a_miss_is_retried_at_once_for_no_credit_and_comes_round_again() {
    let mut player = trapped();
    slide(&mut player, Right).tap(&[R]);
    slide(&mut player, Right).tap(&[Enter]);
    slide(&mut player, Down).tap(&[Enter]);
    slide(&mut player, Down).tap(&[Enter]).sees("mistakes");
    assert_eq!(counts(&mut player), json!([1, 1, 2]));
}

#[test]
fn p_pauses_a_position() {
    let mut player = trapped();
    player.tap(&[Key::P]).sees("paused").tap(&[Right, Key::P]);
    assert_eq!(counts(slide(&mut player, Down)), json!([1, 1, 1]));
}

#[test]
fn a_hint_is_a_miss_and_a_wrong_key_is_nothing() {
    let mut player = trapped();
    player.tap(&[Left, Key::Q, H]).wait(60);
    slide(&mut player, Down).tap(&[Escape]).sees("mistakes");
    assert_eq!(counts(&mut player), json!([0, 0, 1]));
}

#[test]
fn a_forgotten_position_stays_away() {
    let mut player = trapped();
    slide(&mut player, Right)
        .choose("Forget this position")
        .sees("mistakes")
        .wait(1)
        .tap(&[Enter])
        .sees("mistakes");
    assert_eq!((positions(&mut player).len(), player.files("mistakes/records").len()), (0, 0));
}

#[test]
fn a_version_1_schedule_outlives_its_replays_and_a_bad_line() {
    let mut player = Player::with_settings(SOLO_2048);
    install(&player, "coach-v1", "mistakes");
    let frozen = fs::read_to_string(data("coach-v1").join(SCHEDULE)).unwrap();
    fs::write(player.home().join(SCHEDULE), frozen + "{\"game\":\n").unwrap();
    slide(train(&mut player).tap(&[Enter]), Down);
    assert_eq!(counts(&mut player), json!([3, 3, 4]));
    assert!(fs::read_to_string(player.home().join(SCHEDULE)).unwrap().contains("{\"game\":\n"));
    assert!(player.arcade.warnings()[0].contains("line 3"));
}

#[test]
fn a_position_whose_record_was_changed_is_skipped() {
    let mut player = Player::with_settings(SOLO_2048);
    install(&player, "coach-v1", "mistakes");
    fs::write(&player.files("mistakes/records")[0], "blockparty record 2\ngame 2048\n").unwrap();
    train(&mut player).tap(&[Enter]).sees("mistakes");
    assert_eq!(counts(&mut player), json!([2, 2, 3]));
}

#[test]
fn a_tetris_position_waits_for_the_first_key() {
    let mut player = Player::new();
    tetris_mistakes(lose_classic(&mut player, 1)).tap(&[Enter]).wait(3000).sees("exercise");
    slide(&mut player, Space).tap(&[R]).sees("exercise");
    // Gravity then locks the piece where it was dropped in the game.
    player.tap(&[Left, Right]).wait_for("verdict");
    let tries: Vec<Value> =
        positions(&mut player).iter().map(|it| json!([it["solved"], it["tries"]])).collect();
    assert!(tries.len() <= 3 && tries[0] == json!([0, 1]), "{tries:?}");
}

/// A duel in which each seat in turn misses a large merge.
const DUEL: &str = "game 2048\nseed 1\nplayer 0 Ann\nplayer 1 Bob\n\
    board 512,512,2,4/8,16,4,2/0,0,0,0/0,0,0,0\n0 0 down\n0 1 up\n0 0 down\n0 1 up\n0 0 down";

/// Files [`DUEL`] as a replay whose card has these further keys.
fn add_duel(player: &Player, keys: &str) {
    let card = format!(r#"# card 1 {{"game":"2048","when":1{keys}}}"#);
    fs::create_dir_all(player.home().join("replays")).unwrap();
    let text = format!("blockparty record 2\n{card}\n{DUEL}\n");
    fs::write(player.home().join("replays/duel.txt"), text).unwrap();
}

fn named(first: &str, known: &str) -> String {
    format!("{SOLO_2048}[players]\nfirst = '{first}'\nknown = '{known}'\n")
}

/// Starts every position that Your mistakes offers, and gives their seats.
fn offered_seats(player: &mut Player) -> Vec<u64> {
    train(player).sees("mistakes").tap(&[Enter]);
    while player.arcade.screen() == "exercise" {
        slide(player, Left).tap(&[Enter]);
    }
    player.arcade.shut_down();
    let tried = player.home().join(SCHEDULE).exists().then(|| positions(player));
    let tried = tried.into_iter().flatten().filter(|it| it["tries"] != 0);
    tried.map(|it| it["seat"].as_u64().unwrap()).collect()
}

#[test]
fn only_the_seat_that_the_first_player_had_here_is_drilled() {
    let cases: [(&str, &str, &str, &[u64]); 9] = [
        (r#","origin":{"seats":[1],"online":true}"#, "Player", "", &[1]),
        (r#","origin":{"seats":[1],"online":true}"#, "Ann", "", &[1]),
        (r#","origin":{"seats":[],"online":true}"#, "Ann", "", &[]),
        (r#","origin":{"seats":[0,1]}"#, "Bob", "Ann", &[1]),
        (r#","origin":{"seats":[0,1]}"#, "Cy", "Ann, Bob", &[]),
        (r#","origin":{"seats":[0,1],"from":1}"#, "Ann", "Bob", &[]),
        // An older card does not say.
        ("", "Bob", "", &[1]),
        ("", "Ann", "Bob", &[0]),
        ("", "Player", "", &[]),
    ];
    for (keys, first, known, seats) in cases {
        let mut player = Player::with_settings(&named(first, known));
        add_duel(&player, keys);
        assert_eq!(offered_seats(&mut player), seats, "{keys} for {first}");
    }
}

#[test]
fn positions_wait_for_their_player_and_a_hosts_that_were_noted_earlier_are_left_out() {
    let mut player = Player::with_settings(&named("Ann", "Bob"));
    add_duel(&player, "");
    train(&mut player).arcade.shut_down();
    assert_eq!(positions(&mut player).len(), 2);
    // Ann is now a stranger.
    fs::write(player.home().join("settings.toml"), named("Bob", "")).unwrap();
    assert_eq!(offered_seats(&mut player), [1]);
}

#[test]
fn a_game_that_the_first_coach_examined_for_another_seat_is_examined_again() {
    let mut player = Player::with_settings(&named("Bob", ""));
    add_duel(&player, "");
    fs::create_dir(player.home().join("mistakes")).unwrap();
    let line = r#"{"game":"2048","record":"duel.txt","positions":[]}"#;
    fs::write(player.home().join(SCHEDULE), format!("blockparty mistakes 1\n{line}\n")).unwrap();
    assert_eq!(offered_seats(&mut player), [1]);
}

#[test]
fn the_first_coachs_positions_that_were_no_mistakes_stop_coming_up() {
    for has_replay in [true, false] {
        let mut player = Player::new();
        install(&player, "coach-v1-sprint", "mistakes");
        if has_replay {
            let replays = player.home().join("replays");
            fs::create_dir(&replays).unwrap();
            fs::copy(data("coach/sprint-played.txt"), replays.join("sprint-played.txt")).unwrap();
        }
        let mut retired = positions(&mut player);
        retired.iter_mut().for_each(|it| it["retired"] = json!(true));
        tetris_mistakes(&mut player).tap(&[Enter]).sees("mistakes");
        assert_eq!((retired.len(), positions(&mut player)), (3, retired));
    }
}

#[test]
fn the_first_coachs_true_mistakes_keep_their_schedule() {
    let mut player = Player::new();
    tetris_mistakes(lose_classic(&mut player, 1)).arcade.shut_down();
    let path = player.home().join(SCHEDULE);
    let text = fs::read_to_string(&path).unwrap().replace(r#""streak":0"#, r#""streak":3"#);
    fs::write(&path, text.replace(r#","coach":2"#, "")).unwrap();
    let before = positions(&mut player);
    assert!(before[0]["streak"] == 3 && items(&mut player, SCHEDULE)[0]["coach"].is_null());
    tetris_mistakes(&mut player).tap(&[Enter]).sees("exercise");
    assert_eq!(positions(&mut player), before);
    assert_eq!(items(&mut player, SCHEDULE)[0]["coach"], 2);
}

#[test]
fn moves_from_before_a_take_over_are_not_drilled_even_after_a_quit() {
    let mut player = Player::with_settings(&named("Ann", "Bob"));
    let path = player.home().join("friend.txt");
    fs::write(&path, format!("blockparty record 2\n{DUEL}\n")).unwrap();
    player.arcade.watch(&path).unwrap();
    player.wait(600).tap(&[Key::Tab]).sees("play").restart();
    player.choose("2048").choose("Continue").sees("paused").tap(&[Enter, Up]);
    assert!(player.only_record("saves").contains(r#""from":5"#));
    fs::rename(player.home().join("saves"), player.home().join("replays")).unwrap();
    assert_eq!(offered_seats(&mut player), [0; 0]);
}

#[test]
fn a_try_that_could_not_be_written_is_written_later() {
    let mut player = trapped();
    train(&mut player).tap(&[Enter]).wait(1);
    let (folder, aside) = (player.home().join("mistakes"), player.home().join("aside"));
    fs::rename(&folder, &aside).and_then(|()| fs::write(&folder, "in the way")).unwrap();
    slide(&mut player, Down).arcade.shut_down();
    assert!(player.arcade.warnings()[0].contains("kept in memory"));
    fs::remove_file(&folder).and_then(|()| fs::rename(&aside, &folder)).unwrap();
    assert_eq!(counts(&mut player), json!([1, 1, 1]));
}
