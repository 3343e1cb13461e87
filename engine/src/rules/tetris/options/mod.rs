//! The options of Tetris, each declared once for its flag, its header key and its set-up row.
//!
//! The piece set is not among them, since a flag names a file and a header holds the shapes.

mod handling;

pub use self::handling::{ARR, DAS, DAS_CUT, GUARD, KEEP_DAS, SDF};
use super::{Config, Fumen, Mode, Opponent, Revision, Target};
use crate::sim::{BadValue, Configurable, GameOption, Kind, Seat, Team, Tick, read_within, yes_no};

fn needs(has_use: bool, need: &'static str) -> Result<(), &'static str> {
    if has_use { Ok(()) } else { Err(need) }
}

fn versus_only(config: &Config) -> Result<(), &'static str> {
    needs(config.mode == Mode::Versus, "it needs mode versus")
}

pub const MODE: GameOption<Config> = GameOption {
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

pub const LEVEL: GameOption<Config> = GameOption {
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

pub const LINES: GameOption<Config> = GameOption {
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

pub const GRAVITY: GameOption<Config> = GameOption {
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

const NO_GRAVITY: GameOption<Config> = GameOption {
    key: "no-gravity",
    kind: Kind::Toggle { default: false },
    applies: versus_only,
    set: |config, given| {
        config.no_gravity = given.number == 1;
        Ok(())
    },
    get: |config| config.no_gravity.then(|| yes_no(true).to_owned()),
    ..GameOption::BLANK
};

pub const PAGE: GameOption<Config> = GameOption {
    key: "page",
    flag_value: Some("N"),
    label: "Page",
    help: "The page of the board's fumen. Otherwise it is the first, or if that is empty, the position after the last piece.",
    kind: Kind::range(1, 1, Fumen::MAX_PAGES as i32),
    set: |config, given| {
        config.page = Some(given.number as usize);
        Ok(())
    },
    ..GameOption::BLANK
};

pub const BOARD: GameOption<Config> = GameOption {
    key: "board",
    flag_value: Some("B"),
    label: "Board",
    help: "What is in the well at the start: rows such as ###....###, top row first, or a fumen.",
    set: |config, given| config.read_board(given.text),
    get: |config| (!config.board.board().is_empty()).then(|| config.board.to_string()),
    ..GameOption::BLANK
};

pub const QUEUE: GameOption<Config> = GameOption {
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

pub const HOLD: GameOption<Config> = GameOption {
    key: "hold",
    flag_value: Some("P"),
    label: "Hold",
    help: "The piece that is in the hold at the start, or none.",
    applies: |config| needs(config.mode.is_modern(), "Classic has no hold"),
    set: |config, given| {
        config.hold = config.pieces.read_hold(given.text).map_err(BadValue::new)?;
        Ok(())
    },
    get: |config| config.hold.map(|id| config.pieces[id].name().to_owned()),
    depends_on_others: true,
    ..GameOption::BLANK
};

pub const PLAYERS: GameOption<Config> = GameOption {
    key: "players",
    flag_value: Some("N"),
    label: "Players",
    help: "The wells in Versus. Up to four people share a screen, and CPUs can take the rest.",
    kind: Kind::range(2, 2, Config::MAX_SEATS as i32),
    applies: versus_only,
    set: |config, given| {
        config.set_players(given.number as u8);
        Ok(())
    },
    get: |config| (config.players > 2).then(|| config.players.to_string()),
    ..GameOption::BLANK
};

pub const TEAMS: GameOption<Config> = GameOption {
    key: "teams",
    flag_value: Some("LIST"),
    label: "Teams",
    help: "Each seat's team in Versus, such as 1,1,2,2. Attacks go only to other teams.",
    applies: versus_only,
    set: |config, given| config.read_teams(given.text),
    get: |config| {
        let number = |seat: Seat| config.team(seat).map_or(0, Team::number);
        (!config.teams.is_empty()).then(|| config.seat_values(number).join(" "))
    },
    depends_on_others: true,
    ..GameOption::BLANK
};

pub const CPU: GameOption<Config> = GameOption {
    key: "cpu",
    flag_value: Some("LEVEL"),
    label: "Opponent",
    help: "The CPU's level, from 1 to 5, or none for a person. A list such as none,2,5 gives each opponent's.",
    kind: Kind::Choice { default: 0, names: Opponent::CHOICES },
    applies: versus_only,
    set: |config, given| config.read_line_up(given.text),
    get: |config| Some(config.write_line_up()),
    ..GameOption::BLANK
};

pub const CPU_SPEED: GameOption<Config> = GameOption {
    key: "cpu-speed",
    flag_value: Some("N"),
    label: "CPU speed",
    help: "The pieces that the CPU places in a minute, whatever its skill.",
    kind: Kind::Number {
        default: 0,
        min: 0,
        max: 300,
        step: 10,
        unit: " per minute",
        words: &[(0, "by level")],
    },
    applies: |config| {
        let has_cpu = config.line_up().any(|player| matches!(player, Opponent::Cpu(_)));
        needs(has_cpu, "it needs a CPU in mode versus")
    },
    set: |config, given| {
        config.cpu_speed = (given.number > 0).then_some(given.number as u16);
        Ok(())
    },
    get: |config| config.cpu_speed.map(|speed| speed.to_string()),
    ..GameOption::BLANK
};

pub(crate) const HANDICAP: GameOption<Config> = GameOption {
    key: "handicap",
    flag_value: Some("LIST"),
    label: "Handicap",
    help: "By how many percent each player's attacks are weakened, from 0 to 90, such as 30,0.",
    applies: versus_only,
    set: |config, given| {
        for (seat, word) in config.per_seat(given.text)? {
            let percent = read_within(word.trim_end_matches('%'), &(0..=Config::MAX_HANDICAP))?;
            config.set_handicap(seat, percent);
        }
        Ok(())
    },
    get: |config| {
        let is_used = Seat::first(config.players).any(|seat| config.handicap(seat) > 0);
        is_used.then(|| config.seat_values(|seat| config.handicap(seat)).join(" "))
    },
    depends_on_others: true,
    ..GameOption::BLANK
};

pub const TARGET: GameOption<Config> = GameOption {
    key: "target",
    flag_value: Some("RULE"),
    label: "Targets",
    help: "Attacks go to each in turn, the last attacker, the highest stack or the leader. People can change theirs in play.",
    kind: Kind::Choice { default: 0, names: Target::STRATEGIES },
    applies: |config| needs(config.players > 2, "it needs three players or more"),
    set: |config, given| match given.parse() {
        Ok(Target::Seat(_)) | Err(_) => {
            Err(BadValue::expected("spread, revenge, weakest or leader", given.text))
        }
        Ok(strategy) => {
            config.target = strategy;
            Ok(())
        }
    },
    get: |config| (config.target != Target::Spread).then(|| config.target.to_string()),
    ..GameOption::BLANK
};

pub(crate) const GARBAGE_DELAY: GameOption<Config> = GameOption {
    key: "garbage-delay",
    flag_value: Some("T"),
    label: "Garbage delay",
    help: "The ticks for which an attack waits in the meter before it can rise.",
    kind: Kind::range(0, 0, 600),
    applies: versus_only,
    set: |config, given| {
        config.garbage_delay = given.number as Tick;
        Ok(())
    },
    get: |config| (config.garbage_delay > 0).then(|| config.garbage_delay.to_string()),
    ..GameOption::BLANK
};

pub const FIRST_TO: GameOption<Config> = GameOption {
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
        for (seat, word) in config.per_seat(given.text)? {
            config.set_wins(seat, read_within(word, &(0..=Config::MAX_FIRST_TO))?);
        }
        let is_shared = |seat: Seat| {
            config.teams.allies(seat).iter().all(|ally| config.wins(ally) == config.wins(seat))
        };
        let cause = || BadValue::new("team-mates have the same number of wins");
        Seat::first(config.players).all(is_shared).then_some(()).ok_or_else(cause)
    },
    get: |config| Some(config.seat_values(|seat| config.wins(seat)).join(" ")),
    ..GameOption::BLANK
};

impl Configurable for Config {
    const OPTIONS: &'static [&'static GameOption<Self>] = &[
        &MODE,
        &LEVEL,
        &LINES,
        &GRAVITY,
        &PAGE,
        &BOARD,
        &QUEUE,
        &HOLD,
        &PLAYERS,
        &TEAMS,
        &CPU,
        &CPU_SPEED,
        &HANDICAP,
        &TARGET,
        &GARBAGE_DELAY,
        &NO_GRAVITY,
        &FIRST_TO,
        &WINS,
    ];
}

/// The keys that a record of version 1 cannot have.
pub(super) const NEW_IN_VERSION_2: &[&str] = &[
    NO_GRAVITY.key,
    PLAYERS.key,
    TEAMS.key,
    CPU_SPEED.key,
    HANDICAP.key,
    TARGET.key,
    GARBAGE_DELAY.key,
    PAGE.key,
    HOLD.key,
];
