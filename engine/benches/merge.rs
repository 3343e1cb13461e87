//! One 4x4 move, a chain of them and all four, over positions from real play: our kernels with
//! their scores, against a plain array of cells and against the `tfe` crate, which does not score.
//!
//! `tfe` is built only on request: docs/performance.md has the command.

mod support;

use std::fmt::Debug;
use std::hint::black_box;
use std::mem::transmute;
use std::time::Duration;

use blockparty_engine::bots::twenty48::{hint, solo_move};
use blockparty_engine::rules::twenty48::{
    Board, Direction, Game, Kernel, Merge, Options, Packed, Players,
};
use blockparty_engine::sim::{Seat, Timeline};
use support::{Suite, Target};

/// Too many for a branch predictor to learn the directions by heart.
const POSITIONS: usize = 1 << 16;

type Cells = [[u32; 4]; 4];

/// The solo bot's positions, each with the move that it made.
fn real_play() -> Vec<(Board, Direction)> {
    let options = Options { players: Players::Solo, ..Options::default() };
    let game = |seed: u64| {
        let mut timeline = Timeline::<Game>::new(options, seed);
        std::iter::from_fn(move || {
            let (board, direction) = (*timeline.state().board(), hint(timeline.state())?);
            timeline.apply(Seat(0), direction).ok()?;
            Some((board, direction))
        })
    };
    // tfe has four bits a cell, so it cannot merge two tiles of 32768.
    let fits = |(board, _): &(Board, Direction)| board.blocks().all(|(_, tile)| tile.rank() < 15);
    (1..).flat_map(game).filter(fits).take(POSITIONS).collect()
}

fn cells(board: &Board) -> Cells {
    let value = |row: usize, col: usize| board.get(row, col).map_or(0, |tile| tile.value() as u32);
    std::array::from_fn(|row| std::array::from_fn(|col| value(row, col)))
}

/// The baseline: each line is walked cell by cell, with no allocation.
fn plain_slide(before: &Cells, direction: Direction) -> (Cells, u32) {
    let (mut after, mut points) = ([[0; 4]; 4], 0);
    for line in 0..4 {
        let cell = |place: usize| match direction {
            Direction::Left => (line, place),
            Direction::Right => (line, 3 - place),
            Direction::Up => (place, line),
            Direction::Down => (3 - place, line),
        };
        let (mut filled, mut open) = (0, 0);
        for (row, col) in (0..4).map(cell).filter(|&(row, col)| before[row][col] != 0) {
            let value = before[row][col];
            if value == open {
                let (row, col) = cell(filled - 1);
                after[row][col] = 2 * value;
                points += 2 * value;
                open = 0;
            } else {
                let (row, col) = cell(filled);
                after[row][col] = value;
                filled += 1;
                open = value;
            }
        }
    }
    (after, points)
}

/// A comparison means nothing unless all sides give the same answers.
fn assert_all_agree(play: &[(Board, Direction)]) {
    for (board, _) in play {
        for &direction in Direction::ALL {
            let slide = board.slide(direction, Merge::Classic);
            let plain = plain_slide(&cells(board), direction);
            assert_eq!(plain, (cells(&slide.after), slide.points as u32));
        }
    }
}

fn bench_each<T, R>(suite: &mut Suite, name: &str, inputs: &[T], work: impl Fn(&T) -> R) {
    suite.bench(name, inputs.len(), || {
        for input in black_box(inputs) {
            // By reference, so that a result is made in full but not copied again.
            black_box(&work(input));
        }
    });
}

/// Plays the moves in turn, each from the result of the last. `mend`, an exclusive or, turns
/// that into the next position, with its new tile.
fn bench_chain<B: Copy + PartialEq + Debug, D: Clone>(
    suite: &mut Suite,
    name: &str,
    play: &[(B, D)],
    slide: impl Fn(&B, &D) -> B,
    mend: impl Fn(&B, &B) -> B,
) {
    let steps: Vec<(D, B)> = (play.array_windows())
        .map(|[(board, way), (next, _)]| (way.clone(), mend(&slide(board, way), next)))
        .collect();
    let chain = || {
        let step = |board: B, (way, change): &(D, B)| mend(&slide(&board, way), change);
        black_box(&steps).iter().fold(play[0].0, step)
    };
    assert_eq!(chain(), play[steps.len()].0);
    suite.bench(name, steps.len(), chain);
}

fn mend_cells(a: &Cells, b: &Cells) -> Cells {
    std::array::from_fn(|row| std::array::from_fn(|col| a[row][col] ^ b[row][col]))
}

