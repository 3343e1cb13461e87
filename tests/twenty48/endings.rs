//! The goal in points, the turn limit and resigning.

use std::num::NonZeroU32;

use blockparty::Key;
use blockparty::bots::twenty48::{cpu_move, hint, solo_move};
use blockparty::rules::twenty48::Direction::{self, Left, Right};
use blockparty::rules::twenty48::{Game, Level, Options, Outcome, Players, Start};
use blockparty::sim::{Record, Rejected, Seat, Timeline};

use super::{dice, run, scores, start_from};
use crate::support::Player;

fn limited(size: &str, goal: u32, turns: u32) -> Options {
    let mut options = Options { start: Start::Fresh(size.parse().unwrap()), ..Options::default() };
    (options.goal, options.turns) = (NonZeroU32::new(goal), NonZeroU32::new(turns));
    options
}

fn load(text: &str) -> Timeline<Game> {
    Timeline::load(text.parse().unwrap()).unwrap()
}

#[test]
fn a_game_ends_exactly_at_its_first_limit_and_both_have_the_same_turns() {
    let mut roll = dice(7);
    let (mut by_goal, mut by_turns) = (0, 0);
    for seed in 0..100 {
        let (goal, turns) = (1 + roll(200) as u32, 1 + roll(30) as u32);
        let mut options = limited("7x7", goal, turns);
        options.first = Seat(seed as u8 % 2);
        let mut game = Timeline::<Game>::new(options, seed);
        loop {
            let taken = [0, 1].map(|seat| {
                game.entries().iter().filter(|entry| entry.seat == Seat(seat)).count() as u32
            });
            let left = [0, 1].map(|seat| game.state().turns_left(Seat(seat)));
            assert_eq!(left, taken.map(|taken| Some(turns - taken)));
            let points = scores(game.state());
            let has_goal = points.iter().any(|&points| points >= goal.into());
            let expected =
                (has_goal || taken == [turns; 2]).then(|| match points[0] == points[1] {
                    true => Outcome::Draw,
                    false => Outcome::Won(Seat((points[1] > points[0]).into())),
                });
            assert_eq!(game.state().outcome(), expected);
            if expected.is_some() {
                *(if has_goal { &mut by_goal } else { &mut by_turns }) += 1;
                break;
            }
            game.apply(game.state().turn(), Direction::ALL[roll(4)]).ok();
        }
        assert_eq!(load(&game.record().to_string()).state(), game.state());
    }
    assert!(by_goal > 10 && by_turns > 10, "{by_goal} and {by_turns}");
}

#[test]
fn a_resignation_is_a_step_that_is_recorded_undone_and_redone() {
    let mut game = start_from("8,8,0/0,0,0", |_| {});
    game.apply(Seat(0), Left).unwrap();
    (0..5).for_each(|_| game.tick());
    let before = game.state().clone();
    game.resign(Seat(0)).unwrap();
    let resigned = Some(Outcome::Resigned { loser: Seat(0), winner: Some(Seat(1)) });
    assert_eq!(game.state().outcome(), resigned);
    assert_eq!(game.resign(Seat(1)), Err(Rejected::Over));

    let text = game.record().to_string();
    assert!(text.starts_with("blockparty record 2") && text.contains("\n5 0 resign\n"), "{text}");
    let mut game = load(&text);
    assert_eq!((game.state().outcome(), game.record().to_string()), (resigned, text));
    game.seek(4);
    assert!(game.state() == &before && game.advance() && game.state().outcome() == resigned);
    assert!(game.undo() && game.state() == &before && game.has_future());
    assert!(game.redo() && game.state().outcome() == resigned && game.undo());
    game.apply(Seat(1), Right).unwrap();
    assert!(!game.has_future() && !game.record().to_string().contains("resign"));

    let late = "blockparty record 2\ngame 2048\n0 1 resign\n0 0 left\n".parse::<Record<Game>>();
    assert_eq!(late.unwrap_err().to_string(), "line 4: no command may follow a resignation");
}

#[test]
fn every_level_and_the_hint_take_a_goal_in_reach() {
    // With no goal, the better players decline this merge, which sets up a larger one.
    let board = "64,32,32,0/2,4,8,16/0,0,0,0/0,0,0,0";
    let game = start_from(board, |options| options.goal = NonZeroU32::new(64));
    let moves = Level::ALL.iter().map(|&level| cpu_move(game.state(), level));
    for made in moves.chain([hint(game.state())]) {
        assert!(matches!(made, Some(Left | Right)), "{made:?}");
    }
}

#[test]
fn the_cpu_wins_more_short_games_than_its_self_that_ignores_the_limit() {
    for (goal, turns) in [(0, 4), (24, 0)] {
        let mut wins = [0; 2];
        for seed in 0..400 {
            let mut options = [limited("4x4", goal, turns), Options::default()];
            options.iter_mut().for_each(|it| it.first = Seat(seed as u8 % 2));
            // Seat 1 sees the same game with no limit.
            let mut games = options.map(|options| Timeline::<Game>::new(options, seed / 2));
            while games[0].state().outcome().is_none() {
                let seat = games[0].state().turn();
                let made = cpu_move(games[seat.index()].state(), Level::Hard).unwrap();
                games.iter_mut().for_each(|game| game.apply(seat, made).unwrap());
            }
            if let Some(seat) = games[0].state().outcome().unwrap().winner() {
                wins[seat.index()] += 1;
            }
        }
        println!("goal {goal}, {turns} turns: {wins:?}");
        assert!(wins[0] > wins[1]);
    }
}

