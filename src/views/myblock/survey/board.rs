//! A puzzle on the land: slabs for built cells, beds for open ones, and a sign for each total.

use crate::bots::myblock::Hint;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Sprite};
use crate::rules::myblock::survey::{Line, Mark, Notes, Puzzle};
use crate::rules::myblock::{Cell, Cells};
use crate::views::myblock::ground::Ground;

const FLAG: Sprite = Sprite {
    rows: &[
        "kkkkk....",
        "kW333kkk.",
        "kW222222k",
        "kW222111k",
        "kW111kkk.",
        "kWkkk....",
        "kWk......",
        "kWk......",
        "kWk......",
        "kkk......",
    ],
    legend: &[(b'k', Ink::VOID), (b'W', Ink::WHITE)],
};
const SHRUB: Sprite = Sprite {
    rows: &["...222...", ".2232222.", "223221221", "222211211", ".1111111.", "...kkkkk."],
    legend: &[(b'k', Ink::NIGHT)],
};

/// How a line stands against its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tally {
    Short,
    Met,
    /// Too many cells are built, or too few are left.
    Wrong,
}

impl Tally {
    pub(super) fn of(puzzle: &Puzzle, notes: Notes, line: Line) -> Self {
        let (cells, total) = (line.cells() & puzzle.size().land().cells(), puzzle.total(line));
        match (cells & notes.built).len() {
            built if built == total => Self::Met,
            built if built > total || (cells - notes.open).len() < total => Self::Wrong,
            _ => Self::Short,
        }
    }
}

/// The lines that have a sign: all but those on the edge.
pub(super) fn inner_lines(puzzle: &Puzzle) -> impl Iterator<Item = Line> + use<> {
    let interior = puzzle.size().interior().cells();
    puzzle.lines().filter(move |line| line.cells().meets(interior))
}

pub(super) fn sign(canvas: &mut Canvas, square: Rect, total: u32, tally: Tally, is_lit: bool) {
    let board = square.centred(19, 15).moved(0, -2);
    let post = Rect::new(board.mid_x() - 1, board.bottom(), 3, 5);
    canvas.hline(post.x + 2, post.bottom() - 1, 8, Hue::Green.deep());
    canvas.fill(post.inset(-1), Ink::VOID);
    canvas.fill(post, Hue::Brown.base());
    canvas.rounded(board.inset(-1), if is_lit { Ink::ACCENT } else { Ink::VOID });
    let (face, side, ink, badge) = match tally {
        Tally::Short => (Hue::Brown.light(), Hue::Brown.base(), Ink::VOID, None),
        Tally::Met => (Ink::NIGHT, Hue::Green.deep(), Ink::GOOD, Some('✓')),
        Tally::Wrong => (Hue::Red.base(), Hue::Red.dark(), Ink::VOID, Some('!')),
    };
    canvas.rounded(board, side);
    canvas.rounded(Rect { h: board.h - 2, ..board }, face);
    let x = board.x + if badge.is_some() { 2 } else { 6 };
    canvas.text(x, board.y + 3, total, Font::Heading.ink(ink));
    if let Some(badge) = badge {
        canvas.text(board.right() - 5, board.y + 3, badge, Font::Body.ink(ink).centred());
    }
}

/// A brick floor that joins up with the `built` cells beside it.
pub(super) fn slab(canvas: &mut Canvas, square: Rect, hue: Hue, joins: impl Fn(i32, i32) -> bool) {
    let gap = |rows: i32, cols: i32| if joins(rows, cols) { 0 } else { 2 };
    let (top, left, bottom, right) = (gap(-1, 0), gap(0, -1), gap(1, 0), gap(0, 1));
    let floor = Rect::new(
        square.x + left,
        square.y + top,
        square.w - left - right,
        square.h - top - bottom,
    );
    canvas.fill(floor, hue.base());
    let course = square.h / 4;
    for row in 0..4 {
        let y = square.y + row * square.h / 4;
        let (upper, joint) = (y.max(floor.y), square.x + (1 + row % 2 * 2) * square.w / 4);
        canvas.hline(floor.x, upper, floor.w, hue.dark());
        canvas.vline(joint, upper, course.min(floor.bottom() - upper), hue.dark());
    }
    canvas.fill(Rect { h: top / 2, ..floor }, hue.light());
    canvas.fill(Rect { w: left / 2, ..floor }, hue.light());
    canvas.fill(Rect { x: floor.right(), w: right, ..floor }, Hue::Green.deep());
    canvas.fill(Rect { x: floor.right() - 1, w: right / 2, ..floor }, hue.deep());
    canvas.fill(Rect { y: floor.bottom() - 2, h: bottom, ..floor }, hue.dark());
    canvas.fill(Rect { y: floor.bottom(), h: bottom / 2, ..floor }, hue.deep());
}

