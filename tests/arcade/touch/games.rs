//! Each game by touch.

use blockparty::internals::TouchPhase::{Cancel, Down, Move, Up};
use blockparty::internals::methods::*;
use blockparty::{Key, Signal};

use crate::support::Player;
use crate::support::phone::{PHONE, SIDEWAYS, SMALL, VIEWPORTS};

/// Quits, and gives the lines of the saved game's commands.
pub(super) fn commands(player: &mut Player) -> Vec<String> {
    let record = player.only_record("saves");
    let is_command = |line: &&str| line.split(' ').take(2).all(|word| word.parse::<u32>().is_ok());
    let lines = record.lines().filter(is_command);
    lines.map(str::to_owned).collect()
}

/// The same without their ticks and seats.
fn moves(player: &mut Player) -> Vec<String> {
    commands(player).iter().map(|line| line.splitn(3, ' ').last().unwrap().to_owned()).collect()
}

fn tetris() -> Player {
    let mut player = Player::new();
    player.play("game tetris\nmode marathon").wait_for("play");
    player
}

#[test]
fn two_thumbs_give_the_same_commands_at_the_same_ticks_as_keys() {
    let mut keys = tetris();
    let key = |key: Key, is_down: bool| Signal::Key(key, is_down);
    keys.signal(key(Key::Left, true)).wait(13).hold(Key::X, 2);
    keys.signal(key(Key::Left, false)).signal(key(Key::Right, true)).wait(9);
    keys.signal(key(Key::Right, false)).hold(Key::Down, 4).hold(Key::Space, 1).hold(Key::C, 1);
    let expected = commands(&mut keys);
    assert_eq!(expected.len(), 9);

    for viewport in VIEWPORTS {
        let mut player = tetris();
        let [left, right, soft, rotate, drop, hold] =
            ["Left", "Right", "Soft", "CW", "Drop", "Hold"]
                .map(|it| player.on(viewport).button(it));
        player.finger(1, Down, left).wait(13).finger(2, Down, rotate).wait(2).finger(2, Up, rotate);
        player.finger(1, Move, right).wait(9).finger(1, Move, soft).wait(4).finger(1, Up, soft);
        player.finger(3, Down, drop).wait(1).finger(3, Up, drop).finger(4, Down, hold).wait(1);
        assert_eq!(commands(&mut player), expected, "{viewport:?}");
    }
}

#[test]
fn a_thumb_that_strays_presses_nothing_else() {
    let mut player = tetris();
    let [left, right, hold, drop, rotate] =
        ["Left", "Right", "Hold", "Drop", "CW"].map(|it| player.on(PHONE).button(it));
    let between = (left.0 + right.0) / 2.0;
    player.finger(1, Down, left);
    for at in [(between + 2.0, left.1), (between - 2.0, left.1), (left.0, hold.1), (0.0, 0.0)] {
        player.finger(1, Move, at).wait(1);
    }
    player.finger(2, Down, rotate).finger(2, Move, drop).finger(2, Up, drop);
    player.finger(3, Down, left).finger(1, Cancel, left).wait(1).finger(3, Up, left);
    assert_eq!(commands(&mut player), ["0 0 +left", "4 0 cw", "5 0 -left"]);
}

#[test]
fn turning_the_phone_lets_go_and_pausing_waits_for_the_finger_to_lift() {
    let mut player = tetris();
    let [left, pause] = ["Left", "Pause"].map(|it| player.on(PHONE).button(it));
    player.finger(2, Down, pause).finger(2, Up, left).sees("play");
    player.finger(1, Down, left).wait(3).on(SIDEWAYS).tap_button("Pause").sees("paused");
    assert_eq!(moves(&mut player), ["+left", "-left"]);
}

#[test]
fn buttons_work_whatever_the_keys_are_bound_to() {
    let mut player = Player::new();
    player.choose("Options").choose("Controls").choose("Keys and buttons");
    player
        .select("Hard drop")
        .tap(&[Key::Delete])
        .play("game tetris\nmode marathon")
        .wait_for("play")
        .tap(&[Key::Space]);
    player.on(PHONE).tap_button("Drop");
    assert_eq!(moves(&mut player), ["hard"]);
}

