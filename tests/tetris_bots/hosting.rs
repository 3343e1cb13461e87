//! Hosting Tetris Bot Protocol programs, with a scripted one that behaves and misbehaves.

use std::fs;
use std::process::{Command as Process, Stdio};
use std::time::Duration;

use blockparty::bots::tetris::{Driver, Forfeit, Program};
use blockparty::internals::ChildProcesses;
use blockparty::rules::tetris::{
    Command, Config, Control, Opponent, Outcome, PieceSet, Rotate, Tetris,
};
use blockparty::sim::{Record, Seat, Timeline};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::cpu::{drive, versus};
use super::tools::tetris;

const BOT: Seat = Seat(1);

struct Mock {
    log: NamedTempFile,
    command: String,
}

impl Mock {
    fn new(answers: &[&str]) -> Self {
        let log = NamedTempFile::new().unwrap();
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tetris_bots/mock_bot.sh");
        let words = ["sh", script, log.path().to_str().unwrap()];
        Self { command: shlex::try_join(words.iter().chain(answers).copied()).unwrap(), log }
    }

    fn driver(&self, patience: Duration) -> [Driver; 1] {
        [Driver::hosting(BOT, Program::launch(&ChildProcesses, &self.command, patience).unwrap())]
    }

    /// Plays against an idle person until the mock's answers run out.
    fn play(&self, config: Config, patience: Duration) -> (Tetris, Forfeit) {
        let (mut game, mut drivers) = (Timeline::new(config, 0), self.driver(patience));
        drive(&mut game, BOT.0, &mut drivers, 600);
        assert_eq!(game.state().outcome(), Some(Outcome::Won(Seat(0))));
        (game.state().clone(), drivers[0].forfeit().unwrap().clone())
    }

    /// The messages of one type that it was sent.
    fn heard(&self, kind: &str) -> Vec<Value> {
        let log = fs::read_to_string(&self.log).unwrap();
        let messages = log.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap());
        messages.filter(|message| message["type"] == kind).collect()
    }

    fn is_running(&self) -> bool {
        let log = fs::read_to_string(&self.log).unwrap();
        let probe = format!("kill -0 {}", log.lines().next().unwrap());
        Process::new("sh").args(["-c", &probe]).stderr(Stdio::null()).status().unwrap().success()
    }
}

/// A suggestion of moves such as `T south 4 1 full`.
fn suggest(moves: &[&str]) -> String {
    let parse = |words: &&str| {
        let words: Vec<&str> = words.split(' ').chain(["none"]).collect();
        let [x, y] = [words[2], words[3]].map(|number| number.parse::<i32>().unwrap());
        let location = json!({"type": words[0], "orientation": words[1], "x": x, "y": y});
        json!({"location": location, "spin": words[4]})
    };
    json!({"type": "suggestion", "moves": moves.iter().map(parse).collect::<Vec<_>>()}).to_string()
}

fn set_up(board: &str, queue: &str) -> Config {
    let mut config = versus(Opponent::Bot);
    config.board = board.parse().unwrap();
    config.queue = config.pieces.read_queue(queue).unwrap();
    config
}

#[test]
fn a_bot_is_told_the_game_and_its_moves_are_played() {
    let moves = ["T south 4 1 full", "I east 9 2", "O west 1 1"].map(|words| suggest(&[words]));
    let mock = Mock::new(&moves.each_ref().map(String::as_str));
    let config = set_up("####....../###...####/####.#####", "TSIOZJL");
    let (game, forfeit) = mock.play(config, Program::PATIENCE);
    let player = game.player(BOT);
    assert_eq!(player.board().to_string(), ".........#/##.......#/##.......#/####.....#");
    assert_eq!((player.stats().attack, forfeit), (4, Forfeit::Resigned));

    let [start] = &mock.heard("start")[..] else { panic!("it was started more than once") };
    assert_eq!(start["queue"], json!(["T", "S", "I", "O", "Z", "J"]));
    assert_eq!(start["board"].as_array().unwrap().len(), 40);
    assert_eq!(start["board"][0], json!(["G", "G", "G", "G", null, "G", "G", "G", "G", "G"]));
    assert_eq!(mock.heard("play").len(), 3);
    let dealt = mock.heard("new_piece");
    assert_eq!((dealt.len(), &dealt[0]["piece"]), (4, &json!("L")));
}