/// In a vector where it can be, so that the chain times the kernel and not this.
fn mend_packed(a: &Packed, b: &Packed) -> Packed {
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::{__m128i as Bits, _mm_xor_si128 as xor};
    #[cfg(not(target_arch = "x86_64"))]
    use u128 as Bits;
    #[cfg(not(target_arch = "x86_64"))]
    let xor = |a: Bits, b: Bits| a ^ b;
    // SAFETY: both types are any sixteen bytes, and every x86-64 processor has this instruction.
    unsafe {
        let (a, b) = (transmute::<Packed, Bits>(*a), transmute::<Packed, Bits>(*b));
        transmute::<Bits, Packed>(xor(a, b))
    }
}

#[cfg(feature = "tfe")]
fn bench_tfe(suite: &mut Suite, play: &[(Board, Direction)]) {
    /// tfe's board: four bits a cell, with the top left highest.
    fn nibbles(board: &Board) -> u64 {
        let rank = |index: usize| board.get(index / 4, index % 4).map_or(0, |tile| tile.rank());
        (0..16).fold(0, |nibbles, index| nibbles << 4 | u64::from(rank(index)))
    }

    fn tfe_direction(direction: Direction) -> tfe::Direction {
        match direction {
            Direction::Left => tfe::Direction::Left,
            Direction::Right => tfe::Direction::Right,
            Direction::Up => tfe::Direction::Up,
            Direction::Down => tfe::Direction::Down,
        }
    }

    for (board, _) in play {
        for &direction in Direction::ALL {
            let theirs = tfe::Game::execute(nibbles(board), &tfe_direction(direction));
            assert_eq!(theirs, nibbles(&board.slide(direction, Merge::Classic).after));
        }
    }

    let theirs: Vec<_> =
        play.iter().map(|(board, way)| (nibbles(board), tfe_direction(*way))).collect();
    bench_each(suite, "one/tfe", &theirs, |(board, way)| tfe::Game::execute(*board, way));
    let slide = |board: &u64, way: &tfe::Direction| tfe::Game::execute(*board, way);
    bench_chain(suite, "chain/tfe", &theirs, slide, |a, b| a ^ b);
    bench_each(suite, "four/tfe", &theirs, |&(board, _)| {
        use tfe::Game as Tfe;
        [Tfe::move_left(board), Tfe::move_right(board), Tfe::move_up(board), Tfe::move_down(board)]
    });
}

fn main() {
    let mut suite = Suite::from_args();
    let play = real_play();
    assert_all_agree(&play);

    let plain: Vec<_> = play.iter().map(|(board, way)| (cells(board), *way)).collect();
    bench_each(&mut suite, "one/plain", &plain, |(cells, way)| plain_slide(cells, *way));
    let slide = |cells: &Cells, way: &Direction| {
        let (after, points) = plain_slide(cells, *way);
        black_box(points);
        after
    };
    bench_chain(&mut suite, "chain/plain", &plain, slide, mend_cells);
    bench_each(&mut suite, "four/plain", &plain, |(cells, _)| {
        std::array::from_fn::<_, 4, _>(|index| plain_slide(cells, Direction::ALL[index]))
    });

    #[cfg(feature = "tfe")]
    bench_tfe(&mut suite, &play);

    let (boards, ways): (Vec<Packed>, Vec<Direction>) =
        play.iter().filter_map(|(board, way)| Some((Packed::new(board)?, *way))).unzip();
    let ours: Vec<_> = boards.iter().copied().zip(ways).collect();
    for kernel in Kernel::available() {
        let (one, four) = (format!("one/{}", kernel.name()), format!("four/{}", kernel.name()));
        bench_each(&mut suite, &one, &ours, |(board, way)| kernel.slide(board, *way));
        let slide = |board: &Packed, way: &Direction| {
            let (after, points) = kernel.slide(board, *way);
            black_box(points);
            after
        };
        bench_chain(&mut suite, &format!("chain/{}", kernel.name()), &ours, slide, mend_packed);
        bench_each(&mut suite, &four, &boards, |board| kernel.slide_all(board));
    }

    let sample: Vec<Board> =
        play.iter().step_by(POSITIONS / 128).map(|&(board, _)| board).collect();
    bench_each(&mut suite, "bot/solo", &sample, |board| solo_move(board, Merge::Classic));
    suite.budget("millisecond", Duration::from_millis(1));

    let best = Kernel::best().name();
    let (one, four) = (format!("one/{best}"), format!("four/{best}"));
    suite.ratio("one/plain", &one, Target::AtLeast(5.0));
    suite.ratio("four/plain", &four, Target::AtLeast(5.0));
    suite.ratio("one/tfe", &one, Target::AtLeast(2.0));
    suite.ratio("chain/tfe", &format!("chain/{best}"), Target::AtLeast(1.0));
    suite.ratio("four/tfe", &four, Target::AtLeast(2.5));
    suite.ratio("bot/solo", "millisecond", Target::AtMost(1.0));
    suite.headline("2048: slide and merge", &one, Some("one/plain"));
    suite.headline("2048: all four moves", &four, Some("four/plain"));
    suite.headline("2048: the bot's move", "bot/solo", None);
}
