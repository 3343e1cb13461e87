//! The editor's layout, and its picture.

use super::PieceEditor;
use super::grid::{Drawing, SIZE};
use crate::games::tetris::HUE;
use crate::games::tetris::draw::well::{Well, draw_preview, hue};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::input::Nav;
use crate::rules::tetris::{Piece, Rotation};
use crate::ui::{self, Context, Counted, ROW, TouchLayout};

const MENU: Rect = Rect::new(12, 44, 208, 288);
pub(super) const LIST: Rect = Rect::new(MENU.x + 8, MENU.y + 8, MENU.w - 16, 14 * ROW);
const DESK: Rect = Rect::new(228, 44, 252, 164);
const TRAY: Rect = Rect::new(228, 216, 252, 116);
/// The grid is laid out like the corner of a well.
pub(super) const GRID: Well = Well { left: DESK.x + 12, floor: DESK.y + 144, cell: 24 };
pub(super) const WELL: Well = Well { left: 500, floor: 324, cell: 12 };
const TURN_SIZE: i32 = 48;
const ROTATION_NAMES: [&str; 4] = ["Spawn", "Right", "180", "Left"];

/// The place in the tray of one of `count` pieces.
pub(super) fn slot(index: usize, count: usize) -> Rect {
    let (columns, rows) = match count {
        ..=8 => (4, 2),
        9..=18 => (6, 3),
        _ => (8, 4),
    };
    let (room, index) = (TRAY.inset(6), index as i32);
    let (w, h) = (room.w / columns, room.h / rows);
    Rect::new(room.x + index % columns * w, room.y + index / columns * h, w, h)
}

pub(super) fn touch_layout() -> TouchLayout {
    let side = i32::from(SIZE) * GRID.cell;
    let paper = Rect::new(GRID.left, GRID.floor - side, side, side);
    TouchLayout::of(DESK)
        .scaled(125)
        .row(MENU)
        .beside(WELL.with_sky().inset(-8))
        .scaled(80)
        .stacked(TRAY)
        .scaled(50)
        .dragged_in(paper)
}

pub(super) fn draw(editor: &PieceEditor, canvas: &mut Canvas, cx: &Context) {
    ui::page(canvas, "Piece editor", HUE);
    [MENU, DESK, TRAY].into_iter().for_each(|area| ui::panel(canvas, area));
    editor.menu.draw(canvas, HUE);
    editor.menu.draw_help(canvas, editor.menu.help(), MENU.bottom());
    draw_grid(editor, canvas);
    draw_tray(editor, canvas);

    let cursor = editor.cursor.filter(|_| !cx.uses_touch());
    let mut hints = if cursor.is_some() { cx.hints() } else { cx.menu_hints(&editor.menu) };
    if cursor.is_some() {
        hints.group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Move");
        hints.add(Nav::Accept, "Fill or erase").add(Nav::Remove, "Clear");
    } else {
        hints.group(&[Nav::Previous, Nav::Next], "Piece");
    }
    hints
        .add(Nav::Extra, "Test")
        .add(Nav::Back, if cursor.is_some() { "Menu" } else { "Back" })
        .draw(canvas);
    editor.test_well.draw(canvas, cx);
    if let Some((_, entry)) = &editor.prompt {
        entry.draw(canvas, HUE, cx.hints());
    }
}

fn draw_grid(editor: &PieceEditor, canvas: &mut Canvas) {
    let piece = editor.library.piece();
    let side = i32::from(SIZE) * GRID.cell;
    let paper = Rect::new(GRID.left, GRID.floor - side, side, side);
    canvas.text(paper.x, DESK.y + 10, piece.name(), Font::Heading.ink(hue(piece.tint()).light()));
    canvas.fill(paper.inset(-2), Hue::Blue.deep());
    canvas.bevel(paper.inset(-2), Hue::Blue.base(), Hue::Blue.dark());
    let mut cells = 0;
    for (x, y) in Drawing::places() {
        if editor.drawing.has((x, y)) {
            canvas.block(GRID.cell(x, y), hue(piece.tint()));
            cells += 1;
        } else {
            canvas.bevel(GRID.cell(x, y), Hue::Blue.dark(), Ink::NIGHT);
            canvas.bits(
                GRID.cell(x, y).mid_x() - 1,
                GRID.cell(x, y).mid_y() - 1,
                &[2, 7, 2],
                1,
                Hue::Blue.dark(),
            );
        }
    }
    if let Some((x, y)) = editor.cursor {
        canvas.outline(GRID.cell(x, y), Ink::WHITE);
        canvas.outline(GRID.cell(x, y).inset(-1), Ink::ACCENT);
        canvas.outline(GRID.cell(x, y).inset(1), Ink::VOID);
    }
    let status = (paper.x, paper.bottom() + 7);
    if cells == 0 {
        canvas.text(
            status.0,
            status.1,
            "Empty: a piece needs at least one cell",
            Font::Body.ink(Ink::BAD),
        );
    } else {
        let total: u32 =
            editor.library.set().pieces().iter().map(|it| u32::from(it.frequency())).sum();
        let (cells, total) = (Counted(cells as u64, "cell"), Counted(total.into(), "piece"));
        let text = format_args!("{cells} · {} in every {total}", piece.frequency());
        canvas.text(status.0, status.1, text, Style::MUTED);
    }
    for (rotation, place) in Rotation::ALL.into_iter().zip(0..) {
        let (x, y) =
            (paper.right() + 12 + place % 2 * (TURN_SIZE + 4), paper.y - 2 + place / 2 * 68);
        canvas.text(
            x + TURN_SIZE / 2,
            y - 4,
            ROTATION_NAMES[rotation as usize],
            Style::MUTED.centred(),
        );
        let area = Rect::new(x, y + 8, TURN_SIZE, TURN_SIZE);
        canvas.fill(area, Ink::VOID);
        canvas.bevel(area, Ink::DUSK, Ink::HAZE);
        if cells > 0 {
            draw_turn(canvas, area, piece, rotation);
        }
    }
}

/// A rotation inside the square that the piece rotates in.
fn draw_turn(canvas: &mut Canvas, area: Rect, piece: &Piece, rotation: Rotation) {
    let size = i32::from(piece.size());
    let cell = ((area.w - 6) / size).min(12);
    let square = area.centred(size * cell, size * cell);
    canvas.fill(square, Ink::PANEL);
    let (well, (left, bottom)) =
        (Well { left: square.x, floor: square.bottom(), cell }, piece.corner(rotation));
    for (x, y) in piece.shape(rotation).cells() {
        canvas.block(well.cell(left + x, bottom + y), hue(piece.tint()));
    }
}

fn draw_tray(editor: &PieceEditor, canvas: &mut Canvas) {
    let pieces = editor.library.set().pieces();
    canvas.fill(TRAY.inset(4), Ink::VOID);
    for (index, piece) in pieces.iter().enumerate() {
        let slot = slot(index, pieces.len());
        if index == editor.library.piece_index() {
            canvas.rounded(slot, Ink::ACCENT);
            canvas.rounded(slot.inset(1), Ink::HAZE);
        }
        draw_preview(canvas, slot.inset(3), piece, slot.h / 4, hue(piece.tint()));
    }
}
