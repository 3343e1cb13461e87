//! Files that earlier releases wrote. They are never changed, and must open for good.

use std::fs;
use std::path::{Path, PathBuf};

use blockparty::Key::{self, Enter, Escape};
use blockparty::internals::methods::*;
use blockparty::internals::{Output, Sound};
use blockparty::sim::{Record, Rules, Timeline};

use crate::support::Player;

/// Calls a function that is generic over the rules, for the game that a record's text names.
macro_rules! for_game {
    ($text:expr, $function:ident($($argument:expr),*)) => {{
        use blockparty::rules::{myblock, tetris, twenty48};
        match blockparty::sim::game_of($text).unwrap().as_str() {
            "tetris" => $function::<tetris::Tetris>($($argument),*),
            "2048" => $function::<twenty48::Game>($($argument),*),
            "myblock" => $function::<blockparty::rules::myblock::Designer>($($argument),*),
            "survey" => $function::<myblock::survey::Survey>($($argument),*),
            other => panic!("add {other} here"),
        }
    }};
}
pub(crate) use for_game;

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The name and text of every frozen record.
pub fn records() -> Vec<(String, String)> {
    let read = |path: PathBuf| {
        (
            path.file_stem().unwrap().to_string_lossy().into_owned(),
            fs::read_to_string(path).unwrap(),
        )
    };
    let entries = fs::read_dir(data("records")).unwrap();
    let mut records: Vec<_> = entries.map(|entry| read(entry.unwrap().path())).collect();
    records.sort();
    records
}

#[test]
fn every_frozen_record_replays_to_its_last_check() {
    fn replay<R: Rules>(name: &str, text: &str) {
        let record: Record<R> = text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
        let timeline = Timeline::load(record).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(timeline.skipped(), [], "{name}");
        let last_check = |text: &str| text.lines().nth_back(1).unwrap().to_owned();
        assert!(last_check(text).contains(" check "), "{name} proves nothing without a last check");
        assert_eq!(last_check(&timeline.record().to_string()), last_check(text), "{name}");
    }
    for (name, text) in records() {
        for_game!(&text, replay(&name, &text));
    }
}

#[test]
fn every_game_and_mode_has_a_frozen_record() {
    let modes = blockparty::rules::tetris::Mode::ALL.iter().map(|mode| format!("tetris-{mode}"));
    let others = ["2048-solo", "2048-two-players", "myblock", "survey"].map(str::to_owned);
    let records = records();
    for wanted in modes.chain(others) {
        assert!(records.iter().any(|(name, _)| name.starts_with(&wanted)), "{wanted}");
    }
}

#[test]
fn a_first_version_folder_opens_whole() {
    let mut player = Player::new();
    player.arcade.shut_down();
    let (frozen, home) = (data("home-v1"), player.home().to_owned());
    fs::copy(frozen.join("settings.toml"), home.join("settings.toml")).unwrap();
    for folder in ["saves", "replays"] {
        fs::create_dir(home.join(folder)).unwrap();
        for entry in fs::read_dir(frozen.join(folder)).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), home.join(folder).join(entry.file_name())).unwrap();
        }
    }
    let volume = Output::Sound(Sound::Volume { music: 2, effects: 8 });
    assert!(player.restart().wait(1).arcade.outputs().any(|output| output == volume));
    player.choose("Scores").sees("scores").tap(&[Enter]).sees("replay").tap(&[Escape, Escape]);
    player.choose("2048").choose("Continue").sees("paused").tap(&[Enter, Key::F5]);
    let save = player.only_record("saves");
    assert!(["0 down", "1 right", "0 left"].iter().all(|line| save.contains(line)), "{save}");
    assert_eq!(player.arcade.warnings(), [""; 0]);
}
