//! The options of Tetris, each declared once for its flag, its header key and its set-up row.
//!
//! The piece set is not among them, since a flag names a file and a header holds the shapes.

use super::{Config, Handling, Mode, Opponent, Revision, SoftDrop};
use crate::sim::{BadValue, Configurable, GameOption, Kind, Seat, read_within, yes_no};

fn needs(has_use: bool, need: &'static str) -> Result<(), &'static str> {
    if has_use { Ok(()) } else { Err(need) }
}

fn versus_only(config: &Config) -> Result<(), &'static str> {
    needs(config.mode == Mode::Versus, "it needs mode versus")
}

pub(crate) const MODE: GameOption<Config> = GameOption {
    key: "mode",
    flag_value: Some("M"),
    label: "Mode",
    help: "The way to play. All but Classic have hold, kicks, the bag and T-spins.",
    kind: Kind::Choice { default: 0, names: Mode::NAMES },
    set: |config, given| {
        config.mode = given.parse()?;
        config.lines = config.mode.usual_goal().unwrap_or(0);
        Ok(())
    },
    get: |config| Some(config.mode.to_string()),
    ..GameOption::BLANK
};

pub(crate) const LEVEL: GameOption<Config> = GameOption {
    key: "level",
    flag_value: Some("N"),
    label: "Level",
    help: "Higher levels fall faster and score more.",
    kind: Kind::range(1, 1, Config::MAX_LEVEL as i32),
    set: |config, given| {
        config.level = given.number as u8;
        Ok(())
    },
    get: |config| Some(config.level.to_string()),
    ..GameOption::BLANK
};

pub(crate) const LINES: GameOption<Config> = GameOption {
    key: "lines",
    flag_value: Some("N"),
    label: "Goal",
    help: "The rows that end Marathon, Sprint or Dig.",
    kind: Kind::Number {
        default: 0,
        min: 0,
        max: Config::MAX_LINES as i32,
        step: 1,
        unit: " rows",
        words: &[(0, "endless")],
    },
    applies: |config| {
        needs(config.mode.usual_goal().is_some(), "it needs mode marathon, sprint or dig")
    },
    set: |config, given| {
        let may_be_0 = config.mode == Mode::Marathon || !config.has(Revision::StrictHeader);
        if given.number == 0 && !may_be_0 {
            return Err(BadValue::new("only a Marathon can be endless"));
        }
        config.lines = given.number as u16;
        Ok(())
    },
    get: |config| Some(config.lines.to_string()),
    ..GameOption::BLANK
};

pub(crate) const GRAVITY: GameOption<Config> = GameOption {
    key: "gravity",
    flag_value: Some("N"),
    label: "Gravity",
    help: "The level whose gravity Practice has. At 20 a piece lands at once.",
    kind: Kind::Number {
        default: 1,
        min: 0,
        max: Config::MAX_GRAVITY as i32,
        step: 1,
        unit: "",
        words: &[(0, "off")],
    },
    applies: |config| needs(config.mode == Mode::Practice, "it needs mode practice"),
    set: |config, given| {
        config.gravity = Some(given.number as u8);
        Ok(())
    },
    get: |config| config.gravity.map(|gravity| gravity.to_string()),
    ..GameOption::BLANK
};

pub(crate) const BOARD: GameOption<Config> = GameOption {
    key: "board",
    flag_value: Some("B"),
    label: "Board",
    help: "What is in the well at the start: rows such as ###....###, top row first, or a fumen.",
    set: |config, given| given.parse().map(|board| config.board = board),
    get: |config| (!config.board.board().is_empty()).then(|| config.board.to_string()),
    ..GameOption::BLANK
};

pub(crate) const QUEUE: GameOption<Config> = GameOption {
    key: "queue",
    flag_value: Some("Q"),
    label: "Queue",
    help: "The first pieces, such as IOT.",
    set: |config, given| {
        config.queue = config.pieces.read_queue(given.text).map_err(BadValue::new)?;
        Ok(())
    },
    get: |config| {
        (!config.queue.is_empty()).then(|| config.pieces.write_queue(config.queue.iter().copied()))
    },
    depends_on_others: true,
    ..GameOption::BLANK
};

