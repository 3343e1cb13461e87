//! The end of a game: the verdict, the figures, and what to do next.

use super::placings;
use super::remark::{describe_early_end, is_defeat, remark, tally};
use crate::app::live::shared_action;
use crate::app::names;
use crate::app::podium::TROPHY;
use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Hue, Ink, Particles, Rect, SCREEN, Style, WIDTH, scatter};
use crate::input::{Event, InPlay, Nav, Phase};
use crate::session::{
    Ending, Game, MatchEnd, NAMES, Outcome, Placings, Session, Standing, Verdict,
};
use crate::sim::Seat;
use crate::store::TOP;
use crate::ui::{self, Context, Item, Menu, MenuEvent, ROW, TextEntry, TextEvent, TouchLayout};

/// The last position shows for this long, which also swallows the last hurried presses.
const LINGER: u32 = 80;
const CONFETTI_TICKS: u32 = 150;
const PANEL_WIDTH: i32 = 440;
const TABLE_WIDTH: i32 = 488;
/// What a headline needs beside it, for a trophy at each end.
const TROPHY_ROOM: i32 = 88;
const FACT_ROW: i32 = 14;
const MENU_ROW: i32 = 24;
const MAX_HEIGHT: i32 = 328;
/// From the top of a panel beside the game to its facts.
const BESIDE_HEAD: i32 = 68;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ResultChoice {
    /// The next round, a rematch or a new game.
    Again,
    /// Asks the room for another match.
    Rematch,
    /// Names the player of a score that was made without a name.
    Sign(Seat),
    Watch,
    Review,
    Undo,
    Leave,
}

/// The label of the first choice.
fn again<G: Game>(ending: &Ending, session: &Session<G>) -> &'static str {
    if ending.has_next_round { "Next round" } else { session.wording().again }
}

/// The choices where a room decides what comes next.
fn room_choices<G: Game>(
    ending: &Ending,
    session: &Session<G>,
    has_review: bool,
) -> Vec<Item<ResultChoice>> {
    let room = session.room_info().unwrap_or_default();
    let has_ended = !ending.has_next_round || session.match_end().is_some();
    let back = if has_ended && room.is_cup { "Standings" } else { "Back to the room" };
    Item::buttons(&[
        (has_ended && room.is_host && !room.is_cup, ResultChoice::Rematch, "Rematch"),
        (true, ResultChoice::Leave, back),
        // The next round would cut these short.
        (has_ended, ResultChoice::Watch, "Watch the replay"),
        (has_ended && has_review, ResultChoice::Review, "Review with the coach"),
    ])
}

fn choices<G: Game>(
    ending: &Ending,
    session: &Session<G>,
    has_review: bool,
) -> Vec<Item<ResultChoice>> {
    if session.is_up_to_room() {
        return room_choices(ending, session, has_review);
    }
    let placed =
        ending.outcome.scores.iter().zip(&ending.standings).filter(|(_, it)| it.rank < TOP);
    let mut seats = placed.map(|(score, _)| Seat(score.seat));
    let unsigned = seats.find(|&seat| session.timeline().names().get(seat).is_none());
    Item::buttons(&[
        (true, ResultChoice::Again, again(ending, session)),
        (true, ResultChoice::Watch, "Watch the replay"),
        (has_review, ResultChoice::Review, "Review with the coach"),
        (true, ResultChoice::Undo, "Undo the last move"),
        (unsigned.is_some(), ResultChoice::Sign(unsigned.unwrap_or_default()), "Enter your name"),
        (true, ResultChoice::Leave, "Leave"),
    ])
}

pub(super) struct Results {
    outcome: Outcome,
    match_end: Option<MatchEnd>,
    placings: Option<Placings>,
    standings: Vec<Standing>,
    is_defeat: bool,
    /// One line on the tally, or on the score tables.
    remark: String,
    /// `None` if a host decides what comes next.
    again: Option<&'static str>,
    has_review: bool,
    menu: Menu<ResultChoice>,
    area: Rect,
    /// It stands beside the finished game, and not over it.
    is_beside: bool,
    naming: Option<(Seat, TextEntry)>,
    age: u32,
    confetti: Particles,
}

