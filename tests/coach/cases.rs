//! Records of games in the styles that people play, and positions with one plain fault.

use std::fs;

use blockparty::rules::tetris::{Config, Mode, PieceSet};
use serde_json::{Value, json};

use super::checker::{is_fault, replay, review};
use super::data;
use super::players::{NINE_ZERO, stack};

fn record(name: &str) -> String {
    fs::read_to_string(data(&format!("coach/{name}.txt"))).unwrap()
}

/// How many moves a record has, and the numbers of the faulted ones.
fn faults(name: &str) -> (usize, Vec<Value>) {
    let entries = review(&record(name));
    (
        entries.len(),
        entries.iter().filter(|it| is_fault(it)).map(|it| it["number"].clone()).collect(),
    )
}

#[test]
fn a_four_wide_is_not_faulted() {
    assert_eq!(faults("four-wide"), (11, vec![]));
}

#[test]
fn openers_that_the_drills_do_not_teach_are_not_faulted() {
    assert_eq!(faults("gamushiro"), (7, vec![]));
    assert_eq!(faults("dt-other-base"), (15, vec![]));
}

#[test]
fn stacking_for_tetrises_is_not_faulted() {
    let (pieces, faults) = faults("marathon-clean-tetrises");
    assert!(
        pieces == 60 && [31, 35, 37].iter().all(|it| !faults.contains(&json!(it))),
        "{faults:?}"
    );
}

#[test]
fn a_sprint_is_judged_by_time_keys_and_holes() {
    let entries = review(&record("sprint-played"));
    assert!(!is_fault(&entries[7]) && !is_fault(&entries[28]));
    for entry in entries.iter().filter(|it| is_fault(it)) {
        assert!(entry["reason"].as_str().unwrap().starts_with("This move covers"), "{entry}");
    }
    assert_eq!(entries.iter().map(|it| it["ticks"].as_u64().unwrap()).sum::<u64>(), 1650);
    // Three taps take the first piece to the wall, where one held key would.
    assert_eq!(entries[0]["needless_keys"], 2);
}

#[test]
fn a_2048_move_is_not_blamed_for_a_tile_that_was_wedged_already() {
    let (moves, faults) = faults("2048-solo");
    assert!(
        moves == 329 && [72, 141, 200].iter().all(|it| !faults.contains(&json!(it))),
        "{faults:?}"
    );
}

/// A record in which each command has a tick of its own.
fn tetris(header: &str, commands: &str) -> String {
    let line = |(word, tick): (&str, u32)| match word {
        "left" | "right" => format!("{tick} 0 +{word}\n{tick} 0 -{word}\n"),
        _ => format!("{tick} 0 {word}\n"),
    };
    let lines: String =
        commands.split_whitespace().zip((1..).map(|it| 30 * it)).map(line).collect();
    format!("blockparty record 2\ngame tetris\n{header}\n{lines}")
}

#[test]
fn each_kind_of_fault_is_named() {
    let well = |rows: usize| vec!["XXXXXXXXX."; rows].join("/");
    let opener = "XXXXX....X/XXXXXX...X/XXXXXXX..X/XXXXXX...X";
    let tower = vec!["...XXXX..."; 19].join("/");
    let cases = [
        (
            "mode ultra\nboard XX..XX..../XX.XXXX.XX\nqueue IOJLTSZ".to_owned(),
            "hard",
            "This move covers 2 cells",
        ),
        (
            format!("mode classic\nboard {}\nqueue IO", well(5)),
            "hard",
            "This move misses a Tetris. In 2 pieces you clear 0 rows",
        ),
        (
            format!("mode ultra\nboard {opener}\nqueue OITZZZ"),
            "left left left left hard",
            "This move misses a perfect clear in 3 pieces.",
        ),
        (format!("mode ultra\nboard {tower}\nqueue OOOOOO"), "hard", "This move tops out"),
    ];
    for (header, first, reason) in cases {
        let entries = review(&tetris(&header, &format!("{first}{}", " hard".repeat(12))));
        assert!(
            entries[0]["reason"].as_str().is_some_and(|it| it.starts_with(reason)),
            "{}",
            entries[0]
        );
    }
}

