//! The end of an evening: the best three on their steps, and everyone's points.

use super::guest_list::rank_of;
use super::{HUE, art};
use crate::app::podium::{MEDALS, TROPHY};
use crate::app::street::{self, PAVEMENT};
use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Hue, Ink, Particles, Rect, Style, WIDTH, ease_out, scatter};
use crate::input::{Event, Nav};
use crate::net::PlayerView;
use crate::ui::{self, Context, Item, Menu, MenuEvent, TALL_ROW, TouchLayout};

const STAGE_MIDDLE: i32 = 220;
const CELL: i32 = 16;
const STEP_WIDTH: i32 = 7 * CELL;
const TABLE: Rect = Rect::new(424, 44, 204, 188);
const TABLE_ROWS: usize = 8;
/// The ticks in which each step rises, from the third to the first.
const RISE: u32 = 36;
const CONFETTI_TICKS: u32 = 600;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PodiumChoice {
    Again,
    Room,
    Leave,
}

pub(super) struct Podium {
    /// The best first. They stay as they were, whatever the room does next.
    players: Vec<PlayerView>,
    is_cup: bool,
    menu: Menu<PodiumChoice>,
    /// What Back does, and its label.
    back: (PodiumChoice, &'static str),
    age: u32,
    confetti: Particles,
}

impl Podium {
    pub(super) fn new(mut players: Vec<PlayerView>, is_cup: bool, is_host: bool) -> Self {
        players.retain(|player| player.points > 0);
        let again = Item::button(PodiumChoice::Again, "Play again").primary();
        let leave = if is_host { "Close the room" } else { "Leave the room" };
        let back = (PodiumChoice::Room, "Back to the room");
        let others = [back, (PodiumChoice::Leave, leave)];
        let others = others.map(|(choice, label)| Item::button(choice, label));
        let items: Vec<_> = is_host.then_some(again).into_iter().chain(others).collect();
        let (h, x) = (items.len() as i32 * TALL_ROW, TABLE.x + 8);
        let area = Rect::new(x, Self::table(players.len()).bottom() + 12, TABLE.w - 16, h);
        let mut menu = Menu::new(area, items);
        menu.set_area(area, TALL_ROW);
        Self { players, is_cup, menu, back, age: 0, confetti: Particles::default() }
    }

    /// There is no room to go back to any more.
    pub(super) fn note_room_closed(&mut self) {
        self.back = (PodiumChoice::Leave, "Leave");
        self.menu.set_items(vec![Item::button(self.back.0, self.back.1)]);
    }

    fn table(players: usize) -> Rect {
        Rect { h: 28 + 20 * players.clamp(1, TABLE_ROWS) as i32, ..TABLE }
    }

    fn has_risen(&self) -> bool {
        self.age >= 3 * RISE
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        let first = if cx.reduces_motion() { 3 * RISE } else { 0 };
        self.age = self.age.saturating_add(1).max(first);
        match self.age {
            age if age == 3 * RISE => cx.cue(Cue::Win),
            age if age < 3 * RISE && age.is_multiple_of(RISE) => cx.cue(Cue::Coin),
            _ => {}
        }
        let is_due = self.has_risen() && self.age < CONFETTI_TICKS && self.age.is_multiple_of(12);
        if is_due && !cx.reduces_motion() {
            let (x, y) = (40 + scatter(self.age, 1, 360), 40 + scatter(self.age, 2, 90));
            let hue = Hue::ALL[scatter(self.age, 3, 8) as usize];
            self.confetti.burst(Rect::new(x, y, 2, 2), hue, 44, 3);
        }
        self.confetti.tick();
    }

    /// A press while the steps rise only finishes that.
    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Option<PodiumChoice> {
        if !self.has_risen() {
            if cx.nav(event).is_some() || matches!(event, Event::Mouse(it) if it.is_click()) {
                self.age = 3 * RISE - 1;
            }
            return None;
        }
        match cx.menu(&mut self.menu, event)? {
            MenuEvent::Chosen(choice) => Some(choice),
            MenuEvent::Back => Some(self.back.0),
            MenuEvent::Moved | MenuEvent::Stepped(..) => None,
        }
    }

    fn ranked(&self, rank: usize) -> Vec<&PlayerView> {
        self.players.iter().filter(|player| rank_of(player, &self.players) == rank).collect()
    }

    fn headline(&self) -> String {
        let prize = if self.is_cup { "the cup" } else { "the evening" };
        match self.ranked(1)[..] {
            _ if !self.has_risen() => "And the winner is…".to_owned(),
            [] => "No match was played".to_owned(),
            [winner] => format!("{} wins {prize}", winner.name),
            [one, other] => format!("{} and {} share {prize}", one.name, other.name),
            ref all => format!("{} players share {prize}", all.len()),
        }
    }

