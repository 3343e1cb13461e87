//! The side panel: the clock, the progress, the rule or a hint, and the legend.

use super::board;
use crate::app::View;
use crate::games::myblock::draw::sidebar::{Button, CONTENT, PANEL, divider, figure};
use crate::games::myblock::survey::SurveyView;
use crate::games::myblock::survey::controls::Solve;
use crate::games::myblock::survey::play::hint::ShownHint;
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::input::Action;
use crate::rules::myblock::survey::{LineStatus, Mark, Survey};
use crate::session::Game;
use crate::sim::{Rules, Timeline};
use crate::ui::{self, Clock, Context, TouchLayout};

const RULE: &str = "Houses are rectangles. They never touch, even at a corner.";
/// The height of a row of the legend.
const ROW: i32 = 25;
/// The legend's rows end here, above the buttons.
const LEGEND_BOTTOM: i32 = CONTENT.bottom() - 19;
/// Where a hint may go, above the two rows of the legend that always show.
const TEXT: Rect = Rect::new(CONTENT.x, CONTENT.y + 72, CONTENT.w, 9 * LINE);

const BUTTONS: [Button<Solve>; 2] =
    [Button::new(Solve::WhatIf, "What if", 0, 0, 2), Button::new(Solve::Hint, "Hint", 0, 1, 2)];
const HINT_BUTTONS: [Button<Solve>; 2] = [BUTTONS[0], Button::new(Solve::Hint, "Mark it", 0, 1, 2)];
const WHAT_IF_BUTTONS: [Button<Solve>; 2] =
    [Button::new(Solve::WhatIf, "Wipe", 0, 0, 2), Button::new(Solve::Keep, "Keep", 0, 1, 2)];
const RACE_BUTTONS: [Button<Solve>; 1] = [Button::new(Solve::WhatIf, "What if", 0, 0, 1)];
const TUTORIAL_BUTTONS: [Button<Solve>; 1] = [Button::new(Solve::Hint, "Mark it for me", 0, 0, 1)];

/// The clock beside the rule or the hint. A race has no hints, and its lanes need the room.
pub(crate) fn touch_layout(is_race: bool) -> TouchLayout {
    let clock = Rect { h: TEXT.y - 8 - PANEL.y, ..PANEL.inset(2) };
    let text = Rect { y: TEXT.y - 4, h: TEXT.h + 5, ..PANEL.inset(2) };
    if is_race { TouchLayout::default() } else { TouchLayout::of(clock).beside(text).framed() }
}

