//! The title screen: a street with a cabinet for each game, and Party's club.

use super::cabinet::{self, Cabinet};
use super::game_browser::GameBrowser;
use super::party::{self, PartyScreen};
use super::scores::Scores;
use super::setup::Setup;
use super::{Catalogue, GameInfo, street};
use crate::audio::{Cue, Tune};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Sprite, Style, WIDTH, wave};
use crate::input::{Anywhere, Event, Nav};
use crate::store::Collection;
use crate::ui::preferences::MUTE;
use crate::ui::{self, Context, Flow, Music, Screen, TouchLayout, TouchRow};

type Open = fn(Catalogue, &Context) -> Flow;

/// Quit is last, since a host with no window of its own leaves it out.
const BUTTONS: [(&str, Open); 4] = [
    ("Scores", |games, cx| Flow::push(Scores::new(games, None, cx))),
    ("Replays", |games, _| Flow::push(GameBrowser::new(games, Collection::Replays, None))),
    ("Options", |_, _| Flow::Options(None)),
    ("Quit", |_, _| Flow::Quit),
];
const POINTER: Sprite = Sprite {
    rows: &[
        "v33333333322v",
        ".v332222221v.",
        "..v3222221v..",
        "...v32221v...",
        "....v321v....",
        ".....v2v.....",
        "......v......",
    ],
    legend: &[(b'v', Ink::VOID)],
};

/// From the middle of one place on the street to the next.
const PITCH: i32 = cabinet::WIDTH + 12;

pub(super) struct Title {
    games: Catalogue,
    cabinets: Vec<(&'static GameInfo, Cabinet)>,
    buttons: &'static [(&'static str, Open)],
    /// Counts through the cabinets, the club, and then the buttons.
    cursor: usize,
    /// The place that Up returns to.
    last_place: usize,
}

impl Title {
    pub(super) fn new(games: Catalogue, cx: &Context) -> Self {
        let cabinet = |game: &GameInfo| Cabinet::new(game.title, game.hue, (game.menu.attract)());
        let cabinets = games.cabinets().map(|game| (game, cabinet(game))).collect();
        let buttons = &BUTTONS[..BUTTONS.len() - usize::from(!cx.capabilities.has_window)];
        Self { games, cabinets, buttons, cursor: 0, last_place: 0 }
    }

    /// The cabinets and the club.
    fn places(&self) -> usize {
        self.cabinets.len() + 1
    }

    fn area(&self, index: usize) -> Rect {
        let middle = |index: usize, count: usize, pitch: i32| {
            WIDTH / 2 + (2 * index as i32 + 1 - count as i32) * pitch / 2
        };
        match index.checked_sub(self.places()) {
            Some(button) => Rect::new(middle(button, self.buttons.len(), 108) - 50, 315, 100, 24),
            None => {
                let pitch = PITCH.min((WIDTH - cabinet::WIDTH) / self.cabinets.len() as i32);
                Cabinet::area(middle(index, self.places(), pitch) - cabinet::WIDTH / 2)
            }
        }
    }

    fn go_to(&mut self, index: usize, cx: &mut Context) {
        if std::mem::replace(&mut self.cursor, index) != index {
            cx.cue(Cue::MenuMove);
        }
        if index < self.places() {
            self.last_place = index;
        }
    }

    fn choose(&self, cx: &mut Context) -> Flow {
        if let Some(button) = self.cursor.checked_sub(self.places()) {
            cx.cue(Cue::MenuSelect);
            return BUTTONS[button].1(self.games, cx);
        }
        cx.cue(Cue::Coin);
        match self.cabinets.get(self.cursor) {
            Some((game, _)) => Flow::push(Setup::new(self.games, game)),
            None => Flow::push(PartyScreen::new(self.games, cx.network.clone())),
        }
    }

