use super::*;

const FROZEN: &str = include_str!("../../../../../tests/data/drills/drill-v1.txt");
const FROZEN_2: &str = include_str!("../../../../../tests/data/drills/drill-v2.txt");

#[test]
fn a_version_1_drill_reads_and_writes_the_same_for_good() {
    let drill: Drill = FROZEN.parse().unwrap();
    assert_eq!((&*drill.name, drill.queue.len()), ("Zoë's #1", 3));
    assert_eq!(drill.start.to_string(), "..####..../..###...##/######.###");
    assert_eq!(drill.alternatives[0].task.shape.to_string(), "OO......../OO...TTT../......T...");
    assert_eq!(drill.alternatives[1].task.aim, Aim::PerfectClear { lines: 1 });
    assert_eq!(drill.to_string(), FROZEN.replace("\r\n", "\n"));
}

#[test]
fn a_version_2_drill_reads_and_writes_the_same_for_good() {
    let drill: Drill = FROZEN_2.parse().unwrap();
    let all = &drill.alternatives;
    assert_eq!(Vec::from_iter(all.iter().map(|it| it.step)), [0, 0, 1, 1]);
    assert_eq!(all[1].task.shape.to_string(), "......IIII/........../..........");
    assert_eq!(
        [0, 1, 2, 3].map(|index| all.after(index).collect::<Vec<_>>()),
        [vec![2], vec![3], vec![], vec![]]
    );
    assert_eq!(
        (all[2].task.aim, all[3].task.aim),
        (Aim::PerfectClear { lines: 1 }, Aim::Dig { rows: 3 })
    );
    assert_eq!(drill.to_string(), FROZEN_2.replace("\r\n", "\n"));
}

#[test]
fn the_checksums_in_stored_counts_stay_the_same() {
    let checksums = [FROZEN, FROZEN_2].map(|text| text.parse::<Drill>().unwrap().fingerprint());
    assert_eq!(checksums, [0x8dac_fcfc, 0xbeee_3ebd]);
}

#[test]
fn a_picture_goes_on_the_wells_that_it_shows_or_else_on_all_that_it_fits() {
    let start = "blockparty drill 2\nstep\nIIII......\nOR:\nOO........\nOOIIII....\nor\nIIII.OO...\n.....OO...";
    let follows = |picture: &str| -> Result<Vec<usize>, String> {
        let text = format!("{start}\nstep\n{}", picture.replace('/', "\n"));
        let all = text.parse::<Drill>().map_err(|error| error.to_string())?.alternatives;
        Ok(all.of_step(0).filter(|&index| all.after(index).count() == 1).collect())
    };
    assert_eq!(follows("........OO/XXXX....OO"), Ok(vec![0]));
    assert_eq!(follows("........OO/........OO"), Ok(vec![0, 1, 2]));
    assert_eq!(follows("........OO/XX......OO"), Ok(vec![0, 1]));
    assert!(follows(".........X").unwrap_err().starts_with("line 10: this picture fits no well"));
}

#[test]
fn an_alternative_has_the_goal_of_its_step_unless_it_names_one() {
    let text = "blockparty drill 2\nstep single\nXXXXXXIIII\nor\n......OO..\nXXXXXXOO..\nor build\n........OO\n........OO";
    let aims = Vec::from_iter(
        text.parse::<Drill>().unwrap().alternatives.iter().map(|it| it.task.aim.to_string()),
    );
    assert_eq!(aims, ["Make a single", "Make a single", "Build the shape"]);
}

#[test]
fn a_drill_reads_the_same_however_it_is_typed() {
    let typed = [
        FROZEN.replace('X', "#"),
        FROZEN.replace(' ', "\u{a0}"),
        FROZEN.replace('X', "g").replace("OO", "oo").replace("...", "___"),
        FROZEN.replace('\n', "  # a note\r\n\r\n\t"),
        FROZEN.replace("step T-spin double", "##########\n# Tilt\n#to\nSTEP: tspin Double"),
        FROZEN
            .replace("OOXXXX....", "O O # # X X . . . .")
            .replace("XXXXXX....", "# # # # # # . . . ."),
        FROZEN.replace("XXXXXX....", "OOXXXX...."),
        FROZEN.replace("XXXXXX....", ""),
    ];
    for text in typed {
        assert_eq!(text.parse::<Drill>(), FROZEN.parse(), "{text}");
    }
}

