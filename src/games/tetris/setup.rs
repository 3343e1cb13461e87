//! Tetris's tiles, the options of each mode, and the game that they describe.

use super::party::{goal_row, pieces_row};
use super::screens::handling::HandlingScreen;
use super::screens::piece_editor::PieceEditor;
use super::screens::start_position::PositionScreen;
use super::settings::{
    self, BOARD, BOT, COUNTDOWN, CPU_SPEED, FIRST_TO, GHOST, GRAVITY, HANDICAPS, HOLD, LATER_SEATS,
    LEVEL, MODE, OPPONENT, PARTY_RATES, PERFECT_CLEAR, PLAYERS, QUEUE, TARGET, TEAMS,
};
use super::{HUE, TetrisView, attract, lessons, party, pictures, results, train};
use crate::app::{GameInfo, GameMenu, Place, best_badge, people_in, race, shared_rows};
use crate::rules::tetris::{Config, Mode, Opponent, Tetris, options};
use crate::session::Launch;
use crate::sim::{Config as _, Counted, Seat, capitalised};
use crate::store::{Setting, Value};
use crate::ui::{Context, Flow, FormScreen, Prompt, Row, TextEntry, Tile};

const MAX_COMMAND: usize = 400;

static SECOND_SEAT: Setting = Setting { label: "Player 2", ..OPPONENT };

pub(crate) const GAME: GameInfo = GameInfo::of::<TetrisView>(MENU);
pub(crate) const RACE: GameInfo = race::game::<TetrisView>(MENU, party::RACE_MENU);

const MENU: GameMenu = GameMenu {
    place: Place::Cabinet,
    tagline: "Seven modes, and pieces of your own",
    lessons: lessons::LESSONS,
    other_schemes: &[],
    tiles,
    options: Some(options_tile),
    attract: || Box::new(attract::Demo::new(0)),
    party: Some(party::VERSUS_MENU),
};

fn config(mode: Mode, cx: &Context) -> Result<Config, String> {
    settings::config(&cx.settings, mode, settings::chosen_set(&cx.settings, &cx.home)?)
}

fn start(mode: Mode, cx: &mut Context) -> Result<Flow, String> {
    let config = config(mode, cx)?;
    let seats = (people_in::<Tetris>(&config) > 1).then(|| sit_down(config.clone(), cx)).flatten();
    Ok(seats.unwrap_or_else(|| Flow::play(Launch::<Tetris>::new(config, cx.fresh_seed()))))
}

fn sit_down(mut config: Config, cx: &Context) -> Option<Flow> {
    let seats = Seat::first(config.seats());
    let handicaps: Vec<u8> = seats.clone().map(|seat| config.handicap(seat)).collect();
    seats.for_each(|seat| config.set_handicap(seat, 0));
    Flow::sit_down::<Tetris>(&config, &handicaps, cx)
}

fn tiles(cx: &Context) -> Vec<Tile> {
    let pieces = settings::chosen_set(&cx.settings, &cx.home).ok();
    let tile = |&mode: &Mode| {
        let config = pieces.clone().and_then(|it| settings::config(&cx.settings, mode, it).ok());
        let table = config.as_ref().and_then(results::table);
        let (summary, help) = describe(&settings::plain_config(&cx.settings, mode));
        Tile::new(&capitalised(mode.name()), summary, pictures::of_mode(mode))
            .help(help)
            .badge(best_badge::<Tetris>(table, cx))
            .starts(move |cx| start(mode, cx))
            .options(move |cx| rows(mode, cx))
            .remembered_as(&MODE, mode as i32)
    };
    Mode::ALL.iter().map(tile).chain([train::tile()]).collect()
}

/// A tile's summary and its help.
fn describe(config: &Config) -> (String, &'static str) {
    let goal = config.goal().map(|rows| Counted(rows.into(), "row"));
    let with_goal =
        |start: &str| goal.map_or("Score without end".into(), |it| format!("{start} {it}"));
    match config.mode {
        Mode::Classic => (
            "The old-school rules".into(),
            "No hold and no wall kicks. Play until the well is full.",
        ),
        Mode::Marathon => (
            with_goal("Score over"),
            "Modern rules. The pieces fall faster every ten rows. Score all you can.",
        ),
        Mode::Sprint => (with_goal("Race to"), "Clear the rows as fast as you can."),
        Mode::Ultra => ("Score in two minutes".into(), "Score all you can before the time is up."),
        Mode::Dig => (with_goal("Dig out"), "Clear the garbage rows as fast as you can."),
        Mode::Practice => (
            "Free play, no losing".into(),
            "No top-out. Paint the well, set the queue and learn finesse.",
        ),
        Mode::Versus => (
            "Friends or the CPU".into(),
            "Two to eight players, alone or in teams. Clear rows to send garbage.",
        ),
    }
}

fn rows(mode: Mode, cx: &Context) -> Vec<Row> {
    let plain = settings::plain_config(&cx.settings, mode);
    let mut rows = if mode == Mode::Versus { versus_rows(&plain, cx) } else { Vec::new() };
    rows.extend(goal_row(mode));
    rows.extend((mode == Mode::Practice).then(|| Row::setting(&GRAVITY)));
    rows.extend([Row::setting(&LEVEL), pieces_row(cx)]);
    rows.extend(config(mode, cx).ok().and_then(|config| race::row::<TetrisView>(config, cx)));
    let position = position_row(cx);
    rows.push(if mode == Mode::Practice { position } else { position.behind_more() });
    let help = "Draw pieces of your own, and group them into sets.";
    let editor = Row::button("Piece editor", help, |cx| Flow::push(PieceEditor::new(cx)));
    rows.extend([editor.behind_more(), handling_row(Some(mode)).behind_more()]);
    rows.extend(shared_rows::<TetrisView>(people_in::<Tetris>(&plain), cx));
    rows
}

