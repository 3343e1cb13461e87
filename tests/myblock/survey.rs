//! Survey: its puzzles, IDs, hints and play.

use blockparty::bots::myblock::Hint;
use blockparty::rules::myblock::survey::{
    Command, Event, Grade, Line, Mark, NoPuzzle, Options, Puzzle, Survey,
};
use blockparty::rules::myblock::{Cell, MyBlock, Size};
use blockparty::sim::{Record, Rules, Seat, Timeline};

use super::reference::{Clues, Dice, Grid};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn cells<T>(size: Size, value: impl Fn(Cell) -> T) -> Vec<Vec<T>> {
    let row = |row: i32| (0..size.cols()).map(|col| value(Cell::new(row, col))).collect();
    (0..size.rows()).map(row).collect()
}

fn assert_unique(puzzle: &Puzzle) {
    let size = puzzle.size();
    let clues = Clues {
        row_totals: (0..size.rows()).map(|row| puzzle.total(Line::Row(row))).collect(),
        col_totals: (0..size.cols()).map(|col| puzzle.total(Line::Col(col))).collect(),
        given: cells(size, |cell| ['#', '.', '?'][puzzle.given(cell) as usize]),
    };
    let solution: Grid = cells(size, |cell| puzzle.solution().contains(cell).into());
    assert_eq!(clues.solutions(), [solution], "{puzzle}");
}

/// Follows hints to the end, and gives the hardest kind that was needed.
fn solve_by_hints(puzzle: Puzzle) -> Grade {
    let mut game = Timeline::<Survey>::new(puzzle.into(), 0);
    assert!(!game.state().is_over(), "{puzzle} leaves nothing to do");
    let mut hardest = Grade::Easy;
    while !game.state().is_over() {
        let hint = Hint::for_game(game.state()).unwrap_or_else(|| panic!("{puzzle} has no hint"));
        assert_ne!(hint.mark(), Mark::Unknown, "a hint for {puzzle} was wrong");
        hardest = hardest.max(match hint.to_string() {
            words if words.starts_with("Suppose") => {
                assert!(words.contains(". Step by step, "), "{words}");
                Grade::Hard
            }
            words if words.contains("together") => Grade::Medium,
            _ => Grade::Easy,
        });
        game.apply(Seat(0), hint.command()).unwrap();
    }
    hardest
}

#[test]
fn every_size_and_grade_gives_unique_puzzles_that_hints_finish() {
    let sizes = Size::SIDES.flat_map(|rows| Size::SIDES.map(move |cols| Size::new(rows, cols)));
    for size in sizes.map(Result::unwrap) {
        for &grade in Grade::ALL.iter().filter(|grade| grade.suits(size)) {
            for seed in 0..if size.rows() + size.cols() == 20 { 40 } else { 3 } {
                let puzzle = Puzzle::generate(size, grade, seed).unwrap();
                assert_unique(&puzzle);
                assert_eq!((puzzle.grade(), solve_by_hints(puzzle)), (grade, grade), "{puzzle}");
                assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
            }
        }
    }
}

#[test]
fn the_counter_sees_when_totals_are_not_enough() {
    let totals = vec![0, 1, 0, 1, 0];
    let clues =
        Clues { row_totals: totals.clone(), col_totals: totals, given: vec![vec!['?'; 5]; 5] };
    assert_eq!(clues.solutions().len(), 2);
}

#[test]
fn a_size_too_small_for_a_grade_says_so() {
    for (small, grade) in [("5x5", Grade::Medium), ("3x10", Grade::Hard), ("4x6", Grade::Medium)] {
        let refusal = Puzzle::generate(size(small), grade, 0).unwrap_err();
        assert!(refusal.to_string().contains("too small"), "{refusal}");
    }
}

#[test]
fn seeds_and_ids_give_the_same_puzzles_for_good() {
    let frozen = include_str!("../data/survey-ids.txt");
    assert!(frozen.lines().count() >= 12);
    for line in frozen.lines() {
        let [grade, seed, id, rows] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let puzzle: Puzzle = id.parse().unwrap();
        let symbol = |cell: Cell| match (puzzle.given(cell), puzzle.solution().contains(cell)) {
            (Mark::Unknown, true) => 'x',
            (Mark::Unknown, false) => '-',
            (_, true) => '#',
            (_, false) => '.',
        };
        let drawn: Vec<String> =
            cells(puzzle.size(), symbol).iter().map(String::from_iter).collect();
        assert_eq!(drawn.join("/"), rows);
        assert_eq!(
            Puzzle::generate(puzzle.size(), grade.parse().unwrap(), seed.parse().unwrap()),
            Ok(puzzle)
        );
    }
}

