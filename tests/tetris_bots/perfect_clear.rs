//! The perfect-clear solver, against known counts, a plain search and the game itself.

use blockparty::bots::tetris::perfect_clear::{Pattern, Puzzle};
use blockparty::bots::tetris::{PieceMove, Situation};
use blockparty::rules::tetris::{Board, Config, Mode, Rotation, Tetris, Tetromino, WIDTH};
use blockparty::sim::{Seat, Timeline};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde::Deserialize;
use serde_json::{Value, json};

use super::tools::tetris;
use crate::plain_solver::PlainSearch;

const OPENER: &str = "#####....#/######...#/#######..#/######...#";

#[derive(Deserialize)]
struct Known {
    patterns: Vec<Case>,
    queues: Vec<Case>,
    listed: Vec<Listed>,
}

#[derive(Debug, Deserialize)]
struct Listed {
    board: String,
    lines: u8,
    pattern: String,
    flags: Vec<String>,
    total: usize,
    failing: usize,
    solutions: usize,
}

#[derive(Debug, Deserialize)]
struct Case {
    board: String,
    lines: u8,
    #[serde(alias = "pattern", alias = "queue")]
    pieces: String,
    hold: bool,
    solvable: Value,
    total: Option<u64>,
}

fn known() -> Known {
    serde_json::from_str(include_str!("../data/perfect_clears.json")).unwrap()
}

fn puzzle(board: &Board, lines: u8, hold: bool) -> Puzzle {
    let puzzle = Puzzle::new(board, lines).unwrap();
    if hold { puzzle } else { puzzle.without_hold() }
}

fn pieces(names: &str) -> Vec<Tetromino> {
    names.chars().map(|name| name.to_string().parse().unwrap()).collect()
}

fn names(pieces: &[Tetromino]) -> String {
    pieces.iter().map(ToString::to_string).collect()
}

/// Plays a solution key by key in a real game.
#[track_caller]
fn assert_clears(board: &Board, lines: u8, queue: &[Tetromino], moves: &[PieceMove]) {
    let mut config = Config::new(Mode::Practice);
    config.board = board.to_string().parse().unwrap();
    config.queue = config.pieces.read_queue(&names(queue)).unwrap();
    let mut game = Timeline::<Tetris>::new(config, 0);
    for choice in moves {
        let commands = Situation::of(game.state(), Seat(0)).unwrap().commands(choice);
        for command in commands.unwrap_or_else(|| panic!("{choice:?} on {board} with {queue:?}")) {
            game.apply(Seat(0), command).unwrap();
        }
    }
    let player = game.state().player(Seat(0));
    assert_eq!((*player.board(), player.lines()), (Board::EMPTY, lines.into()));
}

#[test]
fn counts_equal_those_of_solution_finder() {
    for case in known().patterns {
        let puzzle = puzzle(&case.board.parse().unwrap(), case.lines, case.hold);
        let (pattern, mut settled) = (case.pieces.parse().unwrap(), 0);
        assert_eq!(
            case.solvable,
            puzzle.count(&pattern, |more| settled += more).unwrap(),
            "{case:?}"
        );
        assert_eq!(
            (puzzle.total(&pattern).ok(), Some(settled)),
            (case.total, case.total),
            "{case:?}"
        );
    }
}

#[test]
fn single_queues_get_the_known_answers() {
    for case in known().queues {
        let (board, queue) = (case.board.parse().unwrap(), pieces(&case.pieces));
        let solution = puzzle(&board, case.lines, case.hold).solve(&queue).unwrap();
        assert_eq!(case.solvable, solution.is_some(), "{case:?}");
        solution.inspect(|moves| assert_clears(&board, case.lines, &queue, moves));
    }
}

#[test]
fn openings_are_solved_in_four_lines_and_in_six() {
    let openings: Vec<&str> = include_str!("../data/opening_queues.txt").lines().collect();
    assert_eq!(openings.len(), 100);
    let longer = openings.chunks(10).map(|ten| (6, [&ten[0][..7], ten[1]].concat()));
    for (lines, queue) in openings.iter().map(|&queue| (4, queue.to_owned())).chain(longer) {
        let solution = puzzle(&Board::EMPTY, lines, true).solve(&pieces(&queue)).unwrap();
        assert_clears(&Board::EMPTY, lines, &pieces(&queue), &solution.expect(&queue));
    }
}