#[test]
fn a_bad_drill_names_its_line_and_cause() {
    let cases = [
        ("drill 1", "drill 3", "line 1: this drill has version 3"),
        ("step perfect", "or perfect", "line 11: an \"or\" needs \"blockparty drill 2\""),
        ("step T-spin", "or T-spin", "line 6: an \"or\" needs a \"step\" line"),
        ("blockparty drill 1", "", "line 2: not a drill"),
        ("about", "abuot", "line 3: \"abuot\" is neither a key nor a row; did you mean \"about\"?"),
        ("TOI", "TOY", "line 4: \"Y\" names no piece"),
        ("step T-spin double", "", "line 7: a picture needs a \"step\" line"),
        ("T-spin double", "T-spin quad", "line 6: \"T-spin quad\" is no goal, such as"),
        ("OOXXXX....", "OOXXXX...", "line 7: this row has 9 cells"),
        ("OOXXXX....", "##XXXX...", "line 7: this row has 9 cells"),
        (
            "OOXXXX....",
            "OOXXXQ....",
            "line 7: \"OOXXXQ....\" is neither a key nor a row; a picture cannot hold 'Q'",
        ),
        ("OOXXXX....", "##XXXQ....", "line 7: \"##XXXQ....\" is neither a key nor a row"),
        ("XXXXXXTXXX", "######T##", "line 9: this row has 9 cells"),
        ("OOXXXX....", ".OXXXX....", "line 6: this step has 3 new cells of O"),
        ("XXXXXX....", "XXXXXXX...", "line 12: the earlier steps leave no block in column 7"),
        ("XXXXXX....", "step", "line 12: no step can follow"),
        ("perfect clear", "", "line 11: this step has no piece"),
    ];
    for (from, to, cause) in cases {
        let error = FROZEN.replace(from, to).parse::<Drill>().unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn a_row_that_starts_with_a_hash_is_never_lost_as_a_comment() {
    let dig =
        |row: &str| format!("blockparty drill 1\nstep dig\n{row}\n#########.").parse::<Drill>();
    for row in [
        "####  ####",
        "#####.#",
        "#########",
        "# ########",
        "####  #### # two wide",
        "##TT#",
        "####--####",
        "#..",
        "# # # #     # # # #",
        "###.#########.#",
        "## XXXXXXX",
    ] {
        assert_eq!(dig(row).map_err(|error| error.line()), Err(Some(3)), "{row}");
    }
    for comment in [
        "#",
        "# TILT",
        "#todo",
        "## Left side",
        "##########",
        "# XXXX..XXXX",
        "# ...",
        "#---------",
    ] {
        assert_eq!(dig(comment).unwrap().start.board().height(), 1, "{comment}");
    }
    for row in ["####..#### # a gap", "# # # # . . # # # #  # a gap"] {
        assert_eq!(dig(row).unwrap().start.to_string(), "####..####/#########.", "{row}");
    }
}

#[test]
fn a_hash_in_a_name_is_part_of_it() {
    let text = "blockparty drill 1\nname TSD #1 # mine\nabout Like #2.\nstep dig\n#########.";
    let drill: Drill = text.parse().unwrap();
    assert_eq!((&*drill.name, &*drill.about), ("TSD #1", "Like #2."));
}

#[test]
fn a_mirror_swaps_the_pieces_that_are_each_others_mirror() {
    let tki = &Drill::openers()[1];
    let mirror = "..L......./LLLZ.SS..J/OOZZSSTTTJ/OOZIIIITJJ";
    assert_eq!(tki.mirrored().alternatives[0].task.shape.to_string(), mirror);
    assert_eq!(tki.mirrored().mirrored(), *tki);
}

#[test]
fn the_manuals_example_is_a_drill() {
    let page = include_str!("../../../../../docs/training.md").replace("\r\n", "\n");
    let example = page.split("```text\n").find(|it| it.starts_with("blockparty drill 2")).unwrap();
    let drill: Drill = example.split("```").next().unwrap().parse().unwrap();
    let hachispin = &Drill::openers()[5].alternatives;
    assert!(
        drill.alternatives.len() == 3 && drill.alternatives.iter().all(|it| hachispin.contains(it))
    );
}
