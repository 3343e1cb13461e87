//! Invite phones: the room's link as a QR code, and its address for those who would rather type.

use super::RoomScreen;
use crate::app::party::{HUE, QrCode, art};
use crate::app::street;
use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style, WIDTH};
use crate::host::Job;
use crate::input::{Button, Event, Key, Nav, Phase, Source};
use crate::net::{Invitation, SiteError};
use crate::ui::{self, Clipping, Context};

const CODE_PANEL: Rect = Rect::new(12, 48, 264, 264);
/// Wide enough for the longest home address in large letters.
const STEPS: Rect = Rect::new(284, CODE_PANEL.y, 344, 164);
const PEOPLE: Rect = Rect::new(STEPS.x, STEPS.bottom() + 8, STEPS.w, 92);
const PEOPLE_SHOWN: usize = 9;

/// Whether a room serves the page.
#[derive(Default)]
pub(super) enum SiteState {
    #[default]
    Off,
    Loading(Job<Result<(), SiteError>>),
    Served,
}

/// The open screen.
#[derive(Default)]
pub(super) struct InviteScreen {
    /// The link and its code, once the page is served.
    shown: Option<(String, QrCode)>,
}

impl RoomScreen {
    /// From now on the room's port speaks HTTP too.
    pub(super) fn serve_site(&mut self, cx: &Context) {
        if let Some(hosted) = self.hosted.as_mut().filter(|it| matches!(it.site, SiteState::Off)) {
            hosted.site = SiteState::Loading(hosted.room().serve_site(cx.jobs));
        }
    }

    pub(super) fn invite_phones(&mut self, cx: &mut Context) {
        self.hosted.iter_mut().for_each(|hosted| hosted.update_addresses());
        self.invite_screen = Some(InviteScreen::default());
        self.serve_site(cx);
        self.poll_site(cx);
    }

    /// Also keeps the QR code in step with the link, which a removal changes.
    pub(super) fn poll_site(&mut self, cx: &mut Context) {
        let Some(hosted) = &mut self.hosted else { return };
        if let SiteState::Loading(job) = &mut hosted.site {
            let outcome = cx.result(job);
            if job.is_running() {
                return;
            }
            hosted.site = if outcome == Some(Ok(())) { SiteState::Served } else { SiteState::Off };
            if matches!(hosted.site, SiteState::Off) {
                self.invite_screen = None;
            }
            if let Some(Err(cause)) = outcome {
                cx.cue(Cue::Refuse);
                self.explain("Invite phones", &ui::capitalised(cause));
            }
        }
        let link = self.invite_screen.as_ref().and_then(|_| self.link());
        if let Some(InviteScreen { shown }) = &mut self.invite_screen
            && shown.as_ref().map(|(link, _)| link) != link.as_ref()
        {
            *shown = link.and_then(|link| QrCode::new(&link).map(|code| (link, code)));
        }
    }

    fn link(&self) -> Option<String> {
        let hosted = self.hosted.as_ref().filter(|it| matches!(it.site, SiteState::Served))?;
        let code = Some(hosted.room_key.link_secret(&self.guest.options().code));
        Some(Invitation { address: hosted.addresses.first()?.clone(), code }.to_string())
    }

    pub(super) fn link_clipping(&self) -> Option<Clipping> {
        Some(Clipping::new(self.link()?, "the link"))
    }

    pub(super) fn invite_input(&mut self, event: &Event, cx: &mut Context) {
        let copies = matches!(event, Event::Press(press) if press.phase == Phase::Down
            && matches!(press.source, Source::Key(Key::C) | Source::Button(Button::West)));
        match cx.nav(event) {
            _ if copies => self.link_clipping().into_iter().for_each(|link| cx.copy(link)),
            Some(Nav::Extra) if self.has_other_addresses() => self.show_next_address(cx),
            Some(Nav::Accept | Nav::Back) => {
                cx.cue(Cue::MenuBack);
                self.invite_screen = None;
            }
            _ => {}
        }
        self.poll_site(cx);
    }

