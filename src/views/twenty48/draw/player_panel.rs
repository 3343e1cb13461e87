//! The panels beside the board: one for each player, or the score and the goal.

use std::fmt::Display;

use super::scene::seat_hue;
use super::tile;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style, WIDTH, ease_out};
use crate::rules::twenty48::{Block, Game, Players, Series};
use crate::session::name_of;
use crate::sim::{Seat, Timeline};
use crate::ui::{self, Clock, Grouped};
use crate::views::twenty48::play::effects::{Effects, GAIN_TICKS};

const CARDS: [Rect; 2] = [Rect::new(12, 12, 136, 164), Rect::new(WIDTH - 148, 12, 136, 164)];
const MARGIN: i32 = 8;
const ROW: i32 = 12;

/// A band of a card, `top` pixels below its top.
fn band(card: Rect, top: i32, height: i32) -> Rect {
    Rect::new(card.x + MARGIN, card.y + top, card.w - 2 * MARGIN, height)
}

fn score_window(card: Rect) -> Rect {
    band(card, 26, 28)
}

fn tile_slot(card: Rect) -> Rect {
    Rect { w: 44, ..band(card, 74, 44) }
}

/// Paints what never changes.
pub(crate) fn paint(canvas: &mut Canvas, timeline: &Timeline<Game>) {
    let options = timeline.config();
    for (card, seat) in CARDS.into_iter().zip((0..).map(Seat)) {
        let (title, hue, caption) = match (options.players, options.players.cpu_at(seat)) {
            (Players::Solo, _) if seat == Seat(0) => {
                ("Score".to_owned(), seat_hue(seat), ["Largest", "merge"])
            }
            (Players::Solo, _) => ("Best".to_owned(), Hue::Yellow, ["Next", "goal"]),
            (_, Some(level)) => (format!("CPU {level}"), seat_hue(seat), ["Largest", "merge"]),
            _ => (name_of(timeline, seat).to_string(), seat_hue(seat), ["Largest", "merge"]),
        };
        ui::titled_panel(canvas, card, title.to_uppercase(), hue);
        for well in [score_window(card), tile_slot(card)] {
            canvas.fill(well, Ink::VOID);
            canvas.bevel(well.inset(-1), Ink::NIGHT, Ink::HAZE);
        }
        let slot = tile_slot(card);
        canvas.label(slot, "-", Style::MUTED);
        for (word, y) in
            caption.into_iter().zip(if options.is_match() { [4, 16] } else { [12, 24] })
        {
            canvas.text(slot.right() + 10, slot.y + y, word, Style::MUTED);
        }
        canvas.dither(band(card, 126, 1), Ink::EDGE, 8);
    }
}

pub(crate) fn draw(
    canvas: &mut Canvas,
    timeline: &Timeline<Game>,
    effects: &Effects,
    best: Option<u64>,
) {
    let (game, options) = (timeline.state(), timeline.config());
    for ((player, card), seat) in game.players().iter().zip(CARDS).zip((0..).map(Seat)) {
        draw_score(canvas, card, player.score());
        if let Some(block) = player.largest_merge() {
            tile::draw(canvas, tile_slot(card), block, false);
        }
        let note = band(card, 60, 7);
        match (effects.gains[seat.index()], game.players()) {
            (Some(gain), _) => {
                let rise =
                    if effects.is_calm { 0 } else { ease_out(6, 0, gain.age, GAIN_TICKS / 4) };
                let (text, style) = (format_args!("+{}", gain.what.points), Style::ACCENT);
                canvas.text(note.right(), note.y + rise, text, style.right().within(note.w));
            }
            (None, &[first, second]) => {
                let lead = player.score() - first.score().min(second.score());
                if lead > 0 {
                    let style = Font::Body.ink(Ink::GOOD).right().within(note.w);
                    canvas.text(
                        note.right(),
                        note.y,
                        format_args!("Leads by {}", Grouped(lead)),
                        style,
                    );
                }
            }
            _ => {}
        }
        if options.is_match() {
            let series = game.outcome().map_or(options.series, |it| options.series.after(it));
            draw_wins(canvas, tile_slot(card), series, seat);
        }
        if seat == game.turn() && game.players().len() > 1 && game.outcome().is_none() {
            canvas.outline(card, seat_hue(seat).light());
            canvas.outline(card.inset(-1), seat_hue(seat).base());
        }
    }
    if options.players == Players::Solo {
        draw_score(canvas, CARDS[1], best.unwrap_or(0).max(game.players()[0].score()));
        let beyond = game.board().largest().and_then(|block| Block::from_rank(block.rank() + 1));
        tile::draw(
            canvas,
            tile_slot(CARDS[1]),
            beyond.unwrap_or(Block::GOAL).max(Block::GOAL),
            false,
        );
    }
    draw_fact(canvas, CARDS[0], 0, "Moves", Grouped(game.moves().into()));
    draw_fact(canvas, CARDS[0], 1, "Time", Clock(timeline.now()));
    draw_fact(canvas, CARDS[1], 0, "Merges", options.merge);
    draw_fact(canvas, CARDS[1], 1, "Wrong move", options.wrong_move);
}

/// Draws a score in the largest type that holds it.
fn draw_score(canvas: &mut Canvas, card: Rect, score: u64) {
    let window = score_window(card).inset(3);
    let grouped = Grouped(score);
    let forms: [(Font, &dyn Display); 3] =
        [(Font::Title, &score), (Font::Heading, &grouped), (Font::Body, &grouped)];
    let fitting = forms.into_iter().find(|(font, text)| font.width(text) <= window.w);
    let (font, text) = fitting.unwrap_or((Font::Body, &score));
    let y = window.y + (window.h - font.height()) / 2;
    canvas.text(window.right(), y, text, font.ink(Ink::WHITE).right());
}

/// A star for each game won and a dot for each still needed, or figures in a long match.
fn draw_wins(canvas: &mut Canvas, slot: Rect, series: Series, seat: Seat) {
    const STAR: [u16; 7] = [0x08, 0x08, 0x7f, 0x3e, 0x1c, 0x36, 0x22];
    let (wins, needed) = (series.wins_of(seat), series.wins_needed());
    let (x, y) = (slot.right() + 10, slot.bottom() - 7);
    if needed > 7 {
        canvas.text(x, y, format_args!("Won {wins}/{needed}"), Style::ACCENT);
        return;
    }
    for game in 0..needed {
        let (mark, ink) = if game < wins {
            (STAR, Ink::ACCENT)
        } else {
            ([0, 0x1c, 0x22, 0x22, 0x22, 0x1c, 0], Ink::EDGE)
        };
        canvas.bits(x + 9 * i32::from(game), y, &mark, 1, ink);
    }
}

fn draw_fact(canvas: &mut Canvas, card: Rect, row: i32, label: &str, value: impl Display) {
    let line = band(card, 134 + row * ROW, 7);
    canvas.text(line.x, line.y, label, Style::MUTED);
    canvas.text(line.right(), line.y, value, Style::TEXT.right());
}