#[test]
fn an_id_forgives_its_spelling_but_not_a_wrong_digit() {
    let puzzle = Puzzle::generate(size("8x8"), Grade::Easy, 3).unwrap();
    let id = puzzle.to_string();
    let sloppy = id.to_lowercase().replace('0', "O").replace('1', "l").replace('-', " ");
    assert_eq!(format!(" {sloppy}\n").parse(), Ok(puzzle));
    for (at, old) in id.char_indices().filter(|(_, old)| !"x-".contains(*old)) {
        for new in "0123456789ABCDEFGHJKMNPQRSTVWXYZ".chars().filter(|&new| new != old) {
            let typo = format!("{}{new}{}", &id[..at], &id[at + 1..]);
            assert!(typo.parse::<Puzzle>().is_err(), "{typo}");
        }
    }
    for bad in ["", "8x8", "8x8-", "8x8-ü", "99x99-AAAA", &format!("10x10-{}", "Z".repeat(99))] {
        assert!(bad.parse::<Puzzle>().is_err(), "{bad}");
    }
}

#[test]
fn any_design_with_a_house_becomes_a_puzzle() {
    let mut dice = Dice::new(6);
    for round in 0..150 {
        let (block, grade) = (dice.block(10, 80), Grade::ALL[round % 3]);
        let Ok(puzzle) = Puzzle::from_design(&block, grade) else {
            assert!(block.is_vacant());
            continue;
        };
        assert_eq!(puzzle.solution(), block.built());
        assert_unique(&puzzle);
        assert!(solve_by_hints(puzzle) <= grade);
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
    assert_eq!(Puzzle::from_design(&MyBlock::default(), Grade::Easy), Err(NoPuzzle::Vacant));
}

#[test]
fn pencil_marks_count_only_once_they_are_kept() {
    let mut block = MyBlock::new(4, 6).unwrap();
    block.add_house(1, 1, 2, 2).unwrap();
    let puzzle = Puzzle::from_design(&block, Grade::Easy).unwrap();
    let mut game = Timeline::<Survey>::new(Options::from(puzzle), 0);
    let mut play = |text: &str| {
        let is_accepted = game.apply(Seat(0), text.parse().unwrap()).is_ok();
        (is_accepted, game.state().mark(Cell::new(2, 2)), game.state().is_over())
    };
    assert_eq!(play("keep"), (false, Mark::Unknown, false));
    assert_eq!(play("built 1,1"), (true, Mark::Unknown, false));
    assert_eq!(play("pencil open 1,1 0,0"), (false, Mark::Unknown, false));
    assert_eq!(play("pencil open 2,2"), (true, Mark::Unknown, false));
    assert_eq!(play("wipe"), (true, Mark::Unknown, false));
    assert_eq!(play("keep"), (false, Mark::Unknown, false));
    assert_eq!(play("Pencil built 1,2 2,1 2,2 2,4"), (true, Mark::Unknown, false));
    assert_eq!(play("open 2,4"), (true, Mark::Unknown, false));
    assert_eq!(play("keep"), (true, Mark::Built, true));

    assert!(game.undo());
    let record: Record<Survey> = game.record().to_string().parse().unwrap();
    assert_eq!(Timeline::load(record).unwrap().state(), game.state());
}

#[test]
fn marks_are_counted_corrected_and_replayed() {
    let mut block = MyBlock::new(4, 6).unwrap();
    block.add_house(1, 1, 2, 2).unwrap();
    let puzzle = Puzzle::from_design(&block, Grade::Easy).unwrap();
    let mut game = Timeline::<Survey>::new(Options::from(puzzle), 0);
    let mut play = |text: &str| game.apply(Seat(0), text.parse::<Command>().unwrap());
    assert!(play("built 0,0 9,9").is_err(), "the edge is given");
    play("built 1,1 1,4").unwrap();
    assert!(game.events().contains(&Event::TotalMet(Line::Row(1))));

    let hint = Hint::for_game(game.state()).unwrap();
    assert_eq!(hint.command().to_string(), "unknown 1,4");
    game.apply(Seat(0), hint.command()).unwrap();
    game.apply(Seat(0), Command::new(Mark::Built, block.built())).unwrap();
    assert_eq!(game.events().last(), Some(&Event::Solved));

    let record: Record<Survey> = game.record().to_string().parse().unwrap();
    assert_eq!(Timeline::load(record).unwrap().state(), game.state());
}
