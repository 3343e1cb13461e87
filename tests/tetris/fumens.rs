//! Whole fumens: in a header, on the command line, in Practice and out of a replay.

use std::fs;
use std::path::Path;
use std::process::Command;

use blockparty::Key::{self, Enter, Escape, PageDown, PageUp, Right, Space, Up};
use blockparty::Signal;
use blockparty::internals::methods::*;
use blockparty::internals::{Cue, Output, Sound};
use blockparty::rules::tetris::Tetris;
use blockparty::sim::{Seat, Timeline};

use super::support::kept_game;
use crate::support::Player;

/// An I and then an O, on an empty field.
const TWO_PAGES: &str = "v115@vhBxOJTtB";
const SPRINT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/records/tetris-sprint.txt");

/// The well, the hold and the first two pieces.
fn position(game: &Timeline<Tetris>) -> String {
    let player = game.state().player(Seat(0));
    let pieces = [player.falling().unwrap().id, player.next()[0]];
    let [hold, queue] =
        [player.hold().as_slice(), &pieces].map(|ids| player.pieces().write_queue(ids.to_vec()));
    format!("{} [{hold}] {queue}", player.stack())
}

fn with_quiz() -> String {
    let mut fumen = fumen::Fumen::decode(TWO_PAGES).unwrap();
    fumen.pages[0].field[0][9] = fumen::CellColor::Grey;
    fumen.pages[1].field[0][9] = fumen::CellColor::Grey;
    fumen.pages[0].comment = Some("#Q=[I](T)OSZ".to_owned());
    fumen.encode()
}

fn started(version: u8, header: &str) -> Timeline<Tetris> {
    let text = format!("blockparty record {version}\ngame tetris\nmode practice\n{header}");
    let game = Timeline::<Tetris>::load(text.replace(';', "\n").parse().unwrap()).unwrap();
    let written = Timeline::load(game.record().to_string().parse().unwrap()).unwrap();
    assert_eq!(game.state(), written.state());
    game
}

