//! Each game, played with virtual pads through gilrs.

use serde_json::json;

use crate::rig::Button::{Down, East, Left, Right, South, Start, Up};
use crate::rig::{self, Desk, Game, sleep, wait_until};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn tetris_takes_the_d_pad_and_the_stick_and_rumbles() {
    let desk = Desk::new();
    let mut pad = desk.plug(0);
    let game = desk.play("tetris --seed 1 --queue O --board ..########/..########");
    pad.tap(&[Left, Left, Left, South, East]);
    // Drift, a push that wavers at the dead zone's edge, and a return.
    for x in [0.15, -0.2, -0.9, -0.38, -0.42, 0.0] {
        pad.lean(x);
    }
    pad.tap(&[Up]);
    wait_until("a rumble", || !desk.rumbles().is_empty());
    sleep(700);
    game.quit();
    assert_eq!(game.commands(0), "+left -left ".repeat(3) + "ccw cw +left -left hard");
    assert_eq!(game.state()["players"][0]["lines"], 2);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn rumble_can_be_turned_off() {
    let desk = Desk::new();
    desk.set("[gamepad]\nrumble = false\n");
    let game = desk.play("tetris --queue O --board ####..####/####..####");
    desk.plug(0).tap(&[Up]);
    sleep(700);
    game.quit();
    assert_eq!(game.state()["players"][0]["lines"], 2);
    assert_eq!(desk.rumbles(), [0; 0]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn in_2048_each_of_two_pads_moves_only_in_its_turn() {
    let desk = Desk::new();
    let game = desk.play("2048 --seed 1 --board 0,0,0,0/0,2,2,0/0,0,0,0/0,0,0,0");
    let [mut first, mut second] = [0, 1].map(|port| desk.plug(port));
    second.tap(&[Left]);
    first.tap(&[Down]);
    sleep(300);
    first.tap(&[Up]);
    game.quit();
    assert_eq!([game.commands(0), game.commands(1)], ["left", "down"]);
    assert_eq!(game.state()["players"][0]["score"], 4);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn myblock_builds_a_house_with_a_pad_that_no_database_knows() {
    let desk = Desk::new();
    let mut command = desk.blockparty("myblock --size 5x5 --record record.txt");
    command.env("VPAD_ID", "1234:5678:1");
    let game = Game::start(&desk, command).shown();
    desk.plug(0).tap(&[South, Right, Down, South]);
    game.quit();
    assert_eq!(game.state()["board"][2], json!([0, 1, 1, 0, 0]));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_pad_of_each_form_in_the_database_does_what_its_mapping_says() {
    const PUSH: &[i32] = &[32767, 0];
    const PULL: &[i32] = &[-32768, 0];
    let (x, y, z, rx, ry, hat_x, hat_y) = (0, 1, 2, 3, 4, 0x10, 0x11);
    let d_pad = "+left -left +right -right +soft -soft hard";
    /// The form, the pad's id, each axis with its values, and the commands that they give.
    type Case<'a> = (&'a str, &'a str, &'a [(u16, &'a [i32])], &'a str);
    #[rustfmt::skip]
    let cases: [Case; 9] = [
        ("dpup:-a1", "0079:0011:0110", &[(x, PULL), (x, PUSH), (y, PUSH), (y, PULL)], d_pad),
        ("dpup:a4", "0079:0011:0100", &[(y, &[-32768, 32767, -32768])], "+left -left"),
        ("dpup:h0.4", "045e:028e:0001", &[(hat_x, &[1, -1, 0]), (hat_y, &[-1, 0, 1, 0])], d_pad),
        ("dpup:h0.4,dpleft:h0.2,dpdown:h0.8", "0e8f:3013:0110", &[(hat_x, &[1, 0]), (hat_y, &[-1, 0]), (hat_x, &[-1, 0]), (hat_y, &[1, 0])], d_pad),
        ("-leftx:h0.8", "057e:2006:0001", &[(hat_x, &[-1, 0, 1, 0]), (hat_y, &[1, 0, -1, 0])], d_pad),
        ("leftx:a1~", "057e:2007:8001:5", &[(y, PUSH), (y, PULL), (x, PUSH), (x, PULL)], d_pad),
        ("lefttrigger:a2", "045e:028e:0114", &[(z, &[255, 0])], "cw"),
        ("lefttrigger:-a4", "1740:057f:0101", &[(ry, PUSH), (ry, PULL), (ry, PULL)], "cw cw"),
        ("lefttrigger:+a3,righttrigger:-a3", "06a3:f622:0111", &[(rx, PUSH), (rx, PULL)], "cw ccw"),
    ];
    for (form, id, moves, expected) in cases {
        let desk = Desk::new();
        desk.set("[controls.tetris.pad]\nturn-right = ['LT']\nturn-left = ['RT']\n");
        let mut command = desk.blockparty("tetris --record record.txt");
        command.env("VPAD_ID", id);
        let game = Game::start(&desk, command).shown();
        let mut pad = desk.plug(0);
        moves.iter().for_each(|&(axis, values)| pad.slide(axis, values));
        game.quit();
        assert_eq!(game.commands(0), expected, "{form}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_joysticks_numbered_buttons_go_by_the_database_or_else_in_order() {
    // The second is a fight stick whose D-pad is buttons 11 to 14.
    for (id, numbers, expected) in [
        ("1234:5678:1", &[0, 1, 0][..], "ccw cw ccw"),
        ("16c0:05e1:0101", &[4, 13], "ccw +left -left"),
    ] {
        let desk = Desk::new();
        let mut command = desk.blockparty("tetris --record record.txt");
        command.env("VPAD_ID", id).env("VPAD_JOYSTICK", "1");
        let game = Game::start(&desk, command).shown();
        let mut pad = desk.plug(0);
        numbers.iter().for_each(|&number| pad.tap_number(number));
        game.quit();
        assert_eq!(game.commands(0), expected);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_pad_that_shows_up_twice_drops_one_piece() {
    let desk = Desk::new();
    let mut devices = [0, 1].map(|port| desk.plug(port));
    let game = desk.play("tetris");
    devices.iter_mut().for_each(|device| _ = device.found());
    for is_down in [true, false] {
        // So that the two come together, however busy the machine is.
        game.while_stopped(|| devices.iter_mut().for_each(|device| device.set(Up, is_down)));
        sleep(200);
    }
    game.quit();
    assert_eq!(game.commands(0), "hard");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn pads_that_are_plugged_in_together_are_all_found() {
    let desk = Desk::new();
    let game = desk.play("tetris --queue O --board ####..####/####..####");
    let mut first = desk.plug(0);
    first.tap(&[South]);
    let mut others = game.while_stopped(|| [1, 2, 3, 4].map(|port| desk.plug(port)));
    others.iter_mut().for_each(|pad| _ = pad.found());
    sleep(500);
    for (pad, button) in others.iter_mut().zip([Left, Right, East, Down]) {
        pad.tap(&[button]);
        sleep(200);
    }
    first.tap(&[Up]);
    wait_until("the first pad to rumble still", || !desk.rumbles().is_empty());
    game.quit();
    assert_eq!(game.commands(0), "ccw +left -left +right -right cw +soft -soft hard");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn versus_gives_each_used_pad_a_well_and_is_played_to_the_end() {
    let desk = Desk::new();
    let game = desk.play("tetris --mode versus --first-to 1 --seed 1");
    let [_untouched, mut second, mut first] = [0, 1, 2].map(|port| desk.plug(port));
    // The countdown takes a second and a half.
    sleep(2500);
    first.tap(&[Left, Up]);
    second.tap(&[Right]);
    wait_until("the round to end", || {
        second.tap(&[Up]);
        game.has_recorded()
    });
    game.quit();
    assert_eq!(game.commands(0), "+left -left hard");
    assert!(game.commands(1).starts_with("+right -right hard hard"));
    let state = game.state();
    assert_eq!((&state["over"], &state["winner"]), (&json!(true), &json!(0)));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn unplugging_pauses_and_lets_go_and_the_pad_can_come_back() {
    let desk = Desk::new();
    let game = desk.play("tetris --seed 1");
    let mut pad = desk.plug(0);
    pad.set(Left, true);
    sleep(100);
    pad.unplug();
    sleep(3000);
    desk.plug(0).tap(&[Start, Right]);
    game.quit();
    assert_eq!(game.commands(0), "+left -left +right -right");
    assert!(game.entries()[2].0 - game.entries()[0].0 < 150, "the game ran on");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_pad_alone_starts_a_game_from_the_street() {
    let desk = Desk::new();
    let game = desk.open("");
    // Whatever the seed, the tiles can move one of these ways.
    desk.plug(0).tap(&[Right, South, South, Left, Down, Right]);
    game.quit();
    let saves = desk.saves();
    assert!(saves.len() == 1 && saves[0].contains("game 2048\n"), "{saves:?}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_keyboard_works_with_udev_and_when_pads_cannot_be_listed() {
    let desk = Desk::new();
    let arguments = "tetris --record record.txt";
    let mut with_udev = desk.command(rig::binary());
    with_udev.args(arguments.split(' '));
    let mut with_no_folder = desk.blockparty(arguments);
    with_no_folder.env("VPAD_DIR", desk.path("missing"));
    for (command, key, entry) in [(with_udev, "x", "cw"), (with_no_folder, "z", "ccw")] {
        let game = Game::start(&desk, command).shown();
        desk.tap(key);
        game.quit();
        assert_eq!(game.commands(0), entry);
    }
}
