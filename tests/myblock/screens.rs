//! The designer and the puzzle in the headless arcade, by keyboard, pad and mouse.

use std::fs;

use blockparty::Key::{Down, Enter, Escape, Left, Right, Tab, Up};
use blockparty::internals::methods::*;
use blockparty::rules::myblock::survey::Survey;
use blockparty::rules::myblock::{Designer, Plan};
use blockparty::sim::{Rules, Timeline};
use blockparty::{Button, Key, MouseButton, PadId, Signal};

use crate::support::Player;

const TWO_HOUSES: &str = "game myblock\nsize 8x8\nhouse 1 1 1 2 3\nhouse 2 5 5 2 2";

const PUZZLE: &str = "game survey\nsize 8x8\ngrade medium\nseed 3";
/// Two opposite corners of each house in its solution.
const HOUSES: [((i32, i32), (i32, i32)); 5] =
    [((1, 1), (3, 3)), ((1, 5), (1, 6)), ((4, 5), (4, 6)), ((6, 1), (6, 3)), ((6, 5), (6, 6))];

pub fn designing(record: &str) -> Player {
    let mut player = Player::new();
    player.play(record).sees("play");
    player
}

pub fn survey_lobby() -> Player {
    let mut player = Player::new();
    player.choose("Survey").sees("lobby");
    player
}

fn kept<R: Rules>(player: &mut Player, folder: &str) -> Timeline<R> {
    Timeline::load(player.only_record(folder).parse().unwrap()).unwrap()
}

/// Quits, and gives the commands of the saved game.
fn commands<R: Rules>(player: &mut Player) -> Vec<String> {
    kept::<R>(player, "saves").entries().iter().map(|entry| entry.command.to_string()).collect()
}

pub fn copied(player: &mut Player) -> Option<String> {
    player.signal(Signal::Key(Key::LeftCtrl, true)).tap(&[Key::C]);
    player.signal(Signal::Key(Key::LeftCtrl, false)).arcade.copied()
}

/// The middle of a cell of an 8x8 block.
pub fn cell(row: i32, col: i32) -> (i32, i32) {
    (108 + 33 * col, 37 + 33 * row)
}

/// Opens the tools, and chooses one.
pub fn tool<'a>(player: &'a mut Player, label: &str) -> &'a mut Player {
    player.tap(&[Tab]).choose(label)
}

#[test]
fn the_keyboard_builds_moves_resizes_turns_names_and_removes() {
    let mut player = designing("game myblock\nsize 8x8");
    player.tap(&[Enter, Right, Right, Down]).tap(&[Enter]);
    player.tap(&[Down, Right, Enter, Right, Down, Enter]).tap(&[Escape]).sees("play");
    player.tap(&[Enter, Enter, Enter, Down]).tap(&[Enter, Key::E, Right, Enter, Key::T]);
    player.tap(&[Key::N]).type_text("Zoë").tap(&[Enter]);
    player.tap(&[Up, Up, Up, Left, Left, Left, Key::X, Key::U, Key::Y]);
    let expected = [
        "add 1 1 2 3",
        "add 4 5 1 1",
        "place 2 5 5 1 1",
        "place 2 5 5 1 2",
        "place 2 5 5 2 1",
        "name 2 \"Zoë\"",
        "remove 1",
    ];
    assert_eq!(commands::<Designer>(&mut player), expected);
}

#[test]
fn a_pad_builds_and_has_houses_fitted() {
    use Button::{Down, Left, Right, Select, South};
    let mut player = designing("game myblock\nsize 8x8");
    player.press(0, &[South, Right, Down, South, Select]);
    // A fourth 2x2 house does not fit, so the list goes back to three.
    player.choose_by_pad("Add a 2×2 to the list").press(0, &[South; 3]);
    player.choose_by_pad("Build this layout").select("2×2 houses").press(0, &[Left]);
    player.select("Layout").press(0, &[Right]).choose_by_pad("Build this layout");
    let design = kept::<Designer>(&mut player, "saves");
    assert_eq!((design.state().block().houses().len(), design.entries().len()), (4, 2));
    assert!(design.marks().assisted);
}

#[test]
fn the_mouse_draws_drags_and_presses_buttons() {
    let mut player = designing(TWO_HOUSES);
    player.drag(cell(4, 1), cell(6, 2)).drag(cell(1, 6), cell(2, 7)).drag(cell(1, 5), (630, 60));
    player.drag(cell(5, 5), cell(4, 5));
    let (x, y) = cell(4, 6);
    player.drag((x + 13, y - 13), cell(1, 6));
    let remove = (596, 256);
    player.drag(cell(1, 1), cell(1, 1)).drag(remove, remove);
    let expected = ["add 4 1 3 2", "place 2 4 5 2 2", "place 2 1 5 5 2", "remove 1"];
    assert_eq!(commands::<Designer>(&mut player), expected);
}

