use std::fs;

use tempfile::TempDir;

use super::*;
use crate::input::{Action, Button, InPlay, Key, Slot, Source};
use crate::platform::home_in;
use crate::rules::twenty48::Game;
use crate::sim::{Rng, Seat, Timeline};

const SPEED: Setting = Setting {
    path: "game.speed",
    label: "",
    help: "",
    kind: Kind::Number { default: 2, min: 0, max: 9, step: 1, unit: "", words: &[(0, "instant")] },
};
const LOOK: Setting = Setting {
    path: "game.look",
    label: "",
    help: "",
    kind: Kind::Choice { default: 0, names: &["night", "day"] },
};
const LOUD: Setting =
    Setting { path: "sound.is-loud", label: "", help: "", kind: Kind::Toggle { default: false } };
const NAME: Setting =
    Setting { path: "sound.name", label: "", help: "", kind: Kind::Text { default: "" } };

const CLEAN: &str = "version = 1\n[game]\nspeed = 5\nlook = \"day\"\n[sound]\nis-loud = true\n\
                     [controls.play.keyboard]\nundo = [\"Z\", \"F1\"]\n";

struct TestHome {
    folder: TempDir,
    files: Home,
}

impl TestHome {
    fn new(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(SETTINGS_FILE), settings).unwrap();
        Self { files: home_in(folder.path()), folder }
    }

    fn settings(&self) -> Settings {
        let settings = vec![&SPEED, &LOOK, &LOUD, &NAME];
        self.files.flush();
        Settings::load(self.files.clone(), Declared { settings, schemes: vec![InPlay::SCHEME] })
    }

    fn text(&self) -> String {
        self.files.flush();
        fs::read_to_string(self.files.path(SETTINGS_FILE)).unwrap()
    }

    fn archive(&self) -> Archive {
        Archive::new(self.files.clone())
    }
}

fn values(settings: &Settings) -> ([i32; 3], Vec<Source>) {
    let undo = settings.bindings().sources(InPlay::SCHEME, Slot::Keyboard, InPlay::Undo.index());
    ([&SPEED, &LOOK, &LOUD].map(|setting| settings.number(setting)), undo.to_vec())
}

#[test]
fn settings_load_alike_however_they_are_written() {
    let forms = [
        CLEAN.to_owned(),
        CLEAN.to_uppercase(),
        CLEAN.replace(" = ", "\u{a0}=\u{a0}").replace('5', "\"5\""),
        CLEAN.replace('\n', " \t# a note\r\n\r\n").replace(" = ", "\t=\t"),
        format!("\u{feff}{}", CLEAN.replace("\"day\"", "Day").replace("is-loud", "is_loud")),
        CLEAN.replace("[\"Z\", ", "[\n  'z', # mine\n  "),
        "game = { speed = 5, look = 'day' }\nsound.is-loud = 'on'\n\
         [controls.play]\nkeyboard.undo = ['Z', 'F1']"
            .to_owned(),
    ];
    for form in forms {
        let home = TestHome::new(&form);
        let expected = ([5, 1, 1], vec![Source::Key(Key::Z), Source::Key(Key::F1)]);
        assert_eq!(values(&home.settings()), expected, "{form}");
        assert_eq!(home.files.take_warnings(), [""; 0], "{form}");
    }
}

#[test]
fn one_bad_line_costs_one_setting_and_is_named() {
    let slips = [
        ("speed = 500", "line 3: game.speed: expected 0 to 9, or \"instant\""),
        ("sped = 5", "line 3: unknown key \"game.sped\"; did you mean \"game.speed\"?"),
        ("speed = \"5", "line 3: expected key = value"),
        ("speed = [5", "line 3: expected key = value"),
    ];
    for (slip, warning) in slips {
        let home = TestHome::new(&CLEAN.replace("speed = 5", slip));
        let mut settings = home.settings();
        assert_eq!(values(&settings).0, [2, 1, 1]);
        let warnings = home.files.take_warnings();
        assert!(warnings.len() == 1 && warnings[0].ends_with(warning), "{warnings:?}");
        settings.set_number(&LOOK, 0);
        assert_eq!(home.text(), CLEAN.replace("speed = 5", slip).replace("day", "night"));
    }
}

#[test]
fn a_change_keeps_comments_and_another_copys_changes() {
    let home = TestHome::new("# mine\n[GAME] # all of it\n  Speed = 5   # fast\n\n# the end\n");
    let (mut one, mut other) = (home.settings(), home.settings());
    one.set_number(&SPEED, 0);
    other.set_number(&LOOK, 1);
    one.bind(InPlay::SCHEME, Slot::Pad, [(0, vec![Source::Button(Button::Select)])]);
    let expected = "# mine\n[GAME] # all of it\n  Speed = \"instant\"   # fast\nlook = \"day\"\n\n\
                    # the end\n\n[controls.play.pad]\npause = [\"Select\"]\n";
    assert_eq!(home.text(), expected);
}

