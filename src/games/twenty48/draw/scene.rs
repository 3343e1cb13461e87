//! Puts the game's screen together.

use std::fmt::Display;

use super::avatar::{Avatar, Look, Pose};
use super::backdrop::{self, FLOOR};
use super::board::{BoardLayout, POP_TICKS, SLIDE_TICKS};
use super::{player_panel, tile};
use crate::app::tag;
use crate::games::twenty48::play::effects::{BANNER_TICKS, Effects, GAIN_TICKS};
use crate::games::twenty48::results::{is_solo_win, takes_match};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, SCREEN, WIDTH, ease_out, player_hue, shake, wave};
use crate::rules::twenty48::{Block, EndReason, Game, Options, Outcome, Players};
use crate::session::name_of;
use crate::sim::{Seat, SeatSet, Timeline};
use crate::ui::TouchLayout;
use crate::ui::timed::Timed;

/// Where each seat's figure stands.
const SPOTS: [i32; 2] = [92, WIDTH - 92];

pub(crate) fn avatar(options: &Options, seat: Seat, hue: Hue) -> Avatar {
    let look = match seat {
        Seat(0) => Look::Cap,
        _ if options.players == Players::Two => Look::Puffs,
        _ => Look::Robot,
    };
    Avatar { look, hue, faces_left: seat != Seat(0) }
}

pub(crate) fn draw(
    canvas: &mut Canvas,
    timeline: &Timeline<Game>,
    effects: &Effects,
    best: Option<u64>,
    local: SeatSet,
) {
    let (game, options) = (timeline.state(), timeline.config());
    let layout = BoardLayout::in_scene(game.board().size());
    let rules =
        (options.merge, options.wrong_move, options.goal, options.turns, options.is_match());
    canvas.backdrop(("2048", layout, options.players, rules, timeline.names()), |canvas| {
        backdrop::paint(canvas, &layout);
        player_panel::paint(canvas, timeline);
    });
    backdrop::draw_string_lights(canvas, layout.area, effects.beat);
    let seat_hue = |seat: Seat| player_hue(timeline.names(), seat);
    let in_the_spotlight = game.outcome().map_or(Some(game.turn()), Outcome::winner);
    let (hue, chase) = match (effects.fireworks, effects.warning) {
        (Some(fireworks), _) => (Hue::Yellow, fireworks.age / 7),
        (_, Some(_)) => (Hue::Red, effects.beat),
        _ => (in_the_spotlight.map_or(Hue::Stone, seat_hue), effects.beat),
    };
    backdrop::draw_marquee(canvas, layout.area, hue, chase);
    canvas.shifted(shake(effects.shake_left), |canvas| match &effects.slide {
        Some(slide) => {
            let age = slide.scaled_age(SLIDE_TICKS + POP_TICKS);
            layout.draw_move(canvas, &slide.what, age, game.board(), game.newest());
        }
        None => layout.draw_tiles(canvas, game.board(), game.newest()),
    });
    if let Some(direction) = effects.hint {
        layout.draw_arrow(canvas, direction, 11 + 2 * (effects.beat % 2) as i32, Hue::Green);
    }
    player_panel::draw(canvas, timeline, effects, best);
    for seat in (0..game.players().len() as u8).map(Seat) {
        avatar(options, seat, seat_hue(seat)).draw(
            canvas,
            SPOTS[seat.index()],
            FLOOR,
            pose(game, seat, effects),
        );
        speak(canvas, game, seat, seat_hue(seat), local.contains(seat), effects);
    }
    if let Some(seat) = local.only().filter(|_| game.players().len() > 1) {
        let beside = SPOTS[seat.index()] + if seat == Seat(0) { -36 } else { 36 };
        tag(canvas, (beside, FLOOR - 12), "You", seat_hue(seat));
    }
    if let Some(banner) = &effects.banner {
        draw_banner(canvas, layout.area, timeline, banner, effects.reduces_motion);
    }
    effects.sparks.draw(canvas);
}

/// The cards over the board. A swipe may start anywhere.
pub(crate) fn touch_layout(game: &Game) -> TouchLayout {
    let cards = player_panel::cards(game.options()).map(|card| card.inset(-2));
    let board = BoardLayout::in_scene(game.board().size()).with_marquee();
    TouchLayout::default().wrapped(cards, WIDTH, 90).row(board).dragged_in(SCREEN)
}

fn pose(game: &Game, seat: Seat, effects: &Effects) -> Pose {
    let hop = |height: i32| Pose::Cheering(if effects.reduces_motion { 0 } else { height });
    let bounce = 4 * (effects.beat % 2) as i32;
    let gain = effects.gains[seat.index()].filter(|gain| gain.what.is_worth_a_cheer);
    match (game.outcome(), gain) {
        (Some(Outcome::Finished), _) if is_solo_win(game) => hop(bounce),
        (Some(outcome), _) if outcome.winner() == Some(seat) => hop(bounce),
        (Some(Outcome::Draw), _) => Pose::Standing(0),
        (Some(_), _) => Pose::Beaten,
        (None, Some(gain)) => hop(wave(gain.age, GAIN_TICKS, 7).abs()),
        (None, None) if effects.banner.is_some_and(|banner| banner.what == seat) => hop(bounce),
        (None, None) if seat == game.turn() && game.players().len() > 1 => Pose::Pointing,
        (None, None) => Pose::Standing((effects.beat % 2) as i32),
    }
}

