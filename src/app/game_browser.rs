//! The browser of replays, and of saved games.

use std::sync::Arc;

use super::clear_out::{self, confirm_deletion, usage};
use super::{Catalogue, GameInfo, working};
use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Hue, Rect, SCREEN, Style};
use crate::input::{Event, Nav};
use crate::session::People;
use crate::sim::{Grouped, MAX_SEATS, Seat, TICKS_PER_SECOND};
use crate::store::{Card, Collection, MAX_WATCHED, StoredGame};
use crate::ui::{
    self, Clock, Context, Dialog, Flow, Item, Menu, MenuEvent, Screen, TALL_ROW, TouchLayout,
};

const HUE: Hue = Hue::Green;
/// A list that is left alone looks this often for files that have changed outside.
const SCAN_TICKS: u32 = 3 * TICKS_PER_SECOND;
const PANEL: Rect = Rect::new(32, 40, 576, 300);
const LIST: Rect = Rect::new(PANEL.x + 8, PANEL.y + 24, PANEL.w - 16, 9 * TALL_ROW);

/// How much of the list a phone shows in portrait.
const PORTRAIT_WIDTH: i32 = 408;

/// What a list shows when it has nothing in it.
pub(super) fn draw_empty(canvas: &mut Canvas, title: &str, advice: &str, hue: Hue) {
    let room = ui::titled_panel(canvas, SCREEN.centred(280, 76), title, hue);
    canvas.paragraph(room.inset(10), advice, Style::TEXT.centred());
}

pub(super) struct GameBrowser {
    catalogue: Catalogue,
    collection: Collection,
    /// The one cabinet whose games are listed, if not all are.
    filter: Option<&'static GameInfo>,
    games: Vec<Arc<StoredGame>>,
    people: Option<People>,
    usage: String,
    idle_ticks: u32,
    menu: Menu<usize>,
    /// Asks whether to delete the selected game.
    question: Option<Dialog<bool>>,
}

impl GameBrowser {
    pub(super) fn new(
        catalogue: Catalogue,
        collection: Collection,
        filter: Option<&'static GameInfo>,
    ) -> Self {
        let mut menu = Menu::new(LIST, Vec::new());
        menu.set_area(LIST, TALL_ROW);
        Self {
            people: None,
            catalogue,
            collection,
            filter,
            games: Vec::new(),
            usage: String::new(),
            idle_ticks: 0,
            menu,
            question: None,
        }
    }

    fn selected(&self) -> Option<&StoredGame> {
        Some(self.games.get(self.menu.selected()?)?)
    }

    fn show(&mut self, cx: &Context) {
        self.games = cx.archive.list(self.collection);
        let is_listed = self.is_listed();
        self.games.retain(|stored| is_listed(&stored.card));
        self.menu.set_items((0..self.games.len()).map(|index| Item::button(index, "")).collect());
        self.usage = match cx.archive.is_complete() {
            true => usage(&self.games),
            false => format!("Reading… {} so far", Grouped(self.games.len() as u64)),
        };
    }

    fn is_listed(&self) -> impl Fn(&Card) -> bool + use<> {
        let (catalogue, filter) = (self.catalogue, self.filter);
        move |card: &Card| filter.is_none_or(|game| catalogue.is_on_cabinet(card, game))
    }

    fn heading(&self) -> (&'static str, Hue) {
        self.filter.map_or(("All games", HUE), |it| (it.title, it.hue))
    }

    fn step_filter(&mut self, direction: i32, cx: &mut Context) {
        let filters: Vec<_> =
            [None].into_iter().chain(self.catalogue.cabinets().map(Some)).collect();
        let index =
            filters.iter().position(|it| it.map(|it| it.key) == self.filter.map(|it| it.key));
        self.filter = filters[ui::cycled(index.unwrap_or(0), direction, filters.len())];
        cx.cue(Cue::MenuChange);
        self.show(cx);
    }