#[test]
fn a_chosen_size_and_the_largest_can_be_placed() {
    let mut player = designing(TWO_HOUSES);
    player.tap(&[Tab]).tap(&[Escape]);
    tool(&mut player, "Find room…").choose("Place one").tap(&[Enter]);
    tool(&mut player, "Largest house").tap(&[Enter]);
    assert_eq!(commands::<Designer>(&mut player), ["add 1 5 2 2", "add 4 1 3 3"]);
}

#[test]
fn the_block_is_resized_up_to_a_house_and_converted_to_feet() {
    let mut player = designing(TWO_HOUSES);
    tool(&mut player, "Size and scale…").tap(&[Left, Right]).select("Columns").tap(&[Right; 3]);
    player.select("Units").tap(&[Right]).select("Feet per cell").tap(&[Right]);
    player.tap(&[Escape]).drag((334, 58), (334, 58));
    let expected =
        ["resize 9x8", "resize 9x9", "resize 9x10", "scale 16.4 ft", "scale 20 ft", "add 1 8 1 1"];
    assert_eq!(commands::<Designer>(&mut player), expected);
}

#[test]
fn a_what_if_is_wiped_or_kept_with_every_device() {
    let mut player = designing(PUZZLE);
    let (what_if, keep) = ((490, 275), (590, 275));
    player.tap(&[Key::E, Key::Q, Enter, Key::Q, Key::U, Right, Key::Space, Key::E]);
    player.press(0, &[Button::LeftBumper, Button::Right, Button::South, Button::RightBumper]);
    player.drag(what_if, what_if).drag(cell(3, 3), cell(3, 4)).drag(keep, keep);
    player.drag(what_if, what_if).drag(cell(6, 1), cell(6, 1)).drag(what_if, what_if).tap(&[Enter]);
    let expected = [
        ["pencil built 1,1", "pencil open 1,2", "keep"].as_slice(),
        &["pencil built 1,3", "keep", "pencil built 3,3 3,4", "keep"],
        &["pencil built 6,1", "wipe", "built 6,6"],
    ];
    assert_eq!(commands::<Survey>(&mut player), expected.concat());
}

#[test]
fn marks_that_touch_at_a_corner_show_at_once() {
    let gap_after = |marks: &str| {
        let (x, y) = cell(2, 1);
        designing(&format!("{PUZZLE}\n0 0 built {marks}")).frame()[(y * 640 + x - 4) as usize]
    };
    assert_eq!(gap_after("1,1"), gap_after("1,1 1,2"));
    assert_ne!(gap_after("1,1"), gap_after("1,1 2,2"));
    assert_eq!(gap_after("1,1 2,2"), gap_after("1,1 1,2 2,2"));
}

#[test]
fn a_plan_is_kept_exported_and_opened_again() {
    let mut player = designing(TWO_HOUSES);
    tool(&mut player, "Size and scale…").choose("Exact scale…").type_text("2.25").tap(&[Enter]);
    tool(&mut player, "Save as…").type_text("Elm / Row").tap(&[Enter]);
    player.tap(&[Key::X]);
    tool(&mut player, "Save as…").tap(&[Enter]).tap(&[Enter]);
    tool(&mut player, "Export…").tap(&[Enter]).wait_for("exported").tap(&[Enter]).sees("play");
    let files = player.restart().files("plans");
    let plan: Plan = fs::read_to_string(&files[0]).unwrap().parse().unwrap();
    assert_eq!((files.len(), plan.block.houses().len(), plan.scale.centimetres()), (1, 1, 225));
    assert!(fs::read_to_string(&player.files("exports")[0]).unwrap().contains(">Elm / Row<"));

    let damaged = player.home().join("plans/plan-bad.txt");
    fs::write(&damaged, "0 0 0\n0 1 1\n0 0 0\n").unwrap();
    // The latest file is listed first, and two writes can get the same time.
    let earlier = fs::File::options().write(true).open(&files[0]).unwrap();
    earlier.set_modified(std::time::UNIX_EPOCH).unwrap();
    player.play(TWO_HOUSES).wait_for("play");
    tool(&mut player, "Open a plan…").wait(30).sees("plans");
    player.tap(&[Enter]).sees("plans").tap(&[Key::Delete]);
    assert!(damaged.exists(), "removing asks first");
    player.tap(&[Key::Delete, Enter]).sees("play").tap(&[Enter, Enter]).arcade.shut_down();
    assert!(!damaged.exists());
    let mut saves = player.files("saves").into_iter().map(|it| fs::read_to_string(it).unwrap());
    assert!(saves.any(|it| it.contains("\nhouse 2 5 5 2 2") && it.contains(" add 1 1 1 1\n")));
}

