//! The designer on a timeline.

use blockparty::rules::myblock::{Command, Designer, EditError, Label, MyBlock, Plan};
use blockparty::sim::{Record, Rejected, Rules, Seat, Timeline};

use super::reference::Dice;

fn load(text: &str) -> Result<Timeline<Designer>, String> {
    text.parse::<Record<Designer>>().and_then(Timeline::load).map_err(|error| error.to_string())
}

fn random_command(dice: &mut Dice) -> Command {
    let number = dice.roll(1, 6) as u32;
    let names = ["<b> & \"Zoë\"", "No. #1", "", "a, b\\"];
    let name = Label::new(names[dice.roll(0, 3) as usize]).unwrap();
    match dice.roll(0, 40) {
        0 => Command::Clear,
        1 => Command::Title(name),
        2 => Command::Scale("2.25".parse().unwrap()),
        3..=5 => Command::Remove(number),
        23 => Command::Scale("7.5 ft".parse().unwrap()),
        24..=26 => Command::Resize(dice.block(10, 0).size()),
        6..=9 => Command::Name(number, name),
        10..=14 => Command::Fit(vec![dice.footprint(), dice.footprint()]),
        15..=22 => Command::Place(number, dice.footprint()),
        _ => Command::Add(dice.footprint()),
    }
}

#[test]
fn a_record_written_by_hand_plays() {
    let text = "blockparty record 2\ngame myblock\nsize 4x7\n\
        0 0 add 1 1 1 1\n0 0 clear\n5 0 ADD 1 1 2 2\n6 0 add 0 0 1 1\n7 0 add 1 4 1 2\n8 0 remove 1\n";
    let design = load(text).unwrap();
    assert_eq!(design.state().block().grid()[1], [0, 0, 0, 0, 2, 2, 0]);
    assert!(design.skipped()[0].to_string().starts_with("line 7: rule 1"));
}

#[test]
fn a_bad_record_names_its_line() {
    let cases = [
        ("size 2x9", "3 to 10 rows"),
        ("house 1 0 0 1 1", "1 breaks rule 1"),
        ("scale 0", "0.1 to 100"),
        ("0 0 add 1 1 1", "ROW COL ROWS COLS"),
        ("0 0 remove x", "a house's number"),
        ("0 0 bulldoze", "add, fit"),
    ];
    for (line, cause) in cases {
        let error = load(&format!("blockparty record 2\ngame myblock\n{line}\n")).unwrap_err();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn random_work_replays_undoes_and_redoes() {
    let mut dice = Dice::new(3);
    for _ in 0..100 {
        let mut start: MyBlock = dice.block(10, 10);
        start.remove_house(dice.roll(1, 2) as u32).ok();
        let mut design = Timeline::<Designer>::new(Plan::from(start), 0);
        let mut history = vec![design.state().clone()];
        for _ in 0..120 {
            match design.apply(Seat(0), random_command(&mut dice)) {
                Ok(()) => history.push(design.state().clone()),
                Err(_) => {
                    assert_eq!((Some(design.state()), design.events()), (history.last(), &[][..]))
                }
            }
        }
        assert_eq!(load(&design.record().to_string()).unwrap().state(), design.state());
        for earlier in history.iter().rev().skip(1) {
            assert!(design.undo());
            assert_eq!(design.state(), earlier);
        }
        while design.redo() {}
        assert_eq!(Some(design.state()), history.last());
    }
}

#[test]
fn a_resize_succeeds_exactly_when_every_house_could_be_built_on_the_new_block() {
    let mut dice = Dice::new(8);
    for _ in 0..500 {
        let (block, mut other) = (dice.block(10, 6), dice.block(10, 0));
        let in_the_way = block.houses().iter().find(|house| other.build(house.footprint).is_err());
        let mut design = Timeline::<Designer>::new(block.clone().into(), 0);
        let outcome = design.apply(Seat(0), Command::Resize(other.size()));
        let refusal = in_the_way.map(|house| EditError::InTheWay(house.number, other.size()));
        assert_eq!(outcome.err(), refusal.map(Rejected::Refused));
        assert_eq!(design.state().block(), if refusal.is_some() { &block } else { &other });
    }
}

#[test]
fn only_finishing_ends_a_design() {
    let mut design = Timeline::<Designer>::new(MyBlock::new(3, 3).unwrap().into(), 0);
    design.apply(Seat(0), "add 1 1 1 1".parse().unwrap()).unwrap();
    assert!(!design.state().is_over());
    design.apply(Seat(0), Command::Finish).unwrap();
    assert!(design.state().is_over());
}
