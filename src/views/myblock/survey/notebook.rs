//! The side panel: the clock, the ID, and a hint or the key to the marks.

use super::board::{self, Tally};
use super::{Solve, SurveyView};
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::rules::myblock::survey::Survey;
use crate::sim::Timeline;
use crate::ui::{self, Clock};
use crate::views::myblock::sidebar::{Button, PANEL, ROOM, figure, rule};
use crate::views::{Context, View};

type Picture = fn(&mut Canvas, Rect);

const PAGE: Rect = Rect::new(ROOM.x, ROOM.y + 72, ROOM.w, 156);

pub(super) const HINT_BUTTON: Button<Solve> = Button::new(Solve::Hint, "Hint", 0, 0, 1);
pub(super) const FOLLOW_BUTTON: Button<Solve> = Button::new(Solve::Hint, "Mark it for me", 0, 0, 1);

pub(super) fn draw(
    canvas: &mut Canvas,
    timeline: &Timeline<Survey>,
    title: &str,
    advice: Option<&str>,
    cx: &Context,
) {
    ui::titled_panel(canvas, PANEL, SurveyView::TITLE, SurveyView::HUE);
    canvas.text(ROOM.mid_x(), ROOM.y, title, Style::MUTED.centred().within(ROOM.w));
    canvas.text(
        ROOM.mid_x(),
        ROOM.y + 15,
        Clock(timeline.now()),
        Font::Title.ink(Ink::WHITE).shadow(Ink::HAZE).centred(),
    );
    let game = timeline.state();
    let (built, all) = (game.notes().built.len(), game.puzzle().solution().len());
    figure(canvas, ROOM.y + 40, "Built cells", format_args!("{built} of {all}"));
    let hue = if built > all { Hue::Red } else { SurveyView::HUE };
    ui::meter(canvas, Rect { y: ROOM.y + 52, h: 7, ..ROOM }, built.into(), all.into(), hue);
    rule(canvas, ROOM.y + 66);
    let end = advice.map_or(PAGE.y, |advice| canvas.paragraph(PAGE, advice, Style::ACCENT) + 4);
    key(canvas, end, cx.hints().is_pad());
}

/// As much of the key as fits below `top`.
fn key(canvas: &mut Canvas, top: i32, is_pad: bool) {
    // The bar of hints names keys and buttons, but not the mouse.
    let [built, open] = if is_pad {
        ["Part of a house", "No house here"]
    } else {
        ["Left mouse button", "Right mouse button"]
    };
    let entries: [(Picture, [&str; 2]); 6] = [
        (|canvas, at| board::slab(canvas, at, Hue::Orange, |_, _| false), ["Built", built]),
        (board::bed, ["Open land", open]),
        (|canvas, at| board::flag(canvas, at.moved(-4, 4)), ["Given", "It cannot change"]),
        (
            |canvas, at| board::sign(canvas, at, 3, Tally::Short, false),
            ["Total", "Built cells in the line"],
        ),
        (|canvas, at| board::sign(canvas, at, 3, Tally::Met, false), ["Met", "The rest is open"]),
        (
            |canvas, at| board::sign(canvas, at, 3, Tally::Wrong, false),
            ["Wrong", "Too many, or no room"],
        ),
    ];
    let rows = (PAGE.y..PAGE.bottom()).step_by(26).filter(|&y| y >= top);
    for ((picture, [name, note]), y) in entries.into_iter().zip(rows) {
        let square = Rect::new(PAGE.x, y, 25, 24);
        canvas.rounded(square, Hue::Green.dark());
        picture(canvas, square.inset(1));
        canvas.text(square.right() + 7, y + 2, name, Style::TEXT);
        canvas.text(square.right() + 7, y + 1 + LINE, note, Style::MUTED);
    }
}
