//! The perfect-clear solver: counts, single queues, a proof that there is none, and a plain search
//! for scale.

// The plain solver is shared with the arcade's tests.
extern crate blockparty_engine as blockparty;

#[path = "../../tests/support/plain_solver.rs"]
mod plain_solver;
mod support;

use std::time::Instant;

use blockparty_engine::bots::tetris::perfect_clear::{Pattern, Puzzle};
use blockparty_engine::rules::tetris::{Board, Tetromino};
use plain_solver::PlainSearch;
use support::{Suite, Target};

const STAIRS: &str = "##......../###......./#####...../######....";
const SIX_LINES: &str = "##......../##......../###......#/#######..#/######...#/#######.##";
/// As large as the plain search can take. The second queue has no solution.
const FOUR_PIECES: (&str, [&str; 2]) =
    ("######..../######..../######..../######....", ["TZITS", "TSJOZ"]);

fn pieces(names: &str) -> Vec<Tetromino> {
    names.chars().map(|name| name.to_string().parse().expect("it names a piece")).collect()
}

fn board(rows: &str) -> Board {
    rows.parse().expect("it is a board")
}

fn puzzle(rows: &str, lines: u8) -> Puzzle {
    Puzzle::new(&board(rows), lines).expect("the rows can be filled")
}

fn solves(puzzle: &Puzzle, queue: &[Tetromino]) -> bool {
    puzzle.solve(queue).expect("the queue is long enough").is_some()
}

/// The median queue and the slowest, by the best of a few runs each.
fn median_and_worst(puzzle: &Puzzle, mut queues: Vec<Vec<Tetromino>>) -> [Vec<Tetromino>; 2] {
    queues.sort_by_cached_key(|queue| {
        let time = |_: u8| {
            let start = Instant::now();
            assert!(solves(puzzle, queue));
            start.elapsed()
        };
        (0..5).map(time).min()
    });
    [queues.len() / 2, queues.len() - 1].map(|index| queues[index].clone())
}

fn main() {
    let mut suite = Suite::from_args();
    let bag: Pattern = "*p7".parse().expect("it is a pattern");
    for (name, puzzle, solvable) in
        [("stairs", puzzle(STAIRS, 4), 4240), ("six-lines", puzzle(SIX_LINES, 6), 5038)]
    {
        suite.bench(&format!("count/{name}"), 1, || {
            assert_eq!(puzzle.count(&bag, |_| {}), Ok(solvable));
        });
    }

    let openings: Vec<&str> = include_str!("../../tests/data/opening_queues.txt").lines().collect();
    let short = openings.iter().map(|queue| pieces(queue)).collect();
    let long = openings.windows(2).map(|two| pieces(&[&two[0][..7], two[1]].concat())).collect();
    for (lines, queues) in [(4, short), (6, long)] {
        let empty = puzzle("", lines);
        for (name, queue) in ["median", "worst"].into_iter().zip(median_and_worst(&empty, queues)) {
            suite.bench(&format!("opening/{lines}-lines/{name}"), 1, || solves(&empty, &queue));
        }
    }
    let (empty, hopeless) = (puzzle("", 4), pieces("IJSIISIIZST"));
    suite.bench("opening/none", 1, || assert!(!solves(&empty, &hopeless)));

    let (small, start, queues) =
        (puzzle(FOUR_PIECES.0, 4), board(FOUR_PIECES.0), FOUR_PIECES.1.map(pieces));
    suite.bench("four-pieces/solver", queues.len(), || {
        assert_eq!(queues.each_ref().map(|queue| solves(&small, queue)), [true, false]);
    });
    suite.bench("four-pieces/plain", queues.len(), || {
        let plain = |queue: &Vec<Tetromino>| PlainSearch::default().solves(start, 4, queue, true);
        assert_eq!(queues.each_ref().map(plain), [true, false]);
    });
    suite.ratio("four-pieces/plain", "four-pieces/solver", Target::AtLeast(100.0));
    suite.headline("Perfect clear: the slowest opening", "opening/4-lines", None);
}
