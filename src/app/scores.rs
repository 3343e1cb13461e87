//! Scores: for each mode, a tab with its top ten and a tab with the player's progress.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::progress::{PANEL, Progress};
use super::top_ten::{self, TopTen};
use super::{Catalogue, GameInfo, game_browser, working};
use crate::audio::Cue;
use crate::gfx::{Canvas, Hue, Rect, Style};
use crate::host::Job;
use crate::input::{Event, MouseButton, MouseChange, Nav};
use crate::sim::Seat;
use crate::store::{Card, Collection, PastResult, RecordFile, Splits};
use crate::ui::{self, Context, Flow, Screen, TouchLayout};

const HUE: Hue = Hue::Yellow;
const TABS: [(Tab, &str, Rect); 2] = [
    (Tab::TopTen, "Top ten", Rect::new(PANEL.x, 12, 96, 24)),
    (Tab::Progress, "Progress", Rect::new(PANEL.x + 100, 12, 96, 24)),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    TopTen,
    Progress,
}

/// A game's index in the table of games, and the name of a score table.
type ModeKey = (usize, String);

pub(super) struct Scores {
    games: Catalogue,
    /// The one cabinet whose modes are shown, if not all are.
    only: Option<&'static GameInfo>,
    loading: Job<(), Vec<Arc<PastResult>>>,
    /// The oldest first. It includes games whose replays were deleted.
    history: Vec<Arc<PastResult>>,
    /// The last tick has changed what shows.
    has_news: bool,
    modes: BTreeSet<ModeKey>,
    current: Option<ModeKey>,
    tab: Tab,
    top_ten: TopTen,
    progress: Option<Progress>,
}

impl Scores {
    pub(super) fn new(games: Catalogue, only: Option<&'static GameInfo>, cx: &Context) -> Self {
        let mut scores = Self {
            games,
            only,
            loading: Job::default(),
            history: Vec::new(),
            has_news: false,
            modes: BTreeSet::new(),
            current: None,
            tab: Tab::TopTen,
            top_ten: TopTen::new(Vec::new()),
            progress: None,
        };
        scores.reload(cx);
        scores
    }

    /// It opens on the mode that was played last.
    fn reload(&mut self, cx: &Context) {
        if cx.archive.is_complete() {
            for (game, table) in cx.archive.table_names() {
                self.modes.extend(self.key(&game, &table));
            }
            self.current = self.current.take().or_else(|| self.last_played(cx));
            self.show(cx);
            self.load_history(cx);
        }
    }

    /// `None` for a game that is not shown.
    fn key(&self, game: &str, table: &str) -> Option<ModeKey> {
        let index = self.games.0.iter().position(|it| it.name == game)?;
        let cabinet = self.games.cabinet_of(&self.games.0[index]);
        self.only.is_none_or(|only| only.key == cabinet.key).then(|| (index, table.to_owned()))
    }

    fn last_played(&self, cx: &Context) -> Option<ModeKey> {
        let replays = cx.archive.list(Collection::Replays);
        replays.iter().find_map(|it| self.key(&it.card.game, &it.card.scores.first()?.table))
    }

    fn load_history(&mut self, cx: &Context) {
        let (games, only, archive) = (self.games, self.only, cx.archive.clone());
        let is_shown = move |card: &Card| match only {
            Some(cabinet) => games.is_on_cabinet(card, cabinet),
            None => games.named(&card.game).is_some(),
        };
        let splits = move |file: &RecordFile, seat: Seat| {
            games.named(&file.game).map_or(Splits::NONE, |game| (game.splits)(file, seat))
        };
        self.loading = Job::with_progress(cx.jobs, |reporter| {
            archive.history(is_shown, splits, move |results| reporter.report(results))
        });
    }

    /// Shows the current mode as it now is.
    fn show(&mut self, cx: &Context) {
        let Some((index, table)) = &self.current else { return };
        let game = &self.games.0[*index];
        self.top_ten.update(top_ten::lines(&cx.archive.table(game.name, table), cx));
        // A race counts for the progress of the game that is raced, too.
        let others = self.games.0.iter().filter(|it| self.games.cabinet_of(it).key == game.key);
        let games: Vec<&str> = others.chain([game]).map(|it| it.name).collect();
        let is_of_mode =
            |it: &&Arc<PastResult>| it.score.table == *table && games.contains(&&*it.game);
        let mut results = Vec::from_iter(self.history.iter().filter(is_of_mode).cloned());
        // A graph has one scale.
        let measure = results.first().map(|first| first.score.measure);
        results.retain(|result| Some(result.score.measure) == measure);
        let earlier = self.progress.take();
        self.progress =
            Progress::new(results, earlier.as_ref().and_then(|it| it.player.clone()), cx);
        if let Some((progress, earlier)) = self.progress.as_mut().zip(earlier) {
            progress.keep_place_of(&earlier);
        }
    }

