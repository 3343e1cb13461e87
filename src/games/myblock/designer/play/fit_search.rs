//! "Fit these for me": a list of houses, and the solver's layouts for it.

use std::collections::BTreeMap;

use crate::audio::Cue;
use crate::bots::myblock::{Fitter, Turning};
use crate::games::myblock::designer::draw::overlay;
use crate::games::myblock::draw::grid::Grid;
use crate::gfx::{Canvas, Ink};
use crate::host::Job;
use crate::rules::myblock::{Footprint, MyBlock, Shape};
use crate::ui::Context;

/// One more than any block holds, so that the solver can report that they do not fit.
const MAX_OF_A_SHAPE: usize = 17;

type Layout = Vec<Footprint>;

#[derive(Default)]
pub(crate) struct FitSearch {
    pub(crate) wanted: BTreeMap<Shape, usize>,
    pub(crate) may_rotate: bool,
    layouts: Vec<Layout>,
    shown: usize,
    /// The paused search, if it may find more layouts.
    search: Option<Fitter>,
    /// The search is to go on to its next layout.
    wants_next: bool,
    job: Job<Option<(Layout, Fitter)>>,
}

impl FitSearch {
    pub(crate) fn add(&mut self, shape: Shape, count: i32) {
        let wanted = self.wanted.entry(shape).or_default();
        *wanted = wanted.saturating_add_signed(count as isize).min(MAX_OF_A_SHAPE);
        self.wanted.retain(|_, count| *count > 0);
    }

    /// Starts again, since the list or the block has changed.
    pub(crate) fn solve(&mut self, block: &MyBlock) {
        (self.layouts, self.shown, self.job) = (Vec::new(), 0, Job::default());
        let each =
            self.wanted.iter().flat_map(|(&shape, &count)| std::iter::repeat_n(shape, count));
        let houses: Vec<Shape> = each.collect();
        let turning = if self.may_rotate { Turning::Allowed } else { Turning::Never };
        self.wants_next = !houses.is_empty();
        self.search = self.wants_next.then(|| Fitter::new(block, &houses, turning));
    }

    /// Shows the previous layout, or the next, which may have to be found first.
    pub(crate) fn step(&mut self, direction: i32) {
        if direction < 0 || self.shown + 1 < self.layouts.len() {
            self.shown = self.shown.saturating_add_signed(direction as isize);
        } else if self.search.is_some() {
            self.wants_next = true;
        } else if !self.is_thinking() {
            self.shown = 0;
        }
    }

    /// Takes in the solver's answer, and says whether one came.
    pub(crate) fn poll(&mut self, cx: &mut Context) -> bool {
        if let Some(mut search) = self.search.take_if(|_| std::mem::take(&mut self.wants_next)) {
            let next = async move { search.find_next().await.map(|layout| (layout, search)) };
            self.job = Job::start(cx.jobs, next);
        }
        let Some(answer) = cx.result(&mut self.job) else { return false };
        cx.cue(if answer.is_some() { Cue::Fitted } else { Cue::Refuse });
        if let Some((layout, search)) = answer {
            (self.shown, self.search) = (self.layouts.len(), Some(search));
            self.layouts.push(layout);
        }
        true
    }

    fn is_thinking(&self) -> bool {
        self.wants_next || self.job.is_running()
    }

    pub(crate) fn layout(&self) -> Option<&Layout> {
        self.layouts.get(self.shown)
    }

    /// Which layout is shown, and out of how many once that is known.
    pub(crate) fn position(&self) -> String {
        match self.layouts.len() {
            0 => "none".to_owned(),
            _ if self.search.is_some() || self.is_thinking() => (self.shown + 1).to_string(),
            count => format!("{} of {count}", self.shown + 1),
        }
    }

    pub(crate) fn status(&self) -> (&'static str, Ink) {
        match self.layout() {
            Some(_) => ("They fit. Build this layout, or step to another.", Ink::GOOD),
            None if self.wanted.is_empty() => ("List the houses that you want.", Ink::TEXT),
            None if self.is_thinking() => ("Searching…", Ink::TEXT),
            None if self.may_rotate => ("No layout exists: every way was tried.", Ink::BAD),
            None => ("No layout exists with the houses this way round.", Ink::BAD),
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, grid: Grid) {
        for &place in self.layout().into_iter().flatten() {
            overlay::planned_house(canvas, grid, place);
        }
    }
}
