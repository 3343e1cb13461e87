//! The settings of Tetris.

use crate::rules::tetris::{Config, Handling, Mode, SoftDrop};
use crate::sim::named_enum;
use crate::store::{Kind, Setting, Settings};

named_enum! {
    pub(super) enum Countdown { Never = "never", Modern = "modern", Always = "always" }
}

pub(super) const MODE: Setting = Setting {
    path: "tetris.mode",
    label: "Mode",
    help: "The way to play. All but Classic have hold, kicks, the bag and T-spins.",
    kind: Kind::Choice { default: 0, names: Mode::NAMES },
};
/// [`MODE`] as the set-up screen shows it for each mode, with help that describes that one.
pub(super) static MODE_ROWS: [Setting; Mode::ALL.len()] = [
    mode("The old rules: no hold and no kicks, until the well is full."),
    mode("Modern rules. Score all you can before the last row."),
    mode("Clear the rows as fast as you can, paced against your best."),
    mode("Score all you can in two minutes."),
    mode("Race down through the garbage."),
    mode("No top-out. Paint the well, set the queue and learn finesse."),
    mode("Send garbage to a friend or to the CPU."),
];

const fn mode(help: &'static str) -> Setting {
    Setting { help, ..MODE }
}

pub(super) const LEVEL: Setting = Setting {
    path: "tetris.level",
    label: "Level",
    help: "Higher levels fall faster and score more.",
    kind: Kind::range(1, 1, Config::MAX_LEVEL as i32),
};

const fn goal(path: &'static str, mode: Mode, step: i32) -> Setting {
    let (min, words, help): (_, &[_], _) = match mode {
        Mode::Marathon => (0, &[(0, "endless")], "The rows that end a Marathon."),
        Mode::Dig => (1, &[], "The rows of garbage to dig through."),
        _ => (1, &[], "The rows that end a Sprint."),
    };
    let default = mode.usual_goal().expect("these modes have a goal") as i32;
    let kind =
        Kind::Number { default, min, max: Config::MAX_LINES as i32, step, unit: " rows", words };
    Setting { path, label: "Goal", help, kind }
}

const MARATHON_GOAL: Setting = goal("tetris.marathon-lines", Mode::Marathon, 10);
const SPRINT_GOAL: Setting = goal("tetris.sprint-lines", Mode::Sprint, 1);
const DIG_GOAL: Setting = goal("tetris.dig-lines", Mode::Dig, 1);

pub(super) fn goal_of(mode: Mode) -> Option<&'static Setting> {
    match mode {
        Mode::Marathon => Some(&MARATHON_GOAL),
        Mode::Sprint => Some(&SPRINT_GOAL),
        Mode::Dig => Some(&DIG_GOAL),
        _ => None,
    }
}

pub(super) const GRAVITY: Setting = Setting {
    path: "tetris.gravity",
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
};
/// From a person, through the CPU's levels, to a hosted program.
pub(super) const OPPONENT: Setting = Setting {
    path: "tetris.opponent",
    label: "Opponent",
    help: "A second player, the CPU at one of five levels, or a Tetris Bot Protocol program.",
    kind: Kind::Choice {
        default: 0,
        names: &["human", "CPU 1", "CPU 2", "CPU 3", "CPU 4", "CPU 5", "program"],
    },
};
pub(super) const BOT: Setting = Setting {
    path: "tetris.bot",
    label: "Program",
    help: "The command that starts a Tetris Bot Protocol program.",
    kind: Kind::Text { default: "" },
};
pub(super) const FIRST_TO: Setting = Setting {
    path: "tetris.first-to",
    label: "First to",
    help: "The rounds that win a Versus match.",
    kind: Kind::range(2, 1, Config::MAX_FIRST_TO as i32),
};
pub(super) const PIECES: Setting = Setting {
    path: "tetris.pieces",
    label: "Pieces",
    help: "The set to play with. Any set plays in any mode.",
    kind: Kind::Text { default: "standard" },
};
pub(super) const BOARD: Setting = Setting {
    path: "tetris.board",
    label: "Board",
    help: "What is in the well at the start: rows such as ###....###, or a fumen.",
    kind: Kind::Text { default: "" },
};
pub(super) const QUEUE: Setting = Setting {
    path: "tetris.queue",
    label: "Queue",
    help: "The first pieces, such as IOT.",
    kind: Kind::Text { default: "" },
};
pub(super) const GHOST: Setting = Setting {
    path: "tetris.ghost",
    label: "Ghost piece",
    help: "Shows where the piece would land.",
    kind: Kind::Toggle { default: true },
};
pub(super) const COUNTDOWN: Setting = Setting {
    path: "tetris.countdown",
    label: "Countdown",
    help: "At the start and after a pause. Modern leaves out Classic and Practice.",
    kind: Kind::Choice { default: 1, names: Countdown::NAMES },
};

