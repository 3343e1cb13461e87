//! The join screen's cards: their rows, their picture, and where a click lands.

use super::RoomScreen;
use crate::app::party::{HUE, art, devices};
use crate::app::{street, team_badge, team_hue};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style, WIDTH, wave};
use crate::input::{Button, Key, Nav, SeatDevice, Source};
use crate::net::{MAX_PEOPLE, PlayerView};
use crate::ui::{self, Context, TouchLayout, TouchRow, cap_width, keycap};

const ROW: i32 = 24;
const ADD_CPU: Rect = Rect::new(12, 292, 100, 44);
const DONE: Rect = Rect::new(528, 292, 100, 44);
/// How many players from elsewhere, and CPUs, fit between those two.
const OTHERS: usize = 7;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum SeatRow {
    #[default]
    Ready,
    Name,
    Team,
    Swap,
    Leave,
}

impl SeatRow {
    pub(super) const ALL: [Self; 5] =
        [Self::Ready, Self::Name, Self::Team, Self::Swap, Self::Leave];
}

#[derive(Clone, Copy, Default)]
pub(super) struct Card {
    pub(super) row: SeatRow,
    pub(super) is_ready: bool,
}

#[derive(Default)]
pub(super) struct JoinScreen {
    pub(super) cards: [Card; MAX_PEOPLE],
    /// The room has yet to be shown, so Back leaves it.
    pub(super) is_first: bool,
    /// The ticks for which everyone has been ready.
    pub(super) ready_for: u32,
    pub(super) hovered: Option<Target>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Card(usize),
    /// With -1 for the left half of the row, and 1 for the right.
    Row(usize, SeatRow, i32),
    AddCpu,
    Other(usize),
    Done,
}

fn card_area(index: usize) -> Rect {
    Rect::new(12 + 156 * index as i32, 40, 148, 244)
}

fn row_area(index: usize, row: SeatRow) -> Rect {
    let card = card_area(index);
    Rect::new(card.x + 6, card.y + 120 + row as i32 * ROW, card.w - 12, ROW)
}

fn other_area(index: usize) -> Rect {
    Rect { x: ADD_CPU.right() + 6 + 58 * index as i32, w: 56, ..ADD_CPU }
}

pub(super) fn target_at(x: i32, y: i32) -> Option<Target> {
    let rows = (0..MAX_PEOPLE).flat_map(|index| SeatRow::ALL.map(|row| (index, row)));
    let rows = rows.map(|(index, row)| {
        let area = row_area(index, row);
        (area, Target::Row(index, row, if x < area.mid_x() { -1 } else { 1 }))
    });
    let mut targets = rows
        .chain((0..MAX_PEOPLE).map(|index| (card_area(index), Target::Card(index))))
        .chain((0..OTHERS).map(|index| (other_area(index), Target::Other(index))))
        .chain([(ADD_CPU, Target::AddCpu), (DONE, Target::Done)]);
    targets.find(|(area, _)| area.contains(x, y)).map(|(_, target)| target)
}

/// A spotlight and a floor in a card's colour. Returns where feet stand.
fn draw_stage(canvas: &mut Canvas, card: Rect, hue: Hue) -> (i32, i32) {
    let stage = Rect::new(card.x + 3, card.y + 21, card.w - 6, 72);
    canvas.gradient(stage, &[Ink::VOID, Ink::NIGHT, Ink::DUSK]);
    for y in stage.y..stage.bottom() - 8 {
        let reach = 14 + (y - stage.y) / 2;
        canvas.dither(Rect::new(stage.mid_x() - reach, y, 2 * reach, 1), hue.deep(), 10);
    }
    let floor = Rect { y: stage.bottom() - 8, h: 8, ..stage };
    canvas.fill(floor, hue.deep());
    canvas.hline(floor.x, floor.y, floor.w, hue.dark());
    (stage.mid_x(), floor.y + 4)
}

