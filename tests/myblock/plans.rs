//! Plan files, and grids as people save them.

use blockparty::rules::myblock::{Label, Plan};

use super::reference::Dice;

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
fn a_version_2_plan_reads_and_writes_the_same_for_good() {
    let frozen = include_str!("../data/plans/version-2.txt");
    let plan: Plan = frozen.parse().unwrap();
    assert_eq!((plan.scale.to_string().as_str(), plan.scale.centimetres()), ("8.2 ft", 250));
    assert_eq!(plan.to_string(), frozen.replace("\r\n", "\n"));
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
        ("0,0,0,0,0,0\n0 1 1 0 3 0\n0 0 0 0 0 0\n", ""),
        ("0 0 0 0 0 0\n0;1;1;0;3;0\n0\t0\t0\t0\t0\t0\n", ""),
        (",,,,,\n,1,1,,3,\n,,,,,0\n,,,,,\n,,,,,\n", ""),
        (",,,,,,,\n,1,1,,3,,,\n,,,,,0,,\n,,,,,,,\n", ""),
        (",\n,1,1,,3\n,,,,,0\n", ""),
        ("Mine\nA,B,C,D,E,F\n0,0,0,0,0,0\n0,1,1,0,3,0\n0,0,0,0,0,0\n", "Mine"),
        ("```text\n0 0 0 0 0 0\n0 1 1 0 3 0\n0 0 0 0 0 0\n```\n", ""),
        ("0E+00,0,0,0,0,0\n0,1.00E+00,1,0,3,0\n,,,,,\n0,0,0,0,0,0\n", ""),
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
fn an_empty_row_between_written_edges_is_land_if_other_land_is_empty() {
    let plan: Plan = ",,,\n0,0,0,0\n,1,,\n,,,\n,,2,\n,,,\n0,0,0,0\n,,,\n".parse().unwrap();
    assert_eq!(plan.block.size().to_string(), "6x4");
}

#[test]
fn a_space_after_each_comma_changes_nothing() {
    let text = "Elm Row,,,\n0,0,0,0\n0,1,1,0\n0,0,0,0\n";
    assert_eq!(text.replace(',', ", ").parse(), Ok(text.parse::<Plan>().unwrap()));
}

#[test]
fn keys_are_read_without_the_first_line() {
    let forms = [
        format!("title \"Elm\"\nscale 2.5\n{GRID}house 1 Mill"),
        format!("Elm\nScale: 2,5 m\nhouse 1 \"Mill\"\n{GRID}"),
        format!("{GRID}\nTitle = Elm\nscale 2.5 # metres\nHouse 1: Mill"),
        "title,Elm,,,,\nscale,2.5,,,,\n,,,,,\n,1,1,,3,\n,,,,,\nhouse,1,Mill,,,\n".to_owned(),
        "blockparty plan 1;;;;;\n\"title \"\"Elm\"\"\";;;;;\nscale 2,5;;;;;\n\
            ;;;;;\n;1;1;;3;\n;;;;;\nhouse 1 Mill;;;;;\n"
            .to_owned(),
    ];
    let expected = format!("blockparty plan 1\ntitle Elm\nscale 2.5\n{GRID}house 1 Mill");
    for text in forms {
        assert_eq!(text.parse(), Ok(expected.parse::<Plan>().unwrap()), "{text}");
    }
    for title in ["Scale model", "House 5 and garden", "Title deed plot", "Dale 2", "2000"] {
        assert_eq!(format!("{title}\n{GRID}").parse::<Plan>().unwrap().title.as_str(), title);
    }
}

#[test]
fn a_hash_in_a_name_is_kept_and_a_comment_is_not() {
    let cases = [
        ("Lot #5 west", "Lot #5 west"),
        ("Flat #2  # 5 × 10 m", "Flat #2"),
        ("#1 Elm Row", "#1 Elm Row"),
        ("Unit#B # the new one", "Unit#B"),
        ("Mill # 5 × 10 m", "Mill"),
        ("Mill\t#old", "Mill"),
        ("\"Lot # 5\" #old", "Lot # 5"),
        ("# none yet", ""),
    ];
    for (written, name) in cases {
        let text = format!("blockparty plan 1\ntitle {written}\n{GRID}house 1 {written}\n");
        let plan: Plan = text.parse().unwrap();
        assert_eq!([&plan.title, &plan.block.houses()[0].name].map(Label::as_str), [name; 2]);
    }
}

#[test]
fn padding_up_to_the_limit_changes_nothing() {
    for filler in ["\n", " \n", "#\n", "\r\n"] {
        let padding = filler.repeat((Plan::MAX_BYTES - FROZEN.len()) / filler.len());
        assert_eq!(format!("{FROZEN}{padding}").parse::<Plan>(), FROZEN.parse());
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
        ("0 0 0\n0 4 4\n0 0 0\n", "line 2: house 4, at row 1, column 1, breaks rule 1"),
        (
            "0 0 0 0\n0 1 0 0\n0 0 2 0\n0 0 0 0\n",
            "house 2, at row 2, column 2, breaks rule 2: the house touches house 1",
        ),
        ("0 0 0 0\n0 1 1 0\n0 0 1 0\n0 0 0 0\n", "house 1, at row 1, column 1, is not one full"),
        ("0 0 0 0 0\n0 1 0 1 0\n0 0 0 0 0\n", "is not one full rectangle"),
        (",,,\n,,,\n,1,,\n", "put a 0 in the bottom right corner"),
        ("blockparty plan 3\n", "from a newer Block Party"),
        ("blockparty plan 1\nscael 2\n", "line 2: unknown key \"scael\"; did you mean \"scale\"?"),
        ("blockparty plan 1\n0 0 0\n0 0 0\n0 0 0\nhouse 1 Mill\n", "line 5: there is no house 1"),
        (",A,B,C\n1,0,0,0\n2,0,1,0\n3,0,0,0\n", "line 2: the first column numbers the rows"),
        (",A,B,C\n1,,,\n2,,1,\n3,,,\n4,,,\n", "the first column numbers the rows"),
        ("0 1 2\n0 0 0\n0 1 0\n0 0 0\n", "line 1: this row numbers the columns; remove"),
        ("O O O\n0 0 0\n0 1 0\n0 0 0\n", "line 1: expected 0 or a house's number"),
        ("000\n0 0 0\n0 1 0\n0 0 0\n", "line 2: this row has 3 cells, but the first has 1"),
        ("0|0|0\n0 0 0\n0 1 0\n0 0 0\n", "line 1: expected 0 or a house's number"),
        ("0,0,0\n#REF!,0,0\n0,1,0\n0,0,0\n", "line 2: expected 0 or a house's number"),
        (
            "scael 2.5\n0 0 0\n0 1 0\n0 0 0\n",
            "line 1: unknown key \"scael\"; did you mean \"scale\"?",
        ),
        ("Scale 1:100\n0 0 0\n0 1 0\n0 0 0\n", "line 1: expected metres"),
        ("scale 2\nscale 3\n", "line 2: the scale is already given on line 1"),
        ("title Lot # 5 west\n", "line 1: \"# 5\" could be a comment or part of the name"),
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
