//! Files that earlier releases wrote. They are never changed, and must open for good.

use std::fs;
use std::path::{Path, PathBuf};

use blockparty::sim::{Record, Rules, Timeline};

/// Calls a function that is generic over the rules, for the game that a record's text names.
macro_rules! for_game {
    ($text:expr, $function:ident($($argument:expr),*)) => {{
        use blockparty::rules::{myblock, tetris, twenty48};
        match blockparty::sim::game_of($text).unwrap().as_str() {
            "tetris" => $function::<tetris::Tetris>($($argument),*),
            "2048" => $function::<twenty48::Game>($($argument),*),
            "myblock" => $function::<myblock::Designer>($($argument),*),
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
