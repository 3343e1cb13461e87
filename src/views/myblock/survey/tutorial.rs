//! A guided first puzzle, and the pages of "How to play", which use the same one.

use std::sync::LazyLock;

use super::board;
use crate::bots::myblock::Hint;
use crate::gfx::{Canvas, Rect};
use crate::rules::myblock::survey::{Mark, Notes, Puzzle, Reason, Survey};
use crate::sim::{Rules, Seat, Timeline};
use crate::views::Lesson;
use crate::views::myblock::miniature;

/// Ten steps, which use each easy and medium rule.
pub(super) static PUZZLE: LazyLock<Puzzle> =
    LazyLock::new(|| "7x7-5CT1-P1B".parse().expect("a test plays the tutorial"));

/// The notes before each step of the tutorial.
static STEPS: LazyLock<Vec<(Notes, Hint)>> = LazyLock::new(|| {
    let mut game = Timeline::<Survey>::new((*PUZZLE).into(), 0);
    let step = || {
        let (notes, hint) = (game.state().notes(), Hint::for_game(game.state())?);
        game.apply(Seat(0), hint.command()).ok().map(|()| (notes, hint))
    };
    std::iter::from_fn(step).collect()
});

/// A hint, with what a newcomer needs to know in order to follow it.
pub(super) fn coaching(hint: &Hint, game: &Survey) -> String {
    let background = match hint.reason() {
        _ if game.move_number() == Some(0) => {
            "Houses are hidden on this block. Each sign counts the built cells in its line."
        }
        Some(Reason::TotalNeedsAll(_)) => "Count the cells that are not open.",
        Some(Reason::TotalMet(_)) => "A sign gets a tick when its total is met.",
        Some(Reason::SameHouse | Reason::HouseCorner) => {
            "Houses never touch, not even at a corner."
        }
        Some(_) => "No single line helps now. This is a medium step.",
        None => "Mistakes cost nothing here.",
    };
    let task = match hint.mark() {
        Mark::Built => "Mark the lit cells as built.",
        Mark::Open => "Mark the lit cells as open.",
        Mark::Unknown => "Mark them again to rub them out.",
    };
    format!("{background}\n\n{hint}\n\n{task} Hold to drag.")
}

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        title: "Find the houses",
        text: "Houses are hidden on the block. Each sign says how many cells of its row or column \
            are built, and flagged cells are given.\n\n\
            Mark every built cell to win. Marking open land is only an aid. Hold the key or the \
            button to drag, and mark again to rub out.\n\n\
            Each puzzle has one solution, and none needs a guess.",
        picture: |canvas, area, ticks| {
            show(canvas, area, STEPS.iter().cycle().nth(ticks as usize / 120 % 100), ticks)
        },
    },
    Lesson {
        title: "Easy steps",
        text: "When a total is met, the rest of its line is open. When it needs every cell that \
            is left, they are built.\n\n\
            Houses are rectangles that never touch. So built cells that meet at a corner are one \
            house, and where a house ends, the cell at its corner is open.",
        picture: |canvas, area, ticks| {
            let reason = [Reason::SameHouse, Reason::HouseCorner][ticks as usize / 120 % 2];
            show(canvas, area, STEPS.iter().find(|step| step.1.reason() == Some(reason)), ticks);
        },
    },
    Lesson {
        title: "Medium and hard",
        text: "Medium puzzles need two neighbouring lines together: side by side, their runs of \
            built cells must match exactly or keep apart.\n\n\
            Hard puzzles need a what-if: suppose one cell, and follow easy steps until something \
            breaks.\n\n\
            A hint explains the next step, but keeps your time off the tables.",
        picture: |canvas, area, ticks| {
            let is_pair =
                |step: &&(Notes, Hint)| matches!(step.1.reason(), Some(Reason::TwoLines(..)));
            show(canvas, area, STEPS.iter().find(is_pair), ticks);
        },
    },
];

/// Shows a step as a hint, and then as done.
fn show(canvas: &mut Canvas, area: Rect, step: Option<&(Notes, Hint)>, ticks: u32) {
    let Some((before, hint)) = step else { return };
    let (ground, is_done) = (miniature::plot(canvas, area, PUZZLE.size()), ticks % 120 >= 80);
    let notes = if is_done { before.with(hint.mark(), hint.cells()) } else { *before };
    board::marks(canvas, ground, &PUZZLE, notes);
    board::signs(canvas, ground, &PUZZLE, notes, Default::default());
    if !is_done {
        board::hint(canvas, ground, hint, Notes::default());
    }
}