/// The soft drop's setting counts up to its highest factor, and then one more.
const INSTANT: i32 = SoftDrop::MAX_FACTOR as i32 + 1;

const fn ticks(default: u8, words: &'static [(i32, &'static str)]) -> Kind {
    let max = Handling::MAX_TICKS as i32;
    Kind::Number { default: default as i32, min: 0, max, step: 1, unit: " ticks", words }
}

const fn sdf_number(sdf: SoftDrop) -> i32 {
    match sdf {
        SoftDrop::Factor(factor) => factor as i32,
        SoftDrop::Instant => INSTANT,
    }
}

macro_rules! handling {
    ($section:literal) => {
        [
            Setting {
                path: concat!($section, ".das"),
                label: "DAS",
                help: "How long a direction is held before it repeats. A tick is 1/60 s.",
                kind: ticks(Handling::USUAL.das, &[]),
            },
            Setting {
                path: concat!($section, ".arr"),
                label: "ARR",
                help: "The time between repeats. Instant goes straight to the wall.",
                kind: ticks(Handling::USUAL.arr, &[(0, "instant")]),
            },
            Setting {
                path: concat!($section, ".sdf"),
                label: "Soft drop",
                help: "How many times faster than gravity a soft drop is.",
                kind: Kind::Number {
                    default: sdf_number(Handling::USUAL.sdf),
                    min: 1,
                    max: INSTANT,
                    step: 1,
                    unit: "×",
                    words: &[(INSTANT, "instant")],
                },
            },
            Setting {
                path: concat!($section, ".keep-das"),
                label: "Keep DAS",
                help: "A held direction stays charged for the next piece.",
                kind: Kind::Toggle { default: Handling::USUAL.keep_das },
            },
            Setting {
                path: concat!($section, ".guard"),
                label: "Drop guard",
                help: "How long a hard drop is ignored after a piece has locked by itself.",
                kind: ticks(Handling::USUAL.guard, &[(0, "off")]),
            },
        ]
    };
}

/// For each seat, in the order of [`Handling`]'s fields.
pub(super) static HANDLING: [[Setting; 5]; 2] =
    [handling!("tetris.handling"), handling!("tetris.handling-second")];

pub(super) static ALL: &[&Setting] = &{
    let [[das, arr, sdf, keep, guard], [das_2, arr_2, sdf_2, keep_2, guard_2]] = &HANDLING;
    [
        &MODE,
        &LEVEL,
        &MARATHON_GOAL,
        &SPRINT_GOAL,
        &DIG_GOAL,
        &GRAVITY,
        &OPPONENT,
        &BOT,
        &FIRST_TO,
        &PIECES,
        &BOARD,
        &QUEUE,
        &GHOST,
        &COUNTDOWN,
        das,
        arr,
        sdf,
        keep,
        guard,
        das_2,
        arr_2,
        sdf_2,
        keep_2,
        guard_2,
    ]
};

/// Each seat's handling, as the players have set it.
pub(super) fn handling(settings: &Settings) -> [Handling; 2] {
    HANDLING.each_ref().map(|seat| {
        let [das, arr, sdf, keep_das, guard] = seat.each_ref().map(|it| settings.number(it) as u8);
        let sdf = if i32::from(sdf) == INSTANT { SoftDrop::Instant } else { SoftDrop::Factor(sdf) };
        Handling { das, arr, sdf, keep_das: keep_das != 0, guard }
    })
}

/// Handling that is given for one run of the program.
#[derive(Clone, Copy, Default)]
pub(crate) struct HandlingFlags {
    pub(crate) das: Option<u8>,
    pub(crate) arr: Option<u8>,
    pub(crate) sdf: Option<SoftDrop>,
    pub(crate) keep_das: Option<bool>,
    pub(crate) guard: Option<u8>,
}

impl HandlingFlags {
    /// Each seat's handling, with the settings for whatever no flag gives.
    pub(crate) fn over(self, settings: &Settings) -> [Handling; 2] {
        handling(settings).map(|set| Handling {
            das: self.das.unwrap_or(set.das),
            arr: self.arr.unwrap_or(set.arr),
            sdf: self.sdf.unwrap_or(set.sdf),
            keep_das: self.keep_das.unwrap_or(set.keep_das),
            guard: self.guard.unwrap_or(set.guard),
        })
    }
}

pub(super) fn set_handling(settings: &mut Settings, seat: usize, handling: Handling) {
    let Handling { das, arr, sdf, keep_das, guard } = handling;
    let numbers = [das.into(), arr.into(), sdf_number(sdf), keep_das.into(), guard.into()];
    HANDLING[seat]
        .iter()
        .zip(numbers)
        .for_each(|(setting, number)| settings.set_number(setting, number));
}
