//! Plan files, and grids as people save them.

use blockparty::rules::myblock::{Label, Plan};

use crate::reference::Dice;

const FROZEN: &str = include_str!("../data/plans/version-1.txt");
const GRID: &str = "0 0 0 0 0 0\n0 1 1 0 3 0\n0 0 0 0 0 0\n";

#[test]
fn a_version_1_plan_reads_and_writes_the_same_for_good() {
    let plan: Plan = FROZEN.parse().unwrap();
    assert_eq!(plan.block.house(1).unwrap().name.as_str(), "<b> & \"Zoë\"");
    assert_eq!((plan.title.as_str(), plan.scale.centimetres()), ("Elm Row", 250));
    assert_eq!(plan.to_string(), FROZEN.replace("\r\n", "\n"));
}

#[test]
fn a_plan_file_may_be_untidy() {
    let untidy =
        FROZEN.replace("title", "TITLE\t").replace("0 0", "0\t0").replace('\n', "  \r\n\r\n");
    assert_eq!(format!("\u{feff}# mine\n{untidy}").parse::<Plan>(), FROZEN.parse());
}

#[test]
fn a_grid_reads_alike_however_it_was_saved() {
    let forms = [
        (GRID, ""),
        ("\u{feff}0,0,0,0,0,0\r\n0,1,1,0,3,0\r\n0,0,0,0,0,0", ""),
        (";;;;;\n;1;1;;3;\n;;;;;\n", ""),
        ("\t\t\t\t\t\n\t1\t1\t\t3\t\n\t\t\t\t\t\n\n", ""),
        (",,,,,\n,1,1,,3\n,,,,,\n", ""),
        ("\"Plot 7, north\",,,,,\n,,,,,\n,1,1,,3,\n,,,,,\n", "Plot 7, north"),
        ("Plot #7\n\n 0  0 0 0 0 0 \n0 1 1 0 3 0 # homes\n0 0 0 0 0 0\n", "Plot #7"),
        ("sep=;\n2027\n0;0;0;0;0;0\n0;1,00;1,00;0;3,00;0\n0;0;0;0;0;0\n", "2027"),
        ("2027,,,,,\n,,,,,\n,1,1,,3,\n,,,,,\n", "2027"),
        ("Mine,,,,,,,\n,,,,,,,\n,0,0,0,0,0,0,\n,0,1,1,,3,0,\n,0,0,0,0,0,0,\n,,,,,,,\n", "Mine"),
        ("\"0\",\"0\",\"0\",\"0\",\"0\",\"0\"\n0, 1, 1, 0, 3, 0\n0,0,0,0,0,0\n", ""),
    ];
    for (text, title) in forms {
        let plan: Plan = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(
            (plan.block.display_block().as_str(), plan.title.as_str()),
            (GRID, title),
            "{text:?}"
        );
    }
}

#[test]
fn a_bad_plan_is_refused_with_its_cause() {
    let cases = [
        ("", "there is no grid"),
        ("0 0 0\n0 0 0\n", "3 to 10 rows, not 2"),
        ("0 0 0\n0 1\n0 0 0\n", "line 2: this row has 2 cells"),
        ("0,0,0,0\n0,1,0\n0,0,0,0\n", "line 2: this row has 3 cells"),
        ("0 0 o 0\n0 0 0 0\n0 1 0 0\n0 0 0 0\n", "line 1: expected 0 or a house's number"),
        (",,,,\n,#REF!,,,\n,,,,\n,1,,,\n,,,,\n", "line 2: expected 0 or a house's number"),
        ("o 0 0\n0 0 0\n0 1 0\n0 0 0\n", "line 1: expected 0 or a house's number"),
        ("0 0 0\n0 -1 0\n0 0 0\n", "not \"-1\""),
        ("0 0 0\n0 1.5 0\n0 0 0\n", "not \"1.5\""),
        ("0 0 0\n0 4 4\n0 0 0\n", "line 2: house 4, at row 1, column 1, breaks rule 3"),
        (
            "0 0 0 0\n0 1 0 0\n0 0 2 0\n0 0 0 0\n",
            "house 2, at row 2, column 2, breaks rule 4: the house touches house 1",
        ),
        ("0 0 0 0\n0 1 1 0\n0 0 1 0\n0 0 0 0\n", "house 1, at row 1, column 1, is not one full"),
        ("0 0 0 0 0\n0 1 0 1 0\n0 0 0 0 0\n", "is not one full rectangle"),
        ("blockparty plan 2\n", "from a newer Block Party"),
        ("blockparty plan 1\nscael 2\n", "line 2: expected a key such as \"scale\""),
        ("blockparty plan 1\n0 0 0\n0 0 0\n0 0 0\nhouse 1 Mill\n", "line 5: there is no house 1"),
        (&"0 ".repeat(40_000), "at most 64 KiB"),
    ];
    for (text, cause) in cases {
        let error = text.parse::<Plan>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn random_plans_survive_text_and_mutations_never_panic() {
    let mut dice = Dice::new(7);
    let letters: Vec<char> = "0 1\t,;\"#\\\n-.xë名".chars().collect();
    for _ in 0..400 {
        let mut plan = Plan::from(dice.block(10, 40));
        let mut letter = || letters[dice.roll(0, letters.len() as i32 - 1) as usize];
        let name: String = (0..9).map(|_| letter()).filter(|c| !c.is_control()).collect();
        plan.title = Label::new(&name).unwrap();
        plan.block.name_house(1, plan.title.clone()).ok();
        assert_eq!(plan.to_string().parse().as_ref(), Ok(&plan));
        for delimiter in [" ", ",", ";", "\t"] {
            let text = plan.block.display_block().replace(' ', delimiter);
            assert_eq!(text.parse::<Plan>().unwrap().block.grid(), plan.block.grid());
            let mut mutated: Vec<char> = text.chars().collect();
            for _ in 0..3 {
                let at = dice.roll(0, mutated.len() as i32 - 1) as usize;
                mutated[at] = letters[dice.roll(0, letters.len() as i32 - 1) as usize];
            }
            if let Ok(read) = String::from_iter(mutated).parse::<Plan>() {
                assert_eq!(read.to_string().parse(), Ok(read));
            }
        }
    }
}