fn position_row(cx: &Context) -> Row {
    let is_given = [&BOARD, &QUEUE, &HOLD].iter().any(|it| !cx.settings.text(it).is_empty());
    let help = "Paint a board and set the first pieces. Such a game stays off the score tables.";
    let row = Row::button("Start position", help, |cx| Flow::push(PositionScreen::new(cx)));
    row.noted(if is_given { "Custom" } else { "Empty" }).changed(is_given)
}

/// Who takes a seat.
fn player_row(setting: &'static Setting, cx: &Context) -> Row {
    match cx.capabilities.runs_programs {
        true => Row::setting(setting),
        false => Row::setting_without(setting, "program")
            .explained("A person, or the CPU at a level from 1 to 5."),
    }
}

fn versus_rows(config: &Config, cx: &Context) -> Vec<Row> {
    let mut rows = vec![Row::setting(&PLAYERS), player_row(&OPPONENT, cx)];
    if cx.capabilities.runs_programs && config.line_up().any(|player| player == Opponent::Bot) {
        rows.push(Row::button(BOT.label, BOT.help, ask_for_bot).noted(cx.settings.text(&BOT)));
    }
    rows.extend([seats_row(config, cx), Row::setting(&FIRST_TO)]);
    rows.extend(
        options::CPU_SPEED.applies_to(config).then(|| Row::setting(&CPU_SPEED).behind_more()),
    );
    rows.extend(options::TARGET.applies_to(config).then(|| Row::setting(&TARGET).behind_more()));
    rows
}

fn seats_row(config: &Config, cx: &Context) -> Row {
    let (title, count) = ("Seats and teams", usize::from(config.seats()));
    let rows = move |cx: &Context| (0..count).map(|seat| seat_row(seat, cx)).collect();
    let is_mixed = config.line_up().skip(1).any(|player| player != config.played_by(Seat(1)));
    let is_set = |setting: &Setting| cx.settings.number(setting) != 0;
    let is_custom = is_mixed || TEAMS[..count].iter().chain(&HANDICAPS[..count]).any(is_set);
    let help =
        "Mix people with CPUs of any level, form teams, and give a strong player a handicap.";
    let open = move |_: &mut Context| Flow::push(FormScreen::new("tetris-seats", title, HUE, rows));
    Row::button(title, help, open)
        .noted(if is_custom { "Custom" } else { "Even" })
        .changed(is_custom)
}

/// Sums up a seat, and opens its settings. A person always has the first seat.
fn seat_row(seat: usize, cx: &Context) -> Row {
    let player =
        seat.checked_sub(1).map(|it| it.checked_sub(1).map_or(&SECOND_SEAT, |it| &LATER_SEATS[it]));
    let (team, handicap, label) = (&TEAMS[seat], &HANDICAPS[seat], format!("Player {}", seat + 1));
    let (settings, percent) = (&cx.settings, cx.settings.number(handicap));
    let mut words = vec![capitalised(player.map_or("human", |it| settings.text(it)))];
    words.extend((settings.number(team) > 0).then(|| format!("team {}", settings.text(team))));
    words.extend((percent > 0).then(|| format!("handicap {percent}%")));
    let title = label.clone();
    let open = move |_: &mut Context| {
        let rows = move |cx: &Context| {
            let player = player.map(|it| player_row(it, cx));
            player.into_iter().chain([team, handicap].map(Row::setting)).collect()
        };
        Flow::push(FormScreen::new("tetris-seat", &title, HUE, rows))
    };
    Row::button(label, "", open).noted(words.join(" · "))
}

/// It opens on the handling of `mode`, or else of the last mode played.
fn handling_row(mode: Option<Mode>) -> Row {
    let help = "DAS, ARR, soft drop and modern keys, with a well to try them in.";
    Row::button("Handling", help, move |cx| {
        Flow::push(HandlingScreen::new(mode.unwrap_or_else(|| cx.settings.choice(&MODE)), cx))
    })
}

fn options_tile() -> Tile {
    let rows = |_: &Context| {
        let settings = [&GHOST, &PERFECT_CLEAR, &COUNTDOWN, &PARTY_RATES].map(Row::setting);
        [handling_row(None)].into_iter().chain(settings).collect()
    };
    let tile = Tile::new("Tetris", "Handling and ghost", |canvas, area, clock| {
        pictures::alone(canvas, area, clock, "JJ......../JSStttZZ../SSOOtLLZZI", HUE);
    });
    tile.help("How the pieces respond to your keys, and what the well shows.").options(rows)
}

/// Asks for the command of a hosted program.
fn ask_for_bot(cx: &mut Context) -> Flow {
    let question = "The command that starts it. No shell is run.";
    let entry = TextEntry::new(BOT.label, question, cx.settings.text(&BOT), MAX_COMMAND);
    let accept = |command: String, cx: &mut Context| {
        cx.settings.set(&BOT, Value::Text(command));
        Ok(Flow::Pop)
    };
    Flow::push(Prompt { name: "tetris-bot", heading: "Versus", hue: HUE, entry, accept })
}
