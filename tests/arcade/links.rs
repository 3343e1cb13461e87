//! A replay, a puzzle's ID or a fumen opens from a link, and any file opens by what is in it.

use std::fs;

use blockparty::Key::{self, E, Escape};
use blockparty::internals::methods::*;
use blockparty::internals::sharing::{LinkError, SharingExt, link_of, record_in_link};
use blockparty::rules::tetris::Tetris;
use blockparty::sim::{Rules, Timeline};

use super::frozen::{data, records};
use super::{Dice, program};
use crate::support::Player;

const PAGE: &str = "https://games.example.org/arcade/blockparty/";
const ID: &str = "7x7-5CT1-P1B";
/// Four rows with a well of four at the right.
const FUMEN: &str = "v115@9gF8DeF8DeF8DeF8NeAgH";

fn read(name: &str) -> String {
    fs::read_to_string(data(name)).unwrap().replace("\r\n", "\n")
}

fn sprint() -> (String, String) {
    (read("coach/sprint-played.txt"), read("link-1.txt").trim().to_owned())
}

fn in_browser() -> Player {
    let mut player = Player::new();
    player.arcade.set_page_url(&format!("{PAGE}?from=chat#join=secret"));
    player
}

#[test]
fn a_version_1_link_opens_for_good() {
    let (record, link) = sprint();
    assert_eq!(record_in_link(&link), Some(Ok(record)));
}

#[test]
fn every_record_and_any_other_lines_come_back_the_same() {
    let pieces =
        ["0 ", "07 ", "+7 ", "7 ", "4294967295 ", "4294967296 ", "0 a", " ", "é", "\n", "\n"];
    let mut dice = Dice::new(1);
    let noise =
        (0..300).map(|length| String::from_iter((0..length).map(|_| *dice.pick(&pieces))) + "\n");
    let races = ["dig", "survey", "best-survey"].map(|name| read(&format!("races/{name}.txt")));
    for text in records().into_iter().map(|(_, text)| text).chain(races).chain(noise) {
        let link = link_of(&text).unwrap();
        assert!(link["replay=".len()..].bytes().all(|it| it.is_ascii_alphanumeric()));
        assert_eq!(record_in_link(&link), Some(Ok(text)));
    }
}

/// The frozen Sprint's keys with a person's timing. `pace` is about the ticks between two presses.
fn human_sprint(pace: usize, dice: &mut Dice) -> Timeline<Tetris> {
    let (mut text, mut now, mut has_dropped) = (String::new(), 0, true);
    for line in sprint().0.lines().filter(|line| !line.contains("check") && !line.ends_with("end"))
    {
        let Some((_, command)) = line.split_once(" 0 ").filter(|(it, _)| it.parse::<u32>().is_ok())
        else {
            text += &format!("{line}\n");
            continue;
        };
        // Most waits are short and a few are long, and a new piece takes thought.
        let mut wait = |scale: usize| 1 + dice.below(scale) * dice.below(8) / 4 + dice.below(scale);
        now += match command.starts_with('-') {
            true => 1 + wait(2) + wait(1),
            false => wait(if has_dropped { 2 * pace } else { pace / 2 }),
        };
        has_dropped = command == "hard";
        text += &format!("{now} 0 {command}\n");
    }
    Timeline::load(text.parse().unwrap()).unwrap()
}

#[test]
fn a_persons_sprint_fits_in_2000_characters_with_the_pages_address() {
    let mut dice = Dice::new(2);
    for pace in [4, 8, 16, 32] {
        let game = human_sprint(pace, &mut dice);
        let (record, seconds) = (game.record().to_string(), game.end() / 60);
        let presses = record.lines().filter(|it| it.contains(" 0 ") && !it.contains(" -")).count();
        let length = PAGE.len() + 1 + link_of(&record).unwrap().len();
        println!(
            "{seconds} s, {presses} presses: {} characters, and {length} as a URL",
            record.len()
        );
        assert!(game.state().is_over() && presses >= 400 && length <= 2000);
    }
}

fn wrapped(text: &str, width: usize, line_break: &str) -> String {
    let lines = text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
    lines.collect::<Vec<_>>().join(line_break)
}

fn percent_encoded(text: &str) -> String {
    let encode = |it: char| match it.is_ascii_alphanumeric() {
        true => it.to_string(),
        false => format!("%{:02X}", it as u8),
    };
    text.chars().map(encode).collect()
}

/// A short text as chat and mail programs pass it on.
fn passed_on(text: &str) -> Vec<String> {
    let url = format!("{PAGE}#{text}");
    vec![
        text.to_owned(),
        format!("\u{feff} {text}\r\n"),
        format!("Try {url}!"),
        format!("Try {text} and beat me"),
        format!("(see <{url}>)."),
        format!("[my game]({url}), or `{text}`"),
        format!("{PAGE}#{}", percent_encoded(text)),
        format!("https://filter.example/?url={}&data=1", percent_encoded(&percent_encoded(&url))),
        wrapped(&url, PAGE.len() + 10, "\r\n"),
        url,
    ]
}

