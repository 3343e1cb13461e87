use super::*;

const PAD: PadId = PadId(0);

/// The signals of a pad with these entries, as `+Left -Left` or `Y=1`.
fn moved(entries: &str, input: Input, values: &[f32]) -> String {
    let mut mapping = Mapping::find(7, &format!("07,Pad,{entries}"));
    let signals = values.iter().flat_map(|&value| mapping.signals(PAD, input, value));
    let words = signals.map(|signal| match signal {
        Signal::Button(_, button, true) => format!("+{}", button.name()),
        Signal::Button(_, button, false) => format!("-{}", button.name()),
        Signal::Stick(_, axis, value) => format!("{axis:?}={value}"),
        other => panic!("{other:?}"),
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_form_of_mapping_gives_what_it_names() {
    use Button::{Left, LeftBumper, LeftTrigger, RightTrigger, South, Up};
    let (x, y) = (Stick::X, Stick::Y);
    let both_ends: &[f32] = &[-1.0, 0.0, 1.0, 0.0];
    for (entries, input, values, expected) in [
        ("a:b0", Input::Button(South), &[1.0, -1.0][..], "+South -South"),
        ("a:a5", Input::Axis(South), &[-1.0, 1.0, -1.0], "+South -South"),
        ("dpup:b4", Input::Button(Up), &[1.0, -1.0], "+Up -Up"),
        ("dpup:a4", Input::Axis(Up), &[-1.0, 1.0, -1.0], "+Up -Up"),
        ("dpdown:+a1,dpup:-a1", Input::Axis(Up), both_ends, "+Up -Up +Down -Down"),
        ("dpright:+a0,dpleft:-a0", Input::Axis(Left), &[-1.0, 1.0], "+Left -Left +Right"),
        ("dpdown:h0.4,dpup:h0.1", Input::Hat(y), both_ends, "+Up -Up +Down -Down"),
        ("dpdown:h0.1,dpup:h0.4", Input::Hat(y), both_ends, "+Down -Down +Up -Up"),
        ("dpdown:h0.8,dpleft:h0.2", Input::Hat(x), both_ends, "+Down -Down +Left -Left"),
        ("lefttrigger:a2", Input::Axis(LeftTrigger), both_ends, "+LT -LT"),
        ("lefttrigger:+a2", Input::Axis(LeftTrigger), &[1.0], "+LT"),
        ("lefttrigger:-a2", Input::Axis(LeftTrigger), &[1.0, -1.0], "+LT"),
        ("lefttrigger:a2~", Input::Axis(LeftTrigger), &[1.0, -1.0], "+LT"),
        ("leftshoulder:-a2", Input::Axis(LeftBumper), &[1.0, -1.0], "+LB"),
        (
            "lefttrigger:+a2,righttrigger:-a2",
            Input::Axis(RightTrigger),
            both_ends,
            "+RT -RT +LT -LT",
        ),
        ("leftx:a0", Input::Stick(x), &[-0.5], "X=-0.5"),
        ("leftx:a1~", Input::Stick(x), &[-0.5], "X=0.5"),
        ("lefty:a1", Input::Stick(y), &[-1.0], "Y=1"),
        ("lefty:a1~", Input::Stick(y), &[-1.0], "Y=-1"),
        ("+lefty:h0.4,-lefty:h0.1", Input::Stick(y), &[-1.0], "Y=1"),
        ("+lefty:+a2,-lefty:-a1", Input::Stick(y), &[-1.0], "Y=1"),
    ] {
        assert_eq!(moved(entries, input, values), expected, "{entries}");
    }
}

#[test]
fn a_trigger_does_not_chatter() {
    let values = [0.49, 0.51, 0.45, 0.55, 0.31, 0.29, 0.45, f32::NAN];
    assert_eq!(moved("", Input::Axis(Button::LeftTrigger), &values), "+LT -LT");
}

#[test]
fn the_players_mapping_replaces_ours_unless_it_is_for_another_system() {
    let line = MISREAD.lines().find(|line| line.ends_with(SYSTEM)).unwrap();
    let guid = u128::from_str_radix(&line[..32], 16).unwrap();
    let is_corrected = |own: String| Mapping::find(guid, &own) != Mapping::default();
    assert!(is_corrected(format!("{guid:032x},Pad,lefty:a1,platform:Android,")));
    assert!(!is_corrected(format!("nonsense\n\n{guid:032X},Pad,lefty:a1,")));
}

/// It asks Cargo where gilrs is, which a test under Wine cannot do.
#[test]
#[cfg(unix)]
fn every_mapping_in_the_database_is_read_as_it_is_meant() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["metadata", "--offline", "--format-version=1", "--filter-platform=host-tuple"]);
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let gilrs = metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "gilrs");
    let manifest = std::path::Path::new(gilrs.unwrap()["manifest_path"].as_str().unwrap());
    let database = manifest.with_file_name("SDL_GameControllerDB/gamecontrollerdb.txt");
    let database = std::fs::read_to_string(database).unwrap();

    let mut listed = MISREAD.lines().filter(|line| !line.starts_with('#'));
    for line in database.lines() {
        let mut systems = ["Windows", "Mac OS X", "Linux"].into_iter();
        let Some(system) = systems.find(|it| line.contains(&format!("platform:{it}"))) else {
            continue;
        };
        let meant = Mapping::parse(line);
        if meant != Mapping::default() {
            let ours = listed.next().unwrap_or_default();
            assert!(ours.starts_with(&line[..32]) && ours.ends_with(system), "missing: {line}");
            assert_eq!(Mapping::parse(ours), meant, "{line}");
        }
    }
    assert_eq!(listed.next(), None);
}