    fn answer(&mut self, delete: bool, cx: &mut Context) {
        self.question = None;
        if let Some(stored) = self.selected().filter(|_| delete) {
            cx.archive.delete(&stored.id);
            self.show(cx);
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, row: Rect, index: usize, cx: &Context) {
        let (card, upper, lower) = (&self.games[index].card, row.y + 4, row.y + 16);
        let (title, hue) =
            self.catalogue.named(&card.game).map_or((&*card.game, HUE), |it| (it.title, it.hue));
        let right = if cx.is_portrait() { row.x + PORTRAIT_WIDTH } else { row.right() } - 8;
        let middle = row.x + 176;
        canvas.text(row.x + 12, row.y + 10, if card.pinned { "★" } else { "" }, Style::ACCENT);
        canvas.text(row.x + 24, upper, title, Font::Body.ink(hue.light()).within(144));
        canvas.text(row.x + 24, lower, &card.title, Style::TEXT.within(144));
        let place = match &card.origin {
            _ if card.is_watched() => "Watched · ",
            Some(origin) if origin.online => "Online · ",
            _ => "",
        };
        let start = canvas.text(middle, upper, place, Style::MUTED);
        canvas.text(start, upper, &card.detail, Style::TEXT.within(right - 100 - start));
        let (own, others) = players(&self.games[index], self.people.as_ref());
        let start = canvas.text(middle, lower, own, Style::ACCENT.within(right - 40 - middle));
        canvas.text(start, lower, others, Style::MUTED.within(right - 40 - start));
        canvas.text(right, upper, format_args!("{:#}", cx.date(card.when)), Style::MUTED.right());
        canvas.text(right, lower, Clock(card.ticks), Style::MUTED.right());
    }
}

/// The names in a game's record or on its scores: the player's own if there are several, and then
/// the others, with commas between them.
fn players(game: &StoredGame, people: Option<&People>) -> (String, String) {
    let scorer =
        |seat: Seat| game.card.scores.iter().find(|it| it.seat == seat.0).map(|it| &*it.name);
    let name = |seat: Seat| Some((seat.0, game.names.get(seat).or(scorer(seat))?));
    let mut names = Vec::from_iter(Seat::first(MAX_SEATS as u8).filter_map(name));
    let own_seat = people.and_then(|it| it.own_seat(game, &game.origin(&it.names).seats));
    let own = names.iter().position(|&(seat, _)| Some(seat) == own_seat && names.len() > 1);
    let own = own.map(|index| format!("{} (you), ", names.remove(index).1));
    (own.unwrap_or_default(), Vec::from_iter(names.iter().map(|&(_, name)| name)).join(", "))
}

impl Screen for GameBrowser {
    fn name(&self) -> &'static str {
        if self.collection == Collection::Saves { "saves" } else { "replays" }
    }

    fn enter(&mut self, cx: &mut Context) {
        self.people = Some(People::of(&cx.settings));
        cx.scan_library();
        self.show(cx);
    }