#[test]
fn a_hole_gets_no_verdict_where_the_record_ends_too_soon() {
    let header = "mode ultra\nboard XX..XX..../XX.XXXX.XX\nqueue IOJLTSZ";
    assert!(review(&tetris(header, "hard hard"))[0]["grade"].is_null());
}

#[test]
fn each_piece_of_a_person_has_an_entry_also_round_an_edit() {
    let practice =
        tetris("mode practice", "hard wipe hard hold hard") + "200 0 paint 0 0\n200 0 hard\n";
    let places = |record: &str| -> Value {
        review(record).iter().map(|it| json!([it["seat"], it["number"]])).collect()
    };
    assert_eq!(places(&practice), json!([[0, 1], [0, 2], [0, 3], [0, 4]]));
    let versus = |cpu| tetris(&format!("mode versus\ncpu {cpu}"), "hard hard") + "60 1 hard\n";
    assert_eq!(places(&versus("none")), json!([[0, 1], [0, 2], [1, 1]]));
    assert_eq!(places(&versus("1")), json!([[0, 1], [0, 2]]));
}

#[test]
fn each_kind_of_fault_in_2048_is_named() {
    let cases = [
        (
            "players 1\nboard 1024,512,256,128/8,16,128,64/32,8,2,16/16,64,32,0\n0 0 right",
            "This move loses the game. Another",
        ),
        ("wrong-move forfeit\nboard 2,0,0/0,0,0/0,0,0\n0 0 left", "This move slides no tile"),
        (
            "board 128,128,0/2,4,0/0,0,0\n0 0 down\n0 1 right\n0 0 up\n0 1 down",
            "This move gives away a merge into 256",
        ),
    ];
    for (game, reason) in cases {
        let entry = review(&format!("blockparty record 2\ngame 2048\nseed 1\n{game}\n")).remove(0);
        assert!(entry["reason"].as_str().is_some_and(|it| it.starts_with(reason)), "{entry}");
        assert_eq!(entry["grade"], "blunder");
    }
}

#[test]
fn the_review_prints_as_text_and_refuses_a_game_with_no_coach() {
    let forfeit = "blockparty record 2\ngame 2048\nwrong-move forfeit\nboard 2,0/0,0\n0 0 left\n";
    let text = String::from_utf8(replay(forfeit, &["--review"]).stdout).unwrap();
    assert!(text.starts_with("Move 1: blunder. This move slides no tile"), "{text}");
    assert!(text.ends_with("\n1 mistake in 1 move\n"), "{text}");
    let refusal = replay("blockparty record 2\ngame myblock\n", &["--review"]);
    assert!(!refusal.status.success());
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("a game of Tetris or 2048"));
}

#[test]
fn under_instant_gravity_no_move_beyond_a_wall_is_expected() {
    let board = "..X......./".repeat(7) + "..XX.X.X.X";
    let is_faulted = |level: u8| {
        let header = format!("mode marathon\nlevel {level}\nboard {board}\nqueue OOOOOOO");
        is_fault(&review(&tetris(&header, &"hard ".repeat(14)))[0])
    };
    assert_eq!([is_faulted(10), is_faulted(20)], [true, false]);
}

#[test]
fn a_game_with_any_pieces_is_reviewed() {
    for pieces in PieceSet::shipped() {
        let mut config = Config::new(Mode::Marathon);
        config.pieces = pieces;
        let script = stack(config, 1, &NINE_ZERO, 24, 4);
        let output = replay(&script.record, &["--review", "--json"]);
        let review: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(review["moves"].as_array().unwrap().len(), script.moves.len());
    }
}