impl SurveyView {
    pub(crate) fn buttons(&self) -> &'static [Button<Solve>] {
        match &self.hint {
            _ if self.cursor.is_pencil => &WHAT_IF_BUTTONS,
            _ if self.is_race => &RACE_BUTTONS,
            _ if self.is_tutorial => &TUTORIAL_BUTTONS,
            Some(_) => &HINT_BUTTONS,
            None => &BUTTONS,
        }
    }

    pub(super) fn draw_panel(
        &self,
        canvas: &mut Canvas,
        timeline: &Timeline<Survey>,
        hint: Option<&ShownHint>,
        cx: &Context,
    ) {
        let (game, middle) = (timeline.state(), CONTENT.mid_x());
        ui::titled_panel(canvas, PANEL, Survey::TITLE, Self::HUE);
        canvas.text(middle, CONTENT.y, &self.title, Style::MUTED.centred().within(CONTENT.w));
        if self.is_tutorial {
            canvas.paragraph(Rect { y: CONTENT.y + 14, h: 2 * LINE, ..CONTENT }, RULE, Style::TEXT);
        } else if self.is_repeat {
            let text = "You have solved this one. Only the first solution is timed.";
            let area = Rect { y: CONTENT.y + 14, h: 2 * LINE, ..CONTENT };
            canvas.paragraph(area, text, Style::ACCENT.centred());
        } else {
            let style = Font::Title.ink(Ink::WHITE).shadow(Ink::HAZE).centred();
            canvas.text(middle, CONTENT.y + 15, Clock(timeline.now()), style);
        }
        let (built, all) = (game.marks().built.len(), game.puzzle().solution().len());
        figure(canvas, CONTENT.y + 40, "Built cells", format_args!("{built} of {all}"));
        let hue = if built > all { Hue::Red } else { Self::HUE };
        ui::meter(
            canvas,
            Rect { y: CONTENT.y + 52, h: 7, ..CONTENT },
            built.into(),
            all.into(),
            hue,
        );
        divider(canvas, CONTENT.y + 66);
        let end = match hint {
            Some(shown) => {
                let by_touch = cx
                    .uses_touch()
                    .then(|| shown.words.replace("Hold the button and move", "Drag"));
                canvas.paragraph(TEXT, by_touch.as_deref().unwrap_or(&shown.words), Style::ACCENT)
            }
            None => canvas.paragraph(TEXT, RULE, Style::TEXT),
        };
        self.draw_legend(canvas, end, hint.map(|shown| shown.hint.mark()), cx);
        let hue = (self.is_live && !game.is_over()).then_some(Self::HUE);
        for button in self.buttons() {
            button.draw(canvas, hue, self.pointer.unwrap_or_default());
        }
    }

    /// Draws the rows that fit below `top`, and lights the mark that a hint asks for.
    fn draw_legend(&self, canvas: &mut Canvas, top: i32, asked: Option<Mark>, cx: &Context) {
        let count = ((LEGEND_BOTTOM - top) / ROW).min(if asked.is_some() { 2 } else { 5 });
        let mut rows = (0..count).map(|index| LEGEND_BOTTOM - (count - index) * ROW);
        let marks = [
            (Mark::Built, "Built", Solve::Built, "left click"),
            (Mark::Open, "Open land", Solve::Open, "right click"),
        ];
        for ((mark, name, action, click), y) in marks.into_iter().zip(&mut rows) {
            let style = if asked == Some(mark) { Style::ACCENT } else { Style::TEXT };
            let square = legend_row(canvas, y, name, style);
            match mark {
                _ if self.cursor.is_pencil => board::pencil_mark(canvas, square, mark),
                Mark::Built => board::built_cell(canvas, square, Hue::Orange, |_, _| false),
                _ => board::open_cell(canvas, square),
            }
            if asked == Some(mark) {
                canvas.outline(square.inset(-1), Ink::ACCENT);
            }
            let slot = cx.devices.last().slot();
            match cx.settings.bindings().sources(Solve::SCHEME, slot, action.index()).first() {
                _ if cx.uses_touch() && mark == self.touch_mark => {
                    legend_note(canvas, y, "Tap or drag")
                }
                _ if cx.uses_touch() => legend_note(canvas, y, "Choose it, then tap"),
                Some(&button) if slot.is_pad() => {
                    ui::keycap(canvas, CONTENT.x + 32, y + 11, button);
                }
                Some(key) => legend_note(canvas, y, format_args!("{key} or {click}")),
                None => legend_note(canvas, y, click),
            }
        }
        let signs = [
            (Some(LineStatus::Short), "Total", "Built cells in the line"),
            (Some(LineStatus::Wrong), "Wrong", "Too many, or no room"),
            (None, "Given", "It cannot change"),
        ];
        for ((status, name, note), y) in signs.into_iter().zip(rows) {
            let square = legend_row(canvas, y, name, Style::TEXT);
            match status {
                Some(status) => board::sign(canvas, square, 3, status, false),
                None => board::flag(canvas, square.moved(-4, 4)),
            }
            legend_note(canvas, y, note);
        }
    }
}

/// Draws a row's name, and returns the square for its picture.
fn legend_row(canvas: &mut Canvas, y: i32, name: &str, style: Style) -> Rect {
    let square = Rect::new(CONTENT.x, y, 25, ROW - 1);
    canvas.rounded(square, Hue::Green.dark());
    canvas.text(CONTENT.x + 32, y + 2, name, style);
    square.inset(1)
}

fn legend_note(canvas: &mut Canvas, y: i32, note: impl std::fmt::Display) {
    canvas.text(CONTENT.x + 32, y + 1 + LINE, note, Style::MUTED.within(CONTENT.w - 32));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::myblock::survey::game::TUTORIAL;
    use crate::gfx::wrap;
    use crate::sim::Seat;

    #[test]
    fn every_step_of_the_tutorial_leaves_room_for_both_marks_in_the_legend() {
        let mut game = Timeline::<Survey>::new((*TUTORIAL).into(), 0);
        while let Some(ShownHint { hint, words, .. }) = ShownHint::next(game.state(), true) {
            let end = TEXT.y + LINE * wrap(&words, Font::Body, TEXT.w).count() as i32;
            assert!(end <= TEXT.bottom() && end + 2 * ROW <= LEGEND_BOTTOM, "{words}");
            game.apply(Seat(0), hint.command()).unwrap();
        }
        assert_eq!(game.entries().len(), 10);
        assert_eq!(wrap(RULE, Font::Body, TEXT.w).count(), 2);
    }
}
