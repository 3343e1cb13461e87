//! Slides: against the original game's results, a plain reference, and kernel against kernel.

use blockparty::rules::twenty48::{Board, BoardError, Direction, Kernel, Merge, Packed, Size};
use serde::Deserialize;

use super::{board, dice};

type Rows = Vec<Vec<u64>>;

/// A line of `2048_moves.jsonl`, which was computed by running Gabriele Cirulli's original 2048.
#[derive(Deserialize)]
struct Case {
    board: Rows,
    dir: String,
    after: Rows,
    points: u64,
    moved: bool,
}

#[test]
fn slides_match_the_original_game() {
    let lines = include_str!("../data/2048_moves.jsonl").lines();
    let cases: Vec<Case> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 600);
    for case in cases {
        let before = Board::from_rows(&case.board).unwrap();
        let slide = before.slide(case.dir.parse().unwrap(), Merge::Classic);
        let found = (slide.after.to_rows(), slide.points, slide.moved);
        assert_eq!(found, (case.after, case.points, case.moved), "{before} {}", case.dir);
    }
}

#[test]
fn rows_that_other_games_get_wrong() {
    use Direction::{Left, Right};
    use Merge::{Chain, Classic};
    let rows = [
        ("8,8,16,0", Left, Classic, "16,16,0,0", 16),
        ("2,2,2,2", Right, Classic, "0,0,4,4", 8),
        ("0,4,4,4", Right, Classic, "0,0,4,8", 8),
        ("32768,32768,65536,65536", Left, Classic, "65536,131072,0,0", 196_608),
        ("4294967296,0,0,4294967296", Left, Classic, "8589934592,0,0,0", 1 << 33),
        ("2,2,4,0", Left, Chain, "8,0,0,0", 12),
        ("4,2,2,0", Left, Chain, "8,0,0,0", 12),
        ("2,2,2,2", Left, Chain, "8,0,0,0", 16),
    ];
    // Two rows take the general path, and four the packed one.
    for below in ["/0,0,0,0", "/0,0,0,0/0,0,0,0/0,0,0,0"] {
        for (row, direction, merge, after, points) in rows {
            let slide = board(&format!("{row}{below}")).slide(direction, merge);
            assert_eq!((slide.after, slide.points), (board(&format!("{after}{below}")), points));
        }
    }
}

fn reference_left(row: &[u64], merge: Merge, points: &mut u64) -> Vec<u64> {
    let mut tiles: Vec<u64> = row.iter().copied().filter(|&value| value != 0).collect();
    let mut from = 0;
    while let Some(at) = (from..tiles.len().max(1) - 1).find(|&at| tiles[at] == tiles[at + 1]) {
        tiles[at] += tiles.remove(at + 1);
        *points += tiles[at];
        from = if merge == Merge::Chain { 0 } else { at + 1 };
    }
    tiles.resize(row.len(), 0);
    tiles
}

