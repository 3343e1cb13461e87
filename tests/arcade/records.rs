//! Reading records: as people write them, and as damage leaves them.

use std::fs;

use blockparty::rules::tetris::Tetris;
use blockparty::sim::{LineError, MAX_TICKS, Rules, Timeline, game_of};

use super::Dice;
use super::frozen::{self, for_game};

const WRITTEN: &str = "blockparty record 2\ngame tetris\nmode classic\nseed 42\nqueue TI\n\
                       0 0 ccw\n2 0 +left\n5 0 -left\n9 0 hard\n60 end\n";

fn load<R: Rules>(text: &str) -> Result<Timeline<R>, LineError> {
    text.parse().and_then(Timeline::load)
}

#[test]
fn a_record_loads_alike_however_it_is_written() {
    let clean = load::<Tetris>(WRITTEN).unwrap();
    assert_eq!((clean.now(), clean.entries().len()), (60, 4));
    let forms = [
        WRITTEN.to_uppercase(),
        WRITTEN.replace('\n', "\r\n"),
        WRITTEN.replace(' ', " \t").replace('\n', "  # a note\n\n"),
        format!("\u{feff}# my game\n{}", WRITTEN.trim_end()),
    ];
    for form in forms {
        assert_eq!(load::<Tetris>(&form).unwrap().state(), clean.state(), "{form}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let too_long = format!("{} end", MAX_TICKS + 1);
    let faults = [
        ("record 2", "record 99", 1, "newer"),
        ("mode", "mdoe", 3, "did you mean \"mode\""),
        ("seed 42", "seed -1", 4, "seed"),
        ("queue TI", "seed 1", 5, "already given on line 4"),
        ("0 0 ccw", "0 1 ccw", 6, "no seat 1"),
        ("5 0", "1 0", 8, "comes after"),
        ("hard", "harder", 9, "harder"),
        ("60 end", "60 check 1234", 10, "drifted"),
        ("60 end", &too_long, 10, "100 hours"),
        ("60 end", "60 end\n61 0 cw", 11, "nothing may follow"),
    ];
    for (good, bad, line, cause) in faults {
        let error = load::<Tetris>(&WRITTEN.replace(good, bad)).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{bad}: {error}");
    }
}

/// Whatever loads must be written in a form that loads to the same state.
fn survives<R: Rules>(text: &str) -> bool {
    let Ok(timeline) = load::<R>(text) else { return false };
    let again = load::<R>(&timeline.record().to_string());
    assert_eq!(again.unwrap_or_else(|error| panic!("{error}\n{text}")).state(), timeline.state());
    true
}

#[test]
fn mutated_records_never_panic() {
    const WORDS: [&str; 16] = [
        "0",
        "1",
        "9",
        "255",
        "65536",
        "-1",
        "99999999999999999999",
        " ",
        "\n",
        "/",
        "x",
        "#",
        "\"",
        "é",
        ",",
        ".",
    ];
    let (mut dice, mut loaded, mut refused) = (Dice::new(11), 0, 0);
    for (_, original) in frozen::records() {
        let lines = original.lines().filter(|line| !line.contains(" check ")).take(60);
        let short: Vec<char> = lines.flat_map(|line| line.chars().chain(['\n'])).collect();
        for _ in 0..400 {
            let mut text = short.clone();
            for _ in 0..=dice.below(3) {
                // Another digit often leaves a record readable, so that odd play is reached too.
                let digit = dice.below(text.len());
                if dice.below(2) == 0 && text[digit].is_ascii_digit() {
                    text[digit] = *dice.pick(&['0', '1', '2', '9']);
                    continue;
                }
                // Half of the damage falls on the header, which has more to go wrong.
                let reach = if dice.below(2) == 0 { text.len().min(200) } else { text.len() };
                let at = dice.below(reach);
                text.splice(at..(at + dice.below(3)).min(text.len()), dice.pick(&WORDS).chars());
            }
            let text: String = text.into_iter().collect();
            game_of(&text).ok();
            *if for_game!(&original, survives(&text)) { &mut loaded } else { &mut refused } += 1;
        }
    }
    assert!(loaded > 100 && refused > 100, "{loaded} loaded and {refused} were refused");
}

#[test]
fn what_the_fuzzer_found_stays_fixed() {
    let mut count = 0;
    for entry in fs::read_dir(frozen::data("fuzz")).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(for_game!(&text, survives(&text)), "{text}");
        count += 1;
    }
    assert!(count > 0);
}

#[test]
fn a_record_that_is_played_on_keeps_its_comments() {
    let text = "# by Zoë\nblockparty record 2\n# card 1 {}\ngame tetris\nplayer 0 Zoë #1 # me\n\
        board ####..#### #slot\n0 0 cw\n# the drop\n5 0 hard # too soon\n9 end\n# fin\n";
    let written = load::<Tetris>(text).unwrap().record().to_string();
    for part in [
        "record 2\n# by Zoë\ngame tetris\n",
        "\n# me\nplayer 0 \"Zoë #1\"\n",
        "\n# slot\nboard ####..####\n",
        "\n0 0 cw\n# the drop\n# too soon\n5 0 hard\n",
        "\n# fin\n9 end\n",
    ] {
        assert!(written.contains(part), "{part:?} in {written}");
    }
    assert!(!written.contains("card"));
    assert_eq!(load::<Tetris>(&written).unwrap().record().to_string(), written);
}
