//! The table of who is in a room, which is also the evening's standings.

use super::{HUE, art, devices};
use crate::app::podium::MEDALS;
use crate::app::{team_badge, team_hue};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::input::SeatDevice;
use crate::net::{Evening, PartyKind, PlayerView, RoomView, Status};
use crate::ui::{self, TouchLayout, TouchRow};

pub(super) const PANEL: Rect = Rect::new(12, 40, 404, 236);
const ROWS: usize = 8;
const ROW: i32 = 22;
const BODY: Rect = Rect::new(PANEL.x + 8, PANEL.y + 38, PANEL.w - 16, ROWS as i32 * ROW);
/// Where the columns stand, from the left of a row.
const FIGURE: i32 = 20;
const NAME: i32 = 42;
const TEAM: i32 = 182;
const STATUS: i32 = 214;
const WINS: i32 = 316;
const GAINED: i32 = 346;
const POINTS: i32 = 382;
/// A round trip of this many milliseconds or more is worth showing.
const SLOW: u16 = 180;

/// How many rows a phone has room to show taller, counting those of the room's menu.
const MOST_TALL_ROWS: usize = 10;

/// The table of so many players, without its free seats.
pub(super) fn touch_layout(players: usize) -> TouchLayout {
    let taken = Rect { h: BODY.y - PANEL.y + players.min(ROWS) as i32 * ROW, ..PANEL };
    let state = Rect { y: BODY.bottom(), h: PANEL.bottom() - BODY.bottom(), ..PANEL };
    TouchLayout::of(taken).stacked(state)
}

pub(super) fn touch_rows(players: usize, menu_rows: usize) -> impl Iterator<Item = TouchRow> {
    let count = if players + menu_rows <= MOST_TALL_ROWS { players as i32 } else { 0 };
    (0..count).map(|index| TouchRow::new(Rect { y: BODY.y + index * ROW, h: ROW - 2, ..BODY }, 2))
}

/// From 1. Those with equal points share the better rank.
pub(super) fn rank_of(player: &PlayerView, all: &[PlayerView]) -> usize {
    1 + all.iter().filter(|other| other.points > player.points).count()
}

/// What the table shows.
pub(super) struct Table<'a> {
    pub(super) room: &'a RoomView,
    pub(super) kind: &'a PartyKind,
    /// What each person at this screen plays with.
    pub(super) controllers: &'a [Option<SeatDevice>],
    /// What the room is waiting for.
    pub(super) state: &'a str,
}

#[derive(Default)]
pub(super) struct GuestList {
    /// The row that is marked, while the list has the keys.
    pub(super) cursor: Option<usize>,
    top: usize,
}

impl GuestList {
    /// Keeps the cursor on one of `count` rows, and in sight.
    pub(super) fn fit(&mut self, count: usize) {
        self.cursor = self.cursor.and_then(|cursor| Some(cursor.min(count.checked_sub(1)?)));
        let cursor = self.cursor.unwrap_or(0);
        self.top = self.top.clamp((cursor + 1).saturating_sub(ROWS), cursor);
    }

    pub(super) fn row_at(&self, x: i32, y: i32) -> Option<usize> {
        BODY.contains(x, y).then(|| self.top + ((y - BODY.y) / ROW) as usize)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, table: &Table<'_>) {
        let Table { room, kind, .. } = *table;
        ui::panel(canvas, PANEL);
        let head = Rect::new(PANEL.x + 2, PANEL.y + 2, PANEL.w - 4, 22);
        canvas.gradient(head, &[Ink::HAZE, Ink::DUSK, Ink::PANEL]);
        let end = canvas.text(BODY.x + 4, head.y + 7, kind.title, Font::Heading.ink(HUE.light()));
        let right = draw_cup(canvas, BODY.right() - 4, head.y + 4, &room.evening);
        canvas.text(end + 10, head.y + 7, &room.options, Style::TEXT.within(right - end - 18));
        let (label, has_points) = (Font::Small.ink(Ink::MUTED), table.has_points());
        let has_teams = room.players.iter().any(|player| player.team().is_some());
        let columns = [
            (true, NAME, "PLAYER", label),
            (kind.has_teams && has_teams, TEAM - 3, "TEAM", label),
            (has_points, WINS, "WINS", label.right()),
            (has_points, POINTS, "POINTS", label.right()),
        ];
        for (_, x, text, style) in columns.into_iter().filter(|column| column.0) {
            canvas.text(BODY.x + x, BODY.y - 9, text, style);
        }
        for (index, y) in (self.top..self.top + ROWS).zip((BODY.y..).step_by(ROW as usize)) {
            let row = Rect { y, h: ROW - 2, ..BODY };
            match room.players.get(index) {
                Some(player) => {
                    let is_marked = self.cursor == Some(index);
                    canvas.rounded(row, if is_marked { Ink::HAZE } else { Ink::NIGHT });
                    table.draw_player(canvas, row, player);
                    is_marked.then(|| canvas.outline(row, HUE.light()));
                }
                None => draw_free(canvas, row),
            }
        }
        let (y, hidden) = (BODY.bottom() + 6, room.players.len().saturating_sub(self.top + ROWS));
        let width = BODY.w - if hidden > 0 { 60 } else { 8 };
        canvas.text(BODY.x + 4, y, table.state, Style::ACCENT.within(width));
        if hidden > 0 {
            canvas.text(BODY.right() - 4, y, format_args!("▼ {hidden} more"), Style::MUTED.right());
        }
    }
}

