//! The block and its four rules.

use blockparty::rules::myblock::{EditError, Footprint, Label, MyBlock, Shape, Violation};

use super::reference::{Dice, broken_rule, paint};

#[test]
fn a_block_has_three_to_ten_rows_and_columns() {
    for (rows, cols) in [(2, 5), (5, 2), (11, 5), (5, 11), (-3, 5), (0, 0)] {
        assert!(MyBlock::new(rows, cols).is_err(), "{rows}x{cols}");
    }
    assert_eq!(MyBlock::new(3, 3).unwrap().display_block(), "0 0 0\n0 0 0\n0 0 0\n");
    assert!(MyBlock::new(10, 10).unwrap().is_vacant());
}

#[test]
fn each_rule_refuses_a_house_and_changes_nothing() {
    let mut block = MyBlock::new(7, 9).unwrap();
    block.add_house(1, 1, 1, 1).unwrap();
    block.add_house(1, 4, 2, 2).unwrap();
    let before = block.clone();
    let cases = [
        ([4, 4, 0, 1], Violation::TooSmall),
        ([4, 4, 1, -2], Violation::TooSmall),
        ([-1, 4, 1, 1], Violation::Outside),
        ([5, 7, 3, 1], Violation::Outside),
        ([i32::MAX, i32::MIN, i32::MAX, i32::MAX], Violation::Outside),
        ([4, 0, 1, 1], Violation::TouchesEdge),
        ([5, 3, 2, 1], Violation::TouchesEdge),
        ([2, 2, 1, 3], Violation::Overlaps(2)),
        ([1, 6, 1, 1], Violation::Touches(2)),
        ([3, 6, 1, 1], Violation::Touches(2)),
        ([2, 2, 1, 1], Violation::Touches(1)),
    ];
    for ([row, col, rows, cols], violation) in cases {
        assert_eq!(block.add_house(row, col, rows, cols), Err(violation));
        assert_eq!(block, before);
    }
}

#[test]
fn the_largest_house_on_5x7_is_3x5() {
    let mut block = MyBlock::new(5, 7).unwrap();
    assert_eq!(block.largest_fit(), Some(Footprint::new(1, 1, 3, 5)));
    assert_eq!(block.add_house(1, 1, 3, 5), Ok(1));
    assert_eq!(block.largest_fit(), None);
}

#[test]
fn houses_keep_their_numbers_until_a_clear() {
    let mut block = MyBlock::new(4, 9).unwrap();
    for col in [1, 3, 5] {
        block.add_house(1, col, 1, 1).unwrap();
    }
    block.name_house(3, Label::new("Mill").unwrap()).unwrap();
    block.remove_house(2).unwrap();
    block.place_house(3, Footprint::new(1, 5, 1, 3)).unwrap();
    assert_eq!(block.add_house(1, 3, 1, 1), Ok(4));
    assert_eq!(block.grid()[1], [0, 1, 0, 4, 0, 3, 3, 3, 0]);
    assert_eq!(block.house(3).unwrap().name.as_str(), "Mill");
    assert_eq!(block.remove_house(2), Err(EditError::NoSuchHouse(2)));
    block.clear_block();
    assert!(block.is_vacant());
    assert_eq!(block.add_house(1, 1, 1, 1), Ok(1));
}

fn every_footprint(side: i32) -> Vec<Footprint> {
    let digit = |index: i32, place: u32| index / side.pow(place) % side;
    let footprint = |n: i32| Footprint::new(digit(n, 3), digit(n, 2), digit(n, 1), digit(n, 0));
    (0..side.pow(4)).map(footprint).collect()
}

#[test]
fn the_layout_counts_are_those_of_oeis_a184678() {
    fn layouts(block: &MyBlock, candidates: &[Footprint]) -> u64 {
        let legal: Vec<Footprint> =
            candidates.iter().copied().filter(|&at| block.check(at, None).is_ok()).collect();
        let with = |index: usize| {
            let mut block = block.clone();
            block.build(legal[index]).unwrap();
            layouts(&block, &legal[index + 1..])
        };
        1 + (0..legal.len()).map(with).sum::<u64>()
    }
    for (side, count) in [(3, 2), (4, 10), (5, 128), (6, 3360), (7, 221_968)] {
        assert_eq!(layouts(&MyBlock::new(side, side).unwrap(), &every_footprint(side)), count);
    }
}

#[test]
fn random_houses_are_judged_as_by_a_plain_version() {
    let mut dice = Dice::new(1);
    for _ in 0..300 {
        let mut block = dice.block(10, 0);
        let mut grid = block.grid();
        for _ in 0..60 {
            let footprint = dice.footprint();
            match (block.build(footprint), broken_rule(&grid, footprint)) {
                (Ok(number), None) => paint(&mut grid, footprint, number),
                (Err(why), Some(rule)) => {
                    assert!(why.to_string().starts_with(&format!("rule {rule}:")))
                }
                other => panic!("{footprint} on\n{block}gives {other:?}"),
            }
            assert_eq!(block.grid(), grid);
        }
    }
}

#[test]
fn the_room_that_is_shown_is_the_room_that_there_is() {
    let (mut dice, all) = (Dice::new(2), every_footprint(10));
    for _ in 0..100 {
        let block = dice.block(10, 12);
        let (grid, shape) = (block.grid(), Shape::new(dice.roll(0, 4), dice.roll(0, 4)));
        let legal = || all.iter().copied().filter(|&at| broken_rule(&grid, at).is_none());
        assert!(block.places_for(shape, None).eq(legal().filter(|at| at.shape() == shape)));
        let area = |at: Footprint| at.rows * at.cols;
        assert_eq!(block.largest_fit().map(area), legal().map(area).max());
        assert!(block.largest_fit().is_none_or(|at| broken_rule(&grid, at).is_none()));
    }
}