fn draw_row(canvas: &mut Canvas, area: Rect, row: SeatRow, card: Card, player: &PlayerView) {
    let (hue, is_marked) = (art::hue_of(player.colour), card.row == row);
    let face = Rect { h: area.h - 2, ..area };
    let is_lit = row == SeatRow::Ready && card.is_ready;
    canvas.rounded(
        face,
        if is_lit {
            Ink::GOOD
        } else if is_marked {
            Ink::HAZE
        } else {
            Ink::NIGHT
        },
    );
    if is_marked && !is_lit {
        canvas.outline(face, hue.light());
    }
    let style = Font::Body.ink(if is_marked { Ink::WHITE } else { Ink::TEXT });
    match (row, player.team()) {
        (SeatRow::Ready, _) if is_lit => {
            canvas.label(face, "✓ Ready", Font::Heading.ink(Ink::VOID))
        }
        (SeatRow::Ready, _) => canvas.label(face, "Ready?", Font::Heading.ink(Ink::WHITE)),
        (SeatRow::Name, _) => canvas.label(face, "Name", style),
        (SeatRow::Team, None) => canvas.label(face, "No team", style),
        (SeatRow::Team, Some(team)) => {
            canvas.text(face.mid_x() + 4, face.y + 8, "Team", style.right());
            team_badge(canvas, face.mid_x() + 10, face.y + 6, team);
        }
        (SeatRow::Swap, _) => canvas.label(face, "Swap seats", style),
        (SeatRow::Leave, _) => canvas.label(face, "Leave", style),
    }
    if matches!(row, SeatRow::Team | SeatRow::Swap) {
        let arrow = Font::Body.ink(if is_marked { hue.light() } else { Ink::EDGE });
        canvas.label(Rect { w: ROW, ..face }, '◀', arrow);
        canvas.label(Rect { x: face.right() - ROW, w: ROW, ..face }, '▶', arrow);
    }
}

fn draw_other(canvas: &mut Canvas, area: Rect, player: &PlayerView) {
    ui::panel(canvas, area);
    let figure = art::figure(player.cpu.is_some(), false);
    let x = area.mid_x() - if player.team().is_some() { 15 } else { 8 };
    canvas.sprite(x, area.y + 5, figure, art::hue_of(player.colour));
    player.team().map(|team| team_badge(canvas, x + 19, area.y + 6, team));
    canvas.text(area.mid_x(), area.y + 22, &player.name, Style::TEXT.centred().within(area.w - 6));
    let level = player.cpu.map_or_else(|| "ONLINE".to_owned(), |level| format!("LEVEL {level}"));
    canvas.text(area.mid_x(), area.y + 34, level, Font::Small.ink(Ink::MUTED).centred());
}

impl RoomScreen {
    fn draw_taken(
        &self,
        canvas: &mut Canvas,
        index: usize,
        player: &PlayerView,
        card: Card,
        cx: &Context,
    ) {
        let (area, hue) = (card_area(index), art::hue_of(player.colour));
        ui::titled_panel(canvas, area, &player.name, hue);
        let feet = draw_stage(canvas, area, hue);
        if let Some(team) = player.team() {
            let flag = Rect::new(area.x + 9, area.y + 28, 28, 24);
            canvas.vline(flag.x - 1, flag.y - 2, feet.1 - flag.y + 2, Hue::Stone.light());
            canvas.fill(flag, team_hue(team).light());
            canvas.bevel(flag, Ink::WHITE, team_hue(team).base());
            canvas.label(flag.moved(1, 0), team.letter(), Font::Title.ink(Ink::VOID));
        }
        let hops = (card.is_ready && !cx.reduces_motion()).then(|| cx.clock + 11 * index as u32);
        art::large_figure(canvas, feet, hue, false, 3, hops);
        if let Some(controller) = self.controllers[index] {
            let label = devices::label(controller, &self.controllers, &cx.devices);
            let x = area.mid_x() - (38 + Font::Body.width(&label)) / 2;
            canvas.sprite_scaled(x, area.y + 97, devices::icon(controller), hue, 2);
            canvas.text(x + 38, area.y + 103, label, Style::TEXT);
        }
        for row in SeatRow::ALL {
            draw_row(canvas, row_area(index, row), row, card, player);
        }
    }