#[test]
fn any_name_survives_the_settings_file() {
    let home = TestHome::new("");
    for name in ["<b> & \"Zoë\"", "# [x] = 'y'", "Ωмега\\", "a\nb"] {
        home.settings().set(&NAME, Value::Text(name.to_owned()));
        assert_eq!(home.settings().text(&NAME), name);
    }
    assert_eq!(home.files.take_warnings(), [""; 0]);
}

#[test]
fn a_newer_or_unreadable_settings_file_is_never_written() {
    for text in ["version = 2\n[game]\nspeed = 5\nfuture = 1\n", "%PDF\u{1}\u{2}\n(((\n"] {
        let home = TestHome::new(text);
        let mut settings = home.settings();
        settings.set_number(&SPEED, 7);
        assert_eq!((home.text().as_str(), settings.number(&SPEED)), (text, 7));
        assert!(home.files.take_warnings().iter().any(|it| it.contains("settings.toml is left")));
    }
}

#[test]
fn a_new_settings_file_is_plain_toml_that_holds_the_defaults() {
    let home = TestHome::new("");
    let defaults = values(&home.settings());
    fs::remove_file(home.files.path(SETTINGS_FILE)).unwrap();
    home.settings().create_file();
    assert_eq!(
        home.text().parse::<toml_edit::DocumentMut>().unwrap()["game"]["speed"].as_integer(),
        Some(2)
    );
    assert_eq!(values(&home.settings()), defaults);
    assert_eq!(home.files.take_warnings(), [""; 0]);
}

#[test]
fn mutated_settings_never_panic_and_stay_in_range() {
    let (home, mut rng) = (TestHome::new(""), Rng::new(5));
    let symbols: Vec<char> = "[]{}\"'=#.,\\\n -09é\0".chars().collect();
    for _ in 0..1500 {
        let mut text: Vec<char> = CLEAN.chars().collect();
        for _ in 0..=rng.below(6) {
            let at = rng.below(text.len());
            let new = (rng.below(3) > 0).then(|| symbols[rng.below(symbols.len())]);
            text.splice(at..at + rng.below(2), new);
        }
        let text: String = text.into_iter().collect();
        fs::write(home.files.path(SETTINGS_FILE), &text).unwrap();
        let ([speed, look, loud], _) = values(&home.settings());
        assert!((0..=9).contains(&speed) && look <= 1 && loud <= 1, "{text}");
        assert!(settings_file::edit(&text, SPEED.path, &77.into()).contains("77"), "{text}");
    }
}

fn card(when: i64, name: &str, points: u64) -> Card {
    let score = Score::new("Solo".to_owned(), Measure::Points, points, Seat(0));
    let scores = vec![Score { name: name.to_owned(), ..score }];
    Card { game: "2048".to_owned(), when, scores, ..Card::default() }
}

fn record() -> crate::sim::Record<Game> {
    Timeline::new(Default::default(), 1).record()
}

fn watched(when: i64) -> Card {
    let origin = Some(Origin { online: true, ..Origin::default() });
    Card { game: "2048".to_owned(), when, origin, ..Card::default() }
}

/// Writes replays, and one without a card.
fn fill(archive: &Archive, cards: impl Iterator<Item = Card>) {
    let folder = archive.folder(Collection::Replays);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a friend's.txt"), record().to_string()).unwrap();
    for card in cards {
        let path = folder.join(format!("{}.txt", card.when));
        fs::write(path, card.attach(&record().to_string())).unwrap();
    }
}

/// The times on the replays' cards, from the oldest.
fn times(archive: &Archive) -> Vec<i64> {
    let replays = archive.list(Collection::Replays);
    assert_eq!(replays[0].card.title, "a friend's.txt");
    replays[1..].iter().rev().map(|kept| kept.card.when).collect()
}

#[test]
fn only_watched_rounds_are_capped_and_a_pinned_one_stays() {
    let home = TestHome::new("");
    let archive = home.archive();
    let played = Some(Origin { seats: vec![1], online: true, first_move: 0 });
    fill(
        &archive,
        (0..700).map(|when| match when {
            ..230 => Card { origin: None, ..watched(when) },
            230..460 => Card { origin: played.clone(), ..watched(when) },
            _ => Card { pinned: when == 470, ..watched(when) },
        }),
    );
    archive.finish(
        &archive.new_id(Collection::Replays, "2048"),
        watched(700),
        Default::default(),
        record(),
    );
    home.files.flush();
    assert_eq!(times(&home.archive()), Vec::from_iter((0..460).chain([470]).chain(501..=700)));
}

