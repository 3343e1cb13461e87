//! The set-up screen's rows, and the game that they describe.

use super::HUE;
use super::screens::handling::HandlingScreen;
use super::screens::piece_editor::Editor;
use super::screens::start_position::PositionScreen;
use super::settings::{
    self, BOARD, BOT, COUNTDOWN, FIRST_TO, GHOST, GRAVITY, LEVEL, MODE, OPPONENT, PIECES, QUEUE,
};
use crate::rules::tetris::{Config, Mode, Opponent, PieceSet};
use crate::store::Value;
use crate::store::piece_sets::{self, StoredSet};
use crate::ui::NameEntry;
use crate::views::{Context, Flow, Prompt, Row};

const MAX_COMMAND: usize = 400;

/// Every set that can be played. A damaged file is named, once.
pub(super) fn sets(cx: &Context) -> Vec<StoredSet> {
    cx.writer.flush();
    piece_sets::all(&cx.folders, |fault| cx.writer.warn(format_args!("{fault}. The file is kept.")))
}

pub(super) fn chosen_set(cx: &Context) -> Result<PieceSet, String> {
    let name = cx.settings.text(&PIECES);
    let set = sets(cx).into_iter().map(|it| it.set).find(|set| set.is_named(name));
    set.ok_or_else(|| format!("There is no piece set \"{name:.40}\". Choose another."))
}

fn opponent(cx: &Context) -> Opponent {
    match cx.settings.number(&OPPONENT) as u8 {
        0 => Opponent::Human,
        level @ ..=Opponent::MAX_CPU => Opponent::Cpu(level),
        _ => Opponent::Bot,
    }
}

pub(super) fn rows(cx: &Context) -> Vec<Row> {
    let mode: Mode = cx.settings.choice(&MODE);
    let mut rows = vec![Row::Setting(&settings::MODE_ROWS[mode as usize])];
    if mode == Mode::Versus {
        rows.push(Row::Setting(&OPPONENT));
        if opponent(cx) == Opponent::Bot {
            rows.push(Row::button(BOT.label, BOT.help, ask_for_bot).noted(cx.settings.text(&BOT)));
        }
        rows.push(Row::Setting(&FIRST_TO));
    }
    rows.extend(settings::goal_of(mode).map(Row::Setting));
    rows.push(Row::Setting(&LEVEL));
    if mode == Mode::Practice {
        rows.push(Row::Setting(&GRAVITY));
    }
    rows.push(Row::Pick(&PIECES, sets(cx).iter().map(|it| it.set.name().to_owned()).collect()));
    let is_given = [&BOARD, &QUEUE].iter().any(|setting| !cx.settings.text(setting).is_empty());
    let help = "Paint a board and set the first pieces. Such a game stays off the score tables.";
    let position = Row::button("Start position", help, |cx| Flow::push(PositionScreen::new(cx)));
    rows.push(position.noted(if is_given { "Custom" } else { "Empty" }));
    let help = "Draw pieces of your own, and group them into sets.";
    rows.push(Row::button("Piece editor", help, |cx| Flow::push(Editor::new(cx))));
    rows.push(handling_row());
    rows
}

pub(super) fn options() -> Vec<Row> {
    vec![handling_row(), Row::Setting(&GHOST), Row::Setting(&COUNTDOWN)]
}

fn handling_row() -> Row {
    let help = "DAS, ARR, soft drop and modern keys, with a well to try them in.";
    Row::button("Handling", help, |cx| Flow::push(HandlingScreen::new(cx)))
}

pub(super) fn config(cx: &Context) -> Result<Config, String> {
    let number = |setting| cx.settings.number(setting);
    let mut config = Config::new(cx.settings.choice(&MODE));
    config.level = number(&LEVEL) as u8;
    config.lines = settings::goal_of(config.mode).map_or(0, number) as u16;
    config.gravity = (config.mode == Mode::Practice).then(|| number(&GRAVITY) as u8);
    config.handling = settings::handling(&cx.settings);
    config.pieces = chosen_set(cx)?;
    let board = cx.settings.text(&BOARD).parse();
    config.board = board.map_err(|cause| format!("The start position's board: {cause}."))?;
    let queue = config.pieces.read_queue(cx.settings.text(&QUEUE));
    config.queue = queue.map_err(|cause| format!("The start position's queue: {cause}."))?;
    if config.mode == Mode::Versus {
        (config.opponent, config.first_to) = (opponent(cx), number(&FIRST_TO) as u8);
    }
    match config.opponent {
        Opponent::Bot if cx.settings.text(&BOT).is_empty() => {
            Err("Give the program's command first.".to_owned())
        }
        Opponent::Bot if !config.pieces.is_standard() => {
            Err("A program plays only the standard pieces.".to_owned())
        }
        _ => Ok(config),
    }
}

/// Asks for the command of a hosted program.
fn ask_for_bot(cx: &mut Context) -> Flow {
    let question = "The command that starts it. No shell is run.";
    let entry = NameEntry::new(BOT.label, question, cx.settings.text(&BOT), MAX_COMMAND);
    let accept = |command: String, cx: &mut Context| {
        cx.settings.set(&BOT, Value::Text(command));
        Ok(Flow::Pop)
    };
    Flow::push(Prompt { name: "tetris-bot", heading: "Versus", hue: HUE, entry, accept })
}
