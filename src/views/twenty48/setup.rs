//! The choices before a game.

use super::screens::position_editor::Editor;
use crate::rules::twenty48::{Level, Merge, Options, Players, Series, Size, Start, WrongMove};
use crate::store::{Kind, Setting};
use crate::views::{Context, Flow, Row};

const PLAYERS: Setting = Setting {
    path: "2048.players",
    label: "Players",
    help: "Two take turns on one keyboard, or with a pad each.",
    kind: Kind::Choice { default: 0, names: &["two", "solo", "versus CPU"] },
};
const CPU: Setting = Setting {
    path: "2048.cpu",
    label: "CPU level",
    help: "From easy, which hardly looks, to expert, which plans several moves ahead.",
    kind: Kind::Choice { default: 1, names: Level::NAMES },
};
const BEST_OF: Setting = Setting {
    path: "2048.best-of",
    label: "Best of",
    help: "The games in a match. The first move alternates.",
    kind: Kind::Number { default: 1, min: 1, max: 99, step: 2, unit: "", words: &[] },
};
const GRID: Setting = Setting {
    path: "2048.grid",
    label: "Grid",
    help: "The original 4×4, or a size of your own.",
    kind: Kind::Choice { default: 0, names: &["original", "custom"] },
};
const ROWS: Setting = Setting {
    path: "2048.rows",
    label: "Rows",
    help: "The height of a custom grid.",
    kind: Kind::range(5, 2, 10),
};
const COLUMNS: Setting = Setting {
    path: "2048.columns",
    label: "Columns",
    help: "The width of a custom grid.",
    kind: Kind::range(5, 2, 10),
};
const MERGE: Setting = Setting {
    path: "2048.merge",
    label: "Merges",
    help: "Classic: a tile merges once a move. Chain: for as long as it can.",
    kind: Kind::Choice { default: 0, names: Merge::NAMES },
};
const WRONG_MOVE: Setting = Setting {
    path: "2048.wrong-move",
    label: "Wrong move",
    help: "A direction that moves nothing is tried again, or forfeits the game.",
    kind: Kind::Choice { default: 0, names: WrongMove::NAMES },
};
/// The editor's board, as text.
pub(super) const POSITION: Setting = Setting {
    path: "2048.position",
    label: "Position",
    help: "The board that was last set up by hand, such as 2,2,0/0,4,0.",
    kind: Kind::Text { default: "" },
};

pub(super) const SETTINGS: &[&Setting] =
    &[&PLAYERS, &CPU, &BEST_OF, &GRID, &ROWS, &COLUMNS, &MERGE, &WRONG_MOVE, &POSITION];

fn is_custom(cx: &Context) -> bool {
    cx.settings.number(&GRID) == 1
}

fn players(cx: &Context) -> Players {
    match cx.settings.number(&PLAYERS) {
        1 => Players::Solo,
        2 => Players::Cpu(cx.settings.choice(&CPU)),
        _ => Players::Two,
    }
}

pub(super) fn rows(cx: &Context) -> Vec<Row> {
    let players = players(cx);
    let settings = [
        (&PLAYERS, true),
        (&CPU, matches!(players, Players::Cpu(_))),
        (&BEST_OF, players != Players::Solo),
        (&GRID, true),
        (&ROWS, is_custom(cx)),
        (&COLUMNS, is_custom(cx)),
        (&MERGE, true),
        (&WRONG_MOVE, true),
    ];
    let help = "Lay out the tiles by hand, and play from there.";
    let editor = Row::button("Set up a position", help, |cx| Flow::push(Editor::new(cx)));
    let shown = settings.into_iter().filter(|&(_, applies)| applies);
    shown.map(|(setting, _)| Row::Setting(setting)).chain([editor]).collect()
}

pub(super) fn options(cx: &Context) -> Options {
    let number = |setting: &Setting| cx.settings.number(setting);
    let custom = Size::new(number(&ROWS) as usize, number(&COLUMNS) as usize).ok();
    let players = players(cx);
    // An even number from the settings file needs as many wins as the next odd one.
    let series = Series::best_of(number(&BEST_OF) as u8 | 1).ok();
    Options {
        start: Start::Fresh(custom.filter(|_| is_custom(cx)).unwrap_or(Size::ORIGINAL)),
        players,
        merge: cx.settings.choice(&MERGE),
        wrong_move: cx.settings.choice(&WRONG_MOVE),
        series: series.filter(|_| players != Players::Solo).unwrap_or_default(),
        ..Options::default()
    }
}