#[test]
fn solo_hints_score_more_in_the_last_turns_than_the_usual_play() {
    let total = |choose: fn(&Game) -> Option<Direction>| -> u64 {
        let play = |seed: u64| {
            let mut options = limited("4x4", 0, 3);
            options.players = Players::Solo;
            options.start = Start::From("256,64,32,4/16,8,32,2/16,2,0,0/4,0,0,0".parse().unwrap());
            let mut game = Timeline::<Game>::new(options, seed);
            while game.state().outcome().is_none() {
                game.apply(Seat(0), choose(game.state()).unwrap()).unwrap();
            }
            scores(game.state())[0]
        };
        (0..8).map(play).sum()
    };
    let (aware, blind) = (total(hint), total(|game| solo_move(game.board(), game.options().merge)));
    assert!(aware > blind, "{aware} and {blind}");
}

#[test]
fn the_console_shows_the_limits_and_says_what_ended_the_game() {
    let play = |flags: &[&str], input: &str| {
        run(&[&["--text", "--seed", "1", "--board", "8,8,0/0,0,0"], flags].concat(), input).out
    };
    let endings = [
        (play(&["--goal", "16"], "a"), "Goal: 16", "the goal is reached. Player 0 wins!"),
        (play(&["--turns", "1"], "a s"), "Turns left: 1", "no turn remains. Player 0 wins!"),
        (play(&[], "a RESIGN"), "resign", "Player 1 resigns. Player 0 wins!"),
    ];
    for (out, shown, ending) in endings {
        assert!(out.contains(shown) && out.trim_end().ends_with(ending), "{out}");
    }
    for flag in ["--goal=0", "--turns=0", "--turns=-1", "--goal=many"] {
        assert!(run(&["--text", flag], "").err.contains("expected a number from 1 to"), "{flag}");
    }
}

#[test]
fn the_pause_menu_resigns_only_after_a_confirmation() {
    let mut player = Player::new();
    player.play("game 2048\nboard 8,8,0/0,0,0").tap(&[Key::Left]);
    let ask: fn(&mut Player) -> &mut Player = |it| it.tap(&[Key::Escape]).choose("Resign");
    ask(&mut player).choose("Cancel").wait(10).sees("play");
    ask(&mut player).select("Player 1 resigns").tap(&[Key::Escape]).wait(10).sees("play");
    ask(&mut player).choose("Player 1 resigns").wait_for("result");
    let game = load(&player.only_record("replays"));
    let resigned = Outcome::Resigned { loser: Seat(0), winner: Some(Seat(1)) };
    assert_eq!((game.entries().len(), game.state().outcome()), (1, Some(resigned)));
}

#[test]
fn the_window_counts_players_from_1_and_json_from_0_as_the_console_does() {
    let mut player = Player::new();
    player.play("game 2048\nboard 8,8,0/0,0,0").tap(&[Key::Left, Key::Delete]);
    player.select("Player 1 resigns").choose("Player 2 resigns").wait_for("result");
    let (record, file) = (player.only_record("replays"), player.home().join("game.txt"));
    assert!(record.contains(" 1 resign\n") && !record.contains("\nplayer "), "{record}");
    std::fs::write(&file, record).unwrap();
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_blockparty"));
    program.env("BLOCKPARTY_HOME", player.home()).arg("replay").arg(file).arg("--json");
    let json: serde_json::Value =
        serde_json::from_slice(&program.output().unwrap().stdout).unwrap();
    assert_eq!([0, 1].map(|seat| &json["players"][seat]["name"]), ["Player 0", "Player 1"]);
}

#[test]
fn the_set_up_screen_offers_a_turn_limit_to_two_players_on_a_large_grid() {
    let cases = [("two", 6, 200), ("versus CPU", 6, 200), ("two", 5, 0), ("solo", 6, 0)];
    for (players, rows, turns) in cases {
        let settings = format!("[2048]\nplayers = \"{players}\"\ngrid = \"custom\"\nrows = {rows}");
        let mut player = Player::with_settings(&settings);
        player.tap(&[Key::Right, Key::Enter, Key::Enter]).wait_for("play");
        player.tap(&[Key::Left, Key::Right]);
        assert_eq!(load(&player.only_record("saves")).config().turns, NonZeroU32::new(turns));
    }
}

#[test]
fn limited_games_have_tables_of_their_own() {
    let cases = [
        ("turns 6", r#""table":"Solo 2×2 in 6 turns","measure":"points""#),
        ("goal 4", r#""table":"Solo 2×2 to 4","measure":"moves""#),
    ];
    for (limit, table) in cases {
        let mut player = Player::new();
        player.play(&format!("game 2048\nplayers 1\nsize 2x2\n{limit}"));
        for key in [Key::Left, Key::Down, Key::Right, Key::Up].repeat(4) {
            player.tap(&[key]);
        }
        let replay = player.wait_for("result").only_record("replays");
        assert!(replay.contains(table), "{replay}");
    }
}