    /// The cursor stays on its game, or else at the top of the list.
    fn library_changed(&mut self, cx: &mut Context) {
        let is_at_top = self.menu.selected() == Some(0) && self.question.is_none();
        let selected = self.selected().filter(|_| !is_at_top).map(|stored| stored.id.clone());
        self.show(cx);
        match selected.and_then(|id| self.games.iter().position(|stored| stored.id == id)) {
            Some(index) => self.menu.select(index),
            None => self.question = None,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.idle_ticks = (self.idle_ticks + 1) % SCAN_TICKS;
        if self.idle_ticks == 0 {
            cx.scan_library();
        }
        Flow::Stay
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        self.idle_ticks = 0;
        if let Some(question) = &mut self.question {
            if let Some(delete) = question.input(event, cx) {
                self.answer(delete, cx);
            }
            return Flow::Stay;
        }
        let nav = ui::clicked_title_arrow(PANEL, event).or(cx.nav(event));
        match (cx.menu(&mut self.menu, event), nav, self.selected(), self.collection) {
            (Some(MenuEvent::Back), ..) => return Flow::Pop,
            (Some(MenuEvent::Chosen(_)), _, Some(stored), Collection::Saves) => {
                return Flow::Continue(stored.id.clone());
            }
            (Some(MenuEvent::Chosen(_)), _, Some(stored), _) => {
                return Flow::Watch(stored.id.clone());
            }
            (_, Some(Nav::Left), ..) => self.step_filter(-1, cx),
            (_, Some(Nav::Right), ..) => self.step_filter(1, cx),
            (_, Some(Nav::Extra), Some(stored), Collection::Replays) if !stored.has_card => {
                cx.inform("A file that you copied in is always kept");
            }
            (_, Some(Nav::Extra), Some(stored), Collection::Replays) => {
                let pinned = !stored.card.pinned;
                cx.archive.amend(&stored.id, move |card| card.pinned = pinned);
                cx.cue(Cue::Saved);
                self.show(cx);
            }
            (_, Some(Nav::More), Some(_), Collection::Replays) if !cx.archive.is_complete() => {
                cx.inform("The replays are still being read");
            }
            (_, Some(Nav::More), Some(_), Collection::Replays) => {
                cx.cue(Cue::MenuSelect);
                return Flow::push(clear_out::screen(self.is_listed(), self.heading().0));
            }
            (_, Some(Nav::Remove), Some(StoredGame { card, .. }), _) => {
                let title = if card.scores.is_empty() {
                    "Delete this game?"
                } else {
                    "Delete game and score?"
                };
                let what = format!("{} · {}", card.title, card.detail);
                self.question = Some(confirm_deletion(title, what));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        true
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        if self.games.is_empty() {
            return TouchLayout::message();
        }
        let title = Rect { h: 20, ..PANEL }.centred(PORTRAIT_WIDTH, 20);
        TouchLayout::page().row(title).row(Rect { w: PORTRAIT_WIDTH, ..LIST }).framed()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let is_saves = self.collection == Collection::Saves;
        ui::page(canvas, if is_saves { "Saved games" } else { "Replays" }, HUE);
        let (title, hue) = self.heading();
        let mut hints = cx.hints();
        hints.group(&[Nav::Left, Nav::Right], "Game");
        if self.games.is_empty() {
            let advice = if is_saves {
                "Nothing is saved. A game that you leave unfinished waits here."
            } else {
                "No replays yet. Each game that you finish is kept here. Ctrl+V opens a friend's link."
            };
            match cx.archive.is_complete() {
                true if cx.uses_touch() => {
                    draw_empty(canvas, title, &ui::without_keys(advice), hue)
                }
                true => draw_empty(canvas, title, advice, hue),
                false => working::draw_reading(canvas, hue, cx),
            }
            return hints.add(Nav::Back, "Back").draw(canvas);
        }
        ui::titled_panel(canvas, PANEL, title, hue);
        ui::title_arrows(canvas, PANEL, hue);
        self.menu.draw(canvas, hue);
        self.menu.visible().for_each(|(index, row)| self.draw_row(canvas, row, index, cx));
        let y = PANEL.bottom() - 16;
        hints.menu(&self.menu).group(&[Nav::Up, Nav::Down], cx.keys_or_touch("Move", "Select"));
        if is_saves {
            let rule = "A saved game stays until you finish or delete it.";
            canvas.text(PANEL.mid_x(), y, rule, Style::MUTED.centred());
            hints.add(Nav::Accept, "Continue").add(Nav::Remove, "Delete");
        } else {
            let rule = format_args!(
                "Every game that you play is kept, and the latest {MAX_WATCHED} that you watch."
            );
            canvas.text(LIST.x + 12, y, rule, Style::MUTED);
            canvas.text(LIST.right() - 12, y, &self.usage, Style::TEXT.right());
            hints.add(Nav::Accept, "Watch").add(Nav::Extra, "Pin").add(Nav::Remove, "Delete");
            hints.add(Nav::More, "Clean up");
        }
        match &self.question {
            Some(question) => question.draw(canvas, Hue::Red, cx),
            None => hints.add(Nav::Back, "Back").draw(canvas),
        }
    }
}
