//! The options of 2048, each declared once for its flag, its header key and its set-up row.

use std::num::NonZeroU32;

use super::{Level, Merge, Options, Players, Size, Start, WrongMove};
use crate::sim::{BadValue, Config, Configurable, GameOption, Kind, MatchScore, Seat};

pub const BOARD: GameOption<Options> = GameOption {
    key: "board",
    flag_value: Some("BOARD"),
    label: "Position",
    help: "The position to start from, top row first, such as 2,2,0/0,4,0.",
    set: |options, given| given.parse().map(|board| options.start = Start::From(board)),
    get: |options| match options.start {
        Start::From(board) => Some(board.to_string()),
        Start::Fresh(_) => None,
    },
    ..GameOption::BLANK
};

pub const SIZE: GameOption<Options> = GameOption {
    key: "size",
    flag_value: Some("RxC"),
    help: "Rows and columns, each from 2 to 10. The original is 4x4.",
    set: |options, given| {
        let size: Size = given.parse()?;
        match options.start {
            Start::Fresh(_) => options.start = Start::Fresh(size),
            Start::From(board) if board.size() == size => {}
            Start::From(board) => {
                let cause = format!("the board is {}, but the size is {size}", board.size());
                return Err(BadValue::new(cause));
            }
        }
        Ok(())
    },
    get: |options| Some(options.start.size().to_string()),
    ..GameOption::BLANK
};

pub const PLAYERS: GameOption<Options> = GameOption {
    key: "players",
    flag_value: Some("1|2"),
    label: "Players",
    help: "Two take turns on one keyboard, or with a pad each.",
    set: |options, given| {
        options.players = match given.text.parse() {
            Ok(1_u8) => Players::Solo,
            Ok(2) => Players::Two,
            _ => return Err(BadValue::new("2048 is for 1 or 2 players")),
        };
        Ok(())
    },
    get: |options| Some(options.seats().to_string()),
    depends_on_others: true,
    ..GameOption::BLANK
};

pub const CPU: GameOption<Options> = GameOption {
    key: "cpu",
    flag_value: Some("LEVEL"),
    label: "CPU level",
    help: "From easy, which hardly looks, to expert, which plans several moves ahead.",
    kind: Kind::Choice { default: 1, names: Level::NAMES },
    set: |options, given| {
        let level = Level::from_name_or_number(given.text).map_err(BadValue::new)?;
        if options.players == Players::Solo {
            return Err(BadValue::new("the CPU takes the second seat, so it needs 2 players"));
        }
        options.players = Players::Cpu(level);
        Ok(())
    },
    get: |options| options.players.cpu_at(Seat(1)).map(|level| level.to_string()),
    ..GameOption::BLANK
};

pub const MERGE: GameOption<Options> = GameOption {
    key: "merge",
    flag_value: Some("classic|chain"),
    label: "Merges",
    help: "Classic: a tile merges once a move. Chain: for as long as it can.",
    kind: Kind::Choice { default: 0, names: Merge::NAMES },
    set: |options, given| given.parse().map(|merge| options.merge = merge),
    get: |options| Some(options.merge.to_string()),
    ..GameOption::BLANK
};

pub const WRONG_MOVE: GameOption<Options> = GameOption {
    key: "wrong-move",
    flag_value: Some("retry|forfeit"),
    label: "Wrong move",
    help: "A direction that moves nothing is tried again, or forfeits the game.",
    kind: Kind::Choice { default: 0, names: WrongMove::NAMES },
    set: |options, given| given.parse().map(|rule| options.wrong_move = rule),
    get: |options| Some(options.wrong_move.to_string()),
    ..GameOption::BLANK
};

pub const BEST_OF: GameOption<Options> = GameOption {
    key: "best-of",
    flag_value: Some("N"),
    label: "Best of",
    help: "The games in a match. The first move alternates.",
    kind: Kind::Number {
        default: 1,
        min: 1,
        max: Options::MAX_BEST_OF as i32,
        step: 2,
        unit: "",
        words: &[],
    },
    set: |options, given| {
        if given.number % 2 == 0 {
            return Err(BadValue::new(
                "a match is the best of an odd number of games, from 1 to 99",
            ));
        }
        options.series = MatchScore::best_of(given.number as u8);
        if options.players == Players::Solo && options.series.length() > 1 {
            return Err(BadValue::new("a match needs 2 players"));
        }
        Ok(())
    },
    get: |options| options.is_match().then(|| options.series.length().to_string()),
    ..GameOption::BLANK
};

/// A limit that a flag or a header gives as a number from 1, or as `none`.
const fn limit(max: i32, step: i32, unit: &'static str) -> Kind {
    Kind::Number { default: 0, min: 1, max, step, unit, words: &[(0, "none")] }
}

pub const GOAL: GameOption<Options> = GameOption {
    key: "goal",
    flag_value: Some("POINTS"),
    label: "Goal",
    help: "The first player to score this many points wins at once.",
    kind: limit(1_000_000_000, 500, " points"),
    set: |options, given| {
        options.goal = NonZeroU32::new(given.number.unsigned_abs());
        Ok(())
    },
    get: |options| options.goal.map(|goal| goal.to_string()),
    ..GameOption::BLANK
};

pub const TURNS: GameOption<Options> = GameOption {
    key: "turns",
    flag_value: Some("N"),
    label: "Turn limit",
    help: "The game ends when each player has had this many turns. The higher score wins.",
    kind: limit(1_000_000, 25, " turns"),
    set: |options, given| {
        options.turns = NonZeroU32::new(given.number.unsigned_abs());
        Ok(())
    },
    get: |options| options.turns.map(|turns| turns.to_string()),
    ..GameOption::BLANK
};

const WINS: GameOption<Options> = GameOption {
    key: "wins",
    set: |options, given| {
        let first_to = options.series.first_to;
        let read = |wins: &str| wins.trim().parse().ok().filter(|&wins| wins < first_to);
        let wins = given.text.split_once('-').and_then(|(a, b)| Some([read(a)?, read(b)?]));
        let cause = "expected both players' wins in an undecided match, such as 1-0";
        let wins = wins.ok_or_else(|| BadValue::new(cause))?;
        options.series = MatchScore::new(first_to, &wins);
        Ok(())
    },
    get: |options| {
        let wins = |seat: u8| options.series.wins(Seat(seat));
        options.is_match().then(|| format!("{}-{}", wins(0), wins(1)))
    },
    ..GameOption::BLANK
};

const FIRST: GameOption<Options> = GameOption {
    key: "first",
    set: |options, given| {
        options.first = Seat(given.parse()?);
        if options.first.0 >= options.seats() {
            return Err(BadValue::new(format_args!("this game has no seat {}", options.first)));
        }
        Ok(())
    },
    get: |options| (options.seats() > 1).then(|| (options.first.0 % options.seats()).to_string()),
    ..GameOption::BLANK
};

impl Configurable for Options {
    const OPTIONS: &'static [&'static GameOption<Self>] = &[
        &BOARD,
        &SIZE,
        &PLAYERS,
        &CPU,
        &MERGE,
        &WRONG_MOVE,
        &GOAL,
        &TURNS,
        &BEST_OF,
        &WINS,
        &FIRST,
    ];
}
