//! A finished review: two boards, a sentence, and a list of the moves that stand out.

use std::cmp::Reverse;

use super::analysis::Analysis;
use super::coached::{self, Coached};
use super::comparison::{self, Comparison, SIDE_PANEL, draw_verdict};
use super::list::{RankedList, Row};
use super::time::{self, Seconds};
use crate::audio::Cue;
use crate::bots::coach::{Grade, worst_first};
use crate::gfx::{Canvas, Hue, Ink, Rect, Style};
use crate::input::{Event, MouseButton, MouseChange, Nav};
use crate::session::name_of;
use crate::sim::{Counted, Order, Timeline, capitalised};
use crate::ui::{self, Context, Flow};

const CONTENT: Rect = SIDE_PANEL.inset(8);
/// The heights of the verdict, and of a race's time breakdown.
const VERDICT_HEIGHT: i32 = 72;
const TIME_HEIGHT: i32 = 124;
/// The moves that a page key skips.
const PAGE_STEP: isize = 10;
/// How many of a race's slowest moves are listed.
const SLOWEST: usize = 3;

pub(super) struct Report<G: Coached> {
    /// With at least one judgement.
    analysis: Analysis<G>,
    list: RankedList,
    shown: usize,
    comparison: Comparison,
}

impl<G: Coached> Report<G> {
    pub(super) fn new(analysis: Analysis<G>, timeline: &Timeline<G>) -> Self {
        let list = list_of(&analysis, timeline);
        let shown = list.rows().first().map_or(0, |row| row.at);
        Self { analysis, list, shown, comparison: Comparison::default() }
    }

    fn stepped(&self, by: isize) -> Option<usize> {
        Some(self.shown.saturating_add_signed(by).min(self.analysis.judgements.len() - 1))
    }

    pub(super) fn input(&mut self, event: &Event, game: &Timeline<G>, cx: &mut Context) -> Flow {
        let judgement = &self.analysis.judgements[self.shown];
        let mouse = if let Event::Mouse(mouse) = event { Some(*mouse) } else { None };
        let target = match (cx.nav(event), mouse.map(|mouse| mouse.change)) {
            (Some(Nav::Left), _) => self.stepped(-1),
            (Some(Nav::Right), _) => self.stepped(1),
            (Some(Nav::Previous), _) => self.stepped(-PAGE_STEP),
            (Some(Nav::Next), _) => self.stepped(PAGE_STEP),
            (Some(Nav::Up), _) => self.list.step(self.shown, -1),
            (Some(Nav::Down), _) => self.list.step(self.shown, 1),
            (_, Some(MouseChange::Wheel(notches))) => self.stepped(-notches as isize),
            (_, Some(MouseChange::Down(MouseButton::Left))) => {
                mouse.and_then(|it| self.list.at(it.x, it.y))
            }
            (Some(Nav::Extra), _) => {
                self.comparison.step(judgement, cx);
                None
            }
            (Some(Nav::Accept), _) => {
                cx.cue(Cue::MenuSelect);
                return Flow::play(coached::take_over(game.clone(), judgement));
            }
            (Some(Nav::Back), _) | (_, Some(MouseChange::Down(MouseButton::Right))) => {
                cx.cue(Cue::MenuBack);
                return Flow::Pop;
            }
            _ => None,
        };
        if let Some(at) = target.filter(|&at| at != self.shown) {
            (self.shown, self.comparison) = (at, Comparison::default());
            self.list.follow(at);
            cx.cue(Cue::MenuMove);
        }
        Flow::Stay
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, game: &Timeline<G>, hue: Hue, cx: &Context) {
        let (analysis, judgement) = (&self.analysis, &self.analysis.judgements[self.shown]);
        self.comparison.draw::<G>(canvas, judgement);
        ui::panel(canvas, SIDE_PANEL);
        let last = analysis.judgements.iter().rfind(|it| it.seat == judgement.seat);
        let (label, all) = (analysis.label(self.shown), last.map_or(0, |it| it.number));
        let end = canvas.text(CONTENT.x, CONTENT.y, format_args!("{label} of {all}"), Style::MUTED);
        if analysis.has_several_seats() {
            let style = Style::MUTED.right().within(CONTENT.right() - end - 8);
            canvas.text(CONTENT.right(), CONTENT.y, name_of(game, judgement.seat), style);
        }
        let sentence = analysis.sentence(self.shown);
        draw_verdict(canvas, Rect { y: CONTENT.y + 16, ..CONTENT }, judgement.grade(), &sentence);
        if let Some(spent) = &analysis.time {
            time::draw(canvas, Rect { y: CONTENT.y + VERDICT_HEIGHT, ..CONTENT }, spent, hue);
        }
        self.list.draw(canvas, self.shown, hue);

        let mut hints = cx.hints();
        hints.group(&[Nav::Left, Nav::Right], "Step").group(&[Nav::Up, Nav::Down], "List");
        Comparison::hint(judgement, &mut hints);
        hints.add(Nav::Accept, "Take over").group(&[Nav::Previous, Nav::Next], "Skip");
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}

/// A race's slowest moves, and then the mistakes, the worst first. With neither, every move.
fn list_of<G: Coached>(analysis: &Analysis<G>, game: &Timeline<G>) -> RankedList {
    let (judgements, has_names) = (&analysis.judgements, analysis.has_several_seats());
    let row = |at: usize, value: String, ink: Ink| {
        let (name, number) = (name_of(game, judgements[at].seat), judgements[at].number);
        let label = if has_names { format!("{name} #{number}") } else { analysis.label(at) };
        Row { at, label, value, ink }
    };
    let good = (0..judgements.len()).filter(|&at| judgements[at].mistake().is_none());
    let mut slowest = Vec::from_iter(good.filter_map(|at| Some((at, analysis.time_of(at)?.ticks))));
    slowest.order_by_key(|&(_, ticks)| Reverse(ticks));
    slowest.truncate(SLOWEST);
    let mistakes = worst_first(judgements);
    let count = Counted(mistakes.len() as u64, "mistake");
    let title = match (analysis.time.is_some(), mistakes.len()) {
        (true, 0) => "Slowest pieces".to_owned(),
        (true, _) => format!("Slowest pieces, then {count}"),
        (false, 0) => "No mistakes".to_owned(),
        (false, 1) => count.to_string(),
        (false, _) => format!("{count}, the worst first"),
    };
    let slowest = (slowest.into_iter())
        .map(|(at, ticks)| row(at, format!("{:.2} s", Seconds(ticks.into())), Ink::TEXT));
    let mistakes = (mistakes.into_iter()).map(|(at, mistake)| {
        row(at, mistake.cost.clone(), comparison::ink(judgements[at].grade()))
    });
    let y = CONTENT.y + VERDICT_HEIGHT + if analysis.time.is_some() { TIME_HEIGHT } else { 0 };
    let area = Rect { y, h: CONTENT.bottom() + 2 - y, ..CONTENT };
    let mut rows: Vec<Row> = slowest.chain(mistakes).collect();
    if rows.is_empty() {
        rows.extend(judgements.iter().enumerate().map(|(at, it)| {
            let (label, ink) = (capitalised(&it.played), comparison::ink(it.grade()));
            Row { at, label, value: it.grade().map_or("-", Grade::name).to_owned(), ink }
        }));
    }
    RankedList::new(area, title, rows)
}
