//! The designer's pages of "How to play".

use super::draw::overlay;
use crate::app::Lesson;
use crate::games::myblock::draw::grid::Grid;
use crate::games::myblock::draw::house::FINISHED;
use crate::games::myblock::draw::thumbnail;
use crate::gfx::{Canvas, Rect};
use crate::rules::myblock::{Footprint, Size};

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        title: "Build",
        text: "Lay out houses on a block of 3 to 10 rows and columns.\n\n\
            Mark one corner of a house, move to the opposite corner, and mark again. \
            With the mouse, drag.\n\n\
            Pick a house up to move it. You can also resize, rotate, name and remove it, and undo \
            anything. Houses keep their numbers until the block is cleared.",
        picture: building,
    },
    Lesson {
        title: "The four rules",
        text: "1. A house does not touch an edge.\n\n\
            2. It does not overlap or touch another house, not even corner to corner.\n\n\
            3. All of it lies inside the block.\n\n\
            4. It is 1×1 or larger.\n\n\
            Crosses show the cells that break a rule.",
        picture: breaking,
    },
    Lesson {
        title: "Tools",
        text: "Find room shows where a house of some size can still go.\n\n\
            Fit these for me finds a layout for a list of houses, or proves that there is none.\n\n\
            Save a plan by name, export it to print, or make it a Survey puzzle for a friend.\n\n\
            A finished design scores its houses times its built cells.",
        picture: fitting,
    },
];

pub(super) const TOUCH_WORDING: &[(&str, &str)] = &[
    (
        "Mark one corner of a house, move to the opposite corner, and mark again.",
        "To build a house, drag from one of its corners to the opposite one.",
    ),
    ("Pick a house up to move it.", "Drag a house to move it."),
];

const FIRST: Footprint = Footprint::new(1, 1, 2, 3);

fn block_with_house(canvas: &mut Canvas, area: Rect) -> Grid {
    let grid = thumbnail::vacant_block(canvas, area, Size::new(8, 7).unwrap_or_default());
    thumbnail::house(canvas, grid, FIRST, 1, FINISHED);
    grid
}

pub(super) fn building(canvas: &mut Canvas, area: Rect, ticks: u32) {
    let (grid, age) = (block_with_house(canvas, area), ticks % 300);
    let steps = (age / 24) as i32;
    let place = Footprint::new(4, 2, (steps - 2).clamp(1, 3), (steps + 1).min(4));
    match age.checked_sub(160) {
        Some(stage) => thumbnail::house(canvas, grid, place, 2, stage),
        None => overlay::planned_house(canvas, grid, place),
    }
}

fn breaking(canvas: &mut Canvas, area: Rect, ticks: u32) {
    let grid = block_with_house(canvas, area);
    let (interior, near) = (grid.size.interior().cells(), FIRST.surroundings());
    let cases = [(Footprint::new(3, 4, 3, 2), near), (Footprint::new(5, 2, 3, 3), interior)];
    let (place, outlined) = cases[ticks as usize / 150 % cases.len()];
    overlay::illegal_house(canvas, grid, place, interior - near, outlined);
}

pub(super) fn fitting(canvas: &mut Canvas, area: Rect, ticks: u32) {
    let grid = block_with_house(canvas, area);
    let layouts =
        [[(1, 5, 3, 1), (4, 1, 3, 2), (5, 4, 2, 2)], [(4, 1, 3, 1), (4, 3, 3, 3), (1, 5, 2, 1)]];
    for ((row, col, rows, cols), number) in layouts[ticks as usize / 240 % 2].into_iter().zip(2..) {
        let place = Footprint::new(row, col, rows, cols);
        match (ticks % 240).checked_sub(70 + 8 * number) {
            Some(stage) => thumbnail::house(canvas, grid, place, number, stage),
            None => overlay::planned_house(canvas, grid, place),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sentence_that_touch_rewords_is_in_a_lesson() {
        for (keys, _) in TOUCH_WORDING {
            assert!(LESSONS.iter().any(|lesson| lesson.text.contains(keys)), "{keys}");
        }
    }
}
