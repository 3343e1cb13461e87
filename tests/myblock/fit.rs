//! The fit solver against trying every place for every house.

use std::collections::BTreeSet;

use blockparty::bots::myblock::{Fitter, Turning};
use blockparty::rules::myblock::{Footprint, MyBlock, Shape};

use super::reference::{Dice, Grid, broken_rule, paint};

type Layout = BTreeSet<Footprint>;

fn brute_force(grid: &Grid, houses: &[Shape], turning: Turning) -> BTreeSet<Layout> {
    let Some((&house, rest)) = houses.split_first() else {
        return [Layout::new()].into();
    };
    let other_way = if turning == Turning::Allowed { house.turned() } else { house };
    let mut layouts = BTreeSet::new();
    for Shape { rows, cols } in BTreeSet::from([house, other_way]) {
        let places = (0..100).map(|cell| Footprint::new(cell / 10, cell % 10, rows, cols));
        for place in places.filter(|&place| broken_rule(grid, place).is_none()) {
            let mut grid = grid.clone();
            paint(&mut grid, place, 1);
            for mut layout in brute_force(&grid, rest, turning) {
                layout.insert(place);
                layouts.insert(layout);
            }
        }
    }
    layouts
}

/// Checks that the solver gives each layout once, and says how many there are.
fn agreed_count(block: &MyBlock, houses: &[Shape], turning: Turning) -> usize {
    let found: Vec<Vec<Footprint>> = Fitter::new(block, houses, turning).collect();
    for (place, house) in found.iter().flat_map(|layout| layout.iter().zip(houses)) {
        assert!([*house, house.turned()].contains(&place.shape()), "not in the order of the list");
    }
    let distinct: BTreeSet<Layout> =
        found.iter().map(|all| all.iter().copied().collect()).collect();
    assert_eq!(distinct.len(), found.len(), "a layout came twice");
    assert_eq!(distinct, brute_force(&block.grid(), houses, turning), "{houses:?} on\n{block}");
    found.len()
}

fn shapes(list: &str) -> Vec<Shape> {
    list.split(' ').map(|house| house.parse().unwrap()).collect()
}

#[test]
fn it_finds_exactly_the_layouts_that_brute_force_finds() {
    let mut dice = Dice::new(4);
    let mut possible = 0;
    for round in 0..500 {
        let block = dice.block(7 + round as i32 % 2, round % 5);
        let houses: Vec<Shape> =
            (0..dice.roll(1, 3)).map(|_| Shape::new(dice.roll(1, 3), dice.roll(1, 3))).collect();
        let turning = [Turning::Never, Turning::Allowed][round / 2 % 2];
        possible += usize::from(agreed_count(&block, &houses, turning) > 0);
    }
    assert!((100..400).contains(&possible), "both answers must be common: {possible}");
}

#[test]
fn it_agrees_on_large_houses_on_the_largest_block() {
    let (mut dice, block) = (Dice::new(5), MyBlock::new(10, 10).unwrap());
    let counts = (0..24).map(|round| {
        let houses = [(); 4].map(|()| Shape::new(dice.roll(3, 6), dice.roll(2, 3)));
        agreed_count(&block, &houses, [Turning::Never, Turning::Allowed][round % 2])
    });
    assert!((4..20).contains(&counts.filter(|&count| count > 0).count()));
}

#[test]
fn the_largest_block_holds_sixteen_houses_and_no_more() {
    let block = MyBlock::new(10, 10).unwrap();
    let fits = |houses: &[Shape]| Fitter::new(&block, houses, Turning::Allowed).next().is_some();
    assert!(fits(&[Shape::new(1, 1); 16]) && !fits(&[Shape::new(1, 1); 17]));
    assert!(fits(&shapes("3x4 3x4 3x4 3x4")), "a pinwheel");
    assert!(fits(&shapes("8x8")) && !fits(&shapes("9x1")) && !fits(&shapes("0x1")));
    assert!(!fits(&[Shape::new(i32::MAX, i32::MIN)]));
}

#[test]
fn the_houses_of_any_crowded_block_are_found_to_fit() {
    let mut dice = Dice::new(8);
    for _ in 0..200 {
        let mut block = MyBlock::new(10, 10).unwrap();
        for _ in 0..600 {
            block.build(dice.footprint()).ok();
        }
        let numbers = dice.roll(1, 4) as u32..=block.houses().len() as u32;
        let houses: Vec<Shape> =
            numbers.map(|number| block.remove_house(number).unwrap().footprint.shape()).collect();
        let layout = Fitter::new(&block, &houses, Turning::Never).next().expect("they stood there");
        assert!(layout.iter().map(|place| place.shape()).eq(houses));
        assert!(layout.into_iter().all(|place| block.build(place).is_ok()));
    }
}
