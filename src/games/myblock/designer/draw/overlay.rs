//! What the designer draws on the land: the cursor, the room that is left, and broken rules.

use crate::games::myblock::Sides;
use crate::games::myblock::designer::play::cursor::Drag;
use crate::games::myblock::designer::play::editor::Editor;
use crate::games::myblock::draw::grid::{self, Grid};
use crate::games::myblock::draw::house::{FINISHED, HouseSprite};
use crate::games::myblock::draw::sidebar;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, shake};
use crate::rules::myblock::{Cell, Cells, Footprint, MyBlock, Plan, Shape, Violation};
use crate::ui::Context;

fn site_outline(canvas: &mut Canvas, grid: Grid, place: Footprint, hue: Hue) {
    let area = grid.rect(place);
    canvas.dither(area, hue.dark(), 12);
    canvas.outline(area, Ink::VOID);
    canvas.outline(area.inset(1), hue.light());
    for (x, y) in corners(area) {
        canvas.fill(Rect::new(x - 2, y - 6, 4, 8), Ink::VOID);
        canvas.fill(Rect::new(x - 1, y - 5, 2, 6), Hue::Brown.light());
    }
}

/// Outlines a house that may be built, and labels it with its size.
pub(crate) fn planned_house(canvas: &mut Canvas, grid: Grid, place: Footprint) {
    let (hue, sides) = (Hue::Cyan, Sides::from(place.shape()));
    site_outline(canvas, grid, place, hue);
    let tag = grid.rect(place).centred(Font::Body.width(sides) + 6, 11);
    canvas.rounded(tag, Ink::VOID);
    canvas.label(tag, sides, Font::Body.ink(hue.light()));
}

fn corners(area: Rect) -> [(i32, i32); 4] {
    let (right, bottom) = (area.right() - 1, area.bottom() - 1);
    [(area.x, area.y), (right, area.y), (area.x, bottom), (right, bottom)]
}

/// Crosses out the cells of a house that break a rule, and outlines what they come too near.
pub(crate) fn illegal_house(
    canvas: &mut Canvas,
    grid: Grid,
    place: Footprint,
    allowed: Cells,
    near: Cells,
) {
    grid.outline_cells(canvas, near, Hue::Red.base());
    site_outline(canvas, grid, place, Hue::Red);
    for row in place.row..place.bottom() {
        for col in place.col..place.right() {
            let cell = Cell::new(row, col);
            if !allowed.contains(cell) {
                let square = grid.square(cell);
                canvas.fill(square.inset(2), Hue::Red.base());
                let cross = square.inset(grid.cell / 4);
                for x in [0, 1] {
                    let (left, right) = (cross.x + x, cross.right() - 2 + x);
                    canvas.line((left, cross.y), (right, cross.bottom() - 1), Ink::VOID);
                    canvas.line((right, cross.y), (left, cross.bottom() - 1), Ink::VOID);
                }
            }
        }
    }
}

fn violation(canvas: &mut Canvas, grid: Grid, block: &MyBlock, place: Footprint, rule: Violation) {
    let (land, interior) = (grid.size.land().cells(), grid.size.interior().cells());
    let (allowed, near) = match rule {
        Violation::Overlaps(number) | Violation::Touches(number) => {
            let near = block.house(number).map_or(Cells::NONE, |it| it.footprint.surroundings());
            (land - near, near)
        }
        Violation::TouchesEdge => (interior, interior),
        _ => (land, land),
    };
    illegal_house(canvas, grid, place, allowed, near);
}

/// Lights the land that a house of this shape could cover, with a dot for each place's middle.
pub(crate) fn legal_places(
    canvas: &mut Canvas,
    grid: Grid,
    block: &MyBlock,
    shape: Shape,
    moving: Option<u32>,
) {
    let cells: Cells = block.places_for(shape, moving).collect();
    grid.tint(canvas, cells, Hue::Green.base(), 8);
    grid.outline_cells(canvas, cells, Hue::Green.light());
    for place in block.places_for(shape, moving) {
        let dot = grid.rect(place).centred(3, 3);
        canvas.rounded(dot.inset(-1), Hue::Green.deep());
        canvas.fill(dot, Ink::WHITE);
    }
}