/// What the program prints, and what it warns of.
fn run(home: &Path, arguments: &[&str]) -> [String; 2] {
    let mut program = Command::new(env!("CARGO_BIN_EXE_blockparty"));
    let output = program.args(arguments).env("BLOCKPARTY_HOME", home).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn practising() -> Player {
    let mut player = Player::with_settings("[tetris]\nmode = 'practice'\ngravity = 20");
    player.tap(&[Enter, Enter]).wait_for("play");
    player
}

#[test]
fn a_board_line_takes_a_page_with_its_hold_and_queue() {
    let quiz = with_quiz();
    let cases = [
        (format!("board {TWO_PAGES};queue JL"), "........OO/IIII....OO [] JL"),
        (format!("board {TWO_PAGES};page 1;queue JL"), " [] JL"),
        (format!("page 2;board {TWO_PAGES};queue JL;hold t"), "IIII...... [T] JL"),
        (format!("board {quiz}"), ".........# [I] TO"),
        (format!("board {quiz};page 2"), "IIII.....# [T] OS"),
        (format!("board {quiz};hold none;queue JL"), ".........# [] JL"),
    ];
    for (header, expected) in cases {
        assert_eq!(position(&started(2, &header)), expected, "{header}");
    }
}

#[test]
fn version_1_keeps_the_first_field_for_a_game_that_was_played_in_it_and_says_so() {
    let with = |lines: &str| position(&started(1, &format!("board {TWO_PAGES};queue JL;{lines}")));
    assert_eq!(with("0 0 cw"), " [] JL");
    assert_eq!([with(""), with("0 end")], ["........OO/IIII....OO [] JL"; 2]);
    let plain = position(&started(1, "board .........#"));
    assert_eq!(position(&started(1, &format!("board {}", with_quiz()))), plain);

    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("game.txt");
    let warnings = [1, 2].map(|version| {
        fs::write(
            &path,
            format!("blockparty record {version}\ngame tetris\nboard {TWO_PAGES}\n0 0 cw"),
        )
        .unwrap();
        run(home.path(), &["replay", path.to_str().unwrap(), "--json"])[1].clone()
    });
    assert!(warnings[0].contains("line 3: board: the well is empty") && warnings[1].is_empty());
}

#[test]
fn a_paste_ends_the_pause_and_waits_for_a_key() {
    let mut player = practising();
    player.signal(Signal::FocusLost).sees("paused").arcade.paste(&with_quiz());
    let game = kept_game(player.sees("play").wait(200), "saves");
    assert_eq!(position(&game), ".........# [I] TO");
    assert_eq!(game.state().player(Seat(0)).falling().unwrap().pose.y, 19);
}

#[test]
fn pages_turn_by_their_keys_and_in_the_edit_menu() {
    let cases: [(&[Key], &str); 5] = [
        (&[PageUp], " [] IO"),
        (&[PageDown, PageDown, PageDown, PageUp], "IIII...... [] O"),
        (&[Space, Key::R], " [] IO"),
        (&[Space, Key::R, Right, PageDown], "IIII...... [] O"),
        (&[Key::E, Up, Up, Up, Right, Right, Up, Right, Escape], "........OO/IIII....OO [I] "),
    ];
    for (keys, expected) in cases {
        let mut player = practising();
        player.arcade.paste(&format!("https://fumen.zui.jp/?{TWO_PAGES}#english.js"));
        let position = position(&kept_game(player.tap(keys), "saves"));
        assert!(position.starts_with(expected), "{keys:?}: {position}");
    }
}

#[test]
fn a_copied_position_pastes_back_and_a_bad_paste_changes_nothing() {
    let mut first = practising();
    let copied = first.tap(&[Space, Key::C, Space]).ctrl(Key::C).arcade.copied().unwrap();
    let mut second = practising();
    for text in [&copied, "v115@vhBxOJTt", "hello", &["#########."; 22].join("/")] {
        second.arcade.paste(text);
    }
    let [first, second] = [first, second].map(|mut it| position(&kept_game(&mut it, "saves")));
    assert_eq!(first, second);
}

#[test]
fn a_game_is_exported_with_a_page_a_piece() {
    let mut player = Player::new();
    let [printed, _] = run(player.home(), &["replay", SPRINT, "--fumen", "--pages"]);
    let pages = fumen::Fumen::decode(printed.trim()).unwrap().pages;
    let game =
        Timeline::<Tetris>::load(fs::read_to_string(SPRINT).unwrap().parse().unwrap()).unwrap();
    assert_eq!(pages.len(), game.state().player(Seat(0)).stats().pieces as usize);
    assert!(pages.windows(2).all(|pair| pair[0].next_page().field == pair[1].field));
    assert!(printed.len() < 6 * pages.len(), "only the first page needs a comment");

    player.arcade.watch(Path::new(SPRINT)).unwrap();
    player.tap(&[Key::E]).choose("Copy as a fumen");
    assert_eq!(player.arcade.copied().as_deref(), Some(printed.trim()));
}

#[test]
fn a_whole_game_warns_of_the_pages_that_are_too_high() {
    let mut player = Player::new();
    let file = player.home().join("tower.txt");
    for (height, warning) in [(23, ""), (24, "holds 23 rows, which crops 2 pages, from page 1")] {
        let tower = vec!["#........."; height].join("/");
        let header = format!("blockparty record 2\ngame tetris\nmode practice\nboard {tower}");
        fs::write(&file, format!("{header}\n0 0 hard\n1 0 hard\n2 end\n")).unwrap();
        let arguments = ["replay", file.to_str().unwrap(), "--fumen", "--pages"];
        let [printed, warned] = run(player.home(), &arguments);
        assert_eq!(fumen::Fumen::decode(printed.trim()).unwrap().pages.len(), 2);
        assert!(warned.contains(warning) && warned.is_empty() == warning.is_empty(), "{warned}");

        player.arcade.watch(&file).unwrap();
        player.tap(&[Key::E]).choose("Copy as a fumen");
        assert_eq!(player.arcade.copied().as_deref(), Some(printed.trim()));
        let warns = player.arcade.outputs().any(|it| it == Output::Sound(Sound::Cue(Cue::Warning)));
        assert_eq!(warns, !warning.is_empty());
    }
}

#[test]
fn the_start_position_takes_a_pasted_fumen() {
    let mut player = Player::with_settings("[tetris]\nmode = 'practice'");
    player.tap(&[Enter, Key::Tab]).choose("Start position").sees("tetris-position");
    player.arcade.paste(&with_quiz());
    player.tap(&[Escape]).choose("Start").wait_for("play").tap(&[Right]);
    assert_eq!(position(&kept_game(&mut player, "saves")), ".........# [I] TO");
}

#[test]
fn the_start_position_turns_the_pages_of_a_pasted_fumen() {
    let mut player = Player::with_settings("[tetris]\nmode = 'practice'");
    player.tap(&[Enter, Key::Tab]).choose("Start position").sees("tetris-position");
    player.arcade.paste(&format!("<fumen>{}</fumen>", with_quiz()));
    player.select("Page").tap(&[Right, Escape]).choose("Start").wait_for("play").tap(&[Right]);
    assert_eq!(position(&kept_game(&mut player, "saves")), "IIII.....# [T] OS");
}