#[test]
fn clearing_out_spares_the_top_ten_personal_bests_pins_and_strangers() {
    let home = TestHome::new("");
    let archive = home.archive();
    // The older the game, the higher its score.
    fill(
        &archive,
        (0..30).map(|when| {
            let name = if when == 15 { "Zoë" } else { "Ann" };
            Card { pinned: when == 20, ..card(when, name, (1000 - when) as u64) }
        }),
    );
    crate::host::finish(archive.clone().clear_out(archive.clearable(), drop));
    home.files.flush();
    assert_eq!(times(&home.archive()), Vec::from_iter((0..10).chain([15, 20])));
}

#[test]
fn an_older_record_gives_a_seat_only_to_a_name_that_was_chosen_here() {
    let all = Vec::from_iter(0..8);
    type Names = &'static [&'static str];
    let cases: [(Names, Names, &[u8], bool); 7] = [
        (&[], &[], &all, false),
        (&["", "Bob"], &[], &all, false),
        (&["Ann", "Bob"], &["Bob", "Ann"], &all, false),
        (&["Ann", "Bob"], &["Bob"], &[1], true),
        (&["Ann", "Bob"], &[], &[], true),
        (&["Player", "Player 2"], &["Bob"], &[], true),
        (&["Ann", "Ann 2"], &["Ann"], &[], true),
    ];
    let home = TestHome::new("");
    for (names, known, seats, online) in cases {
        let lines = names.iter().zip(0..).map(|(name, seat)| format!("player {seat} \"{name}\"\n"));
        let record = format!("blockparty record 2\ngame 2048\n{}", String::from_iter(lines));
        let path = home.folder.path().join("old.txt");
        fs::write(&path, card(1, "", 1).attach(&record)).unwrap();
        let known = Vec::from_iter(known.iter().map(|&name| name.to_owned()));
        let origin = home.archive().examine(&GameId(path)).unwrap().origin(&known);
        assert_eq!((&origin.seats[..], origin.online), (seats, online), "{names:?} {known:?}");
    }
}

#[test]
fn a_replay_is_read_once_and_again_when_it_has_changed() {
    let home = TestHome::new("");
    let (archive, other_copy) = (home.archive(), home.archive());
    fill(&archive, (1..=3).map(|when| card(when, "Ann", when as u64)));
    let first = archive.list(Collection::Replays);
    let values = || Vec::from_iter(archive.table("2048", "Solo").iter().map(|it| it.score().value));
    other_copy.amend(&first[1].id, |card| card.scores[0].value = 9);
    other_copy.delete(&first[2].id);
    archive.keep_replay(card(0, "Ann", 5), record().to_string());
    home.files.flush();
    assert_eq!(values(), [5, 3, 2, 1]);
    crate::host::finish(archive.clone().refresh());
    assert_eq!(values(), [9, 5, 1]);
    assert!(std::sync::Arc::ptr_eq(&first[3], &archive.list(Collection::Replays)[3]));
}

#[test]
fn a_setting_that_could_not_be_written_is_tried_again() {
    let home = TestHome::new("");
    let (mut settings, path) = (home.settings(), home.files.path(SETTINGS_FILE));
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    settings.set_number(&SPEED, 7);
    home.files.flush();
    fs::remove_dir(&path).unwrap();
    assert_eq!(home.settings().number(&SPEED), 7);
}

#[test]
fn a_damaged_or_newer_game_is_named_and_left_alone() {
    let home = TestHome::new("");
    let (archive, text) = (home.archive(), record().to_string());
    let folder = archive.folder(Collection::Replays);
    fs::create_dir(&folder).unwrap();
    let files = [
        ("noise.txt", "\u{1}\u{2}".to_owned()),
        ("newer.txt", text.replace("record 2", "record 99")),
        ("card.txt", card(1, "Ann", 1).attach(&text).replace("card 1", "card 2")),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    archive.amend(&GameId(folder.join("card.txt")), |card| card.pinned = true);
    assert_eq!(archive.list(Collection::Replays).len(), 1);
    home.files.flush();
    let warnings = home.files.take_warnings().concat();
    for (name, text) in files {
        assert!(warnings.contains(name), "{warnings}");
        assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), text);
    }
}

#[test]
fn a_name_stays_text_on_its_card() {
    let card = card(1, "<b> \"Zoë\"\n0 end #", 1);
    let text = card.attach(&record().to_string());
    assert_eq!(Card::read(&text).unwrap(), Some(card));
    assert!(text.parse::<crate::sim::Record<Game>>().is_ok());
}

#[test]
fn a_frozen_card_with_an_origin_reads_and_writes_the_same_for_good() {
    let frozen = include_str!("../../tests/data/card-1-origin.txt").replace("\r\n", "\n");
    let card = Card::read(&frozen).unwrap().unwrap();
    assert_eq!(card.origin, Some(Origin { seats: vec![1], online: true, first_move: 0 }));
    assert_eq!(card.attach(&frozen), frozen);
}
