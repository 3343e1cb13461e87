//! Survey's tiles: a puzzle by size and grade, by date, or by ID, and the tutorial.

use super::calendar::Calendar;
use super::game::{MODE, TUTORIAL, chosen, class_of};
use super::race::{PARTY_MENU, puzzle_rows};
use super::{SurveyView, daily, lessons, pictures};
use crate::app::{GameInfo, GameMenu, Place, View, best_badge, race, shared_rows};
use crate::games::myblock::sharing::puzzle_in;
use crate::rules::myblock::survey::{Options, Puzzle, Survey};
use crate::session::{Game, Launch};
use crate::sim::{BadValue, Counted, capitalised};
use crate::ui::{Context, Flow, Prompt, Row, TextEntry, Tile};

/// Enough for an ID with a page's address before it.
const MAX_LINK: usize = 200;

pub(crate) const GAME: GameInfo = GameInfo::of::<SurveyView>(MENU);
pub(crate) const RACE: GameInfo = race::game::<SurveyView>(MENU, PARTY_MENU);

const MENU: GameMenu = GameMenu {
    place: Place::Cabinet,
    tagline: "Find the hidden houses from their totals",
    lessons: lessons::LESSONS,
    other_schemes: &[],
    tiles,
    options: None,
    attract: || Box::new(pictures::Demo::default()),
    party: None,
};

fn tiles(cx: &Context) -> Vec<Tile> {
    let table = chosen(&cx.settings).ok().map(|options| class_of(&options));
    let start = |cx: &mut Context| {
        let options = chosen(&cx.settings).map_err(capitalised)?;
        Ok(Flow::play(Launch::<Survey>::new(options, cx.fresh_seed())))
    };
    vec![
        Tile::new("Puzzle", "A new one each time", pictures::puzzle)
            .help("Find the hidden houses from the totals of the rows and columns.")
            .badge(best_badge::<Survey>(table, cx))
            .starts(start)
            .options(rows)
            .remembered_as(&MODE, 0),
        daily_tile(cx).remembered_as(&MODE, 1),
        Tile::new("Enter an ID", "A friend's puzzle", pictures::id)
            .help("Every puzzle has an ID. Type or paste one to play the same puzzle as a friend.")
            .opens("Open", ask_for_id),
        Tile::new("Tutorial", "Learn in ten steps", pictures::tutorial)
            .help("Solve a first puzzle, with each step explained.")
            .starts(|_| Ok(play((*TUTORIAL).into()))),
    ]
}

fn daily_tile(cx: &Context) -> Tile {
    let today = cx.home.today();
    let badge = match daily::solved_days(&cx.archive).streak(today) {
        0 => String::new(),
        days => format!("★ {}", Counted(days as u64, "day")),
    };
    let summary = format!("Today: {}", class_of(&Options::like_daily(today)));
    Tile::new("Daily puzzle", summary, pictures::calendar)
        .help("The same puzzle for everyone today, with a calendar and your streak.")
        .badge(badge)
        .opens("Open", |cx| Flow::push(Calendar::new(cx.home.today(), cx)))
}

fn rows(cx: &Context) -> Vec<Row> {
    let race = chosen(&cx.settings).ok().and_then(|options| race::row::<SurveyView>(options, cx));
    puzzle_rows(cx).into_iter().chain(race).chain(shared_rows::<SurveyView>(1, cx)).collect()
}

fn play(options: Options) -> Flow {
    Flow::play(Launch::<Survey>::new(options, 0))
}

fn ask_for_id(_cx: &mut Context) -> Flow {
    let mut entry = TextEntry::new("Puzzle ID", "Such as 7x7-5CT1-P1B", "", MAX_LINK);
    entry.listen();
    let (heading, hue) = (Survey::TITLE, SurveyView::HUE);
    Flow::push(Prompt { name: "puzzle-id", heading, hue, entry, accept: play_id })
}

fn play_id(id: String, _cx: &mut Context) -> Result<Flow, BadValue> {
    if id.is_empty() {
        return Ok(Flow::Pop);
    }
    Ok(play(puzzle_in(&id).unwrap_or_else(|| id.parse::<Puzzle>())?.into()))
}
