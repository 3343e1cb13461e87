//! The side panel: the clock, the progress, and a hint or the legend.

use super::board::{self, LineStatus};
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::rules::myblock::survey::Survey;
use crate::sim::Timeline;
use crate::ui::{self, Clock};
use crate::views::myblock::draw::sidebar::{Button, CONTENT, PANEL, divider, figure};
use crate::views::myblock::survey::SurveyView;
use crate::views::myblock::survey::controls::Solve;
use crate::views::{Context, View};

type Picture = fn(&mut Canvas, Rect);

const PAGE: Rect = Rect::new(CONTENT.x, CONTENT.y + 72, CONTENT.w, 156);

pub(crate) const HINT_BUTTON: Button<Solve> = Button::new(Solve::Hint, "Hint", 0, 0, 1);
pub(crate) const FOLLOW_BUTTON: Button<Solve> = Button::new(Solve::Hint, "Mark it for me", 0, 0, 1);

pub(crate) fn draw(
    canvas: &mut Canvas,
    timeline: &Timeline<Survey>,
    title: &str,
    shown: Option<&str>,
    cx: &Context,
) {
    ui::titled_panel(canvas, PANEL, SurveyView::TITLE, SurveyView::HUE);
    canvas.text(CONTENT.mid_x(), CONTENT.y, title, Style::MUTED.centred().within(CONTENT.w));
    canvas.text(
        CONTENT.mid_x(),
        CONTENT.y + 15,
        Clock(timeline.now()),
        Font::Title.ink(Ink::WHITE).shadow(Ink::HAZE).centred(),
    );
    let game = timeline.state();
    let (built, all) = (game.marks().built.len(), game.puzzle().solution().len());
    figure(canvas, CONTENT.y + 40, "Built cells", format_args!("{built} of {all}"));
    let hue = if built > all { Hue::Red } else { SurveyView::HUE };
    ui::meter(canvas, Rect { y: CONTENT.y + 52, h: 7, ..CONTENT }, built.into(), all.into(), hue);
    divider(canvas, CONTENT.y + 66);
    let end = shown.map_or(PAGE.y, |shown| canvas.paragraph(PAGE, shown, Style::ACCENT) + 4);
    legend(canvas, end, cx.hints().is_pad());
}

/// As much of the legend as fits below `top`.
fn legend(canvas: &mut Canvas, top: i32, is_pad: bool) {
    // The bar of hints names keys and buttons, but not the mouse.
    let [built, open] = if is_pad {
        ["Part of a house", "No house here"]
    } else {
        ["Left mouse button", "Right mouse button"]
    };
    let entries: [(Picture, [&str; 2]); 6] = [
        (|canvas, at| board::built_cell(canvas, at, Hue::Orange, |_, _| false), ["Built", built]),
        (board::open_cell, ["Open land", open]),
        (|canvas, at| board::flag(canvas, at.moved(-4, 4)), ["Given", "It cannot change"]),
        (
            |canvas, at| board::sign(canvas, at, 3, LineStatus::Short, false),
            ["Total", "Built cells in the line"],
        ),
        (
            |canvas, at| board::sign(canvas, at, 3, LineStatus::Met, false),
            ["Met", "The rest is open"],
        ),
        (
            |canvas, at| board::sign(canvas, at, 3, LineStatus::Wrong, false),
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