/// Draws a box for each game of a cup, and returns where they begin.
fn draw_cup(canvas: &mut Canvas, right: i32, y: i32, evening: &Evening) -> i32 {
    if evening.cup.is_empty() {
        return right;
    }
    let left = right - 15 * evening.cup.len() as i32 + 2;
    for (index, x) in (0..evening.cup.len() as u8).zip((left..).step_by(15)) {
        let area = Rect::new(x, y, 13, 13);
        let (face, ink) = match index.cmp(&evening.played) {
            std::cmp::Ordering::Less => (Hue::Green.deep(), Ink::GOOD),
            std::cmp::Ordering::Equal => (Ink::ACCENT, Ink::VOID),
            std::cmp::Ordering::Greater => (Ink::NIGHT, Ink::MUTED),
        };
        canvas.rounded(area, face);
        let mark = if index < evening.played { '✓' } else { char::from(b'1' + index) };
        canvas.label(area, mark, Font::Body.ink(ink));
    }
    canvas.text(left - 5, y + 3, "Cup", Style::ACCENT.right());
    left - 5 - Font::Body.width("Cup")
}

fn draw_free(canvas: &mut Canvas, row: Rect) {
    canvas.dither(row, Ink::NIGHT, 8);
    canvas.outline(Rect::new(row.x + FIGURE + 2, row.y + 4, 12, 12), Ink::HAZE);
    canvas.text(row.x + NAME, row.y + 7, "Free seat", Style::MUTED);
}

impl Table<'_> {
    fn has_points(&self) -> bool {
        self.room.players.iter().any(|player| player.points > 0)
    }

    fn status(&self, player: &PlayerView) -> (&'static str, Ink) {
        let would_play = |it: &PlayerView| {
            it.status == Status::Ready || it.is_host && it.status == Status::NotReady
        };
        let has_guests = self.room.players.iter().any(|it| !it.is_host && !it.is_room_cpu);
        let has_bench = self.room.players.iter().any(|it| would_play(it) && !it.is_next);
        match player.status {
            _ if would_play(player) && !player.is_next => ("Sits out", Ink::MUTED),
            _ if would_play(player) && has_bench => ("▶ Plays next", Ink::GOOD),
            Status::NotReady | Status::Ready if player.is_host && has_guests => {
                ("★ Host", Ink::ACCENT)
            }
            Status::NotReady if !player.is_host => ("Not ready", Ink::MUTED),
            Status::NotReady | Status::Ready => ("✓ Ready", Ink::GOOD),
            Status::Playing => ("▶ Playing", Hue::Cyan.light()),
            Status::Watching => ("Watching", Ink::MUTED),
            Status::Away => ("Away", Ink::BAD),
        }
    }

    fn draw_player(&self, canvas: &mut Canvas, row: Rect, player: &PlayerView) {
        let (x, y) = (row.x, row.y + 7);
        let hue =
            if player.status == Status::Away { Hue::Stone } else { art::hue_of(player.colour) };
        if let Some(team) = player.team().filter(|_| self.kind.has_teams) {
            canvas.rounded(Rect { w: STATUS - 8, ..row }, team_hue(team).deep());
            team_badge(canvas, x + TEAM, y - 2, team);
        }
        let figure = art::figure(player.cpu.is_some(), player.status == Status::Ready);
        canvas.sprite(x + FIGURE, row.y + 3, figure, hue);
        let name = Font::Body.ink(Ink::WHITE).within(84);
        let end = canvas.text(x + NAME, y, &player.name, name) + 6;
        let controller = self.controllers.get(usize::from(player.person)).copied().flatten();
        let note = Style::MUTED.within(x + TEAM - end - 4);
        let end = match (player.cpu, controller) {
            (Some(level), _) => canvas.text(end, y, format_args!("level {level}"), note) + 6,
            (None, Some(controller)) if player.is_yours => {
                canvas.sprite(end, y - 1, devices::icon(controller), hue);
                end + 21
            }
            (None, _) if player.is_yours => canvas.text(end, y, "you", note) + 6,
            (None, _) => end,
        };
        if self.kind.has_handicaps && player.handicap > 0 {
            let handicap = format_args!("-{}%", player.handicap);
            canvas.text(end, y, handicap, Style::ACCENT.within(x + TEAM - end));
        }
        let (status, ink) = self.status(player);
        let end = canvas.text(x + STATUS, y, status, Font::Body.ink(ink));
        if let Some(delay) = player.delay.filter(|&delay| delay >= SLOW && !player.is_host) {
            art::draw_signal(canvas, end + 4, y + 7, delay);
            let room = x + if self.has_points() { WINS - 10 } else { POINTS } - end - 18;
            let text = format!("{delay} ms");
            (Font::Body.width(&text) <= room).then(|| canvas.text(end + 18, y, text, Style::MUTED));
        }
        if self.has_points() {
            let rank = rank_of(player, &self.room.players);
            let ink = MEDALS.get(rank - 1).map_or(Ink::MUTED, |medal| medal.light());
            canvas.text(x + 11, y, rank, Font::Heading.fitting(rank, 12).ink(ink).centred());
            canvas.text(x + WINS, y, player.tally, Style::MUTED.right());
            if player.gained > 0 {
                let gained = format_args!("+{}", player.gained);
                canvas.text(x + GAINED, y, gained, Font::Body.ink(Ink::GOOD).right());
            }
            canvas.text(x + POINTS, y, player.points, Font::Heading.ink(Ink::WHITE).right());
        }
    }
}