/// Full rows with pieces cut out of five columns, some of them across a row, and those pieces.
/// Whether they can be played back depends on kicks, support and the order in which rows clear.
fn carved(rng: &mut Rng) -> (Board, u8, Vec<Tetromino>) {
    let mut board: Board = ["##########"; 6].join("/").parse().unwrap();
    let (left, lines) = (rng.random_range(0..=WIDTH - 5), rng.random_range(2..=6));
    let (wanted, mut kinds) = (rng.random_range(2..=4), Vec::new());
    for _ in 0..200 {
        let kind = *Tetromino::ALL.choose(rng).unwrap();
        let shape = *kind.piece().shape(*Rotation::ALL.choose(rng).unwrap());
        let (x, y) = (left + rng.random_range(0..=5 - shape.width()), rng.random_range(0..lines));
        let gap = rng.random_range(1..10);
        let cells = shape.cells().map(|(dx, dy)| (x + dx, y + dy + i8::from(dy >= gap)));
        let is_solid = cells.clone().all(|(x, y)| y < lines && board.is_blocked(x, y));
        let is_exposed = cells.clone().any(|(x, y)| y + 1 == lines || !board.is_blocked(x, y + 1));
        if kinds.len() < wanted && is_solid && is_exposed {
            cells.for_each(|(x, y)| board.set(x, y, false));
            kinds.push(kind);
        }
    }
    let lines = 6 - board.clear().count();
    (board, lines, kinds)
}

#[test]
fn random_puzzles_get_the_answers_of_a_plain_search() {
    let (mut rng, mut by_answer) = (Rng::seed_from_u64(1), [0; 2]);
    for _ in 0..150 {
        let (board, lines, mut kinds) = carved(&mut rng);
        let (hold, mut plain) = (rng.random_bool(0.7), PlainSearch::default());
        let puzzle = puzzle(&board, lines, hold);
        kinds.shuffle(&mut rng);
        // One more piece goes in anywhere, and is each of the seven in turn.
        let (before, after) = kinds.split_at(rng.random_range(0..kinds.len() + usize::from(hold)));
        let mut solvable = 0;
        for &extra in Tetromino::ALL {
            let queue = [before, &[extra], &after[usize::from(!hold)..]].concat();
            let expected = plain.solves(board, lines, &queue, hold);
            let solution = puzzle.solve(&queue).unwrap();
            assert_eq!(solution.is_some(), expected, "{board} {lines} {queue:?} {hold}");
            solution.inspect(|moves| assert_clears(&board, lines, &queue, moves));
            solvable += u64::from(expected);
            by_answer[usize::from(expected)] += 1;
        }
        let pattern = format!("{}*{}", names(before), names(&after[usize::from(!hold)..]));
        let count = puzzle.count(&pattern.parse().unwrap(), |_| {});
        assert_eq!(count, Ok(solvable), "{board} {lines} {pattern} {hold}");
    }
    assert!(by_answer.iter().all(|&count| count > 250), "{by_answer:?}");
}

#[test]
fn a_long_pattern_counts_the_queues_that_are_solved_one_by_one() {
    for (board, lines, start) in
        [("##......../##........", 4, "SZSZOSZT"), ("", 6, "OOOOOOOOOOOOJJ")]
    {
        let puzzle = puzzle(&board.parse().unwrap(), lines, true);
        let solve = |last: &Tetromino| puzzle.solve(&pieces(&format!("{start}{last}"))).unwrap();
        let solved = Tetromino::ALL.iter().filter_map(solve).count() as u64;
        assert!((1..7).contains(&solved), "{solved}");
        assert_eq!(puzzle.count(&format!("{start}*").parse().unwrap(), |_| {}), Ok(solved));
    }
}

#[test]
fn patterns_are_read_as_players_type_them() {
    let read = |text: &str| text.parse::<Pattern>().unwrap();
    for (typed, plain) in [
        (" i , *P4 ", "I,*p4"),
        ("IT[SZ]p2*", "I,T,[SZ]p2,*"),
        ("[z, s]!", "[SZ]p2"),
        ("[^TIO]", "[SZJL]p1"),
        ("*!", "[IOTSZJL]p7"),
    ] {
        assert_eq!(read(typed), read(plain));
    }
}

fn solve(board: &str, lines: &str, rest: &[&str]) -> Result<String, String> {
    tetris(&[&["solve", "--board", board, "--lines", lines], rest].concat())
}