    fn position(&self) -> usize {
        self.modes.iter().position(|key| Some(key) == self.current.as_ref()).unwrap_or(0)
    }

    fn step_mode(&mut self, step: i32, cx: &mut Context) {
        let next = ui::cycled(self.position(), step, self.modes.len());
        self.current = self.modes.iter().nth(next).cloned();
        self.show(cx);
        cx.cue(Cue::MenuChange);
    }

    fn set_history(&mut self, history: Vec<Arc<PastResult>>, cx: &Context) {
        let mut tables = HashSet::new();
        for result in history.iter().filter(|it| tables.insert((&it.game, &it.score.table))) {
            let cabinet = self.games.named(&result.game).map(|it| self.games.cabinet_of(it).name);
            for game in [&*result.game].into_iter().chain(cabinet) {
                self.modes.extend(self.key(game, &result.score.table));
            }
        }
        self.history = history;
        self.current = self.current.take().or_else(|| self.modes.first().cloned());
        self.show(cx);
    }
}

impl Screen for Scores {
    fn name(&self) -> &'static str {
        if self.tab == Tab::TopTen { "scores" } else { "progress" }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let mouse = if let Event::Mouse(mouse) = event { Some(*mouse) } else { None };
        let click = mouse.filter(|mouse| mouse.is_click());
        let is_clicked = |area: Rect| click.is_some_and(|it| area.contains(it.x, it.y));
        let nav = match mouse.map(|mouse| mouse.change) {
            Some(MouseChange::Down(MouseButton::Right)) => Some(Nav::Back),
            _ if TABS.iter().any(|&(tab, _, area)| tab != self.tab && is_clicked(area)) => {
                Some(Nav::Extra)
            }
            _ => ui::clicked_title_arrow(PANEL, event).or(cx.nav(event)),
        };
        match (nav, self.tab, &mut self.progress) {
            (Some(Nav::Back), ..) => {
                cx.cue(Cue::MenuBack);
                return Flow::Pop;
            }
            (Some(Nav::Left), ..) => self.step_mode(-1, cx),
            (Some(Nav::Right), ..) => self.step_mode(1, cx),
            (Some(Nav::Extra), ..) => {
                self.tab = if self.tab == Tab::TopTen { Tab::Progress } else { Tab::TopTen };
                cx.cue(Cue::MenuChange);
            }
            (_, Tab::TopTen, _) => return self.top_ten.input(event, cx),
            (_, Tab::Progress, Some(progress)) => return progress.input(event, cx),
            (_, Tab::Progress, None) => {}
        }
        Flow::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        cx.scan_library();
    }

    fn library_changed(&mut self, cx: &mut Context) {
        self.reload(cx);
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        // In this order, so that no report comes after the last look.
        self.has_news = cx.result(&mut self.loading).is_some();
        if let Some(history) = self.loading.progress() {
            self.has_news = true;
            self.set_history(history, cx);
        }
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        !self.has_news && (self.progress.is_some() || !self.loading.is_running())
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        let title = TouchLayout::of(Rect { h: 20, ..PANEL }.centred(408, 20));
        match (&self.current, self.tab) {
            (None, _) => TouchLayout::message(),
            (_, Tab::TopTen) => title.then(TopTen::touch_layout()),
            (_, Tab::Progress) => title.then(Progress::touch_layout()),
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Scores", HUE);
        let mut hints = cx.hints();
        let Some((game, table)) = self.current.as_ref().map(|it| (&self.games.0[it.0], &it.1))
        else {
            let advice = "Finish a solo game without undo or hints, and your name goes up here.";
            match cx.archive.is_complete() && !self.loading.is_running() {
                true => game_browser::draw_empty(canvas, "No scores yet", advice, HUE),
                false => working::draw_reading(canvas, HUE, cx),
            }
            return hints.add(Nav::Back, "Back").draw(canvas);
        };
        for (tab, label, area) in TABS {
            ui::button(canvas, area, label, (tab == self.tab).then_some(game.hue));
        }
        ui::titled_panel(canvas, PANEL, format_args!("{}: {table}", game.title), game.hue);
        if self.modes.len() > 1 {
            ui::title_arrows(canvas, PANEL, game.hue);
            let place = format_args!("Mode {} of {}", self.position() + 1, self.modes.len());
            canvas.text(PANEL.right() - 60, 22, place, Style::MUTED.right());
            hints.group(&[Nav::Left, Nav::Right], "Mode");
        }
        match (self.tab, &self.progress) {
            (Tab::TopTen, _) => self.top_ten.draw(canvas, game.hue, &mut hints),
            (Tab::Progress, Some(progress)) => progress.draw(canvas, game.hue, &mut hints),
            (Tab::Progress, None) => canvas.label(PANEL, "Reading the replays…", Style::MUTED),
        }
        let other = if self.tab == Tab::TopTen { "Progress" } else { "Top ten" };
        hints.add(Nav::Extra, other).add(Nav::Back, "Back").draw(canvas);
    }
}
