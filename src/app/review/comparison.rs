//! Two boards: a mistake beside a better move, or the board before and after any other move.

use std::slice;

use super::coached::{Coached, MoveOf};
use crate::audio::Cue;
use crate::bots::coach::{Grade, Judgement, Move};
use crate::gfx::{Canvas, Font, Ink, LINE, Rect, Style};
use crate::input::Nav;
use crate::sim::{Counted, capitalised};
use crate::ui::{self, Context, Hints, TouchLayout};

const PANEL: Rect = Rect::new(12, 40, 388, 296);
/// The space beside the boards, for the verdict.
pub(crate) const SIDE_PANEL: Rect = Rect::new(PANEL.right() + 8, PANEL.y, 220, PANEL.h);
const SIDE_WIDTH: i32 = 184;

/// It starts at the end of both lines, where the difference shows.
#[derive(Default)]
pub(crate) struct Comparison {
    /// How many moves are shown, if not all.
    shown: Option<usize>,
}

impl Comparison {
    /// Shows one more move of each line, and wraps round after the last.
    pub(crate) fn step<M>(&mut self, judgement: &Judgement<M>, cx: &mut Context) {
        if let Some(mistake) = judgement.mistake() {
            self.shown = Some(self.shown.unwrap_or(0) % mistake.played.len() + 1);
            cx.cue(Cue::MenuChange);
        }
    }

    /// The boards over the side panel.
    pub(crate) fn touch_layout() -> TouchLayout {
        TouchLayout::of(PANEL).scaled(85).row(SIDE_PANEL)
    }

    pub(crate) fn hint<M>(judgement: &Judgement<M>, hints: &mut Hints<'_>) {
        if judgement.mistake().is_some_and(|mistake| mistake.played.len() > 1) {
            hints.add(Nav::Extra, "Follow-up");
        }
    }

    pub(crate) fn draw<G: Coached>(&self, canvas: &mut Canvas, judgement: &Judgement<MoveOf<G>>) {
        ui::panel(canvas, PANEL);
        let (played, own_ink) = (&judgement.played, ink(judgement.grade()));
        let (span, sides) = match judgement.mistake() {
            Some(mistake) => {
                let (all, noun) =
                    (mistake.played.len(), Counted(mistake.played.len() as u64, G::NOUN));
                let shown = self.shown.unwrap_or(all);
                let span = match shown == all {
                    true => format!("After {noun}"),
                    false => format!("After {shown} of {noun}"),
                };
                let (own, better) = (&mistake.played[..shown], &mistake.better[..shown]);
                (span, [("Played", own_ink, own), ("Better", Ink::GOOD, better)])
            }
            None => {
                let own = ("Played", own_ink, slice::from_ref(played));
                (Counted(1, G::NOUN).to_string(), [("Before", Ink::MUTED, &[][..]), own])
            }
        };
        canvas.text(PANEL.mid_x(), PANEL.y + 9, span, Style::TEXT.centred());
        canvas.vline(PANEL.mid_x(), PANEL.y + 24, PANEL.h - 32, Ink::HAZE);
        for ((title, ink, line), x) in sides.into_iter().zip([PANEL.x + 6, PANEL.mid_x() + 4]) {
            let area = Rect::new(x, PANEL.y + 24, SIDE_WIDTH, 236);
            canvas.text(area.mid_x(), PANEL.y + 9, title, Font::Heading.ink(ink).centred());
            canvas.clipped(area, |canvas| G::draw_line(canvas, area, played, line));
            let caption = match (line, self.shown) {
                ([], _) => continue,
                ([_, .., last], Some(_)) => format!("Then {last}"),
                ([first, ..], _) => capitalised(first),
            };
            let (y, style) = (area.bottom() + 4, Style::TEXT.centred().within(area.w));
            canvas.text(area.mid_x(), y, caption, style);
            let style = Style::MUTED.centred().within(area.w);
            canvas.text(area.mid_x(), y + LINE, Move::summary(line), style);
        }
    }
}

pub(super) fn ink(grade: Option<Grade>) -> Ink {
    match grade {
        None => Ink::TEXT,
        Some(Grade::Best | Grade::Good) => Ink::GOOD,
        Some(Grade::Mistake) => Ink::ACCENT,
        Some(Grade::Blunder) => Ink::BAD,
    }
}

/// Draws the grade and its explanation in the top 52 pixels of `area`.
pub(crate) fn draw_verdict(canvas: &mut Canvas, area: Rect, grade: Option<Grade>, sentence: &str) {
    let title = grade.map_or("No verdict".to_owned(), capitalised);
    canvas.text(area.x, area.y, title, Font::Heading.ink(ink(grade)));
    canvas.paragraph(Rect { y: area.y + 15, h: 3 * LINE, ..area }, sentence, Style::TEXT);
}