    fn draw_code(&self, canvas: &mut Canvas, screen: &InviteScreen, cx: &Context) {
        ui::panel(canvas, CODE_PANEL);
        if let Some((_, code)) = &screen.shown {
            return code.draw(canvas, CODE_PANEL.inset(8));
        }
        let (x, y) = (CODE_PANEL.mid_x(), CODE_PANEL.mid_y());
        if self.invitation().is_some() {
            art::draw_waiting(canvas, x, y - 16, cx.scenery_clock());
            canvas.text(x, y + 2, "Getting the page ready", Style::MUTED.centred());
        } else {
            canvas.text(x, y - LINE, "This machine is on no network.", Style::TEXT.centred());
            canvas.text(x, y + 2, "Connect it, and invite phones again.", Style::MUTED.centred());
        }
    }

    fn draw_steps(&self, canvas: &mut Canvas) {
        let body = ui::titled_panel(canvas, STEPS, "Scan to play", HUE);
        let steps =
            ["Join the same Wi-Fi as this machine.", "Point the phone's camera at the QR code."];
        for (number, step) in (1..).zip(steps) {
            let badge = Rect::new(body.x, body.y + 18 * (number - 1), 14, 14);
            canvas.block(badge, Hue::Yellow);
            canvas.label(badge, number, Font::Heading.ink(Ink::VOID));
            canvas.text(badge.right() + 6, badge.y + 3, step, Style::TEXT);
        }
        let Some(Invitation { address, code: Some(code) }) = self.invitation() else { return };
        let plate = |canvas: &mut Canvas, y: i32, caption: &str, text: &str| {
            let area = Rect::new(body.x, y + LINE, body.w, 28);
            canvas.text(area.x, y, caption, Style::MUTED);
            canvas.fill(area, Ink::VOID);
            canvas.bevel(area, Ink::HAZE, Ink::EDGE);
            let font = Font::Title.fitting(text, area.w - 4);
            canvas.label(area.moved(0, -1), text, font.ink(Hue::Yellow.light()).within(area.w - 4));
        };
        plate(canvas, body.y + 42, "Or type this into a browser:", &address.to_string());
        plate(canvas, body.y + 90, "It asks for the room's code:", &code.to_string());
    }

    /// The latest arrivals, so that the host sees each phone come in.
    fn draw_people(&self, canvas: &mut Canvas) {
        let body = ui::titled_panel(canvas, PEOPLE, "In the room", HUE);
        let players = &self.heard.players;
        for place in 0..PEOPLE_SHOWN {
            let (column, row) = (place as i32 % 3, place as i32 / 3);
            let area = Rect::new(body.x + 110 * column, body.y + 21 * row, 108, 18);
            let Some(player) = players.get(players.len().saturating_sub(PEOPLE_SHOWN) + place)
            else {
                canvas.dither(area, Ink::NIGHT, 8);
                continue;
            };
            canvas.rounded(area, Ink::NIGHT);
            let figure = art::figure(player.cpu.is_some(), false);
            canvas.sprite(area.x + 2, area.y + 2, figure, art::hue_of(player.colour));
            canvas.text(area.x + 22, area.y + 5, &player.name, Style::TEXT.within(area.w - 24));
        }
    }

    pub(super) fn draw_invite(&self, canvas: &mut Canvas, screen: &InviteScreen, cx: &Context) {
        street::scenery(canvas, cx.scenery_clock());
        let title = Font::Title.ink(HUE.light()).shadow(HUE.dark()).centred();
        canvas.text(WIDTH / 2, 14, "Invite phones", title);
        self.draw_code(canvas, screen, cx);
        self.draw_steps(canvas);
        self.draw_people(canvas);
        let line = Style::TEXT.centred().outline(Ink::VOID).within(WIDTH - 16);
        match self.room.countdown {
            Some(_) => canvas.text(WIDTH / 2, 324, self.state(), line),
            None => {
                canvas.text(WIDTH / 2, 324, "Phones need no app, and can join at any time.", line)
            }
        };
        let mut hints = cx.hints();
        if screen.shown.is_some() {
            hints.fixed(Key::C, Button::West, "Copy the link");
        }
        if self.has_other_addresses() {
            hints.add(Nav::Extra, "Other address");
        }
        hints.add(Nav::Back, "Back to the room").draw(canvas);
    }
}