    /// A seat that waits for a device. It may be someone's already.
    fn draw_free(&self, canvas: &mut Canvas, index: usize, cx: &Context) {
        let (area, is_next) = (card_area(index), self.next_seat(cx) == Some(index));
        let name = self.person(index).map_or("Free seat", |player| player.name.as_str());
        ui::titled_panel(canvas, area, name, Hue::Stone);
        let feet = draw_stage(canvas, area, Hue::Stone);
        if let Some(player) = self.person(index) {
            art::large_figure(canvas, feet, art::hue_of(player.colour), false, 3, None);
        } else {
            let bob = if is_next { wave(cx.scenery_clock(), 80, 3) } else { 0 };
            canvas.text(feet.0 + 1, feet.1 - 42 + bob, '?', Font::Banner.ink(Ink::MUTED).centred());
        }
        let style = Font::Heading.ink(if is_next { Ink::ACCENT } else { Ink::MUTED }).centred();
        if cx.uses_touch() {
            let plate = Rect::new(area.x + 6, area.y + 99, area.w - 12, area.h - 105);
            canvas.rounded(plate, Ink::NIGHT);
            return canvas.label(row_area(index, SeatRow::Team), "Tap to join", style);
        }
        canvas.text(area.mid_x(), area.y + 103, "Press to join", style);
        let ways = [
            (None, Source::Button(Button::South)),
            (Some(SeatDevice::LeftKeys), Source::Key(Key::Space)),
            (Some(SeatDevice::RightKeys), Source::Key(Key::Enter)),
        ];
        let ways =
            ways.into_iter().filter(|(half, _)| half.is_none() || !self.controllers.contains(half));
        let height = 5 * ROW / ways.clone().count() as i32;
        for ((half, source), y) in ways.zip((area.y + 120..).step_by(height as usize)) {
            let plate = Rect::new(area.x + 6, y, area.w - 12, height - 2);
            canvas.rounded(plate, Ink::NIGHT);
            let icon = half.map_or(&devices::PAD, devices::icon);
            canvas.sprite_scaled(plate.x + 20, plate.mid_y() - 9, icon, Hue::Stone, 2);
            keycap(canvas, plate.x + 92 - cap_width(source) / 2, plate.mid_y() - 7, source);
        }
    }

    /// The seats that are taken, and a free one.
    pub(super) fn seats_touch_layout(&self, cx: &Context) -> TouchLayout {
        let last = self.present().iter().rposition(|&it| it).max(self.next_seat(cx)).unwrap_or(0);
        // Two rows of cards have no room for their stages.
        let stage = if last < 2 { 0 } else { 72 };
        let add_card = |layout: TouchLayout, index: usize| {
            let card = card_area(index).inset(-2);
            let (head, rest) = (
                Rect { h: 23, ..card },
                Rect { y: card.y + 23 + stage, h: card.h - 23 - stage, ..card },
            );
            if index.is_multiple_of(2) { layout.row(head) } else { layout.beside(head) }
                .stacked(rest)
        };
        let others =
            self.room.players.iter().filter(|player| !player.is_yours).take(OTHERS).count();
        let buttons = self.hosted.is_some().then_some(ADD_CPU).into_iter().chain([DONE]);
        let layout = (0..=last | 1).fold(TouchLayout::default(), add_card);
        layout.wrapped((0..others).map(other_area), WIDTH, 80).wrapped(buttons, WIDTH, 90)
    }

    pub(super) fn draw_seats(&self, canvas: &mut Canvas, screen: &JoinScreen, cx: &Context) {
        street::scenery(canvas, cx.scenery_clock());
        canvas.text(
            WIDTH / 2,
            14,
            self.seats_title(screen),
            Font::Title.ink(HUE.light()).shadow(HUE.dark()).centred().within(WIDTH - 160),
        );
        for (index, &card) in screen.cards.iter().enumerate() {
            match self.person(index).filter(|_| self.has_controller(index, cx)) {
                Some(player) => self.draw_taken(canvas, index, player, card, cx),
                None => self.draw_free(canvas, index, cx),
            }
        }
        let others = self.room.players.iter().filter(|player| !player.is_yours).take(OTHERS);
        others.enumerate().for_each(|(index, it)| draw_other(canvas, other_area(index), it));
        let lit = |target: Target| (screen.hovered == Some(target)).then_some(HUE);
        ui::button(canvas, DONE, "Done", lit(Target::Done));
        let mut hints = cx.hints();
        if hints.is_touch() {
            cx.caption(self.seats_title(screen));

            hints.rows(
                (0..MAX_PEOPLE).flat_map(|index| {
                    SeatRow::ALL.map(|row| TouchRow::new(row_area(index, row), 5))
                }),
            );
        } else {
            hints
                .group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Move")
                .add(Nav::Accept, "Choose");
        }
        if self.hosted.is_some() {
            ui::button(canvas, ADD_CPU, "Add a CPU", lit(Target::AddCpu));
            if !hints.is_touch() {
                hints.add(Nav::Extra, "Add a CPU");
            }
            if self.room.players.iter().any(|player| player.is_room_cpu) {
                hints.add(Nav::Remove, "Remove a CPU");
            }
        }
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}