impl Results {
    pub(super) fn new<G: Game>(
        ending: &Ending,
        session: &Session<G>,
        has_review: bool,
        cx: &Context,
    ) -> Self {
        let (mut outcome, choices) = (ending.outcome.clone(), choices(ending, session, has_review));
        let match_end = session.match_end();
        let is_defeat = is_defeat(ending, session);
        let early_remark = match_end.map(|end| describe_early_end(end, &mut outcome, session));
        let chart = if outcome.chart.is_some() { 92 } else { 0 };
        let placings = G::placings(session.timeline(), &cx.settings);
        let table = placings.as_ref().map_or(0, placings::height);
        let count = choices.len() as i32;
        let row_height = ((MAX_HEIGHT - 80 - table - chart) / count / 2 * 2).clamp(ROW, MENU_ROW);
        let menu_height = count * row_height;
        let body = (outcome.facts.len() as i32 * FACT_ROW).max(menu_height);
        let least = if placings.is_some() { TABLE_WIDTH } else { PANEL_WIDTH };
        let width = (Font::Title.width(&outcome.headline) + TROPHY_ROOM).clamp(least, WIDTH - 16);
        let area = SCREEN.centred(width, 80 + table + body + chart).moved(0, -8);
        let list = Rect::new(area.mid_x() + 24, area.y + 68 + table, width / 2 - 40, menu_height);
        let mut menu = Menu::new(list, choices);
        menu.set_area(list, row_height);
        Self {
            match_end,
            remark: early_remark
                .or_else(|| tally(session))
                .unwrap_or_else(|| remark(ending, session)),
            again: (!session.is_up_to_room()).then(|| again(ending, session)),
            has_review,
            menu,
            outcome,
            placings,
            standings: ending.standings.clone(),
            is_defeat,
            area,
            is_beside: false,
            naming: None,
            age: 0,
            confetti: Particles::default(),
        }
    }

    /// Moves the panel beside the game, if the view has an area for it.
    pub(super) fn placed(mut self, beside: Option<Rect>) -> Self {
        if let Some(area) = beside {
            let y = area.y + BESIDE_HEAD + self.outcome.facts.len() as i32 * FACT_ROW + 8;
            self.menu
                .set_area(Rect { y, h: ui::HINT_BAR.y - 12 - y, ..area.inset(8) }, ui::TALL_ROW);
            let end = self.menu.visible().last().map_or(y, |(_, row)| row.bottom());
            (self.area, self.is_beside) = (Rect { h: area.h.max(end + 8 - area.y), ..area }, true);
        }
        self
    }

    /// False once a host has ended the match, which this round had left open, or once the result
    /// has been ranked.
    pub(super) fn is_current<G: Game>(&self, session: &Session<G>) -> bool {
        self.match_end == session.match_end()
            && session.ending().is_none_or(|it| it.standings.len() == self.standings.len())
    }

    /// Takes the place of earlier results without hiding the panel again.
    pub(super) fn replacing(mut self, earlier: Option<Self>) -> Self {
        if let Some(earlier) = earlier {
            self.age = earlier.age.min(LINGER);
            // A press that was meant for the old first row must not start a rematch.
            earlier.menu.selected().into_iter().for_each(|choice| self.menu.select(choice));
        }
        self
    }