fn reference(rows: &Rows, direction: Direction, merge: Merge) -> (Rows, u64) {
    let transposed = |rows: Rows| -> Rows {
        if matches!(direction, Direction::Left | Direction::Right) {
            return rows;
        }
        (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
    };
    let reversed = |mut row: Vec<u64>| {
        if matches!(direction, Direction::Right | Direction::Down) {
            row.reverse();
        }
        row
    };
    let mut points = 0;
    let slide = |row: Vec<u64>| reversed(reference_left(&reversed(row), merge, &mut points));
    let after = transposed(transposed(rows.clone()).into_iter().map(slide).collect());
    (after, points)
}

/// Tiles of a few neighbouring ranks, so that merges are common.
fn random_rows(
    rows: usize,
    cols: usize,
    top: usize,
    roll: &mut impl FnMut(usize) -> usize,
) -> Rows {
    let (kinds, gaps) = (1 + roll(6), roll(4));
    let lowest = 1 + roll(top - kinds + 1);
    let mut cell = || if roll(4) < gaps { 0 } else { 1 << (lowest + roll(kinds)) };
    (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect()
}

#[test]
fn every_size_and_rule_matches_the_reference() {
    let mut roll = dice(1);
    for _ in 0..4000 {
        let rows = random_rows(2 + roll(9), 2 + roll(9), 53, &mut roll);
        let before = Board::from_rows(&rows).unwrap();
        assert_eq!(board(&before.to_string()), before);
        for &merge in Merge::ALL {
            let mut any_moved = false;
            for &direction in Direction::ALL {
                let slide = before.slide(direction, merge);
                let expected = reference(&rows, direction, merge);
                assert_eq!(slide.moved, expected.0 != rows);
                assert_eq!((slide.after.to_rows(), slide.points), expected, "{before} {direction}");
                any_moved |= slide.moved;
            }
            assert_eq!(before.has_move(), any_moved, "{before}");
        }
    }
}

fn assert_kernels_match_the_reference(rows: &Rows) {
    let packed = Packed::new(&Board::from_rows(rows).unwrap()).unwrap();
    for (index, &direction) in Direction::ALL.iter().enumerate() {
        let expected = reference(rows, direction, Merge::Classic);
        for kernel in Kernel::available() {
            let (one, all) = (kernel.slide(&packed, direction), kernel.slide_all(&packed));
            let found = (Board::from(one.0).to_rows(), u64::from(one.1));
            assert_eq!(found, expected, "{} on {rows:?} {direction}", kernel.name());
            assert_eq!((all.after[index], all.points[index]), one, "{}", kernel.name());
        }
    }
}

#[test]
fn every_kernel_is_right_for_every_pattern_of_a_row() {
    // Four kinds of tile and the gap give every way for four cells to be empty or equal.
    // The portable kernel's table ends at 16384, so the second set stays in it and the third
    // just leaves it.
    let sets = [[0, 2, 4, 65_536, 1 << 24], [0, 2, 4, 8192, 16_384], [0, 2, 4, 16_384, 32_768]];
    for values in sets {
        let row = |code: usize| [1, 5, 25, 125].map(|digit| values[code / digit % 5]).to_vec();
        for code in 0..625 {
            let rows: Rows = (0..4).map(|line| row(code + 157 * line)).collect();
            assert_kernels_match_the_reference(&rows);
            let columns = (0..4).map(|col| rows.iter().map(|row| row[col]).collect());
            assert_kernels_match_the_reference(&columns.collect());
        }
    }
}

#[test]
fn every_kernel_is_right_on_random_boards() {
    let mut roll = dice(2);
    (0..10_000).for_each(|_| assert_kernels_match_the_reference(&random_rows(4, 4, 24, &mut roll)));
}

#[test]
fn only_small_tiles_on_the_original_grid_are_packed() {
    assert_eq!(Packed::new(&Board::empty(Size::new(2, 8).unwrap())), None);
    assert_eq!(Packed::new(&board("33554432,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0")), None);
}

#[test]
fn boards_are_read_as_people_type_them() {
    for text in [" 2, 0 / 0, 4 ", "2 0/0\t4", "2;0/0;4/", "2 ./. 4"] {
        assert_eq!(board(text), board("2,0/0,4"), "{text}");
    }
}

#[test]
fn a_board_is_read_from_lines_and_from_brackets() {
    let forms = [
        "2 4 0\n0 4 8",
        "\r\n  2,4,0\r\n\r\n  0,4,8\r\n",
        "2\t4\t0\n0\t4\t8\n",
        "2,4,0/\n0,4,8",
        "\"2\",\"4\",\"0\"\n\"0\",\"4\",\"8\"",
        "[[2,4,0],[0,4,8]]",
        "[[2 4 0]\n [0 4 8]]",
        "[2, 4, 0]\n[0, 4, 8]",
        "[\n  [\n    2,\n    4,\n    0\n  ],\n  [0, 4, 8,],\n]\n",
    ];
    for form in forms {
        assert_eq!(form.parse::<Board>(), "2,4,0/0,4,8".parse(), "{form:?}");
    }
    for form in ["2\t4\t\n\t4\t8", "[[2,4],[],[0,4]]", "[[2,4],[0,4", "[[2,4] 8 [0,4]]"] {
        assert!(form.parse::<Board>().is_err(), "{form:?}");
    }
}

#[test]
fn a_bad_board_names_its_fault() {
    let fault = |text: &str| text.parse::<Board>().unwrap_err();
    for tile in ["3", "1", "-2", "two", "", "18014398509481984", "99999999999999999999"] {
        assert_eq!(fault(&format!("2,{tile}/0,0")), BoardError::NotATile(tile.to_owned()));
    }
    assert_eq!(fault("2,2/2"), BoardError::Ragged { row: 2, found: 1, expected: 2 });
    assert_eq!(fault("2,2"), BoardError::OutOfRange(1, 2));
    assert_eq!(fault(&"0,0/".repeat(11)), BoardError::OutOfRange(11, 2));
}