fn speak(
    canvas: &mut Canvas,
    game: &Game,
    seat: Seat,
    own: Hue,
    is_local: bool,
    effects: &Effects,
) {
    let mut say = |text: &dyn Display, hue: Hue| bubble(canvas, SPOTS[seat.index()], text, hue);
    let (is_to_move, reason) = (seat == game.turn(), game.end_reason());
    match (game.outcome(), effects.warning, effects.hint) {
        (Some(Outcome::Forfeit { loser, .. }), ..) if loser == seat => {
            say(&"Oops, a wrong move!", Hue::Red)
        }
        (Some(Outcome::Resigned { loser, .. }), ..) if loser == seat => {
            say(&"I resign", Hue::Stone)
        }
        (Some(outcome), ..) if outcome.winner() == Some(seat) => {
            say(&if takes_match(game) { "The match is mine!" } else { "I win!" }, Hue::Yellow)
        }
        (Some(Outcome::Finished), ..) if reason == Some(EndReason::Goal) => {
            say(&"I did it!", Hue::Yellow)
        }
        (Some(Outcome::Finished), ..) if is_solo_win(game) => say(&"I made 2048!", Hue::Yellow),
        (Some(Outcome::Draw), ..) => say(&"A draw!", Hue::Stone),
        (Some(_), ..) if reason == Some(EndReason::Goal) => say(&"Well played", Hue::Stone),
        (Some(_), ..) if reason == Some(EndReason::Turns) => say(&"No turn left", Hue::Stone),
        (Some(_), ..) => say(&"No move left", Hue::Stone),
        (_, Some(Timed { what: (who, remark), .. }), _) if who == seat => say(&remark, Hue::Red),
        (.., Some(direction)) if is_to_move => say(&format_args!("Hint: {direction}"), Hue::Green),
        _ if is_to_move && !is_local && game.players().len() > 1 => say(&"Thinking…", own),
        _ if is_to_move && game.turns_left(seat) == Some(1) => say(&"My last move!", own),
        _ if is_to_move && game.players().len() > 1 => say(&"My move!", own),
        _ => {}
    }
}

fn bubble(canvas: &mut Canvas, x: i32, text: &dyn Display, hue: Hue) {
    let width = Font::Body.width(text) + 14;
    let area = Rect::new((x - width / 2).clamp(4, WIDTH - 4 - width), FLOOR - 62, width, 17);
    canvas.rounded(Rect { h: area.h + 3, ..area.inset(-1) }, Ink::VOID);
    canvas.rounded(area.moved(0, 1), hue.base());
    canvas.rounded(area, hue.light());
    let (left, top) = (x - 4, area.bottom());
    canvas.bits(left, top + 1, &[0x1ff, 0xfe, 0x7c, 0x38, 0x10], 1, Ink::VOID);
    canvas.bits(left, top, &[0xfe, 0x7c, 0x38, 0x10], 1, hue.light());
    canvas.label(area, text, Font::Body.ink(Ink::VOID));
}

/// A ribbon that unrolls across the board when 2048 is made.
fn draw_banner(
    canvas: &mut Canvas,
    board: Rect,
    timeline: &Timeline<Game>,
    banner: &Timed<Seat>,
    reduces_motion: bool,
) {
    const UNROLL: u32 = 12;
    // The tiles land first.
    let Some(age) = banner.age.checked_sub(SLIDE_TICKS + POP_TICKS / 2) else { return };
    let open = if reduces_motion { UNROLL } else { age.min(BANNER_TICKS - banner.age) };
    let (ribbon, gold) = (board.centred(ease_out(0, 336, open, UNROLL), 68), Hue::Yellow);
    canvas.fill(ribbon.inset(-2), Ink::VOID);
    canvas.clipped(ribbon, |canvas| {
        canvas.gradient(ribbon, &[Hue::Purple.deep(), Ink::NIGHT, Hue::Purple.deep()]);
        for y in [ribbon.y, ribbon.bottom() - 3] {
            canvas.fill(Rect { y, h: 3, ..ribbon }, gold.base());
            canvas.hline(ribbon.x, y, ribbon.w, gold.light());
            canvas.hline(ribbon.x, y + 2, ribbon.w, gold.dark());
        }
        let x = ribbon.mid_x();
        for side in [-1, 1] {
            tile::draw(canvas, ribbon.centred(44, 44).moved(side * 128, 0), Block::GOAL, false);
        }
        canvas.text(
            x + 4,
            ribbon.y + 14,
            "2048!",
            Font::Banner.ink(gold.light()).shadow(gold.dark()).centred(),
        );
        let name = name_of(timeline, banner.what);
        canvas.text(
            x,
            ribbon.y + 47,
            format_args!("{name} made it!"),
            Font::Body.ink(Ink::TEXT).centred().within(204),
        );
    });
}