#[test]
fn the_path_of_an_export_stays_and_can_be_copied() {
    let mut player = designing(TWO_HOUSES);
    tool(&mut player, "Export…").tap(&[Enter]).wait(900).sees("exported");
    let path = player.files("exports")[0].display().to_string();
    assert_eq!(copied(&mut player).as_ref(), Some(&path));
    player.choose_by_pad("Copy the path").sees("exported");
    assert_eq!(player.arcade.copied(), Some(path));
    player.press(0, &[Button::East]).sees("play");
}

#[test]
fn finishing_a_design_shows_its_result_and_keeps_a_replay() {
    let mut player = designing(TWO_HOUSES);
    tool(&mut player, "Finish").wait_for("result");
    assert!(kept::<Designer>(&mut player, "replays").state().is_over());
}

#[test]
fn a_design_becomes_a_puzzle_that_hints_solve() {
    let mut player = designing(TWO_HOUSES);
    tool(&mut player, "Make a puzzle…").choose("Play it").sees("play");
    while player.arcade.screen() == "play" {
        player.tap(&[Key::H]);
    }
    let game = kept::<Survey>(&mut player, "replays");
    assert!(game.marks().assisted);
    assert_eq!(game.state().puzzle().block().houses()[1].footprint.to_string(), "5 5 2 2");
}

#[test]
fn strokes_mark_and_rub_out_with_every_device() {
    let mut player = designing(PUZZLE);
    player.signal(Signal::Key(Enter, true)).tap(&[Right, Down]).signal(Signal::Key(Enter, false));
    player.signal(Signal::Button(PadId(0), Button::West, true)).press(0, &[Button::Right; 2]);
    player.signal(Signal::Button(PadId(0), Button::West, false));
    player.drag(cell(3, 3), cell(3, 6)).drag(cell(3, 6), cell(4, 6));
    player.signal(Signal::MouseButton(MouseButton::Right, true));
    player.signal(Signal::MouseButton(MouseButton::Right, false));
    player.signal(Signal::Key(Enter, true)).tap(&[Down, Escape]).signal(Signal::Key(Enter, false));
    player.tap(&[Key::H]).tap(&[Escape]);
    let expected = [
        "built 1,1 1,2 2,1 2,2",
        "open 2,3 2,4",
        "built 3,3 3,4 3,5 3,6",
        "unknown 3,6",
        "open 4,6",
    ];
    assert_eq!(commands::<Survey>(&mut player), expected);
}

#[test]
fn an_unaided_solution_earns_a_time() {
    let mut player = designing(PUZZLE);
    for (from, to) in HOUSES {
        player.wait(59).drag(cell(from.0, from.1), cell(to.0, to.1));
    }
    let replay = player.only_record("replays");
    assert!(replay.contains(r#""table":"Medium 8×8","measure":"time","value":304"#), "{replay}");
}

#[test]
fn the_set_up_screens_lead_to_the_tutorial_and_to_an_id() {
    let mut player = survey_lobby();
    player.choose("Tutorial").sees("play");
    player.tap(&[Key::H; 7]).tap(&[Key::H; 3]);
    assert_eq!(kept::<Survey>(&mut player, "replays").entries().len(), 10);

    let mut player = survey_lobby();
    player.choose("Enter an ID").type_text("5x6-93tb").tap(&[Enter]).sees("puzzle-id");
    player.tap(&[Key::Backspace]).type_text("a").tap(&[Enter]).sees("play").tap(&[Enter]);
    assert_eq!(kept::<Survey>(&mut player, "saves").state().puzzle().to_string(), "5x6-93TA");
}

#[test]
fn an_id_is_copied_by_key_or_pad_and_pasted_where_one_is_asked_for() {
    let mut player = designing(PUZZLE);
    let id = copied(&mut player).unwrap();
    player.press(0, &[Button::Start]).choose_by_pad("Copy its ID");
    assert_eq!(player.arcade.copied().as_ref(), Some(&id));

    let mut friend = survey_lobby();
    friend.choose("Enter an ID").arcade.paste(&format!(" {id}\r\n"));
    assert_eq!(copied(friend.tap(&[Enter]).sees("play")), Some(id));
}

#[test]
fn restart_clears_the_same_puzzle_and_neither_it_nor_undo_costs_the_time() {
    let mut player = designing(PUZZLE);
    let id = copied(&mut player);
    player.tap(&[Enter, Right, Enter, Key::U]).wait(1000).tap(&[Key::R]).sees("play");
    assert_eq!(copied(&mut player), id);
    for (from, to) in HOUSES {
        player.drag(cell(from.0, from.1), cell(to.0, to.1));
    }
    let replay = player.only_record("replays");
    assert!(replay.contains(r#""measure":"time","value":1016"#), "{replay}");
}
