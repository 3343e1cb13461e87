//! The three best of a table, on their steps.

use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Sprite, Style};

/// Gold, silver and bronze.
pub(super) const MEDALS: [Hue; 3] = [Hue::Yellow, Hue::Stone, Hue::Orange];
const CELL: i32 = 14;
const STEP_WIDTH: i32 = 4 * CELL;

pub(super) const TROPHY: Sprite = Sprite {
    rows: &[
        "....3333333333321....",
        ".3333w22222222211111.",
        "32..3w22222222211..21",
        "3...3w22222222211...1",
        "3...3w22222222211...1",
        "32..3322222222211..21",
        ".32..32222222211..21.",
        "..321.322222211.221..",
        "....1..3222211..1....",
        "........32211........",
        ".........321.........",
        ".........321.........",
        "........32211........",
        "......333222111......",
        ".....bbbbbbbbbbb.....",
        ".....bbb33322bbb.....",
        ".....ddddddddddd.....",
    ],
    legend: &[(b'w', Ink::WHITE), (b'b', Hue::Brown.base()), (b'd', Hue::Brown.dark())],
};

/// `leaders` are names with their results, the best first.
pub(super) fn draw<'a>(
    canvas: &mut Canvas,
    area: Rect,
    hue: Hue,
    mut leaders: impl Iterator<Item = (&'a str, &'a str)>,
) {
    canvas.gradient(area, &[Ink::VOID, Ink::NIGHT, Ink::DUSK]);
    canvas.bevel(area, Ink::DUSK, Ink::EDGE);
    let floor = area.bottom() - 12;
    for y in area.y + 1..floor {
        let reach = 8 + (y - area.y) / 5;
        canvas.dither(Rect::new(area.mid_x() - reach, y, 2 * reach, 1), hue.deep(), 8);
    }
    canvas.fill(Rect::new(area.x + 1, floor, area.w - 2, 11), Hue::Brown.deep());
    canvas.hline(area.x + 1, floor, area.w - 2, Hue::Brown.dark());
    for (rank, (medal, column)) in (0..).zip(MEDALS.into_iter().zip([0, -1, 1])) {
        let rows = 8 - 2 * rank;
        let middle = area.mid_x() + column * STEP_WIDTH;
        let step = Rect::new(middle - STEP_WIDTH / 2, floor - rows * CELL, STEP_WIDTH, rows * CELL);
        for cell in 0..4 * rows {
            canvas.block(
                Rect::new(step.x + cell % 4 * CELL, step.y + cell / 4 * CELL, CELL, CELL),
                medal,
            );
        }
        let plate = Rect::new(middle - CELL, step.y + CELL, 2 * CELL, 2 * CELL);
        canvas.fill(plate, Ink::VOID);
        canvas.label(plate, rank + 1, Font::Title.ink(medal.light()));
        let Some((name, result)) = leaders.next() else { continue };
        canvas.sprite(middle - TROPHY.width() / 2, step.y - TROPHY.height(), &TROPHY, medal);
        let room = if rank == 0 { area.w - 8 } else { STEP_WIDTH };
        canvas.text(middle, step.y - 44, name, Style::TEXT.centred().within(room));
        canvas.text(
            middle,
            step.y - 32,
            result,
            Font::Body.ink(medal.light()).centred().within(room),
        );
    }
}
