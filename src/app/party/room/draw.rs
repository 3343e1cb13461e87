//! The picture of a room.

use super::RoomScreen;
use super::menu::{LIST, listed};
use crate::app::party::guest_list::{self, PANEL, Table};
use crate::app::party::{HUE, art, devices};
use crate::app::street;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style, WIDTH};
use crate::input::Nav;
use crate::net::Status;
use crate::ui::{self, Context, TouchLayout, capitalised};

const CARD: Rect = Rect::new(LIST.x - 6, 40, LIST.w + 12, 62);

impl RoomScreen {
    /// What the room is waiting for.
    pub(super) fn state(&self) -> String {
        let (room, ready) = (&self.room, self.line_up().count());
        if let Some(seconds) =
            room.countdown.filter(|_| self.is_open() && !self.guest.is_reconnecting())
        {
            let advice = match self.hosted {
                Some(_) => "Press any key to put it off.",
                None if self.is_ready() || self.watches() => "Those who are ready will play.",
                None => "Say that you are ready, to play in it.",
            };
            return format!("A match starts in {seconds} s. {advice}");
        }
        let text = match (self.guest.disconnect_reason(), room.wanted) {
            (Some(cause), _) => return capitalised(cause),
            _ if self.guest.is_reconnecting() => "The connection is lost. Trying again…",
            _ if room.is_playing && self.is_ready() => {
                "A match is on. You are in line for its next round."
            }
            _ if room.is_playing => "A match is on. You will see its next round.",
            _ if self.hosted.is_none() && !self.is_ready() && !self.watches() => {
                "Say when you are ready."
            }
            _ if room.has_host && ready > 1 && room.evening.next_game().is_some() => {
                return match &room.evening.cup[usize::from(room.evening.played) + 1..] {
                    [] => "This is the cup's last game.".to_owned(),
                    later => format!("After this: {}", self.titles(later)),
                };
            }
            _ if self.hosted.is_some() => {
                let next = || format!("Next: {}", listed(self.line_up()));
                return self.obstacle().or_else(|| self.not_ready()).unwrap_or_else(next);
            }
            _ if room.has_host => "Waiting for the host to start.",
            (None, Some(wanted)) => {
                return format!("The match starts with {wanted} players. {ready} ready.");
            }
            (None, None) => "The match starts when two or more are ready.",
        };
        text.to_owned()
    }

    fn draw_invitation(&self, canvas: &mut Canvas) {
        ui::panel(canvas, CARD);
        let code = &self.guest.options().code.to_string().to_uppercase();
        let plate = Rect::new(CARD.x + 8, CARD.y + 14, CARD.w - 16, 30);
        canvas.text(plate.x + 1, CARD.y + 6, "CODE", Font::Small.ink(Ink::MUTED));
        canvas.fill(plate, Ink::VOID);
        canvas.bevel(plate, Ink::HAZE, Ink::EDGE);
        let style = Font::Banner.fitting(code, plate.w - 8).ink(Hue::Yellow.light());
        canvas.label(plate, code, style.within(plate.w - 8));
        let (x, y, style) =
            (CARD.mid_x(), plate.bottom() + 5, Style::TEXT.centred().within(plate.w));
        match self.invitation() {
            Some(invitation) => canvas.text(x, y, &invitation.address, style),
            None => canvas.text(x, y, "This machine is on no network", style),
        };
    }