#[test]
fn a_replays_link_survives_chat_programs() {
    let (record, link) = sprint();
    let url = format!("{PAGE}?replay=1#{link}");
    let broken = [(4, "\n"), (72, "\n> "), (30, "\u{200b}"), (30, "\u{ad}"), (60, "-\n")];
    for text in passed_on(&link).into_iter().chain(broken.map(|(at, it)| wrapped(&url, at, it))) {
        assert_eq!(record_in_link(&text), Some(Ok(record.clone())), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_short_damaged_or_newer_says_so() {
    let (record, link) = sprint();
    for length in "replay=".len()..link.len() {
        let outcome = record_in_link(&format!("{}…", &link[..length])).unwrap();
        let missing = if length < 12 { 12 - length } else { link.len() - length };
        assert_eq!(outcome, Err(LinkError::CutShort { missing }));
    }
    let mut harmless = 0;
    for at in 12..link.len() {
        let other = if &link[at..=at] == "0" { "1" } else { "0" };
        match record_in_link(&[&link[..at], other, &link[at + 1..]].concat()).unwrap() {
            Ok(text) => {
                assert_eq!(text, record);
                harmless += 1;
            }
            Err(cause) => assert!(matches!(cause, LinkError::Damaged | LinkError::TooLarge)),
        }
    }
    // Only padding can change unnoticed.
    assert!(harmless <= 11, "{harmless}");
    assert_eq!(record_in_link(&link.replacen("=1", "=2", 1)), Some(Err(LinkError::Newer)));
    assert_eq!(record_in_link("replay=yes, or no link at all"), None);
}

/// A link with these fields, as the format's first version lays them out.
fn forged(length: u32, columns: [&[u8]; 3]) -> String {
    let columns = columns.map(|column| miniz_oxide::deflate::compress_to_vec(column, 1));
    let mut bytes = postcard::to_allocvec(&(length, 0_u32, columns)).unwrap();
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    let digits = |number: u64, count: u32| {
        let all = Vec::from_iter(('0'..='9').chain('A'..='Z').chain('a'..='z'));
        String::from_iter((0..count).map(|at| all[(number / 62_u64.pow(at) % 62) as usize]))
    };
    let blocks = bytes.as_chunks().0.iter().map(|&block| digits(u64::from_le_bytes(block), 11));
    format!("replay=1{}{}", digits(bytes.len() as u64 / 8, 4), String::from_iter(blocks))
}

#[test]
fn a_link_cannot_unpack_to_more_than_it_says_or_than_the_limit() {
    let long_command = [&vec![b'x'; 1 << 20][..], b"\n"].concat();
    let repeats = [&[1][..], &vec![2; 1 << 20]].concat();
    let cases = [
        (forged((16 << 20) + 1, [b"", b"", b""]), LinkError::TooLarge),
        (forged(100, [&long_command, b"\0", b""]), LinkError::Damaged),
        // A terabyte, if it were written out.
        (forged(16 << 20, [&long_command, &repeats, &vec![0; 1 << 21]]), LinkError::Damaged),
    ];
    for (link, cause) in cases {
        assert_eq!(record_in_link(&link), Some(Err(cause)));
    }
    assert_eq!(link_of(&"#\n".repeat((8 << 20) + 1)), Err(LinkError::TooLarge));
}

#[test]
fn copy_link_gives_a_url_in_a_browser_and_the_short_text_elsewhere() {
    let copied =
        |player: &mut Player, row: &str| player.tap(&[E]).choose(row).arcade.copied().unwrap();
    for (name, text) in records().into_iter().filter(|(_, text)| text.len() < 3000) {
        let (mut desktop, mut browser) = (Player::new(), in_browser());
        desktop.arcade.paste(&text);
        let link = copied(&mut desktop, "Copy link");
        browser.arcade.open_link(&format!("#{link}"));
        assert_eq!(copied(&mut browser, "Copy link"), format!("{PAGE}#{link}"), "{name}");
        assert_eq!(
            copied(&mut browser, "Copy the record"),
            copied(&mut desktop, "Copy the record")
        );
    }
}

#[test]
fn a_link_is_pasted_on_any_menu_and_a_bad_one_is_explained() {
    let link = sprint().1;
    for screen in ["Replays", "Scores", "Options", "Tetris", "Party"] {
        let mut player = Player::with_settings("party.ask-name = false");
        let below = player.choose(screen).arcade.screen();
        player.arcade.paste(&link[..500]);
        assert!(player.sees(below).arcade.notices().concat().contains("cut short"), "{screen}");
        player.arcade.paste(&format!("{PAGE}#{link}"));
        assert!(!player.arcade.notices().concat().contains("cut short"), "{screen}");
        player.sees("replay").tap(&[Escape]).sees(below);
    }
}

#[test]
fn a_puzzles_id_and_a_fumen_open_however_they_are_passed_on() {
    for (short, start) in [(ID, ID), (FUMEN, "v115@9gF8DeF8DeF8DeF8")] {
        for text in passed_on(short) {
            let mut player = Player::new();
            player.arcade.paste(&text);
            assert_eq!(player.arcade.screen(), "play", "{text}: {:?}", player.arcade.notices());
            let copied = player.ctrl(Key::C).arcade.copied().unwrap();
            assert!(copied.starts_with(start), "{text} gives {copied}");
        }
    }
}

#[test]
fn a_puzzles_link_is_copied_in_a_browser_and_works_where_an_id_is_asked_for() {
    let mut browser = in_browser();
    browser.arcade.open_link(&format!("{PAGE}#{ID}"));
    let link = browser.ctrl(Key::C).arcade.copied().unwrap();
    assert_eq!(link, format!("{PAGE}#{ID}"));
    let mut desktop = Player::new();
    desktop.choose("Survey").choose("Enter an ID").arcade.paste(&link);
    assert_eq!(desktop.tap(&[Key::Enter]).ctrl(Key::C).arcade.copied().unwrap(), ID);
}

#[test]
fn a_link_with_nothing_to_open_is_quiet_or_says_why() {
    let cases = [
        ("", ""),
        ("#", ""),
        (PAGE, ""),
        ("#join=secret", ""),
        ("#hello", "holds no replay"),
        ("#7x7-5CT1-P1C", "typing error"),
        ("#v115@9gF8", "fumen"),
    ];
    for (link, cause) in cases {
        let mut player = in_browser();
        player.arcade.open_link(link);
        let notices = player.sees("title").arcade.notices().concat();
        assert!(
            notices.contains(cause) && notices.is_empty() == cause.is_empty(),
            "{link}: {notices}"
        );
    }
}

#[test]
fn a_link_never_takes_a_player_out_of_a_room() {
    let mut player = Player::with_settings("players.first = 'Ann'");
    let room = player.choose("Party").choose("Host").wait(30).arcade.screen();
    player.arcade.open_link(ID);
    player.arcade.paste(FUMEN);
    player.sees(room);
}

#[test]
fn a_file_opens_by_what_is_in_it_in_any_encoding() {
    let files = [
        ("records/2048-goal.txt", "replay", ""),
        ("link-1.txt", "replay", ""),
        ("plans/version-2.txt", "play", ""),
        ("pieces-v1.txt", "tetris-editor", "pieces"),
        ("drills/drill-v2.txt", "tetris-drill", "drills"),
    ];
    for (name, screen, folder) in files {
        let text = read(name).replace('\n', "\r\n");
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut player = in_browser();
        for bytes in [text.into_bytes(), wide] {
            player.arcade.open_file("download (1)", bytes);
            player.wait(1).sees(screen).arcade.shut_down();
        }
        assert!(folder.is_empty() || player.files(folder).len() == 1, "{name}");
    }
    let mut player = in_browser();
    assert!(player.choose("MyBlock").choose("Plans").tap(&[Key::Enter]).arcade.wants_file());
    player.arcade.open_file("plan.csv", b"0;0;0\n0;1;0\n0;0;0\n".to_vec());
    player.sees("play");
}

#[test]
fn a_file_that_does_not_open_is_named_with_the_cause() {
    let files: [(&[u8], &str); 5] = [
        (b"\x89PNG\r\n", "a.txt is not a record"),
        (b"", "a.txt is not a record"),
        (b"blockparty drill 9", "a.txt: line 1: this drill has version 9"),
        (b"blockparty plan 1\n0 0\n0", "a.txt: line"),
        (b"blockparty record 2\ngame 2048\n0 0 lfet", "a.txt: line 3"),
    ];
    for (bytes, cause) in files {
        let mut player = in_browser();
        player.arcade.open_file("C:\\mine\\a.txt", bytes.to_vec());
        let notices = player.sees("title").arcade.notices().concat();
        assert!(notices.starts_with(cause), "{notices}");
    }
}

#[test]
fn the_command_line_takes_a_link_or_a_file_with_one() {
    let (home, link) = (tempfile::tempdir().unwrap(), sprint().1);
    let run = |input: &std::ffi::OsStr| {
        program(home.path()).arg("replay").arg(input).arg("--json").output().unwrap()
    };
    let expected = run(data("coach/sprint-played.txt").as_ref()).stdout;
    assert!(expected.starts_with(b"{"));
    assert_eq!(run(format!("{PAGE}#{link}").as_ref()).stdout, expected);
    assert_eq!(run(data("link-1.txt").as_ref()).stdout, expected);
    let cut = run(link[..400].as_ref());
    assert!(
        cut.status.code() == Some(1) && String::from_utf8_lossy(&cut.stderr).contains("cut short")
    );
}
