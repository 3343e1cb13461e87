//! Drills made from fumens.

use super::*;

#[test]
fn any_fumen_becomes_a_drill_that_can_be_done_and_written() {
    let field = |rows: &str| Fumen::read_board(rows).unwrap();
    let dt = &Drill::openers()[2];
    let Plan::Found(moves) = finish(attempt(dealt(dt, 0).unwrap()).question().answer()) else {
        panic!()
    };
    let cases = [
        (
            Fumen::of_placements(&Stack::default(), moves.iter().map(|it| (it.kind, it.pose))),
            "T-spin double, T-spin triple",
        ),
        (field("L..ZZ.S.../LTTTZZSSOO/LLTIIIISOO"), "T-spin double"),
        (field("LLLIIIIJJJ/LOO####OOJ/#OO####OO#"), "perfect"),
        (field("##..##..##"), "perfect"),
        (field("###.....##/###....###/###...####/###....###"), "perfect"),
        (field("###......./##...#####/###.######/#.########"), "T-spin double"),
    ];
    for (fumen, ending) in cases {
        let drill = only_drill(&fumen);
        assert_eq!(drill.to_string().parse(), Ok(drill.clone()));
        let clears = solve(dealt(&drill, 3).unwrap()).join(", ");
        assert!(clears.ends_with(ending), "{drill}\n{clears}");
    }
    let dig = only_drill(&field("SS#.....#Z"));
    assert_eq!(dig.alternatives[0].task.aim, Aim::Dig { rows: 1 });
    assert_eq!(dig.to_string().parse(), Ok(dig.clone()));
    assert!(finish(drills_of(&field(""))).drills.is_empty());
    assert_eq!(
        finish(drills_of(&field(&["#........."; 19].join("/")))).unused,
        [(1..=1, NoDrill::TooHigh)]
    );
}

fn only_drill(fumen: &Fumen) -> Drill {
    let FumenDrills { drills, unused } = finish(drills_of(fumen));
    assert_eq!((drills.len(), unused), (1, Vec::new()));
    drills[0].clone()
}

#[test]
fn the_set_ups_of_one_fumen_become_alternatives_at_the_step_that_they_start_from() {
    let steps = |fumen: &Fumen| {
        let drill = only_drill(fumen);
        assert_eq!(drill.to_string().parse(), Ok(drill.clone()));
        paths(&drill).into_iter().for_each(|path| _ = solve(dealt(&path, 0).unwrap()));
        Vec::from_iter(drill.alternatives.iter().map(|it| it.step))
    };
    let three_openers = "v115@Ehg0BeglBeBtAeQ4i0glCeBtR4RphlAezhQ4RpJeAgH9gQ4EeAtgHAewhwwQ4AeBPAtwShHQLAtQ4BeAPAeQLAPAegWBtg0QayhAPAegWJeAAA9gwDDeglgWDewSAtBeAPgWRpAewhAeBtAeglDegHwhgHAegWBtQpwSKeAAA";
    assert_eq!(steps(&three_openers.parse().unwrap()), [0, 0, 0]);
    let pages =
        |fields: &[&str]| Fumen::of_fields(fields.iter().map(|it| it.parse().unwrap())).unwrap();
    assert_eq!(
        steps(&pages(&["IIII......", "####IIII..", "OO......../OO......../####......"])),
        [0, 1, 1]
    );
    assert_eq!(steps(&pages(&["IIIIIIIIOO/IIIIIIIIOO", "OOIIIIIIII/OOIIIIIIII"])), [0, 0]);
}

#[test]
fn every_page_of_a_fumen_is_in_a_drill_or_is_named() {
    // Each page has an O on a tower of its own height, so none grows out of the one before.
    let heights = [19, 20].into_iter().chain((1..=15).rev());
    let pages = heights.map(|height| {
        let mut page = fumen::Page::default();
        page.field[..height].iter_mut().for_each(|row| row[..2].fill(fumen::CellColor::Grey));
        page.field[height..height + 2]
            .iter_mut()
            .for_each(|row| row[..2].fill(fumen::CellColor::O));
        page
    });
    let text = fumen::Fumen { pages: pages.collect(), guideline: true }.encode();
    let FumenDrills { drills, unused } = finish(drills_of(&text.parse().unwrap()));
    let heights: Vec<i8> = drills.iter().map(|drill| drill.start.board().height()).collect();
    assert_eq!(heights, Vec::from_iter((4..=15).rev()));
    assert_eq!(unused, [(1..=2, NoDrill::TooHigh), (15..=17, NoDrill::TooMany)]);
}