pub(super) fn bed(canvas: &mut Canvas, square: Rect) {
    canvas.fill(square, Hue::Green.deep());
    canvas.dither(Rect { h: 1, ..square }, Hue::Green.dark(), 8);
    canvas.dither(Rect { w: 1, ..square }, Hue::Green.dark(), 8);
    let shrub = square.centred(SHRUB.width(), SHRUB.height());
    canvas.sprite(shrub.x, shrub.y, &SHRUB, Hue::Green);
}

/// Shows that a cell was given.
pub(super) fn flag(canvas: &mut Canvas, square: Rect) {
    canvas.sprite(square.right() - 11, square.y + 2, &FLAG, Hue::Cyan);
}

pub(super) fn marks(canvas: &mut Canvas, ground: Ground, puzzle: &Puzzle, notes: Notes) {
    let interior = ground.size.interior().cells();
    (notes.open & interior).iter().for_each(|cell| bed(canvas, ground.square(cell)));
    for cell @ Cell { row, col } in notes.built.iter() {
        let hue = if puzzle.hidden().contains(cell) { Hue::Orange } else { Hue::Stone };
        slab(canvas, ground.square(cell), hue, |down, right| {
            notes.built.contains(Cell::new(row + down, col + right))
        });
    }
    (interior - puzzle.hidden()).iter().for_each(|cell| flag(canvas, ground.square(cell)));
    // An unmarked cell may yet complete a house, so only a diagonal with a gap is wrong.
    let broken = notes.broken_squares();
    ground.tint(canvas, broken, Hue::Red.base(), 4);
    ground.trace(canvas, broken, Hue::Red.base());
}

pub(super) fn signs(
    canvas: &mut Canvas,
    ground: Ground,
    puzzle: &Puzzle,
    notes: Notes,
    lit: Cells,
) {
    for line in inner_lines(puzzle) {
        let (square, tally) = (ground.square(line.cell(0)), Tally::of(puzzle, notes, line));
        sign(canvas, square, puzzle.total(line), tally, line.cells().meets(lit));
    }
}

/// Outlines what to look at, and shows in each of the hint's cells what belongs there.
/// The sketch shows the reasoning, in smaller tokens.
pub(super) fn hint(canvas: &mut Canvas, ground: Ground, hint: &Hint, sketch: Notes) {
    ground.trace(canvas, hint.evidence() | hint.cells(), Hue::Cyan.light());
    for cell in (sketch.known() - hint.cells()).iter() {
        token(canvas, ground.square(cell).centred(9, 9), sketch.mark(cell));
    }
    for cell in hint.cells().iter() {
        let square = ground.square(cell);
        canvas.dither(square.inset(2), Ink::ACCENT, 8);
        canvas.outline(square.inset(2), Ink::ACCENT);
        token(canvas, square.centred(13, 13), hint.mark());
    }
}

fn token(canvas: &mut Canvas, area: Rect, mark: Mark) {
    canvas.rounded(area.inset(-1), Ink::VOID);
    match mark {
        Mark::Built => canvas.block(area, Hue::Orange),
        Mark::Open => canvas.disc(area.mid_x(), area.mid_y(), area.w / 4, Hue::Green.base()),
        Mark::Unknown => canvas.label(area, '?', Font::Body.ink(Ink::BAD)),
    }
}
