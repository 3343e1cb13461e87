//! One player's part of the screen: the well, and the panels round it.

use std::cmp::Reverse;

use super::backdrop;
use super::callouts::Callouts;
use super::effects::Effects;
use super::motion::Motion;
use super::stats;
use super::well::{FRAME_WIDTH, Well, draw_preview, hue, is_in_danger};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style, blink};
use crate::rules::tetris::{Config, EventKind, Mode, PieceId, Player, Tetris, VISIBLE_HEIGHT};
use crate::sim::Seat;
use crate::ui::panel;

const CELL: i32 = 14;
const TOP: i32 = backdrop::GROUND - VISIBLE_HEIGHT as i32 * CELL;
/// The height of a tray's title, of its first slot, and of each further slot.
const TITLE: i32 = 16;
const FIRST_SLOT: i32 = 40;
const SLOT: i32 = 28;
const TALLY_LINES: i32 = 7;
const TALLY_LINE: i32 = 16;
const METER_WIDTH: i32 = 6;

pub(crate) struct PlayerPanel {
    pub(crate) seat: Seat,
    pub(crate) well: Well,
    /// The colour of the frame, and of the builder's hat.
    pub(crate) paint: Hue,
    hold: Option<Rect>,
    /// In Classic, where the hold would be: how often each piece has come.
    tally: Option<Rect>,
    next: Rect,
    tags: Rect,
    stats: Rect,
    /// The panel for the score, or in Versus for the player's name and wins.
    pub(crate) plate: Rect,
    worker_x: i32,
    trolley_x: i32,
    pub(crate) effects: Effects,
    callouts: Callouts,
}

impl PlayerPanel {
    pub(crate) fn new(mode: Mode, seat: Seat) -> Self {
        // Where the well starts, the gap to its panels, and the widths of trays and tables.
        let (left, gap, tray, table, paint) = match (mode, seat.0) {
            (Mode::Versus, 0) => (96, 16, 60, 60, Hue::Cyan),
            (Mode::Versus, _) => (412, 16, 60, 60, Hue::Pink),
            _ => (250, 14, 72, 96, Hue::Orange),
        };
        let well = Well { left, floor: backdrop::GROUND, cell: CELL };
        let right = well.area().right() + if mode == Mode::Versus { 10 } else { gap };
        let further_slots = if mode.is_modern() { 4 } else { 0 };
        let next = Rect::new(right, TOP, tray, TITLE + FIRST_SLOT + further_slots * SLOT + 4);
        let hold = Rect::new(left - gap - tray, TOP, tray, TITLE + FIRST_SLOT + 4);
        let tally = Rect { h: TITLE + TALLY_LINES * TALLY_LINE + 8, ..hold };
        let tags_top = if mode.is_modern() { hold } else { tally }.bottom() + 8;
        Self {
            seat,
            well,
            paint,
            hold: mode.is_modern().then_some(hold),
            tally: (!mode.is_modern()).then_some(tally),
            next,
            tags: Rect::new(left - gap - table - 8, tags_top, table + 10, 104),
            stats: Rect::new(left - gap - table, 240, table, 84),
            plate: Rect::new(
                right,
                next.bottom() + 8,
                table,
                if mode == Mode::Versus { 60 } else { 96 },
            ),
            worker_x: right + if mode == Mode::Versus { 12 } else { table + 36 },
            trolley_x: well.area().mid_x(),
            effects: Effects::default(),
            callouts: Callouts::default(),
        }
    }

    /// The room above the statistics, for a note.
    pub(crate) fn notes(&self) -> Rect {
        Rect { y: self.tags.y, h: self.stats.y - 14 - self.tags.y, ..self.stats }
    }

    /// The gauge of waiting garbage.
    pub(crate) fn meter(&self) -> Rect {
        Rect {
            x: self.well.left - FRAME_WIDTH - METER_WIDTH - 1,
            w: METER_WIDTH,
            ..self.well.area()
        }
    }

    pub(crate) fn reset(&mut self) {
        self.effects.reset();
        self.callouts = Callouts::default();
    }

    pub(crate) fn react(&mut self, kind: &EventKind, player: &Player, motion: Motion) {
        self.effects.react(kind, player, self.well, motion);
        self.callouts.react(kind, player, motion);
    }

    pub(crate) fn tick(&mut self, player: &Player) {
        self.effects.tick(self.well);
        self.callouts.tick();
        if let Some(falling) = player.falling() {
            let gap = self.well.bounds(&player.pieces()[falling.id], falling.pose).mid_x()
                - self.trolley_x;
            self.trolley_x += gap / 6 + gap.signum();
        }
    }

