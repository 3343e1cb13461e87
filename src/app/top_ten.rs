//! The Top ten tab of Scores: one mode's best results, beside a podium.

use super::podium;
use super::progress::PANEL;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::input::{Event, Nav};
use crate::sim::{Clock, Counted, Grouped};
use crate::store::{GameId, Measure, Placing, Score, TOP, retained_scores};
use crate::ui::{Context, Flow, Hints, Item, Menu, MenuEvent, TouchLayout, TouchRow};

const PODIUM: Rect = Rect::new(PANEL.x + 12, PANEL.y + 32, 184, PANEL.h - 44);
const ROW: i32 = 22;
const LIST: Rect = Rect::new(PODIUM.right() + 8, PANEL.y + 46, PANEL.w - 212, TOP as i32 * ROW);

/// A result as players read it.
pub(super) fn shown(score: &Score) -> String {
    match score.measure {
        Measure::Points => Grouped(score.value).to_string(),
        Measure::Moves => Counted(score.value, "move").to_string(),
        Measure::Time => format!("{:#}", Clock(score.value.try_into().unwrap_or(u32::MAX))),
    }
}

#[derive(PartialEq)]
pub(super) struct ScoreLine {
    rank: usize,
    name: String,
    result: String,
    date: String,
    /// It is this player's best in the table.
    is_best: bool,
    replay: GameId,
}

/// The top ten of a table that is sorted best first, and then each other player's best.
pub(super) fn lines(placings: &[Placing], cx: &Context) -> Vec<ScoreLine> {
    let line = |(rank, placing, is_best): (usize, &Placing, bool)| ScoreLine {
        rank,
        name: placing.score().name.clone(),
        result: shown(placing.score()),
        date: cx.date(placing.stored.card.when).to_string(),
        is_best,
        replay: placing.stored.id.clone(),
    };
    retained_scores(placings).map(line).collect()
}

pub(super) struct TopTen {
    lines: Vec<ScoreLine>,
    menu: Menu<usize>,
}

impl TopTen {
    pub(super) fn new(lines: Vec<ScoreLine>) -> Self {
        let mut items: Vec<_> = (0..lines.len()).map(|index| Item::button(index, "")).collect();
        if items.len() > TOP {
            items.insert(TOP, Item::heading("Other personal bests"));
        }
        let mut menu = Menu::new(LIST, items);
        menu.set_area(LIST, ROW);
        Self { lines, menu }
    }

    /// The cursor stays where it is if nothing has changed.
    pub(super) fn update(&mut self, lines: Vec<ScoreLine>) {
        if lines != self.lines {
            *self = Self::new(lines);
        }
    }

    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match cx.menu(&mut self.menu, event) {
            Some(MenuEvent::Chosen(index)) => Flow::Watch(self.lines[index].replay.clone()),
            _ => Flow::Stay,
        }
    }

    pub(super) fn touch_layout() -> TouchLayout {
        TouchLayout::of(Rect { y: LIST.y - 16, h: LIST.h + 38, ..LIST }).framed()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, hue: Hue, hints: &mut Hints<'_>) {
        let (rank, name, result, date) =
            (LIST.x + 36, LIST.x + 60, LIST.right() - 96, LIST.right() - 12);
        let y = LIST.y - 13;
        canvas.text(rank, y, "#", Style::MUTED.right());
        canvas.text(name, y, "Player", Style::MUTED);
        canvas.text(result, y, "Result", Style::MUTED.right());
        canvas.text(date, y, "Date", Style::MUTED.right());
        podium::draw(canvas, PODIUM, hue, self.lines.iter().map(|it| (&*it.name, &*it.result)));
        self.menu.draw(canvas, hue);
        for (index, row) in self.menu.visible() {
            let (line, y) = (&self.lines[index], row.mid_y() - 4);
            let ink = podium::MEDALS.get(line.rank).map_or(Ink::MUTED, |hue| hue.light());
            canvas.text(rank, y, line.rank + 1, Font::Heading.ink(ink).right());
            canvas.text(name - 12, y, if line.is_best { "★" } else { "" }, Style::ACCENT);
            canvas.text(name, y, &line.name, Style::TEXT.within(132));
            canvas.text(result, y, &line.result, Style::TEXT.right());
            canvas.text(date, y, &line.date, Style::MUTED.right());
        }
        for empty in self.lines.len() as i32..TOP as i32 {
            let y = LIST.y + empty * ROW + ROW / 2 - 4;
            canvas.text(rank, y, empty + 1, Font::Heading.ink(Ink::MUTED).right());
            canvas.dither(Rect::new(name, y + 6, date - name, 1), Ink::HAZE, 8);
        }
        let legend = "★ marks each player's personal best";
        canvas.text(LIST.x + 12, PANEL.bottom() - 20, legend, Style::MUTED);
        if hints.is_touch() {
            hints.rows(self.menu.visible().map(|(_, row)| TouchRow::new(row, 2)));
        } else {
            hints.group(&[Nav::Up, Nav::Down], "Move").add(Nav::Accept, "Watch");
        }
    }
}
