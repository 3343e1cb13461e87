//! The panels beside the board: one for each player, or the score and the goal.

use std::fmt::Display;

use super::tile;
use crate::games::twenty48::play::effects::{Effects, GAIN_TICKS};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style, WIDTH, ease_out, player_hue};
use crate::rules::twenty48::{Block, Game, Merge, Options, Players, Start, WrongMove};
use crate::session::name_of;
use crate::sim::{Config, MatchScore, Seat, Timeline};
use crate::ui::{self, Clock, Grouped};

/// The height of a card without its foot.
const BODY: i32 = 128;
const MARGIN: i32 = 8;
const ROW: i32 = 12;
/// The last turns are counted in red.
const FEW_TURNS: u32 = 5;

pub(super) fn cards(options: &Options) -> [Rect; 2] {
    [(0, 12), (1, WIDTH - 148)].map(|(seat, x)| {
        let foot = if seat < options.seats() { foot_height(options) } else { 0 };
        Rect::new(x, 12, 136, if foot > 0 { BODY + foot + 10 } else { BODY })
    })
}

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
    let cards = cards(options);
    for (card, seat) in cards.into_iter().zip((0..).map(Seat)) {
        let (title, hue, caption) = match (options.players, options.players.cpu_at(seat)) {
            (Players::Solo, _) if seat == Seat(0) => {
                ("Score".to_owned(), player_hue(timeline.names(), seat), ["Largest", "merge"])
            }
            (Players::Solo, _) => {
                let title = if options.goal.is_some() { "Fewest moves" } else { "Best" };
                (title.to_owned(), Hue::Yellow, ["Tile to", "aim for"])
            }
            (_, Some(level)) => (
                format!("{} · {level}", name_of(timeline, seat)),
                player_hue(timeline.names(), seat),
                ["Largest", "merge"],
            ),
            _ => (
                name_of(timeline, seat).to_string(),
                player_hue(timeline.names(), seat),
                ["Largest", "merge"],
            ),
        };
        ui::titled_panel(canvas, card, title.to_uppercase(), hue);
        for well in [score_window(card), tile_slot(card)] {
            canvas.fill(well, Ink::VOID);
            canvas.bevel(well.inset(-1), Ink::NIGHT, Ink::HAZE);
        }
        let slot = tile_slot(card);
        canvas.label(slot, "-", Style::MUTED);
        for (word, y) in caption.into_iter().zip([12, 24]) {
            canvas.text(slot.right() + 10, slot.y + y, word, Style::MUTED);
        }
        if card.h > BODY {
            canvas.dither(band(card, BODY - 2, 1), Ink::EDGE, 8);
        }
    }
}