    /// The label of what is selected, and the caption under it.
    fn selected(&self) -> (&'static str, &'static str) {
        match (self.cabinets.get(self.cursor), self.cursor.checked_sub(self.places())) {
            (Some((game, _)), _) => (game.title, game.menu.tagline),
            (_, Some(button)) => (BUTTONS[button].0, ""),
            (None, None) => ("Party", "Up to eight, here or online"),
        }
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let (places, all) = (self.places(), self.places() + self.buttons.len());
        if let Event::Mouse(mouse) = event
            && let Some(index) = (0..all).find(|&it| self.area(it).contains(mouse.x, mouse.y))
        {
            self.go_to(index, cx);
            return if mouse.is_click() { self.choose(cx) } else { Flow::Stay };
        }
        let Some(nav) = cx.nav(event) else { return Flow::Stay };
        let step = if matches!(nav, Nav::Left | Nav::Previous) { -1 } else { 1 };
        let target = match (nav, self.cursor.checked_sub(places)) {
            (Nav::Accept, _) => return self.choose(cx),
            (Nav::Left | Nav::Right, None) => ui::cycled(self.cursor, step, places),
            (Nav::Left | Nav::Right, Some(at)) => places + ui::cycled(at, step, self.buttons.len()),
            (Nav::Previous | Nav::Next, _) => ui::cycled(self.cursor, step, all),
            (Nav::Down, None) => places + self.cursor * self.buttons.len() / places,
            (Nav::Up, _) => self.last_place,
            (Nav::Back, _) if cx.capabilities.has_window => all - 1,
            _ => self.cursor,
        };
        self.go_to(target, cx);
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.cabinets.iter_mut().for_each(|(_, cabinet)| cabinet.tick(cx));
        Flow::Stay
    }

    fn is_still(&self, cx: &Context) -> bool {
        cx.reduces_motion()
    }

    fn music(&self) -> Music {
        Music::Play(Tune::Title)
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        let place = |index: usize| Rect { y: 88, h: 204, ..self.area(index).inset(-6) };
        let places = (0..self.places()).map(place);
        let buttons = (self.places()..self.places() + self.buttons.len()).map(|it| self.area(it));
        let street = TouchLayout::of(street::SIGN_AREA).wrapped(places, 3 * PITCH, 100);
        buttons.enumerate().fold(street, |layout, (index, area)| {
            if index == 0 { layout.beside(area) } else { layout.stacked(area) }.scaled(120)
        })
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let clock = cx.scenery_clock();
        street::front(canvas, clock);
        for (index, (_, cabinet)) in self.cabinets.iter().enumerate() {
            cabinet.draw(canvas, self.area(index).x, self.cursor == index, clock);
        }
        let club = self.cabinets.len();
        party::draw_club(canvas, self.area(club), self.cursor == club, clock);
        for (&(label, _), index) in self.buttons.iter().zip(self.places()..) {
            ui::button(
                canvas,
                self.area(index),
                label,
                (self.cursor == index).then_some(Hue::Yellow),
            );
        }
        let (area, (label, caption)) = (self.area(self.cursor), self.selected());
        if self.cursor < self.places() {
            canvas.sprite(
                area.mid_x() - 6,
                area.y - 12 + wave(clock, 50, 2),
                &POINTER,
                Hue::Yellow,
            );
            let margin = Font::Body.width(caption) / 2 + 6;
            let x = area.mid_x().clamp(margin, WIDTH - margin);
            canvas.text(x, area.bottom() + 6, caption, Style::TEXT.centred().outline(Ink::VOID));
        }
        let mut hints = cx.hints();
        hints.selected(label);
        hints.group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Move");
        if !hints.is_touch() {
            hints.add(Nav::Accept, "Choose");
        }
        hints.rows(
            (self.places()..self.places() + self.buttons.len())
                .map(|it| TouchRow::new(self.area(it), 5)),
        );
        let is_muted = cx.settings.is_on(&MUTE);
        hints
            .add(Anywhere::Mute, if is_muted { "Unmute" } else { "Mute" })
            .lit(is_muted)
            .draw(canvas);
    }
}
