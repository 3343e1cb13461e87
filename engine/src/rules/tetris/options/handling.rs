//! The options of a player's handling.

use crate::rules::tetris::{Handling, SoftDrop};
use crate::sim::{Configurable, GameOption, Kind, Tenths, yes_no};

/// The soft drop's row counts up to its highest factor, and then one more.
const INSTANT: i32 = SoftDrop::MAX_FACTOR as i32 + 1;

const fn time(default: Tenths, zero: Option<&'static str>) -> Kind {
    Kind::Time { default, max: Handling::MAX_TICKS, step: Tenths::TICK, zero }
}

pub const DAS: GameOption<Handling> = GameOption {
    key: "das",
    flag_value: Some("T"),
    label: "DAS",
    help: "How long a direction is held before it repeats. A tick is 1/60 s.",
    kind: time(Handling::USUAL.das, None),
    set: |handling, given| {
        handling.das = Tenths(given.number);
        Ok(())
    },
    get: |handling| Some(handling.das.to_string()),
    ..GameOption::BLANK
};

pub const ARR: GameOption<Handling> = GameOption {
    key: "arr",
    flag_value: Some("T"),
    label: "ARR",
    help: "The time between repeats. Instant goes straight to the wall.",
    kind: time(Handling::USUAL.arr, Some("instant")),
    set: |handling, given| {
        handling.arr = Tenths(given.number);
        Ok(())
    },
    get: |handling| Some(handling.arr.to_string()),
    ..GameOption::BLANK
};

pub const DAS_CUT: GameOption<Handling> = GameOption {
    key: "das-cut",
    flag_value: Some("T"),
    label: "DAS cut",
    help: "How long a held direction stops repeating after a rotation or a new piece.",
    kind: time(Tenths(0), Some("off")),
    set: |handling, given| {
        handling.das_cut = Tenths(given.number);
        Ok(())
    },
    get: |handling| (handling.das_cut.0 > 0).then(|| handling.das_cut.to_string()),
    ..GameOption::BLANK
};

pub const SDF: GameOption<Handling> = GameOption {
    key: "sdf",
    flag_value: Some("N|instant"),
    label: "Soft drop",
    help: "How many times faster than gravity a soft drop is.",
    kind: Kind::Number {
        default: match Handling::USUAL.sdf {
            SoftDrop::Factor(factor) => factor as i32,
            SoftDrop::Instant => INSTANT,
        },
        min: 1,
        max: INSTANT,
        step: 1,
        unit: "×",
        words: &[(INSTANT, "instant")],
    },
    set: |handling, given| given.parse().map(|sdf| handling.sdf = sdf),
    get: |handling| Some(handling.sdf.to_string()),
    ..GameOption::BLANK
};

pub const KEEP_DAS: GameOption<Handling> = GameOption {
    key: "keep-das",
    flag_value: Some("yes|no"),
    label: "Keep DAS",
    help: "A held direction stays charged for the next piece.",
    kind: Kind::Toggle { default: Handling::USUAL.keep_das },
    set: |handling, given| {
        handling.keep_das = given.number != 0;
        Ok(())
    },
    get: |handling| Some(yes_no(handling.keep_das).to_owned()),
    ..GameOption::BLANK
};

pub const GUARD: GameOption<Handling> = GameOption {
    key: "guard",
    flag_value: Some("T"),
    label: "Drop guard",
    help: "How long a hard drop is ignored after a piece has locked by itself.",
    kind: Kind::Number {
        default: Handling::USUAL.guard as i32,
        min: 0,
        max: Handling::MAX_TICKS as i32,
        step: 1,
        unit: " ticks",
        words: &[(0, "off")],
    },
    set: |handling, given| {
        handling.guard = given.number as u8;
        Ok(())
    },
    get: |handling| Some(handling.guard.to_string()),
    ..GameOption::BLANK
};

impl Configurable for Handling {
    const OPTIONS: &'static [&'static GameOption<Self>] =
        &[&DAS, &ARR, &DAS_CUT, &SDF, &KEEP_DAS, &GUARD];
}
