//! Each kernel, with each instruction set, against a plain version.

use blockparty::rules::tetris::{
    Board, Generator, HEIGHT, Instructions, Mobility, Piece, Placement, Pose, Rotation, RowSet,
    Spin, Stencil, Tetromino, WIDTH,
};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::plain::{self, random_board, random_piece};

/// One for each instruction set. Tests use them again and again, as stale memory would show.
fn generators() -> Vec<Generator> {
    Instructions::available().map(Generator::new).collect()
}

fn assert_finds(
    generators: &mut [Generator],
    boards: &[Board],
    mobility: &Mobility,
    expected: &[Vec<Placement>],
) {
    for (index, generator) in generators.iter_mut().enumerate() {
        let mut found = vec![Vec::new(); boards.len()];
        generator.visit(boards, mobility, |board, placement| found[board].push(placement));
        for ((found, expected), board) in found.iter_mut().zip(expected).zip(boards) {
            found.sort();
            assert_eq!(found, expected, "set {index} on {board:?} with {mobility:?}");
        }
        assert_eq!(generator.count(boards, mobility), expected.concat().len() as u64);
    }
}

/// Compares all ways of starting on one batch, and counts the spins seen.
fn compare(rng: &mut Rng, generators: &mut [Generator], piece: &Piece) -> usize {
    let (count, tallest) = (rng.random_range(1..=40), rng.random_range(0..=HEIGHT));
    let boards: Vec<Board> = (0..count)
        .map(|_| {
            let height = rng.random_range(tallest / 2..=tallest);
            random_board(rng, height)
        })
        .collect();
    let rotation = Rotation::ALL[rng.random_range(0..4)];
    let pose = Pose { x: rng.random_range(-1..WIDTH), y: rng.random_range(-1..HEIGHT), rotation };
    let search = |start: &dyn Fn(&Board) -> Option<Pose>, kicks: bool| -> Vec<Vec<Placement>> {
        let mut all: Vec<Vec<Placement>> = boards
            .iter()
            .map(|board| plain::placements(board, piece, start(board), kicks))
            .collect();
        if !kicks {
            all.iter_mut().flatten().for_each(|placement| placement.spin = Spin::None);
        }
        all
    };
    let modern = search(&|board| piece.spawn(board), true);
    assert_finds(generators, &boards, &Mobility::modern(piece), &modern);
    let classic = search(&|_| Some(piece.classic_entry()), false);
    assert_finds(generators, &boards, &Mobility::classic(piece), &classic);
    let midway = search(&|_| Some(pose), true);
    assert_finds(generators, &boards, &Mobility::modern(piece).starting_at(pose), &midway);
    modern.iter().flatten().filter(|placement| placement.spin != Spin::None).count()
}

#[test]
fn the_generator_finds_what_a_plain_search_finds_for_the_seven() {
    let (mut rng, mut generators) = (Rng::seed_from_u64(1), generators());
    let pieces = Tetromino::ALL.iter().chain(&[Tetromino::T; 3]).cycle().take(120);
    let spins: usize = pieces.map(|kind| compare(&mut rng, &mut generators, &kind.piece())).sum();
    assert!(spins > 100, "only {spins} spins were compared");
}

#[test]
fn the_generator_finds_what_a_plain_search_finds_for_custom_pieces() {
    let (mut rng, mut generators) = (Rng::seed_from_u64(2), generators());
    for _ in 0..200 {
        let piece = random_piece(&mut rng, "X");
        compare(&mut rng, &mut generators, &piece);
    }
}

#[test]
fn placing_is_locking_and_then_dropping_the_full_rows() {
    let mut rng = Rng::seed_from_u64(3);
    let mut most_rows = 0;
    for _ in 0..10_000 {
        let piece = random_piece(&mut rng, "X");
        let shape = piece.shape(Rotation::North);
        let x = rng.random_range(0..=WIDTH - shape.width());
        let y = rng.random_range(0..=HEIGHT - shape.height());
        // A low stack takes a shorter way, so half of them end near the middle of the board.
        let height = if rng.random_bool(0.5) { HEIGHT } else { rng.random_range(12..=18) };
        let mut locked = random_board(&mut rng, height);
        let fullness = rng.random_range(0.0..1.0);
        // In play only the piece's own rows fill up, but a painted board can be full anywhere.
        let rows = if rng.random_bool(0.7) { y..y + shape.height() } else { 0..height };
        for row in rows.filter(|_| rng.random_bool(fullness)) {
            (0..WIDTH).for_each(|column| locked.set(column, row, true));
        }
        let mut before = locked;
        for (dx, dy) in shape.cells() {
            locked.set(x + dx, y + dy, true);
            before.set(x + dx, y + dy, false);
        }

        let is_full = |row: &i8| (0..WIDTH).all(|column| locked.is_blocked(column, *row));
        let full = RowSet((0..HEIGHT).filter(is_full).map(|row| 1 << row).sum());
        let mut expected = Board::EMPTY;
        for (row, lower) in (0..HEIGHT).filter(|row| !is_full(row)).zip(0..) {
            (0..WIDTH).for_each(|at| expected.set(at, lower, locked.is_blocked(at, row)));
        }
        for instructions in Instructions::available() {
            let mut after = locked;
            assert_eq!(before.place_into(&mut after, shape, x, y, instructions), full);
            assert_eq!(after, expected, "{instructions:?}");
            let (mut after, pose) = (locked, Pose { x, y, rotation: Rotation::North });
            assert_eq!(Stencil::new(&piece).place(&before, &mut after, pose, instructions), full);
            assert_eq!(after, expected, "{instructions:?}");
        }
        assert_eq!((locked.clear(), locked), (full, expected));
        most_rows = most_rows.max(full.count());
    }
    assert!(most_rows > 5);
}