#[test]
fn the_bag_holds_what_the_queue_has_not_shown() {
    let mock = Mock::new(&["die"]);
    mock.play(versus(Opponent::Bot), Program::PATIENCE);
    let start = &mock.heard("start")[0];
    let lists = [&start["queue"], &start["randomizer"]["bag_state"]];
    let pieces = lists.into_iter().flat_map(|list| list.as_array().unwrap());
    let mut names: Vec<&str> = pieces.map(|name| name.as_str().unwrap()).collect();
    names.sort_unstable();
    assert_eq!(names.concat(), "IJLOSTZ");
}

#[test]
fn a_bot_is_promised_a_bag_only_if_no_queue_is_given() {
    for (queue, randomizer) in [("", "seven_bag"), ("OOOO", "unknown")] {
        let mock = Mock::new(&["die"]);
        mock.play(set_up("", queue), Program::PATIENCE);
        assert_eq!(mock.heard("rules")[0]["randomizer"], randomizer);
        assert_eq!(mock.heard("start")[0]["randomizer"]["type"], randomizer);
    }
}

#[test]
fn fields_that_we_do_not_use_may_hold_anything() {
    let info = r#"{"type":"info","name":"Lax","version":2,"features":null}"#;
    let mut suggestion: Value = serde_json::from_str(&suggest(&["I north 4 0"])).unwrap();
    suggestion["move_info"] = json!("plenty");
    let mock = Mock::new(&[&format!("{info}\n{suggestion}")]);
    let (game, forfeit) = mock.play(set_up("", "I"), Program::PATIENCE);
    assert_eq!((game.player(BOT).stats().pieces, forfeit), (1, Forfeit::Resigned));
}

#[test]
fn what_a_bot_has_started_ends_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Process::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = r#"(sleep 30; echo outlived) >"$0" & wait"#;
    let command = shlex::try_join(["sh", "-c", script, pipe.to_str().unwrap()]).unwrap();
    let program = Program::launch(&ChildProcesses, &command, Program::PATIENCE).unwrap();
    // Opening waits for the child to start, and reading for it to end.
    let child = fs::File::open(&pipe).unwrap();
    drop(program);
    assert_eq!(std::io::read_to_string(child).unwrap(), "");
}

#[test]
fn a_bot_starts_anew_after_garbage() {
    let mock = Mock::new(&[&suggest(&["I north 6 4"])]);
    let mut game = Timeline::new(set_up(&["####.#####"; 4].join("/"), "I"), 0);
    let left = Control::Left;
    let turn = Command::Rotate(Rotate::Clockwise);
    for command in [turn, Command::Press(left), Command::Release(left), Command::HardDrop] {
        game.apply(Seat(0), command).unwrap();
    }
    game.tick();
    drive(&mut game, BOT.0, &mut mock.driver(Program::PATIENCE), 100);
    let starts = mock.heard("start");
    assert_eq!((starts.len(), mock.heard("stop").len(), mock.heard("play").len()), (2, 1, 0));
    assert_eq!(starts[1]["board"][12][5], "G");
}

#[test]
fn the_first_legal_suggestion_is_played() {
    let mock = Mock::new(&[&suggest(&["O north 4 9", "O north 0 0", "O north 8 0"]), "die"]);
    let (game, _) = mock.play(set_up("", "O"), Program::PATIENCE);
    assert_eq!(game.player(BOT).board().to_string(), "##......../##........");
}

#[test]
fn a_bot_that_cheats_forfeits() {
    let cheats = [
        "O north 4 9",
        "O north 9 3",
        "O north 0 0",
        "O north 4 1",
        "I north 4 3",
        "O north 2000000000 -2000000000",
        "O north 127 127",
        "O sideways 4 3",
        "Q north 4 3",
    ];
    for cheat in cheats {
        let config = set_up(".#########/#..#######/..########", "OSI");
        let (game, forfeit) = Mock::new(&[&suggest(&[cheat])]).play(config, Program::PATIENCE);
        let words: Vec<&str> = cheat.split(' ').collect();
        let unknown = match words[..2] {
            ["Q", _] => "; the pieces are I, O, T, S, Z, J, L",
            [_, "sideways"] => "; the orientations are north, east, south, west",
            _ => "",
        };
        let told = format!("{} {} at {},{}{unknown}", words[0], words[1], words[2], words[3]);
        assert_eq!((forfeit, game.player(BOT).stats().pieces), (Forfeit::Illegal(told), 0));
    }
}

