//! Each game, played with the keyboard and the mouse.

use serde_json::json;

use crate::rig::{Button, Desk, sleep, wait_until};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn tetris_clears_rows_and_is_played_to_the_end() {
    let desk = Desk::new();
    let game = desk.play("tetris --seed 1 --queue OT --board ..########/..########");
    desk.tap("Left Left Left Left space");
    sleep(1000);
    desk.tap("Up");
    wait_until("the game to end", || {
        desk.tap("space");
        game.has_recorded()
    });
    game.quit();
    assert!(game.commands(0).starts_with(&("+left -left ".repeat(4) + "hard ccw hard hard")));
    let state = game.state();
    assert_eq!((&state["over"], &state["players"][0]["lines"]), (&json!(true), &json!(2)));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_players_share_the_keyboard_to_the_end_of_2048() {
    let desk = Desk::new();
    let game = desk.play("2048 --seed 1 --board 4,4/8,32");
    desk.tap("Left w");
    wait_until("the game to end", || {
        desk.tap("Left Down Right Up");
        game.has_recorded()
    });
    game.quit();
    assert!(game.commands(0).starts_with("left") && game.commands(1).starts_with("up"));
    let state = game.state();
    assert_eq!(state["over"], true);
    assert!(state["players"][1]["score"].as_u64() >= Some(16), "{state}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn myblock_builds_a_house_and_refuses_one_that_touches_it() {
    let desk = Desk::new();
    let game = desk.play("myblock --size 5x5");
    desk.tap("Return Right Down Return");
    desk.tap("Right Return Return");
    game.quit();
    assert_eq!(game.commands(0), "add 1 1 2 2");
    assert_eq!(game.state()["board"][2], json!([0, 1, 1, 0, 0]));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_drags_out_a_house_in_a_resized_window() {
    let desk = Desk::new();
    let game = desk.play("myblock --size 5x5");
    desk.xdotool(&format!("windowmove {0} 0 0 windowsize --sync {0} 1900 900", game.window));
    sleep(200);
    // The frame is now two and a half times its size, with its corner at (150, 0).
    let at = |x: i32, y: i32| format!("mousemove {} {}", 150 + 5 * x / 2, 5 * y / 2);
    desk.xdotool(&format!("{} mousedown 1 {} mouseup 1", at(180, 110), at(268, 153)));
    game.quit();
    assert_eq!(game.commands(0), "add 1 1 2 3");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn taps_far_shorter_than_a_frame_all_count_in_order() {
    let desk = Desk::new();
    let game = desk.play("tetris --mode practice --gravity 0");
    desk.xdotool(&format!("key --delay 0 {}", "Left x Right ".repeat(20)));
    game.quit();
    assert_eq!(game.commands(0), "+left -left cw +right -right ".repeat(20).trim_end());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_held_key_is_one_press_and_the_game_repeats_it() {
    let desk = Desk::new();
    let game = desk.play("tetris --mode practice --gravity 0 --queue O");
    // Long enough for the X server to start repeating it too.
    desk.xdotool("keydown Right sleep 1.5 keyup Right");
    desk.tap("space");
    game.quit();
    assert_eq!(game.commands(0), "+right -right hard");
    assert_eq!(game.state()["players"][0]["board"], json!(["........##", "........##"]));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_focus_pauses_and_leaves_no_key_stuck() {
    let desk = Desk::new();
    let game = desk.play("tetris --seed 1");
    let root = desk.xdotool("search --maxdepth 0 --name .*");
    desk.xdotool(&format!(
        "keydown Left sleep 0.1 windowfocus {root} sleep 0.1 keyup Left sleep 3"
    ));
    desk.focus("^Block Party$");
    // The first is lost on the pause screen.
    desk.tap("x p Right");
    game.quit();
    assert_eq!(game.commands(0), "+left -left +right -right");
    assert!(game.entries()[2].0 - game.entries()[0].0 < 150, "the game ran on");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_without_the_focus_ignores_pads() {
    let desk = Desk::new();
    let mut pad = desk.plug(0);
    let game = desk.play("tetris --seed 1");
    pad.tap(&[Button::East]);
    let root = desk.xdotool("search --maxdepth 0 --name .*");
    desk.xdotool(&format!("sleep 0.3 windowfocus {root} sleep 0.3"));
    pad.tap(&[Button::Start, Button::Up]);
    sleep(300);
    desk.focus("^Block Party$");
    sleep(300);
    pad.tap(&[Button::Start, Button::Left]);
    game.quit();
    assert_eq!(game.commands(0), "cw +left -left");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_street_leads_to_a_game_that_can_be_continued_next_time() {
    let desk = Desk::new();
    let game = desk.open("");
    desk.tap("Return Return Right");
    game.quit();
    let game = desk.open("");
    // The cabinet, Continue, and Resume.
    desk.tap("Return Return Return x");
    game.quit();
    let saves = desk.saves();
    assert_eq!(saves.len(), 1);
    assert!(saves[0].contains(" 0 +right\n") && saves[0].contains(" 0 cw\n"), "{saves:?}");
}
