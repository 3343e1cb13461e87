//! "Fit these for me": a list of houses, and the solver's layouts for it.

use std::collections::BTreeMap;

use super::overlay;
use crate::audio::Cue;
use crate::bots::myblock::{Fitter, Turning};
use crate::bots::thinker::Thinker;
use crate::gfx::{Canvas, Ink};
use crate::rules::myblock::{Footprint, MyBlock, Shape};
use crate::views::Context;
use crate::views::myblock::ground::Ground;

/// One more than any block holds, so that the solver gets to say no.
const MAX_OF_A_SHAPE: usize = 17;

type Layout = Vec<Footprint>;

#[derive(Default)]
pub(super) struct Fitting {
    pub(super) wanted: BTreeMap<Shape, usize>,
    pub(super) may_turn: bool,
    layouts: Vec<Layout>,
    shown: usize,
    /// The search at rest, while it may have more to give.
    search: Option<Fitter>,
    /// Started at the first question.
    thinker: Option<Thinker<Fitter, Option<(Layout, Fitter)>>>,
}

impl Fitting {
    pub(super) fn add(&mut self, shape: Shape, count: i32) {
        let wanted = self.wanted.entry(shape).or_default();
        *wanted = wanted.saturating_add_signed(count as isize).min(MAX_OF_A_SHAPE);
        self.wanted.retain(|_, count| *count > 0);
    }

    /// Starts again, since the list or the block has changed.
    pub(super) fn solve(&mut self, block: &MyBlock) {
        (self.layouts, self.shown, self.search) = (Vec::new(), 0, None);
        let each =
            self.wanted.iter().flat_map(|(&shape, &count)| std::iter::repeat_n(shape, count));
        let houses: Vec<Shape> = each.collect();
        let turning = if self.may_turn { Turning::Allowed } else { Turning::Never };
        match &mut self.thinker {
            Some(thinker) if houses.is_empty() => thinker.forget(),
            None if houses.is_empty() => {}
            _ => self.ask(Fitter::new(block, &houses, turning)),
        }
    }

    fn ask(&mut self, search: Fitter) {
        let think = |mut search: Fitter| search.next().map(|layout| (layout, search));
        self.thinker.get_or_insert_with(|| Thinker::spawn(think)).ask(search);
    }

    /// Shows the previous layout, or the next, which may have to be found first.
    pub(super) fn step(&mut self, direction: i32) {
        if direction < 0 || self.shown + 1 < self.layouts.len() {
            self.shown = self.shown.saturating_add_signed(direction as isize);
        } else if let Some(search) = self.search.take() {
            self.ask(search);
        } else if !self.is_thinking() {
            self.shown = 0;
        }
    }

    /// Takes in the solver's answer, and says whether one came.
    pub(super) fn poll(&mut self, cx: &mut Context) -> bool {
        let Some(answer) = self.thinker.as_mut().and_then(|it| it.answer(cx.headless)) else {
            return false;
        };
        cx.cue(if answer.is_some() { Cue::Fitted } else { Cue::Refuse });
        if let Some((layout, search)) = answer {
            (self.shown, self.search) = (self.layouts.len(), Some(search));
            self.layouts.push(layout);
        }
        true
    }

    fn is_thinking(&self) -> bool {
        self.thinker.as_ref().is_some_and(Thinker::is_thinking)
    }

    pub(super) fn layout(&self) -> Option<&Layout> {
        self.layouts.get(self.shown)
    }

    /// Which layout is shown, and out of how many once that is known.
    pub(super) fn position(&self) -> String {
        match self.layouts.len() {
            0 => "none".to_owned(),
            _ if self.search.is_some() || self.is_thinking() => (self.shown + 1).to_string(),
            count => format!("{} of {count}", self.shown + 1),
        }
    }

    pub(super) fn status(&self) -> (&'static str, Ink) {
        match self.layout() {
            Some(_) => ("They fit. Build this layout, or step to another.", Ink::GOOD),
            None if self.wanted.is_empty() => ("List the houses that you want.", Ink::TEXT),
            None if self.is_thinking() => ("Searching…", Ink::TEXT),
            None if self.may_turn => ("No layout exists: every way was tried.", Ink::BAD),
            None => ("No layout exists with the houses this way round.", Ink::BAD),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, ground: Ground) {
        for &place in self.layout().into_iter().flatten() {
            overlay::blueprint(canvas, ground, place);
        }
    }
}