#[test]
fn in_portrait_versus_shows_every_well_and_the_players_own_large() {
    for players in 2..=8 {
        let settings =
            format!("[tetris]\nmode = 'versus'\nplayers = {players}\nopponent = 'cpu 1'");
        let mut player = Player::with_settings(&settings);
        player.choose("Tetris").choose("Versus").wait_for("play");
        let left = if players == 2 { 96 } else { 250 };
        for (viewport, least) in [(SMALL, 105.0), (PHONE, 130.0)] {
            let (from, to) =
                (player.on(viewport).shown_at(left, 48), player.shown_at(left + 139, 327));
            assert!(to.0 - from.0 >= least, "{players}: {from:?} to {to:?}");
            // With one opponent, the second pane is the name plate.
            assert_eq!(player.phone().panes().count(), players.max(3), "{players}");
        }
    }
}

#[test]
fn twenty48_is_swiped_anywhere_once_a_swipe_and_never_diagonally() {
    for viewport in [SMALL, SIDEWAYS] {
        let mut player = Player::new();
        let (x, y) = player.play("game 2048\nplayers 1\nseed 1").on(viewport).shown_at(320, 160);
        player
            .swipe((x, y), (x - 120.0, y + 10.0))
            .swipe((x, y), (x + 60.0, y + 60.0))
            .tap_at((x, y));
        player
            .swipe((1.0, 1.0), (1.0, 90.0))
            .swipe((x, y), (x + 40.0, y))
            .swipe((x, y), (x, y - 40.0));
        player.tap_button("Undo").tap_button("Undo").tap_button("Redo");
        assert_eq!(moves(&mut player)[..3], ["left", "down", "right"]);
    }
}

#[test]
fn twenty48_is_dragged_with_the_mouse_by_each_player_in_turn() {
    let mut player = Player::new();
    player.play("game 2048\nplayers 2\nseed 1").drag((320, 160), (280, 165));
    player.signal(Signal::MouseMove(400, 165)).drag((320, 160), (320, 200));
    assert_eq!(commands(&mut player), ["1 0 left", "3 1 down"]);
}

#[test]
fn a_house_is_dragged_out_moved_resized_named_and_removed() {
    for viewport in [SMALL, SIDEWAYS] {
        let mut player = Player::new();
        player.play("game myblock\nsize 10x10").on(viewport);
        let cell = |player: &mut Player, (row, col): (i32, i32)| {
            player.shown_at(89 + 27 * col + 13, 18 + 27 * row + 13)
        };
        let drag = |player: &mut Player, from: (i32, i32), to: (i32, i32)| {
            let (from, to) = (cell(player, from), cell(player, to));
            player.swipe(from, to);
        };
        drag(&mut player, (1, 1), (2, 3));
        drag(&mut player, (1, 2), (4, 2));
        drag(player.tap_button("Resize"), (5, 3), (6, 4));
        player.tap_button("Name").phone();
        player.arcade.set_field_text("Mill");
        player.tap_button("Done").tap_button("Remove");
        let expected =
            ["add 1 1 2 3", "place 1 4 1 2 3", "place 1 4 1 3 4", "name 1 \"Mill\"", "remove 1"];
        assert_eq!(moves(&mut player), expected);
    }
}

#[test]
fn survey_is_marked_with_the_chosen_mark_as_the_mouse_would() {
    let start = || {
        let mut player = Player::new();
        player.choose("Survey").choose("Puzzle").wait_for("play");
        player
    };
    let (from, to) = ((208, 104), (274, 137));
    let mut mouse = start();
    mouse.drag(from, to).drag(from, from).signal(Signal::MouseMove(to.0, to.1)).tap(&[Key::X]);
    let expected = moves(&mut mouse);
    assert_eq!(expected.len(), 3, "{expected:?}");

    for viewport in [SMALL, SIDEWAYS] {
        let mut player = start();
        let [from, to] = [from, to].map(|(x, y)| player.on(viewport).shown_at(x, y));
        player.swipe(from, to).tap_at(from).tap_button("Open").tap_at(to);
        assert_eq!(moves(&mut player), expected);
    }
}

#[test]
fn a_finger_paints_and_erases_in_practice() {
    let mut player = Player::new();
    player.play("game tetris\nmode practice").on(PHONE).wait(2).tap_button("Edit");
    let [first, second] = [257, 271].map(|x| player.shown_at(x, 321));
    player.swipe(first, second).tap_at(first).tap_button("Done").button("Drop");
    assert_eq!(moves(&mut player), ["paint 0 0", "paint 1 0", "erase 0 0"]);
}