pub(crate) const CPU: GameOption<Config> = GameOption {
    key: "cpu",
    flag_value: Some("LEVEL"),
    label: "Opponent",
    help: "A second player, the CPU at a level from 1 to 5, or a Tetris Bot Protocol program.",
    kind: Kind::Choice { default: 0, names: Opponent::CHOICES },
    applies: versus_only,
    set: |config, given| given.parse().map(|opponent| config.opponent = opponent),
    get: |config| Some(config.opponent.to_string()),
    ..GameOption::BLANK
};

pub(crate) const FIRST_TO: GameOption<Config> = GameOption {
    key: "first-to",
    flag_value: Some("N"),
    label: "First to",
    help: "The rounds that win a Versus match.",
    kind: Kind::range(2, 1, Config::MAX_FIRST_TO as i32),
    applies: versus_only,
    set: |config, given| {
        config.first_to = given.number as u8;
        Ok(())
    },
    get: |config| Some(config.first_to.to_string()),
    ..GameOption::BLANK
};

const WINS: GameOption<Config> = GameOption {
    key: "wins",
    applies: versus_only,
    set: |config, given| {
        for (seat, word) in Config::per_seat(given.text)? {
            config.set_wins(seat, read_within(word, &(0..=Config::MAX_FIRST_TO))?);
        }
        Ok(())
    },
    get: |config| {
        let wins = Seat::first(Config::MAX_SEATS).map(|seat| config.wins(seat).to_string());
        Some(wins.collect::<Vec<_>>().join(" "))
    },
    ..GameOption::BLANK
};

impl Configurable for Config {
    const OPTIONS: &'static [&'static GameOption<Self>] =
        &[&MODE, &LEVEL, &LINES, &GRAVITY, &BOARD, &QUEUE, &CPU, &FIRST_TO, &WINS];
}

/// The soft drop's row counts up to its highest factor, and then one more.
const INSTANT: i32 = SoftDrop::MAX_FACTOR as i32 + 1;

const fn ticks(default: u8, words: &'static [(i32, &'static str)]) -> Kind {
    let max = Handling::MAX_TICKS as i32;
    Kind::Number { default: default as i32, min: 0, max, step: 1, unit: " ticks", words }
}

pub(crate) const DAS: GameOption<Handling> = GameOption {
    key: "das",
    flag_value: Some("T"),
    label: "DAS",
    help: "How long a direction is held before it repeats. A tick is 1/60 s.",
    kind: ticks(Handling::USUAL.das, &[]),
    set: |handling, given| {
        handling.das = given.number as u8;
        Ok(())
    },
    get: |handling| Some(handling.das.to_string()),
    ..GameOption::BLANK
};

pub(crate) const ARR: GameOption<Handling> = GameOption {
    key: "arr",
    flag_value: Some("T"),
    label: "ARR",
    help: "The time between repeats. Instant goes straight to the wall.",
    kind: ticks(Handling::USUAL.arr, &[(0, "instant")]),
    set: |handling, given| {
        handling.arr = given.number as u8;
        Ok(())
    },
    get: |handling| Some(handling.arr.to_string()),
    ..GameOption::BLANK
};

pub(crate) const SDF: GameOption<Handling> = GameOption {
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

pub(crate) const KEEP_DAS: GameOption<Handling> = GameOption {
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

pub(crate) const GUARD: GameOption<Handling> = GameOption {
    key: "guard",
    flag_value: Some("T"),
    label: "Drop guard",
    help: "How long a hard drop is ignored after a piece has locked by itself.",
    kind: ticks(Handling::USUAL.guard, &[(0, "off")]),
    set: |handling, given| {
        handling.guard = given.number as u8;
        Ok(())
    },
    get: |handling| Some(handling.guard.to_string()),
    ..GameOption::BLANK
};

impl Configurable for Handling {
    const OPTIONS: &'static [&'static GameOption<Self>] = &[&DAS, &ARR, &SDF, &KEEP_DAS, &GUARD];
}