fn solve_as_json(rest: &[&str]) -> Value {
    serde_json::from_str(&solve(OPENER, "4", &[rest, &["--json"]].concat()).unwrap()).unwrap()
}

#[test]
fn a_solution_is_printed_as_pictures_and_a_fumen() {
    // The full row clears at once.
    let printed = solve("....####../##########/########..", "3", &["--queue", "tiO"]).unwrap();
    let (pictures, fumen) = printed.trim_end().split_once("\n\n").unwrap();
    assert_eq!(pictures, "1. hold I   2. O\nIIII####..  ########OO\n########..  ########OO");
    let pages = fumen::Fumen::decode(fumen).unwrap().pages;
    let kinds: Vec<_> = pages.iter().map(|page| page.piece.unwrap().kind).collect();
    assert_eq!(kinds, [fumen::PieceType::I, fumen::PieceType::O]);
    assert_eq!(pages[1].next_page().field, fumen::Page::default().field);
}

#[test]
fn every_answer_is_a_success() {
    let none = solve(OPENER, "4", &["--queue", "TJSO"]);
    assert_eq!(none.unwrap(), "There is no perfect clear of 4 lines.\n");
    let chance = solve(OPENER, "4", &["--pattern", "*p7"]);
    assert_eq!(chance.unwrap(), "61.19%: 514 of 840 queues can be solved\n");

    assert_eq!(solve_as_json(&["--queue", "TJSO"]), json!({ "solvable": false, "fumen": null }));
    let solved = solve_as_json(&["--queue", "TJSZ"]);
    assert_eq!(solved["solvable"], true);
    assert_eq!(fumen::Fumen::decode(solved["fumen"].as_str().unwrap()).unwrap().pages.len(), 3);
    let counts = solve_as_json(&["--pattern", "*p3", "--no-hold"]);
    assert_eq!(counts, json!({ "solvable": 36, "total": 210 }));
}

#[test]
fn all_solutions_and_failing_queues_are_as_many_as_solution_finder_lists() {
    for case in known().listed {
        let mut flags = vec!["--pattern", &case.pattern, "--all", "--failing", "--json"];
        flags.extend(case.flags.iter().map(String::as_str));
        let answer = solve(&case.board, &case.lines.to_string(), &flags).unwrap();
        let answer: Value = serde_json::from_str(&answer).unwrap();
        let pages = fumen::Fumen::decode(answer["fumen"].as_str().unwrap()).unwrap().pages;
        let counts = ["total", "solvable", "solutions"].map(|key| answer[key].clone());
        assert_eq!(counts, [case.total, case.total - case.failing, case.solutions], "{case:?}");
        assert_eq!(answer["failing"].as_array().unwrap().len(), case.failing, "{case:?}");
        assert_eq!(pages.len(), case.solutions, "{case:?}");
        for page in pages {
            let cells = page.field.iter().flatten();
            let grey = cells.clone().filter(|&&it| it == fumen::CellColor::Grey).count();
            let filled = cells.filter(|&&it| it != fumen::CellColor::Empty).count();
            assert_eq!(
                (grey, filled),
                (case.board.matches('#').count(), 10 * usize::from(case.lines))
            );
        }
    }
}

#[test]
fn the_failing_queues_are_those_that_have_no_solution_one_by_one() {
    let printed = solve(OPENER, "4", &["--hold", "l", "--pattern", "[IOJ]!", "--failing"]).unwrap();
    let fails =
        |queue: &&str| solve_as_json(&["--hold", "L", "--queue", queue])["solvable"] == false;
    let expected: Vec<&str> =
        ["IOJ", "IJO", "OIJ", "OJI", "JIO", "JOI"].into_iter().filter(fails).collect();
    assert!(!expected.is_empty() && expected.len() < 6, "{expected:?}");
    assert_eq!(Vec::from_iter(printed.lines().skip(1)), expected);
}

#[test]
fn a_held_piece_is_played_from_the_hold() {
    let printed = solve("....####../########..", "2", &["--hold", "I", "--queue", "SO"]).unwrap();
    assert!(printed.starts_with("1. hold I   2. O"), "{printed}");
}

