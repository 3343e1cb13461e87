//! The whole picture of a game: the site, a panel for each player, and what flies between them.

use super::backdrop;
use super::motion::Motion;
use super::player_panel::PlayerPanel;
use super::stats;
use crate::games::tetris::figures::Best;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style, lerp, wave};
use crate::rules::tetris::{Event, EventKind, Mode, Outcome, Tetris, ULTRA_TICKS};
use crate::session::name_of;
use crate::sim::Timeline;
use crate::sim::{Seat, TICKS_PER_SECOND};
use crate::ui;
use crate::views::timed::Timed;

const ATTACK_TICKS: u32 = 20;
/// In an endless game the house is fully lit after this many rows.
const ROWS_TO_LIGHT: u32 = 120;
/// The seconds of Ultra that are counted down in the well.
pub(crate) const LAST_SECONDS: u32 = 10;
/// A longer match has its wins written as a number.
const MAX_STARS: u8 = 4;

pub(crate) struct Scene {
    panels: Vec<PlayerPanel>,
    /// Each seat's attack on its way to the other, with its size.
    attacks: [Option<Timed<u8>>; crate::sim::MAX_SEATS],
    best: Option<Best>,
}

/// How much of a game may be seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visibility {
    Hidden,
    Pieces,
    PiecesAndGhost,
}

impl Scene {
    pub(crate) fn new(game: &Tetris, best: Option<Best>) -> Self {
        let seats = (0..game.players().len() as u8).map(Seat);
        let panels = seats.map(|seat| PlayerPanel::new(game.config().mode, seat)).collect();
        Self { panels, attacks: Default::default(), best }
    }

    pub(crate) fn panel(&self, seat: Seat) -> &PlayerPanel {
        &self.panels[seat.index()]
    }

    pub(crate) fn reset(&mut self) {
        self.panels.iter_mut().for_each(PlayerPanel::reset);
        self.attacks = Default::default();
    }

    pub(crate) fn react(&mut self, event: &Event, game: &Tetris, motion: Motion) {
        self.panels[event.seat.index()].react(&event.kind, game.player(event.seat), motion);
        match event.kind {
            EventKind::Attack { sent: rows @ 1.., .. } => {
                self.attacks[event.seat.index()] = Timed::start(rows, motion.ticks(ATTACK_TICKS));
            }
            EventKind::Over(_) => {
                self.panels
                    .iter_mut()
                    .for_each(|panel| panel.effects.end(game.player(panel.seat), motion));
            }
            _ => {}
        }
    }

    pub(crate) fn tick(&mut self, game: &Tetris) {
        self.panels.iter_mut().for_each(|panel| panel.tick(game.player(panel.seat)));
        self.attacks.iter_mut().for_each(Timed::tick);
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        timeline: &Timeline<Tetris>,
        visibility: Visibility,
        clock: u32,
        motion: Motion,
    ) {
        let (game, config) = (timeline.state(), timeline.config());
        let wins = [Seat(0), Seat(1)].map(|seat| game.wins_of(seat));
        let key = ("tetris", config.mode, config.opponent, config.first_to, wins, timeline.names());
        canvas.backdrop(key, |canvas| self.draw_backdrop(canvas, timeline));
        if let [panel] = &self.panels[..] {
            let lines = game.player(panel.seat).lines();
            let (done, goal) =
                config.goal().map_or((lines, ROWS_TO_LIGHT), |_| stats::progress(game));
            backdrop::light_windows(canvas, done, goal);
            stats::draw_score(canvas, panel.plate, game, self.best.as_ref());
            draw_watermark(canvas, panel.well.area(), game);
        }
        for panel in &self.panels {
            panel.draw_readouts(canvas, game, clock, motion);
            if visibility == Visibility::Hidden {
                panel.well.draw_cover(canvas);
            } else {
                panel.draw_pieces(
                    canvas,
                    game.player(panel.seat),
                    visibility == Visibility::PiecesAndGhost,
                );
            }
        }
        for panel in self.panels.iter().filter(|_| visibility != Visibility::Hidden) {
            panel.draw_callouts(canvas, game.player(panel.seat));
            self.draw_attack(canvas, panel);
            draw_verdict(canvas, panel, game);
        }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, timeline: &Timeline<Tetris>) {
        let game = timeline.state();
        let config = game.config();
        if let [panel] = &self.panels[..] {
            backdrop::solo(canvas, &config.mode.name().to_uppercase());
            stats::draw_score_labels(canvas, panel.plate, config.mode);
        } else {
            backdrop::versus(canvas);
            self.panels.iter().for_each(|panel| draw_name_plate(canvas, panel, timeline));
        }
        self.panels.iter().for_each(|panel| panel.draw_backdrop(canvas, config));
    }

