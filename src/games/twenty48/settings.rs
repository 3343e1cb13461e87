//! The settings of 2048, and the game that they describe.

use crate::rules::twenty48::{Options, Players, Series, Size, Start, options};
use crate::store::{Kind, Setting, Settings};

const PLAYERS: Setting = Setting {
    kind: Kind::Choice { default: 0, names: &["two", "solo", "versus CPU"] },
    ..Setting::of("2048.players", &options::PLAYERS)
};
const CPU: Setting = Setting::of("2048.cpu", &options::CPU);
const BEST_OF: Setting = Setting::of("2048.best-of", &options::BEST_OF);
const GRID: Setting = Setting {
    path: "2048.grid",
    label: "Grid",
    help: "The original 4×4, or a size of your own.",
    kind: Kind::Choice { default: 0, names: &["original", "custom"] },
};
const SIDE: Kind = Kind::range(5, *Size::SIDES.start() as i32, *Size::SIDES.end() as i32);
const ROWS: Setting =
    Setting { path: "2048.rows", label: "Rows", help: "The height of a custom grid.", kind: SIDE };
const COLUMNS: Setting = Setting {
    path: "2048.columns",
    label: "Columns",
    help: "The width of a custom grid.",
    kind: SIDE,
};
const MERGE: Setting = Setting::of("2048.merge", &options::MERGE);
const WRONG_MOVE: Setting = Setting::of("2048.wrong-move", &options::WRONG_MOVE);
/// The editor's board, as text.
pub(crate) const POSITION: Setting = Setting {
    path: "2048.position",
    label: "Position",
    help: "The board that was last set up by hand, such as 2,2,0/0,4,0.",
    kind: Kind::Text { default: "" },
};

pub(super) const ALL: &[&Setting] =
    &[&PLAYERS, &CPU, &BEST_OF, &GRID, &ROWS, &COLUMNS, &MERGE, &WRONG_MOVE, &POSITION];

fn is_custom(settings: &Settings) -> bool {
    settings.number(&GRID) == 1
}

fn players(settings: &Settings) -> Players {
    match settings.number(&PLAYERS) {
        1 => Players::Solo,
        2 => Players::Cpu(settings.choice(&CPU)),
        _ => Players::Two,
    }
}

/// The rows of the set-up screen that have a use.
pub(crate) fn rows(settings: &Settings) -> impl Iterator<Item = &'static Setting> {
    let players = players(settings);
    let rows = [
        (&PLAYERS, true),
        (&CPU, matches!(players, Players::Cpu(_))),
        (&BEST_OF, players != Players::Solo),
        (&GRID, true),
        (&ROWS, is_custom(settings)),
        (&COLUMNS, is_custom(settings)),
        (&MERGE, true),
        (&WRONG_MOVE, true),
    ];
    rows.into_iter().filter_map(|(setting, applies)| applies.then_some(setting))
}

pub(crate) fn options(settings: &Settings) -> Options {
    let custom =
        Size::new(settings.number(&ROWS) as usize, settings.number(&COLUMNS) as usize).ok();
    let players = players(settings);
    // An even number from the settings file needs as many wins as the next odd one.
    let series = Series::best_of(settings.number(&BEST_OF) as u8 | 1).ok();
    Options {
        start: Start::Fresh(custom.filter(|_| is_custom(settings)).unwrap_or(Size::ORIGINAL)),
        players,
        merge: settings.choice(&MERGE),
        wrong_move: settings.choice(&WRONG_MOVE),
        series: series.filter(|_| players != Players::Solo).unwrap_or_default(),
        ..Options::default()
    }
}