#[test]
fn all_solutions_of_one_queue_are_one_fumen() {
    let printed = solve("######..../######....", "2", &["--queue", "IIO", "--all"]).unwrap();
    let (count, fumen) = printed.trim_end().split_once('\n').unwrap();
    assert_eq!((count, fumen::Fumen::decode(fumen).unwrap().pages.len()), ("1 solution", 1));
    let none = solve_as_json(&["--queue", "TJSO", "--all"]);
    assert_eq!(none, json!({ "solvable": false, "solutions": 0, "fumen": null }));
}

#[test]
fn fumens_and_unions_are_counted_as_by_solution_finder() {
    let count = |board: &str, pattern: &str| {
        let answer = solve(board, "4", &["--pattern", pattern, "--json"]).unwrap();
        let answer: Value = serde_json::from_str(&answer).unwrap();
        ["solvable", "total"].map(|key| answer[key].as_u64().unwrap())
    };
    assert_eq!(count("v115@9gF8DeF8DeF8DeF8NeTNJ", "*p4"), [258, 840]);
    for union in
        ["O,*p4\nS,*p4", "O,*p4,;S,*p4;", "# two; or so\r\n'O,*p4' # first\r\n\r\n[OS],*p4"]
    {
        assert_eq!(count("v115@9gF8DeE8EeF8DeG8MeAgH", union), [940, 1680], "{union}");
    }
    assert_eq!(count(OPENER, "#Q=[T](J)SZ;#Q=[](T)JSO"), [1, 2]);
}

#[test]
fn a_fumen_gives_the_solver_its_placed_pieces_and_its_quiz() {
    let mut fumen = fumen::Fumen::decode("v115@vhBxOJTtB").unwrap();
    fumen.pages[0].comment = Some("#Q=[](I)OIII".to_owned());
    let printed = solve(&fumen.encode(), "2", &[]).unwrap();
    assert!(
        printed.contains("1. I") && printed.contains("3. I") && !printed.contains("4."),
        "{printed}"
    );
    let first = solve(&fumen.encode(), "1", &["--page", "1"]).unwrap_err();
    assert!(first.contains("have 6 empty"), "{first}");
}

#[test]
fn bad_puzzles_and_patterns_are_named() {
    let cases: [(&str, &str, &[&str], &str); 13] = [
        (OPENER, "4", &["--queue", "IOT", "--hold", "TI"], "takes one piece"),
        (OPENER, "4", &["--queue", "IOT", "--hold", "T", "--no-hold"], "cannot be used with"),
        (OPENER, "4", &["--queue", "IOT", "--failing"], "cannot be used with"),
        ("", "4", &["--pattern", "[IOJL]!,[IOJL]!,[JL]!", "--all"], "more than 10000 solutions"),
        (OPENER, "7", &["--queue", "I"], "1..=6"),
        (OPENER, "3", &["--queue", "I"], "is 4 rows high"),
        (OPENER, "5", &["--queue", "I"], "have 22 empty"),
        ("##########", "1", &["--queue", "I"], "full already"),
        (OPENER, "4", &["--queue", "IO"], "take 3 pieces, but it has only 2"),
        (OPENER, "4", &["--queue", "IOX"], "\"X\" names no piece"),
        (OPENER, "4", &[], "--queue"),
        (OPENER, "4", &["--queue", "IOT", "--pattern", "*p4"], "cannot be used with"),
        ("", "4", &["--pattern", "***********"], "it has 1977326743 queues"),
    ];
    for (board, lines, rest, cause) in cases {
        let error = solve(board, lines, rest).unwrap_err();
        assert!(error.contains(cause), "{lines} {rest:?}: {error}");
    }
    for (pattern, cause) in [
        ("", "a part is empty"),
        ("I,,T", "a part is empty"),
        ("I,é", "'é' names no piece"),
        ("[SZ", "not closed"),
        ("[^IOTSZJL]", "no piece in it"),
        ("[SZS]", "names S twice"),
        ("Tp2", "p goes after"),
        ("[SZ]p3", "from 1 to 2"),
        ("*p", "from 1 to 7"),
        ("*p99999999999999999999999", "from 1 to 7"),
        ("*p4;*p3", "as many pieces as the first, 4, but one gives 3"),
        ("*p2", "take 3 pieces, but it has only 2"),
    ] {
        let error = solve(OPENER, "4", &["--pattern", pattern]).unwrap_err();
        assert!(error.contains(cause), "{pattern}: {error}");
    }
}