#[test]
fn a_bot_may_not_play_inside_a_sealed_cave() {
    let config = set_up("#########./..########/..########", "O");
    let (_, forfeit) = Mock::new(&[&suggest(&["O north 0 0"])]).play(config, Program::PATIENCE);
    assert!(matches!(forfeit, Forfeit::Illegal(_)));
}

#[test]
fn a_bot_that_dies_or_talks_nonsense_forfeits() {
    let cases = [
        ("die", "stopped running"),
        ("refuse", "refused the game's rules"),
        ("hello", "broke the protocol: expected value at line 1 column 1 in \"hello\""),
        (r#"{"type":"suggestion"}"#, "missing field `moves`"),
        (r#"{"moves":[],"comment":"a line too long to quote in full"}"#, "`type` in"),
        ("babble", "longer than 1048576 bytes"),
    ];
    for (answer, cause) in cases {
        let mock = Mock::new(&[answer]);
        let (_, forfeit) = mock.play(versus(Opponent::Bot), Program::PATIENCE);
        assert!(forfeit.to_string().contains(cause), "{answer}: {forfeit}");
        assert!(!mock.is_running());
    }
}

#[test]
fn a_bot_that_hangs_forfeits_and_is_ended() {
    let patience = Duration::from_millis(700);
    for answer in ["hang", "chatter"] {
        let mock = Mock::new(&[answer]);
        assert_eq!(
            mock.play(versus(Opponent::Bot), patience).1,
            Forfeit::Silent("suggestion", patience)
        );
        assert!(!mock.is_running());
    }
}

#[test]
fn a_hanging_bot_holds_up_no_frame() {
    let (mock, mut commands) = (Mock::new(&["hang"]), Vec::new());
    let mut game = Timeline::<Tetris>::new(versus(Opponent::Bot), 0);
    let [mut driver] = mock.driver(Duration::from_secs(60));
    for _ in 0..100 {
        driver.commands(game.state(), &blockparty::internals::Threads, &mut commands);
        game.tick();
    }
    assert!(commands.is_empty() && driver.forfeit().is_none());
}

#[test]
fn a_bot_is_not_given_custom_pieces() {
    let mut config = versus(Opponent::Bot);
    config.pieces = PieceSet::shipped().into_iter().find(|set| !set.is_standard()).unwrap();
    assert_eq!(Mock::new(&[]).play(config, Program::PATIENCE).1, Forfeit::Unsupported);
}

#[test]
fn a_duel_reports_each_forfeit_and_records_no_command() {
    let (mock, file) = (Mock::new(&["die"]), NamedTempFile::new().unwrap());
    let path = file.path().to_str().unwrap();
    let options = ["--games", "2", "--cpu", "2", "--seed", "8", "--record", path];
    let report = tetris(&[&["duel", "--bot", &mock.command], &options[..]].concat()).unwrap();
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!(
        lines[0],
        "game 1 (seed 8): Block Party won at piece 1 by forfeit: the bot stopped running"
    );
    assert_eq!(
        lines[1],
        "game 2 (seed 9): Block Party won at piece 0 by forfeit: the bot stopped running"
    );
    assert!(lines[2].starts_with("Block Party level 2: won 2,"), "{report}");
    assert!(lines[3].starts_with("Mock 1: won 0,"), "{report}");

    let text = fs::read_to_string(path).unwrap();
    assert!(text.starts_with("blockparty record 2\n") && !text.contains("mock_bot"));
    let mut game = Timeline::load(text.parse::<Record<Tetris>>().unwrap()).unwrap();
    game.seek(game.end());
    assert!(game.end() > 0 && game.state().player(Seat(0)).gravity() == 0);
    assert_eq!(game.state().outcome(), Some(Outcome::Won(Seat(1))));
}

/// The milliseconds on the program's closing line. With no piece placed, that is all its time.
fn time_in_a_duel(answer: &str) -> f64 {
    let mock = Mock::new(&[answer]);
    let options = ["--blind", "--cpu", "1", "--think", "400", "--patience", "600000"];
    let report = tetris(&[&["duel", "--bot", &mock.command], &options[..]].concat()).unwrap();
    let (before, _) = report.rsplit_once(" ms a piece").unwrap();
    before.rsplit_once(' ').unwrap().1.parse().unwrap()
}

#[test]
fn a_duel_measures_the_cpu_time_of_all_the_programs_processes() {
    let (idle, busy) = (time_in_a_duel("die"), time_in_a_duel("toil"));
    // The busy one spends a second by the kernel's limit, which a virtual machine counts loosely.
    assert!(idle < 400.0 && busy > 400.0, "{idle} and {busy} ms");
}