pub(crate) fn draw(
    canvas: &mut Canvas,
    timeline: &Timeline<Game>,
    effects: &Effects,
    best: Option<u64>,
) {
    let (game, options) = (timeline.state(), timeline.config());
    let cards = cards(options);
    for ((player, card), seat) in game.players().iter().zip(cards).zip((0..).map(Seat)) {
        draw_score(canvas, card, player.score());
        if let Some(block) = player.largest_merge() {
            tile::draw(canvas, tile_slot(card), block, false);
        }
        let note = band(card, 60, 7);
        match (effects.gains[seat.index()], game.players()) {
            (Some(gain), _) => {
                let rise = if effects.reduces_motion {
                    0
                } else {
                    ease_out(6, 0, gain.age, GAIN_TICKS / 4)
                };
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
        draw_foot(canvas, card, game, seat, player_hue(timeline.names(), seat));
        if seat == game.turn() && game.players().len() > 1 && game.outcome().is_none() {
            canvas.outline(card, player_hue(timeline.names(), seat).light());
            canvas.outline(card.inset(-1), player_hue(timeline.names(), seat).base());
        }
    }
    if options.players == Players::Solo {
        match (options.goal, best) {
            (Some(_), None) => canvas.label(score_window(cards[1]), "-", Style::MUTED),
            (Some(_), Some(moves)) => draw_score(canvas, cards[1], moves),
            (None, _) => {
                draw_score(canvas, cards[1], best.unwrap_or(0).max(game.players()[0].score()))
            }
        }
        let beyond = game.board().largest().and_then(|block| Block::from_rank(block.rank() + 1));
        tile::draw(
            canvas,
            tile_slot(cards[1]),
            beyond.unwrap_or(Block::GOAL).max(Block::GOAL),
            false,
        );
    }
    // Under tall cards the plaques hang in front of the string lights, so they are no backdrop.
    let marks = timeline.marks();
    let is_unranked = (marks.assisted || marks.rewound) && matches!(options.start, Start::Fresh(_));
    ui::panel(canvas, plaque(cards[0], 2 + i32::from(is_unranked)));
    draw_house_rules(canvas, cards[1], options);
    if is_unranked {
        canvas.label(plaque_line(cards[0], 2), "Unranked", Font::Body.ink(Ink::BAD));
    }
    draw_fact(canvas, plaque_line(cards[0], 0), "Moves", Grouped(game.moves().into()));
    draw_fact(canvas, plaque_line(cards[0], 1), "Time", Clock(timeline.now()));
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

/// A star for each game won and a ring for each still needed, or figures in a long match.
fn draw_wins(canvas: &mut Canvas, line: Rect, series: MatchScore, seat: Seat) {
    const STAR: [u16; 7] = [0x08, 0x08, 0x7f, 0x3e, 0x1c, 0x36, 0x22];
    const RING: [u16; 7] = [0, 0x1c, 0x22, 0x22, 0x22, 0x1c, 0];
    let (wins, needed) = (series.wins(seat), series.first_to);
    canvas.text(line.x, line.y, "Games won", Style::MUTED);
    if needed > 7 {
        canvas.text(
            line.right(),
            line.y,
            format_args!("{wins} of {needed}"),
            Style::ACCENT.right(),
        );
        return;
    }
    for game in 0..needed {
        let (mark, ink) = if game < wins { (STAR, Ink::ACCENT) } else { (RING, Ink::MUTED) };
        canvas.bits(line.right() + 2 - 9 * i32::from(needed - game), line.y, &mark, 1, ink);
    }
}

/// The height of a card's foot, which says how near its player is to each way of ending.
fn foot_height(options: &Options) -> i32 {
    let lines = [options.is_match(), options.turns.is_some(), options.goal.is_some()];
    let bar = if options.goal.is_some() { 8 } else { 0 };
    lines.into_iter().map(i32::from).sum::<i32>() * ROW + bar
}

fn draw_foot(canvas: &mut Canvas, card: Rect, game: &Game, seat: Seat, hue: Hue) {
    let (options, mut line) = (game.options(), band(card, BODY + 6, 7));
    if options.is_match() {
        let series = game.outcome().map_or(options.series, |it| options.series.after(it.winner()));
        draw_wins(canvas, line, series, seat);
        line.y += ROW;
    }
    if let Some(turns) = game.turns_left(seat) {
        let ink = if turns <= FEW_TURNS { Ink::BAD } else { Ink::WHITE };
        let turns = Grouped(turns.into());
        let room = line.right() - canvas.text(line.x, line.y, "Turns left", Style::MUTED);
        canvas.text(
            line.right(),
            line.y,
            turns,
            Font::Heading.fitting(turns, room).ink(ink).right(),
        );
        line.y += ROW;
    }
    if let Some(goal) = options.goal.map(|goal| u64::from(goal.get())) {
        draw_fact(canvas, line, "Goal", Grouped(goal));
        let (bar, score) =
            (Rect { y: line.y + 10, h: 6, ..line }, game.players()[seat.index()].score());
        ui::meter(canvas, bar, score, goal, hue);
    }
}

/// A plate under a card, for what belongs to neither player.
fn plaque(card: Rect, lines: i32) -> Rect {
    Rect { y: card.bottom() + 12, h: 11 + lines * ROW, ..card }
}

fn plaque_line(card: Rect, line: i32) -> Rect {
    band(plaque(card, 0), 8 + line * ROW, 7)
}

/// Names the rules that are not the usual ones.
fn draw_house_rules(canvas: &mut Canvas, card: Rect, options: &Options) {
    let rules = [
        (options.merge == Merge::Chain).then_some("Chain merges"),
        (options.wrong_move == WrongMove::Forfeit).then_some("A wrong move loses"),
    ];
    let count = rules.iter().flatten().count() as i32;
    if count > 0 {
        ui::panel(canvas, plaque(card, count));
    }
    for (rule, line) in rules.into_iter().flatten().zip(0..) {
        canvas.label(plaque_line(card, line), rule, Style::MUTED);
    }
}

fn draw_fact(canvas: &mut Canvas, line: Rect, label: &str, value: impl Display) {
    canvas.text(line.x, line.y, label, Style::MUTED);
    canvas.text(line.right(), line.y, value, Style::TEXT.right());
}