    fn draw_step(&self, canvas: &mut Canvas, index: usize, clock: u32) {
        let (medal, floor) = (MEDALS[index], PAVEMENT + 16);
        let (middle, rows) = (STAGE_MIDDLE + [0, -1, 1][index] * STEP_WIDTH, 7 - 2 * index as i32);
        let age = self.age.saturating_sub((2 - index as u32) * RISE);
        let top = floor - ease_out(0, rows * CELL, age, RISE);
        canvas.clipped(Rect::new(0, 0, WIDTH, floor), |canvas| {
            for cell in 0..7 * rows {
                let (x, y) = (middle - STEP_WIDTH / 2 + cell % 7 * CELL, top + cell / 7 * CELL);
                canvas.block(Rect::new(x, y, CELL, CELL), medal);
            }
            let plate = Rect::new(middle - 24, top + 8, 48, 32);
            canvas.fill(plate, Ink::VOID);
            canvas.label(plate.moved(1, 0), index + 1, Font::Banner.ink(medal.light()));
        });
        let players = self.ranked(index + 1);
        let Some(first) = players.first().filter(|_| age >= RISE) else { return };
        let count = players.len().min(TABLE_ROWS) as i32;
        let scale = [3, 3, 2].get(count as usize - 1).copied().unwrap_or(1);
        let mut y = top - 16 * scale - 14;
        let style = |ink: Ink| Font::Heading.ink(ink).centred().outline(Ink::VOID);
        canvas.text(middle, y, format_args!("{} points", first.points), style(medal.light()));
        for (place, player) in (0..count).zip(players).rev() {
            let x = middle + (2 * place + 1 - count) * STEP_WIDTH / count / 2;
            let (hue, hops) =
                (art::hue_of(player.colour), clock + 13 * (place as u32 + index as u32));
            let hops = (clock > 0).then_some(hops);
            art::large_figure(canvas, (x, top), hue, player.cpu.is_some(), scale, hops);
            if place < 4 {
                y -= 12;
                let font = Font::Heading.fitting(&player.name, STEP_WIDTH);
                let name = font.ink(Ink::WHITE).centred().outline(Ink::VOID).within(STEP_WIDTH);
                canvas.text(middle, y, &player.name, name);
            }
        }
        if index == 0 {
            let (x, y) = (middle - TROPHY.width(), y - 2 * TROPHY.height() - 6);
            canvas.sprite_scaled(x, y, &TROPHY, medal, 2);
        }
    }

    fn draw_table(&self, canvas: &mut Canvas) {
        let body = ui::titled_panel(canvas, Self::table(self.players.len()), "Standings", HUE);
        for (player, y) in self.players.iter().take(TABLE_ROWS).zip((body.y..).step_by(20)) {
            let (row, rank) = (Rect { y, h: 18, ..body }, rank_of(player, &self.players));
            canvas.rounded(row, if player.is_yours { Ink::DUSK } else { Ink::NIGHT });
            let ink = MEDALS.get(rank - 1).map_or(Ink::MUTED, |medal| medal.light());
            canvas.text(row.x + 4, y + 5, rank, Font::Heading.ink(ink));
            let figure = art::figure(player.cpu.is_some(), false);
            canvas.sprite(row.x + 18, y + 2, figure, art::hue_of(player.colour));
            canvas.text(row.x + 40, y + 5, &player.name, Style::TEXT.within(row.w - 72));
            canvas.text(
                row.right() - 4,
                y + 5,
                player.points,
                Font::Heading.ink(Ink::WHITE).right(),
            );
        }
    }

    pub(super) fn touch_layout(&self) -> TouchLayout {
        let stage = TouchLayout::of(Rect::new(STAGE_MIDDLE - 184, 60, 368, PAVEMENT - 44));
        match self.has_risen() {
            true => stage.row(Self::table(self.players.len())).beside(self.menu.area()).framed(),
            false => stage,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (clock, headline) = (cx.scenery_clock(), self.headline());
        street::scenery(canvas, clock);
        cx.caption(&headline);
        if self.has_risen() {
            for y in 36..PAVEMENT {
                let reach = 14 + (y - 36) / 3;
                let beam = Rect::new(STAGE_MIDDLE - reach, y, 2 * reach, 1);
                canvas.dither(beam, Hue::Yellow.deep(), 5);
            }
        }
        let style = Font::Title.fitting(&headline, WIDTH - 24).ink(Hue::Yellow.light());
        canvas.text(WIDTH / 2, 14, &headline, style.outline(Ink::VOID).centred());
        (0..MEDALS.len()).rev().for_each(|index| self.draw_step(canvas, index, clock));
        self.confetti.draw(canvas);
        if !self.has_risen() {
            return cx.hints().add(Nav::Accept, "Skip").draw(canvas);
        }
        self.draw_table(canvas);
        let (y, h) = (Self::table(self.players.len()).bottom() + 6, self.menu.visible().count());
        ui::panel(canvas, Rect { y, h: h as i32 * TALL_ROW + 10, ..TABLE });
        self.menu.draw(canvas, HUE);
        cx.menu_hints(&self.menu).add(Nav::Back, self.back.1).draw(canvas);
    }
}
