//! Copy the board, lock a piece and clear rows: each instruction set against an array of cells.

mod support;

use std::hint::black_box;

use blockparty::bots::tetris::{Bot, Level, Situation};
use blockparty::rules::tetris::{
    Board, Config, Instructions, Mode, Shape, Tetris, VISIBLE_HEIGHT, WIDTH,
};
use blockparty::sim::{Rules, Seat};
use support::{Suite, Target};

const POSITIONS: usize = 1024;
/// The well, and room for a piece that locks across its top.
const ROWS: usize = VISIBLE_HEIGHT as usize + 4;

type Cells = [[bool; WIDTH as usize]; ROWS];

/// A piece about to lock.
#[derive(Clone)]
struct Lock {
    board: Board,
    shape: Shape,
    x: i8,
    y: i8,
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
    fn place_into(&self, result: &mut Cells) -> u8 {
        *result = self.cells;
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

/// The locks of games that the bot plays, each with whether it clears.
fn real_play() -> impl Iterator<Item = (Lock, bool)> {
    (0..).flat_map(|seed| {
        let mut game = Tetris::start(&Config::new(Mode::Marathon), seed);
        let mut bot = Bot::new(Level::Strong, seed);
        std::iter::from_fn(move || {
            let (situation, before) = (Situation::of(&game, Seat(0))?, game.player(Seat(0)));
            let (choice, lines) = (bot.choose(&situation)?, before.lines());
            let shape = *before.pieces()[choice.id].shape(choice.pose.rotation);
            let lock = Lock { board: *before.board(), shape, x: choice.pose.x, y: choice.pose.y };
            for command in situation.commands(&choice)? {
                game.apply(Seat(0), &command, &mut Vec::new()).ok()?;
            }
            Some((lock, game.player(Seat(0)).lines() > lines))
        })
    })
}

fn compare(suite: &mut Suite, group: &str, locks: &[Lock]) {
    let plain: Vec<PlainLock> = locks.iter().map(PlainLock::new).collect();
    let (mut cells, mut board) = (cells_of(&Board::EMPTY), Board::EMPTY);
    suite.bench(&format!("{group}/cells"), locks.len(), || {
        for lock in &plain {
            black_box(lock.place_into(black_box(&mut cells)));
        }
    });
    for instructions in Instructions::available() {
        let place = |lock: &Lock, into: &mut Board| {
            lock.board.place_into(into, &lock.shape, lock.x, lock.y, instructions)
        };
        for (lock, plain) in locks.iter().zip(&plain) {
            assert_eq!(place(lock, &mut board).count(), plain.place_into(&mut cells));
            assert_eq!(cells_of(&board), cells);
        }
        suite.bench(&format!("{group}/{}", instructions.name()), locks.len(), || {
            for lock in locks {
                black_box(place(lock, black_box(&mut board)));
            }
        });
    }
}

fn main() {
    let mixed: Vec<Lock> = real_play().map(|(lock, _)| lock).take(POSITIONS).collect();
    let clearing = real_play().filter_map(|(lock, clears)| clears.then_some(lock));
    let clearing: Vec<Lock> = clearing.take(POSITIONS).collect();

    let mut suite = Suite::from_args();
    let groups = [("line_clear/mixed", mixed), ("line_clear/clearing", clearing)];
    for (group, locks) in &groups {
        compare(&mut suite, group, locks);
    }
    for (group, _) in groups {
        let best = format!("{group}/{}", Instructions::best().name());
        suite.ratio(&format!("{group}/cells"), &best, Target::AtLeast(5.0));
    }
}
