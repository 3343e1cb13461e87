//! The whole picture of a game: the site, a booth for each player, and what flies between them.

use super::booth::Booth;
use super::figures::{self, Best};
use super::motion::Motion;
use super::results::Name;
use super::site;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style, lerp, wave};
use crate::rules::tetris::{Event, EventKind, Mode, Outcome, Tetris, ULTRA_TICKS};
use crate::sim::{Seat, TICKS_PER_SECOND};
use crate::ui;
use crate::views::timed::Timed;

const BOLT_TICKS: u32 = 20;
/// In an endless game the house is fully lit after this many rows.
const ROWS_TO_LIGHT: u32 = 120;
/// The seconds of Ultra that are counted down in the well.
pub(super) const LAST_SECONDS: u32 = 10;
/// A longer match has its wins written as a number.
const MAX_STARS: u8 = 4;

pub(super) struct Stage {
    booths: Vec<Booth>,
    /// Each seat's attack on its way to the other, with its size.
    bolts: [Option<Timed<u8>>; 2],
    best: Option<Best>,
}

/// How much of a game may be seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    Hidden,
    Pieces,
    PiecesAndGhost,
}

impl Stage {
    pub(super) fn new(game: &Tetris, best: Option<Best>) -> Self {
        let seats = (0..game.players().len() as u8).map(Seat);
        let booths = seats.map(|seat| Booth::new(game.config().mode, seat)).collect();
        Self { booths, bolts: Default::default(), best }
    }

    pub(super) fn booth(&self, seat: Seat) -> &Booth {
        &self.booths[seat.index()]
    }

    pub(super) fn reset(&mut self) {
        self.booths.iter_mut().for_each(Booth::reset);
        self.bolts = Default::default();
    }

    pub(super) fn notice(&mut self, event: &Event, game: &Tetris, motion: Motion) {
        self.booths[event.seat.index()].notice(&event.kind, game.player(event.seat), motion);
        match event.kind {
            EventKind::Attack { sent: rows @ 1.., .. } => {
                self.bolts[event.seat.index()] = Timed::start(rows, motion.ticks(BOLT_TICKS));
            }
            EventKind::Over(_) => {
                self.booths
                    .iter_mut()
                    .for_each(|booth| booth.effects.end(game.player(booth.seat), motion));
            }
            _ => {}
        }
    }

    pub(super) fn tick(&mut self, game: &Tetris) {
        self.booths.iter_mut().for_each(|booth| booth.tick(game.player(booth.seat)));
        self.bolts.iter_mut().for_each(Timed::tick);
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        game: &Tetris,
        sight: Sight,
        clock: u32,
        motion: Motion,
    ) {
        let config = game.config();
        let key = ("tetris", config.mode, config.opponent, config.first_to, game.wins());
        canvas.backdrop(key, |canvas| self.draw_backdrop(canvas, game));
        if let [booth] = &self.booths[..] {
            let lines = game.player(booth.seat).lines();
            let (done, goal) =
                config.goal().map_or((lines, ROWS_TO_LIGHT), |_| figures::progress(game));
            site::light_windows(canvas, done, goal);
            figures::draw_score(canvas, booth.plate, game, self.best.as_ref());
            draw_watermark(canvas, booth.well.area(), game);
        }
        for booth in &self.booths {
            booth.draw_fittings(canvas, game, clock, motion);
            if sight == Sight::Hidden {
                booth.well.draw_shutter(canvas);
            } else {
                booth.draw_pieces(canvas, game.player(booth.seat), sight == Sight::PiecesAndGhost);
            }
        }
        for booth in self.booths.iter().filter(|_| sight != Sight::Hidden) {
            booth.draw_flourishes(canvas, game.player(booth.seat));
            self.draw_bolt(canvas, booth);
            draw_verdict(canvas, booth, game);
        }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, game: &Tetris) {
        let config = game.config();
        if let [booth] = &self.booths[..] {
            site::solo(canvas, &config.mode.name().to_uppercase());
            figures::draw_score_labels(canvas, booth.plate, config.mode);
        } else {
            site::versus(canvas);
            self.booths.iter().for_each(|booth| draw_name_plate(canvas, booth, game));
        }
        self.booths.iter().for_each(|booth| booth.draw_backdrop(canvas, config));
    }

    /// An attack flies in an arc to the foot of the opponent's meter.
    fn draw_bolt(&self, canvas: &mut Canvas, sender: &Booth) {
        let Some(Timed { what: rows, age, length }) = self.bolts[sender.seat.index()] else {
            return;
        };
        let (from, to) = (sender.well.area(), self.booths[1 - sender.seat.index()].meter());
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
    let (done, goal) = figures::progress(game);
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

fn draw_name_plate(canvas: &mut Canvas, booth: &Booth, game: &Tetris) {
    let (plate, first_to, wins) =
        (booth.plate, game.config().first_to, game.wins()[booth.seat.index()]);
    ui::panel(canvas, plate);
    let name = Font::Heading.ink(booth.paint.light()).centred();
    canvas.text(plate.mid_x(), plate.y + 8, Name(game.config(), booth.seat), name);
    let score = Font::Title.ink(Ink::WHITE).shadow(booth.paint.dark()).centred();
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
fn draw_verdict(canvas: &mut Canvas, booth: &Booth, game: &Tetris) {
    let (text, hue) = match game.outcome() {
        None => return,
        Some(Outcome::Draw) => ("DRAW", Hue::Stone),
        Some(Outcome::Won(seat)) if seat == booth.seat => ("WINNER", Hue::Yellow),
        Some(Outcome::Finished) => ("FINISH!", Hue::Yellow),
        Some(Outcome::Won(_)) => ("K.O.", Hue::Red),
        Some(Outcome::ToppedOut) => ("TOP OUT", Hue::Red),
    };
    let sign = booth.well.area().centred(booth.well.area().w + 20, 34);
    ui::panel(canvas, sign);
    canvas.label(sign, text, Font::Title.ink(hue.light()).shadow(hue.dark()));
}