    pub(super) fn name(&self) -> &'static str {
        match self.naming {
            _ if self.age < LINGER => "ending",
            Some(_) => "name",
            None => "result",
        }
    }

    /// Whether the last position still shows, and not yet the panel.
    pub(super) fn is_lingering(&self) -> bool {
        self.age < LINGER
    }

    /// `game` is the layout of the finished game.
    pub(super) fn touch_layout(&self, game: TouchLayout) -> TouchLayout {
        let (area, menu) = (self.area, self.menu.area());
        if self.is_lingering() {
            return game;
        } else if self.is_beside {
            let rows = Rect { h: self.menu.spare_area().y - menu.y, ..menu };
            let facts = Rect { h: menu.y - area.y - 4, ..area };
            let game = TouchLayout::of(game.largest().unwrap_or(SCREEN)).scaled(50);
            return game.beside(facts).framed().row(rows.inset(-2)).framed();
        }
        let mut layout = TouchLayout::of(Rect { h: menu.y - area.y - 4, ..area.inset(2) }).framed();
        if !self.outcome.facts.is_empty() {
            let h = self.outcome.facts.len() as i32 * FACT_ROW + 2;
            layout =
                layout.row(Rect::new(area.x + 12, menu.y, area.w / 2 - 4, h)).scaled(85).framed();
        }
        layout = layout.row(menu.inset(-2)).framed();
        match self.outcome.chart {
            Some(_) => layout
                .row(Rect { y: area.bottom() - 96, h: 86, ..area.inset(14) })
                .scaled(60)
                .framed(),
            None => layout,
        }
    }

    pub(super) fn is_naming(&self) -> bool {
        self.naming.is_some()
    }

    pub(super) fn is_still(&self) -> bool {
        self.age > LINGER + CONFETTI_TICKS && self.confetti.is_empty()
    }

    fn is_record(&self) -> bool {
        !self.is_defeat && self.standings.iter().any(|standing| standing.rank == 0)
    }

    fn is_celebrated(&self) -> bool {
        self.outcome.verdict == Verdict::Won || self.is_record()
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        self.age = self.age.saturating_add(1);
        if self.age == 1 {
            cx.cue(match self.outcome.verdict {
                Verdict::Won => Cue::Win,
                Verdict::Lost => Cue::GameOver,
                Verdict::Drawn => Cue::Draw,
            });
        } else if self.age == LINGER && self.is_record() {
            cx.cue(Cue::NewBest);
        }
        let start = if self.outcome.verdict == Verdict::Won { 0 } else { LINGER };
        let showering = (start..LINGER + CONFETTI_TICKS).contains(&self.age);
        if self.is_celebrated() && showering && self.age.is_multiple_of(12) && !cx.reduces_motion()
        {
            let (x, y) = (40 + scatter(self.age, 1, WIDTH - 80), 30 + scatter(self.age, 2, 120));
            let hue = Hue::ALL[scatter(self.age, 3, 8) as usize];
            self.confetti.burst(Rect::new(x, y, 2, 2), hue, 44, 3);
        }
        self.confetti.tick();
    }

    fn sign<G: Game>(
        &mut self,
        seat: Seat,
        name: &str,
        session: &mut Session<G>,
        cx: &mut Context,
    ) {
        let person = session.roster().local_seats().iter().position(|it| it == seat);
        if let Some(setting) = person.and_then(|index| NAMES.get(index)) {
            names::choose(setting, name, cx);
        }
        session.sign(seat, name);
        if let Some(ending) = session.ending() {
            self.menu.set_items(choices(ending, session, self.has_review));
            self.menu.select(ResultChoice::Again);
        }
    }

    pub(super) fn input<G: Game>(
        &mut self,
        event: &Event,
        session: &mut Session<G>,
        cx: &mut Context,
    ) -> Option<ResultChoice> {
        if let Some((seat, entry)) = &mut self.naming {
            let seat = *seat;
            match cx.text_entry(entry, event)? {
                TextEvent::Done(name) if !name.is_empty() => self.sign(seat, &name, session, cx),
                TextEvent::Done(_) | TextEvent::Cancelled => {}
                TextEvent::Moved | TextEvent::Typed => return None,
            }
            self.naming = None;
            return None;
        }
        let shortcut = match shared_action(event, cx) {
            Some((InPlay::Undo, Phase::Down)) => Some(ResultChoice::Undo),
            Some((InPlay::Restart, Phase::Down)) => Some(ResultChoice::Again),
            _ => None,
        };
        if self.age < LINGER {
            return shortcut;
        }
        match cx.menu(&mut self.menu, event) {
            Some(MenuEvent::Chosen(ResultChoice::Sign(seat))) => {
                self.naming = Some((seat, names::entry("Top ten!")));
                None
            }
            Some(MenuEvent::Chosen(choice)) => Some(choice),
            Some(MenuEvent::Back) => Some(ResultChoice::Leave),
            Some(_) => None,
            None => shortcut,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, hue: Hue, cx: &Context) {
        let mut hints = cx.hints();
        if let Some((_, entry)) = &self.naming {
            entry.draw(canvas, hue, hints);
        } else if self.age < LINGER {
            if let Some(again) = self.again {
                hints.add(InPlay::Undo, "Undo").add(InPlay::Restart, again);
            }
            hints.draw(canvas);
        } else {
            if self.is_beside {
                self.draw_beside(canvas, hue)
            } else {
                self.draw_panel(canvas, hue)
            }
            let back =
                if self.again.is_none() { cx.keys_or_touch("Leave", "Room") } else { "Leave" };
            cx.menu_hints(&self.menu).add(Nav::Back, back).draw(canvas);
        }
        canvas.clipped(Rect { h: ui::HINT_BAR.y, ..SCREEN }, |canvas| self.confetti.draw(canvas));
    }

    fn draw_facts(&self, canvas: &mut Canvas, area: Rect) {
        for ((label, value), row) in self.outcome.facts.iter().zip(0..) {
            let (y, right) = (area.y + row * FACT_ROW, area.right());
            let (end, width) =
                (canvas.text(area.x, y, label, Style::MUTED), Font::Body.width(value));
            canvas.dither(Rect::new(end + 3, y + 6, right - width - end - 7, 1), Ink::HAZE, 8);
            canvas.text(right, y, value, Style::TEXT.right().within(right - end - 6));
        }
    }

    fn draw_beside(&self, canvas: &mut Canvas, hue: Hue) {
        let room = ui::titled_panel(canvas, self.area, &self.outcome.headline, Hue::Yellow);
        let remark = if self.is_record() { Style::ACCENT } else { Style::MUTED };
        canvas.paragraph(Rect { y: room.y + 4, h: 36, ..room }, &self.remark, remark.centred());
        self.draw_facts(canvas, Rect { y: self.area.y + BESIDE_HEAD, ..room });
        self.menu.draw(canvas, hue);
    }

    fn draw_panel(&self, canvas: &mut Canvas, hue: Hue) {
        let area = self.area;
        ui::dim(canvas);
        ui::panel(canvas, area);
        let tone = match self.outcome.verdict {
            Verdict::Won => Hue::Yellow,
            Verdict::Lost => hue,
            Verdict::Drawn => Hue::Stone,
        };
        let head = Rect::new(area.x + 2, area.y + 2, area.w - 4, 56);
        canvas.gradient(head, &[Ink::HAZE, Ink::DUSK, Ink::PANEL]);
        canvas.hline(head.x + 12, head.bottom() + 1, head.w - 24, Ink::HAZE);
        let headline =
            Font::Title.ink(tone.light()).shadow(tone.dark()).centred().within(area.w - 24);
        let end = canvas.text(area.mid_x(), area.y + 16, &self.outcome.headline, headline);
        if self.is_celebrated() && end + 40 < area.right() {
            canvas.sprite(end + 10, area.y + 14, &TROPHY, Hue::Yellow);
            canvas.sprite(
                2 * area.mid_x() - end - 10 - TROPHY.width(),
                area.y + 14,
                &TROPHY,
                Hue::Yellow,
            );
        }
        let remark = if self.is_record() { Style::ACCENT } else { Style::MUTED };
        canvas.text(area.mid_x(), area.y + 43, &self.remark, remark.centred().within(area.w - 24));
        if let Some(table) = &self.placings {
            placings::draw(canvas, Rect::new(area.x + 12, area.y + 64, area.w - 24, area.h), table);
        }
        let top = area.y + 72 + self.placings.as_ref().map_or(0, placings::height);
        self.draw_facts(canvas, Rect::new(area.x + 16, top, area.w / 2 - 12, area.h));
        self.menu.draw(canvas, hue);
        if let Some(chart) = &self.outcome.chart {
            chart.draw(canvas, Rect::new(area.x + 16, area.bottom() - 94, area.w - 32, 82), hue);
        }
    }
}