#[test]
fn a_replay_is_sought_along_its_bar_and_taken_over() {
    let mut player = Player::new();
    player.arcade.watch(&crate::arcade::frozen::data("records/tetris-sprint.txt")).unwrap();
    let [start, middle] = [70, 300].map(|x| player.on(PHONE).shown_at(x, 338));
    player
        .tap_button("Pause")
        .swipe(start, middle)
        .tap_button("Take over")
        .wait(200)
        .tap_button("Hold");
    let last_drop = commands(&mut player).into_iter().rfind(|it| it.ends_with("hard")).unwrap();
    let tick: u32 = last_drop.split(' ').next().unwrap().parse().unwrap();
    assert!((1250..1350).contains(&tick), "{tick} is not half of 43.73 s");
}

#[test]
fn a_thumb_that_goes_on_dropping_leaves_the_result_alone_until_it_pauses() {
    for viewport in VIEWPORTS {
        let mut player = tetris();
        let (x, y) = player.on(viewport).button("Drop");
        for tap in 0..60 {
            player
                .tap_at((x - (tap % 3) as f32 * 8.0, y + (tap % 2) as f32 * 20.0))
                .wait(9)
                .phone();
        }
        assert_eq!(player.sees("result").arcade.selected_label(), "Play again", "{viewport:?}");
        assert_ne!(player.wait(30).tap_button("Leave").arcade.screen(), "result");
    }
}

#[test]
fn swipes_that_go_on_after_the_end_leave_the_result_alone() {
    for (viewport, delay) in [(SMALL, 0), (SMALL, 7), (SIDEWAYS, 0), (SIDEWAYS, 7)] {
        let mut player = Player::new();
        player.play("game 2048\nplayers 1\nseed 1").on(viewport).tap_button("Pause");
        player.tap_row("Resign").tap_row("Resign").sees("ending").wait(delay);
        for swipe in 0..20 {
            let from = (viewport.width * 0.6, viewport.height * (0.3 + (swipe % 5) as f32 * 0.1));
            for (phase, by) in [(Down, 0.0), (Move, 20.0), (Move, 40.0), (Move, 50.0), (Up, 50.0)] {
                player.finger(0, phase, (from.0, from.1 + by)).wait(3).phone();
            }
        }
        assert_eq!(player.sees("result").arcade.selected_label(), "Play again", "{viewport:?}");
        player.wait(30).tap_row("Watch the replay").wait_for("replay");
    }
}

#[test]
fn against_the_cpu_it_is_your_move_and_a_defeat_is_not_celebrated() {
    let mut player = Player::new();
    player.play("game 2048\ncpu medium\nseed 1").on(SMALL);
    assert_eq!(player.phone().caption(), "Your move: swipe anywhere");
    for key in [Key::Left, Key::Down, Key::Right, Key::Up].into_iter().cycle().take(2000) {
        if player.arcade.screen() == "play" {
            player.tap(&[key]).wait(10);
        }
    }
    let yellow = |player: &mut Player| {
        let is_gold = |it: &&u32| **it >> 16 > 220 && (**it >> 8 & 255) > 170 && **it & 255 < 100;
        player.area(100..540, 0..90).iter().filter(is_gold).count()
    };
    assert_eq!(yellow(player.wait_for("result").wait(60)), 0);
    player.select("Enter your name");

    let mut solo = Player::new();
    solo.play("game 2048\nplayers 1\nseed 1")
        .tap(&[Key::Left, Key::Down, Key::Right, Key::Up].repeat(3))
        .wait(60)
        .tap(&[Key::Delete])
        .choose("Resign");
    assert_ne!(yellow(solo.wait_for("result").wait(60)), 0);
}

#[test]
fn the_tutorial_of_survey_chooses_the_mark_that_it_asks_for() {
    let mut player = Player::new();
    player.choose("Survey").choose("Tutorial").wait_for("play");
    let board = player.on(SMALL).phone().panes().last().unwrap();
    let moves = moves(player.tap_at(crate::support::phone::middle(board)));
    assert!(moves[0].starts_with("open"), "{moves:?}");
}