    /// An attack flies in an arc to the foot of the opponent's meter.
    fn draw_attack(&self, canvas: &mut Canvas, sender: &PlayerPanel) {
        let Some(Timed { what: rows, age, length }) = self.attacks[sender.seat.index()] else {
            return;
        };
        let (from, to) =
            (sender.well.area(), self.panels[usize::from(sender.seat == Seat(0))].meter());
        for lag in (0..=age.min(4)).rev() {
            let age = age - lag;
            let x = lerp(from.mid_x(), to.mid_x(), age, length);
            let y =
                lerp(from.mid_y() + 60, to.bottom() - 20, age, length) - wave(age, 2 * length, 130);
            let radius = 5 + i32::from(rows.min(6)) / 2 - lag as i32;
            canvas.disc(
                x,
                y,
                radius,
                if lag < 2 { sender.paint.base() } else { sender.paint.dark() },
            );
            if lag == 0 {
                canvas.disc(x, y, radius - 2, Ink::WHITE);
            }
        }
    }
}

/// A large, dim number behind the pieces: the rows to go, or Ultra's last seconds.
fn draw_watermark(canvas: &mut Canvas, well: Rect, game: &Tetris) {
    let (done, goal) = stats::progress(game);
    let number = match game.config().mode {
        Mode::Sprint | Mode::Dig => goal.saturating_sub(done),
        Mode::Ultra => Some((ULTRA_TICKS - done).div_ceil(TICKS_PER_SECOND))
            .filter(|&left| left <= LAST_SECONDS)
            .unwrap_or(0),
        _ => 0,
    };
    if number > 0 {
        canvas.text(well.mid_x(), well.y + 60, number, Font::Banner.ink(Ink::HAZE).centred());
    }
}

fn draw_name_plate(canvas: &mut Canvas, panel: &PlayerPanel, timeline: &Timeline<Tetris>) {
    let game = timeline.state();
    let (plate, first_to, wins) = (panel.plate, game.config().first_to, game.wins_of(panel.seat));
    ui::panel(canvas, plate);
    let name = Font::Heading.ink(panel.paint.light()).centred();
    canvas.text(
        plate.mid_x(),
        plate.y + 8,
        name_of(timeline, panel.seat),
        name.within(plate.w - 6),
    );
    let score = Font::Title.ink(Ink::WHITE).shadow(panel.paint.dark()).centred();
    canvas.text(plate.mid_x(), plate.y + 22, wins, score);
    if first_to > MAX_STARS {
        canvas.text(
            plate.mid_x(),
            plate.y + 45,
            format_args!("of {first_to}"),
            Style::MUTED.centred(),
        );
        return;
    }
    for round in 0..first_to {
        let x = plate.mid_x() + 6 * (2 * i32::from(round) + 1 - i32::from(first_to));
        let (mark, ink) = if round < wins { ('★', Ink::ACCENT) } else { ('•', Ink::MUTED) };
        canvas.text(x, plate.y + 45, mark, Font::Body.ink(ink).centred());
    }
}

/// A sign across the well of a game that has ended.
fn draw_verdict(canvas: &mut Canvas, panel: &PlayerPanel, game: &Tetris) {
    let (text, hue) = match game.outcome() {
        None => return,
        Some(Outcome::Draw) => ("DRAW", Hue::Stone),
        Some(Outcome::Won(seat)) if seat == panel.seat => ("WINNER", Hue::Yellow),
        Some(Outcome::Finished) => ("FINISH!", Hue::Yellow),
        Some(Outcome::Won(_)) => ("K.O.", Hue::Red),
        Some(Outcome::ToppedOut) => ("TOP OUT", Hue::Red),
    };
    let sign = panel.well.area().centred(panel.well.area().w + 20, 34);
    ui::panel(canvas, sign);
    canvas.label(sign, text, Font::Title.ink(hue.light()).shadow(hue.dark()));
}
