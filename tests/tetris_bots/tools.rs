//! The subcommands that open no window.

use std::process::Command;

/// What `blockparty tetris ARGUMENTS` prints: its output if it succeeds, else its error.
pub fn tetris(arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blockparty"));
    let output = command.arg("tetris").args(arguments).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn perft_prints_the_count_first() {
    assert!(tetris(&["perft", "--queue", "iol"]).unwrap().starts_with("5266 "));
    let board = "####....../###...####/####.#####";
    assert!(tetris(&["perft", "--queue", "TS", "--board", board]).unwrap().starts_with("672 "));
}

#[test]
fn autoplay_reports_its_game() {
    let report = tetris(&["autoplay", "--cpu", "3", "--count", "50", "--seed", "7"]).unwrap();
    assert!(report.starts_with("seed 7: survived 50 pieces"), "{report}");
}

#[test]
fn tune_prints_each_weight_of_its_style() {
    let tune = |flags: &[&str]| tetris(&[&["tune", "--cpu", "1"], flags].concat()).unwrap();
    let own = tune(&["--trials", "0"]);
    assert!(own.starts_with("Holes ") && own.contains("\nwasted_t "), "{own}");
    assert_ne!(tune(&["--trials", "3"]), own);
    let guess = tune(&["--trials", "0", "--style", "careful", "--from-scratch"]);
    assert!(guess.starts_with("Holes              -50\n") && !guess.contains("Slots"), "{guess}");
}

#[test]
fn bad_arguments_are_named() {
    let cases: [(&[&str], &str); 9] = [
        (&["perft", "--queue", "IXO"], "\"XO\" names no piece"),
        (&["perft", "--queue", ""], "at least one piece"),
        (&["perft", "--queue", "I", "--board", "###"], "row 1 has 3 cells"),
        (&["autoplay", "--cpu", "6"], "1, 2, 3, 4, 5"),
        (&["tune", "--style", "wild"], "attacking, stacking, careful"),
        (&["duel", "--bot", "x", "--games", "0"], "--games"),
        (&["duel", "--bot", ""], "is empty"),
        (&["duel", "--bot", "'open"], "unclosed quote"),
        (&["duel", "--bot", "./no-such-bot --fast"], "cannot run the bot \"./no-such-bot\""),
    ];
    for (arguments, cause) in cases {
        let error = tetris(arguments).unwrap_err();
        assert!(error.contains(cause), "{arguments:?}: {error}");
    }
}
