//! `analyze`, `autoplay`, `train` and bad flags.

use blockparty::rules::twenty48::Game;
use blockparty::sim::Timeline;
use serde_json::{Value, json};

use super::{run, scores};

fn json_lines(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn analyze_gives_each_direction_and_the_best() {
    let out = run(&["analyze", "--json", "--merge", "chain"], "2,2,4/8,16,32\n2,4/4,2\n").out;
    let lines = json_lines(&out);
    let left = json!({ "after": [[8, 0, 0], [8, 16, 32]], "points": 12, "moved": true });
    assert_eq!(lines[0]["moves"]["left"], left);
    assert_eq!(lines[0]["moves"]["up"]["moved"], false);
    assert_eq!((&lines[0]["best"], &lines[1]["best"]), (&json!("left"), &Value::Null));
    assert!(run(&["analyze"], "2,2/0,0").out.contains("  left   4,0/0,0  +4\n"));
}

#[test]
fn analyze_reads_text_however_it_was_saved() {
    let expected = run(&["analyze"], "2,2/0,4\n8,0/0,8\n").out;
    let text = "\u{feff}# boards\r\n2, 2/0, 4  # first\r\n\r\n\"8,0/0,8\"";
    let wide = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
    let forms: [Vec<u8>; 3] = [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)];
    for bytes in forms {
        assert_eq!(run(&["analyze"], bytes).out, expected);
    }
}

#[test]
fn analyze_stops_at_a_bad_board_and_names_its_line() {
    let run = run(&["analyze", "--json"], "2,2/0,0\n\n2,3/0,0\n2,2/0,0\n");
    assert!(!run.succeeded && run.err.contains("line 3: \"3\" is not a tile"), "{}", run.err);
    assert_eq!(run.out.lines().count(), 1);
}

#[test]
fn autoplay_reports_each_game_and_records_the_best() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("best.txt");
    let args = ["autoplay", "--games", "3", "--seed", "7", "--size", "2x3", "--json", "--record"];
    let games = json_lines(&run(&[&args[..], &[path.to_str().unwrap()]].concat(), "").out);
    assert_eq!(games.iter().map(|game| &game["seed"]).collect::<Vec<_>>(), [7, 8, 9]);
    let best = games.iter().rev().max_by_key(|game| game["score"].as_u64()).unwrap();
    let record = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let timeline = Timeline::<Game>::load(record).unwrap();
    assert_eq!(best["score"], scores(timeline.state())[0]);
    assert_eq!(best["moves"], timeline.state().moves());
    assert_eq!(best["max_tile"], timeline.state().board().largest().unwrap().value());
    assert!(best["seconds"].as_f64() > Some(0.0) && best["over"] == true);
}

#[test]
fn train_writes_weights() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.bin");
    let run = run(&["train", "--games", "20", "--out", path.to_str().unwrap()], "");
    assert!(run.out.starts_with("20 games: mean score "), "{}", run.err);
    assert!(std::fs::read(path).unwrap().starts_with(b"blockparty weights 1\n"));
}

#[test]
fn bad_flags_name_their_fault() {
    let faults = [
        ("--size 1x4", "2 to 10 rows"),
        ("--size big", "such as 4x4"),
        ("--players 3", "1 or 2 players"),
        ("--players 1 --cpu easy", "needs 2 players"),
        ("--players 1 --best-of 3", "needs 2 players"),
        ("--cpu 5", "easy, medium, hard, expert"),
        ("--merge all", "classic, chain"),
        ("--board 2,2/2", "row 2 has 1 cells"),
        ("--size 3x3 --board 2,2/0,0", "the board is 2x2"),
        ("--best-of 2", "odd number"),
    ];
    for (flags, cause) in faults {
        let run = run(&flags.split(' ').chain(["--text"]).collect::<Vec<_>>(), "");
        assert!(!run.succeeded && run.err.contains(cause), "{flags}: {}", run.err);
    }
}