    /// In place of an invitation: who has which device.
    fn draw_devices(&self, canvas: &mut Canvas, cx: &Context) {
        ui::panel(canvas, CARD);
        for (person, controller) in self.controllers.into_iter().enumerate() {
            let (column, row) = (person as i32 % 2, person as i32 / 2);
            let area = Rect::new(CARD.x + 6 + 97 * column, CARD.y + 6 + 26 * row, 95, 24);
            let Some(player) = self.person(person) else {
                canvas.dither(area, Ink::NIGHT, 8);
                continue;
            };
            canvas.rounded(area, Ink::NIGHT);
            let hue = art::hue_of(player.colour);
            let label = controller.map(|it| devices::label(it, &self.controllers, &cx.devices));
            let icon = controller.map_or(art::figure(false, false), devices::icon);
            canvas.sprite(area.x + 4, area.mid_y() - icon.height() / 2, icon, hue);
            let (x, room) = (area.x + 24, area.w - 26);
            canvas.text(x, area.y + 3, &player.name, Font::Body.ink(hue.light()).within(room));
            canvas.text(x, area.y + 14, label.as_deref().unwrap_or("Any device"), Style::MUTED);
        }
    }

    pub(super) fn room_touch_layout(&self) -> TouchLayout {
        let menu = Rect { h: self.menu.spare_area().y - LIST.y, ..LIST };
        TouchLayout::page()
            .scaled(70)
            .beside(CARD)
            .scaled(70)
            .then(guest_list::touch_layout(self.guest.room().map_or(0, |it| it.players.len())))
            .row(menu)
            .scaled(130)
            .framed()
    }

    pub(super) fn draw_room(&self, canvas: &mut Canvas, cx: &Context) {
        let (clock, players) = (cx.scenery_clock(), &self.room.players);
        street::scenery(canvas, clock);
        let style = Font::Title.ink(HUE.light()).shadow(HUE.dark()).centred();
        match self.heard.players.iter().find(|player| player.is_host) {
            _ if self.is_local() => canvas.text(WIDTH / 2, 14, "At this screen", style),
            Some(host) => canvas.text(WIDTH / 2, 14, format_args!("{}'s room", host.name), style),
            None => canvas.text(WIDTH / 2, 14, "Party", style),
        };
        let (room, controllers, state) = (&self.room, &self.controllers, &self.state());
        self.list.draw(canvas, &Table { room, kind: self.kind(), controllers, state });
        if self.is_local() {
            self.draw_devices(canvas, cx)
        } else {
            self.draw_invitation(canvas)
        }
        let rows = self.menu.visible().last().map_or(LIST.y, |(_, row)| row.bottom());
        ui::panel(canvas, Rect::new(CARD.x, LIST.y - 6, CARD.w, rows - LIST.y + 10));
        self.menu.draw(canvas, HUE);
        for (index, player) in players.iter().enumerate() {
            let x = PANEL.mid_x() + (2 * index as i32 - players.len() as i32) * 9;
            let dances =
                matches!(player.status, Status::Ready | Status::Playing) && !cx.reduces_motion();
            art::dancer(
                canvas,
                x,
                index,
                art::hue_of(player.colour),
                player.cpu.is_some(),
                dances.then_some(clock),
            );
        }
        if self.list.cursor.is_some() && !cx.uses_touch() {
            let mut hints = cx.hints();
            let player = self.list.cursor.and_then(|row| players.get(row));
            hints.selected(player.map_or("", |player| player.name.as_str()));
            hints.group(&[Nav::Up, Nav::Down], "Move").add(Nav::Accept, "Choose");
            return hints.add(Nav::Back, "Menu").draw(canvas);
        }
        let help = Style::TEXT.centred().outline(Ink::VOID).within(WIDTH - 16);
        let by_touch = cx.uses_touch().then(|| ui::without_keys(self.menu.help()));
        let text = by_touch.as_deref().unwrap_or(self.menu.help());
        canvas.text(WIDTH / 2, 324, text, help);
        // With a space, its room is kept for a row that has no help.
        cx.caption(format_args!("{text} "));
        let mut hints = cx.menu_hints(&self.menu);
        if cx.is_portrait() {
            hints.rows(guest_list::touch_rows(players.len(), self.menu.visible().count()));
        }
        if self.has_other_addresses() {
            hints.add(Nav::Extra, "Other address");
        }
        hints.add(Nav::Back, "Leave").draw(canvas);
    }
}