/// Draws what lies under the houses.
pub(crate) fn below(canvas: &mut Canvas, grid: Grid, block: &MyBlock, editor: &Editor) {
    if let Some(place) = editor.cursor.footprint() {
        legal_places(canvas, grid, block, place.shape(), editor.cursor.lifted());
    } else if let Some(largest) = block.largest_fit().filter(|_| !block.is_vacant()) {
        grid::dashes(canvas, grid.rect(largest).inset(2), Hue::Green.light(), 0);
    }
    if let Some(house) = editor.cursor.lifted().and_then(|number| block.house(number)) {
        canvas.dither(grid.rect(house.footprint).inset(2), Hue::Brown.dark(), 8);
    }
}

/// Draws what lies over the houses, and the caption.
pub(crate) fn above(canvas: &mut Canvas, grid: Grid, plan: &Plan, editor: &Editor, cx: &Context) {
    let block = &plan.block;
    let broken = |rule: Violation| std::fmt::from_fn(move |f| write!(f, "Breaks {rule}"));
    let shake_ticks = editor
        .refusal
        .filter(|_| !cx.reduces_motion())
        .map_or(0, |it| 10_u32.saturating_sub(it.age));
    if let (Some(held), Some(place)) = (editor.cursor.held, editor.cursor.footprint()) {
        let verdict = block.check(place, held.number);
        canvas.shifted(shake(shake_ticks), |canvas| match (held.number, held.drag, verdict) {
            (Some(number), Drag::Moving(..), Ok(())) => {
                let building = HouseSprite::new(grid.rect(place), grid.cell, number);
                building.shadow(canvas, FINISHED);
                canvas.shifted((-2, -4), |canvas| building.draw(canvas, FINISHED));
                grid::brackets(canvas, grid.rect(place).inset(-2), Ink::WHITE);
            }
            (_, _, Ok(())) => planned_house(canvas, grid, place),
            (_, _, Err(rule)) => {
                violation(canvas, grid, block, place, rule);
            }
        });
        if let Drag::Sizing(_) = held.drag {
            let (area, cursor) = (grid.rect(place), grid.square(editor.cursor.cell));
            let x = if cursor.right() == area.right() { area.right() - 1 } else { area.x };
            let y = if cursor.bottom() == area.bottom() { area.bottom() - 1 } else { area.y };
            canvas.disc(x, y, 5, Ink::VOID);
            canvas.disc(x, y, 4, Ink::ACCENT);
        }
        let (sides, places) =
            (Sides::from(place.shape()), block.places_for(place.shape(), held.number).count());
        let (size, area) = (plan.dimensions(place), plan.area(place));
        return match verdict {
            Ok(()) => {
                let noun = if places == 1 { "place" } else { "places" };
                let text = format_args!("{sides} is {size}, {area}. It fits in {places} {noun}.");
                sidebar::caption(canvas, text, Ink::TEXT, cx);
            }
            Err(rule) => sidebar::caption(canvas, broken(rule), Ink::BAD, cx),
        };
    }
    let selected = editor.selected(block);
    if let Some(house) = selected {
        let area = grid.rect(house.footprint);
        grid::dashes(canvas, area.inset(-1), Ink::WHITE, cx.scenery_clock());
        for (x, y) in corners(area.inset(1)) {
            canvas.fill(Rect::new(x - 3, y - 3, 7, 7), Ink::VOID);
            canvas.fill(Rect::new(x - 2, y - 2, 5, 5), Ink::WHITE);
        }
    }
    if let Some(refusal) = editor.refusal {
        violation(canvas, grid, block, refusal.footprint, refusal.violation);
        sidebar::caption(canvas, broken(refusal.violation), Ink::BAD, cx);
    } else if let Some(house) = selected {
        let (place, name) = (house.footprint, house.name.as_str());
        let (gap, size) = (if name.is_empty() { "" } else { ", " }, plan.dimensions(place));
        let text = format_args!("House {}{gap}{name}: {size}, {}", house.number, plan.area(place));
        sidebar::caption(canvas, text, Ink::TEXT, cx);
    } else if block.is_vacant() {
        let text = cx.keys_or_touch(
            "The block is vacant. Mark two corners, or drag, to add a house.",
            "The block is vacant. Drag from corner to corner to add a house.",
        );
        sidebar::caption(canvas, text, Ink::TEXT, cx);
    } else {
        cx.caption("Drag on the land to build, or tap a house.");
    }
    if !editor.is_off_block && !cx.uses_touch() {
        grid::brackets(canvas, grid.square(editor.cursor.cell), Ink::ACCENT);
    }
}