    pub(crate) fn draw_backdrop(&self, canvas: &mut Canvas, config: &Config) {
        self.well.draw_frame(canvas, self.paint);
        for (tray, title) in
            [(self.hold, "HOLD"), (Some(self.next), "NEXT"), (self.tally, "PLACED")]
        {
            let Some(tray) = tray else { continue };
            panel(canvas, tray);
            canvas.text(
                tray.mid_x(),
                tray.y + 6,
                title,
                Font::Heading.ink(self.paint.light()).centred(),
            );
            let h = if self.tally == Some(tray) { tray.h - TITLE - 4 } else { FIRST_SLOT };
            canvas.fill(Rect { h, ..first_slot(tray) }, Ink::VOID);
        }
        stats::draw_stats_labels(canvas, self.stats, config.mode);
        if config.mode == Mode::Versus {
            canvas.fill(self.meter(), Ink::VOID);
            canvas.outline(self.meter(), Ink::HAZE);
        }
    }

    /// All but the pieces, which a pause may hide.
    pub(crate) fn draw_readouts(
        &self,
        canvas: &mut Canvas,
        game: &Tetris,
        clock: u32,
        motion: Motion,
    ) {
        let player = game.player(self.seat);
        backdrop::trolley(canvas, self.trolley_x);
        let has_won = game.outcome().is_some() && !player.is_out();
        let cheer = self.callouts.cheer().or(has_won.then_some(clock));
        backdrop::worker(
            canvas,
            self.worker_x,
            self.paint,
            cheer.map(|age| if motion.is_lively() { age } else { 0 }),
        );
        let is_alarmed = is_in_danger(player) && game.outcome().is_none();
        self.well.draw_beacons(canvas, is_alarmed && (blink(clock) || !motion.is_lively()));
        stats::draw_stats(canvas, self.stats, game, self.seat);
        self.tally.into_iter().for_each(|tray| draw_tally(canvas, tray, player));

        let hue = if player.incoming() < 4 { Hue::Orange } else { Hue::Red };
        for y in 0..player.incoming().min(VISIBLE_HEIGHT as u8) {
            let notch = Rect { x: self.meter().x, w: METER_WIDTH, ..self.well.cell(0, y as i8) };
            canvas.block(notch, hue);
        }
    }

    pub(crate) fn draw_pieces(&self, canvas: &mut Canvas, player: &Player, with_ghost: bool) {
        self.effects.draw(canvas, player, self.well, with_ghost);
        let pieces = player.pieces();
        if let Some((tray, id)) = self.hold.zip(player.hold()) {
            let hue = if player.can_hold() { hue(pieces[id].tint()) } else { Hue::Stone };
            draw_preview(canvas, first_slot(tray).inset(2), &pieces[id], 12, hue);
        }
        let mut slot = first_slot(self.next);
        for (index, &id) in player.next().iter().enumerate() {
            let cell = if index == 0 { 12 } else { 10 };
            draw_preview(canvas, slot.inset(2), &pieces[id], cell, hue(pieces[id].tint()));
            slot = Rect { y: slot.bottom(), h: SLOT, ..slot };
        }
    }

    /// What lies over everything else.
    pub(crate) fn draw_callouts(&self, canvas: &mut Canvas, player: &Player) {
        self.callouts.draw(canvas, self.tags, self.well);
        if player.streak().back_to_back {
            let style = Style::ACCENT.outline(Ink::VOID).right();
            canvas.text(self.stats.right(), self.stats.y - 11, "★ B2B", style);
        }
        self.effects.draw_sparks(canvas);
    }
}

/// Of a larger set, the pieces that have come most.
fn draw_tally(canvas: &mut Canvas, tray: Rect, player: &Player) {
    let (pieces, stats) = (player.pieces(), player.stats());
    let rank = |id: PieceId| (Reverse(stats.count_of(id)), id);
    let is_shown = |&id: &PieceId| {
        pieces.ids().filter(|&other| rank(other) < rank(id)).count() < TALLY_LINES as usize
    };
    for (id, line) in pieces.ids().filter(is_shown).zip(0..) {
        let slot = Rect::new(tray.x + 8, tray.y + TITLE + 4 + line * TALLY_LINE, 26, 12);
        draw_preview(canvas, slot, &pieces[id], 6, hue(pieces[id].tint()));
        canvas.text(tray.right() - 9, slot.y + 3, stats.count_of(id), Style::TEXT.right());
    }
}

fn first_slot(tray: Rect) -> Rect {
    Rect::new(tray.x + 4, tray.y + TITLE, tray.w - 8, FIRST_SLOT)
}
