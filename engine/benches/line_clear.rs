//! Copy the board, lock a piece and clear rows: each instruction set against an array of cells.

mod support;

use std::hint::black_box;
use std::mem::swap;

use blockparty_engine::bots::tetris::{Bot, Level, Situation};
use blockparty_engine::rules::tetris::{
    Board, Config, Instructions, Mode, Shape, Tetris, VISIBLE_HEIGHT, WIDTH,
};
use blockparty_engine::sim::{Rules, Seat};
use support::{Suite, Target};

/// Too many for a branch predictor to learn which ones clear.
const POSITIONS: usize = 12_000;
/// The well, and room for a piece that locks across its top.
const ROWS: usize = VISIBLE_HEIGHT as usize + 4;
const GARBAGE: i8 = 9;

type Cells = [[bool; WIDTH as usize]; ROWS];

/// A piece about to lock.
#[derive(Clone)]
struct Lock {
    board: Board,
    shape: Shape,
    x: i8,
    y: i8,
    clears: bool,
    /// Whether its board is what the lock before it left. A new game's is not.
    follows: bool,
}

/// The same, for the baseline.
struct PlainLock {
    cells: Cells,
    piece: [(usize, usize); 4],
}

impl PlainLock {
    fn new(lock: &Lock) -> Self {
        let piece = lock.shape.cells().map(|(x, y)| ((lock.x + x) as usize, (lock.y + y) as usize));
        let piece = piece.collect::<Vec<_>>().try_into().expect("a standard piece has four cells");
        Self { cells: cells_of(&lock.board), piece }
    }

    /// Not inlined, as the kernels are not.
    #[inline(never)]
    fn place_into(&self, cells: &Cells, result: &mut Cells) -> u8 {
        *result = *cells;
        for (x, y) in self.piece {
            result[y][x] = true;
        }
        let mut kept = 0;
        for y in 0..ROWS {
            if !result[y].iter().all(|&filled| filled) {
                result[kept] = result[y];
                kept += 1;
            }
        }
        result[kept..].fill([false; _]);
        (ROWS - kept) as u8
    }
}

fn cells_of(board: &Board) -> Cells {
    std::array::from_fn(|y| std::array::from_fn(|x| board.is_blocked(x as i8, y as i8)))
}

/// The locks of games that the bot plays.
fn real_play() -> impl Iterator<Item = Lock> {
    (0..).flat_map(|seed| {
        let mut game = Tetris::start(&Config::new(Mode::Marathon), seed);
        let mut bot = Bot::new(Level::Strong, seed);
        let mut last = None;
        std::iter::from_fn(move || {
            let (situation, player) = (Situation::of(&game, Seat(0))?, game.player(Seat(0)));
            let (choice, board) = (bot.choose(&situation)?, *player.board());
            let shape = *player.pieces()[choice.id].shape(choice.pose.rotation);
            let (x, y, mut after) = (choice.pose.x, choice.pose.y, board);
            after.lock(&shape, x, y);
            let clears = after.clear().count() > 0;
            for command in situation.commands(&choice)? {
                game.apply(Seat(0), &command, &mut Vec::new()).ok()?;
            }
            Some(Lock { board, shape, x, y, clears, follows: last.replace(after) == Some(board) })
        })
    })
}

/// The same lock over garbage. Many are then too high for the shorter way that low stacks take,
/// so the choice is hard to foresee.
fn over_garbage(lock: &Lock) -> Lock {
    let mut board = lock.board;
    (0..GARBAGE).for_each(|row| board.raise(row % WIDTH));
    Lock { board, y: lock.y + GARBAGE, ..*lock }
}

/// No lock waits for another, as among the children of a search.
fn compare_independent(suite: &mut Suite, group: &str, locks: &[Lock]) {
    let plain: Vec<PlainLock> = locks.iter().map(PlainLock::new).collect();
    let (mut cells, mut board) = (cells_of(&Board::EMPTY), Board::EMPTY);
    suite.bench(&format!("{group}/cells"), locks.len(), || {
        for lock in &plain {
            black_box(lock.place_into(&lock.cells, black_box(&mut cells)));
        }
    });
    for instructions in Instructions::available() {
        let place = |lock: &Lock, into: &mut Board| {
            lock.board.place_into(into, &lock.shape, lock.x, lock.y, instructions)
        };
        for (lock, plain) in locks.iter().zip(&plain) {
            assert_eq!(place(lock, &mut board).count(), plain.place_into(&plain.cells, &mut cells));
            assert_eq!(cells_of(&board), cells);
        }
        suite.bench(&format!("{group}/{}", instructions.name()), locks.len(), || {
            for lock in locks {
                black_box(place(lock, black_box(&mut board)));
            }
        });
    }
}

/// Each lock starts from the board that the last one made, as down a line of play.
fn compare_chained(suite: &mut Suite, group: &str, locks: &[Lock]) {
    let plain: Vec<PlainLock> = locks.iter().map(PlainLock::new).collect();
    let play_plainly = || {
        let (mut last, mut next) = (&mut cells_of(&Board::EMPTY), &mut cells_of(&Board::EMPTY));
        for (lock, plain) in locks.iter().zip(&plain) {
            black_box(plain.place_into(if lock.follows { last } else { &plain.cells }, next));
            swap(&mut last, &mut next);
        }
        *last
    };
    suite.bench(&format!("{group}/cells"), locks.len(), play_plainly);
    for instructions in Instructions::available() {
        let play = || {
            let (mut last, mut next) = (&mut Board::default(), &mut Board::default());
            for lock in locks {
                let from = if lock.follows { &*last } else { &lock.board };
                black_box(from.place_into(next, &lock.shape, lock.x, lock.y, instructions));
                swap(&mut last, &mut next);
            }
            *last
        };
        assert_eq!(cells_of(&play()), play_plainly());
        suite.bench(&format!("{group}/{}", instructions.name()), locks.len(), play);
    }
}

fn main() {
    let mixed: Vec<Lock> = real_play().take(POSITIONS).collect();
    let clearing: Vec<Lock> = real_play().filter(|lock| lock.clears).take(POSITIONS).collect();
    let tall: Vec<Lock> = mixed.iter().map(over_garbage).collect();

    let mut suite = Suite::from_args();
    compare_independent(&mut suite, "line_clear/mixed", &mixed);
    compare_independent(&mut suite, "line_clear/clearing", &clearing);
    compare_independent(&mut suite, "line_clear/tall", &tall);
    compare_chained(&mut suite, "line_clear/chained", &mixed);
    for (group, least) in [("mixed", 5.0), ("clearing", 5.0), ("tall", 5.0), ("chained", 2.0)] {
        let best = format!("line_clear/{group}/{}", Instructions::best().name());
        suite.ratio(&format!("line_clear/{group}/cells"), &best, Target::AtLeast(least));
    }
    let best = format!("line_clear/mixed/{}", Instructions::best().name());
    suite.headline("Tetris: lock a piece and clear lines", &best, Some("line_clear/mixed/cells"));
}
