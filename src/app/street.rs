//! The street that the cabinets stand on.

use crate::gfx::{Canvas, Font, HEIGHT, Hue, Ink, Rect, Sprite, WIDTH, scatter, wave};
use crate::ui;

/// Where the wall meets the pavement.
pub(super) const PAVEMENT: i32 = 280;
pub(super) const SIGN_AREA: Rect = Rect::new(104, 4, 432, 60);
const KERB: i32 = 304;
const WALL_TOP: i32 = 204;

const LANTERN: Sprite = Sprite {
    rows: &[
        ".....s.....",
        "....sss....",
        "..sssssss..",
        "sssssssssss",
        ".d3wwww32d.",
        ".d3wwww32d.",
        ".d3wwww32d.",
        "..d3ww32d..",
        "..d33332d..",
        "..d22222d..",
        "...sssss...",
        "....sdd....",
    ],
    legend: &[(b's', Hue::Stone.dark()), (b'd', Hue::Stone.deep()), (b'w', Ink::WHITE)],
};
const HYDRANT: Sprite = Sprite {
    rows: &[
        "....21....",
        "..232211..",
        ".23221110.",
        ".11111000.",
        "..232110..",
        "2123s11011",
        "1122s11000",
        "..221110..",
        "..221110..",
        "..221110..",
        "..221110..",
        ".22211100.",
        ".11110000.",
    ],
    legend: &[(b's', Hue::Stone.light())],
};
const BIN: Sprite = Sprite {
    rows: &[
        "......2211......",
        "..222222111110..",
        "2322222111111000",
        ".00000000000000.",
        ".22121121110100.",
        ".23121121110100.",
        ".23121121110100.",
        ".22121121110100.",
        ".22121121110100.",
        ".22121121110100.",
        ".22121121110100.",
        ".22121121110100.",
        ".22121121110100.",
        ".22121121110100.",
        ".22121121110100.",
        "..211111111000..",
    ],
    legend: &[],
};
const CAT_INKS: &[(u8, Ink)] = &[(b'e', Hue::Green.light()), (b'v', Ink::VOID)];
const CAT: [Sprite; 2] = [
    Sprite {
        rows: &[
            "2...2........",
            "22221........",
            "2e2e1........",
            "23v31.......1",
            ".33211......1",
            ".332211....21",
            ".3221211...2.",
            ".2221221..21.",
            ".2122112221..",
            ".3132111.....",
        ],
        legend: CAT_INKS,
    },
    Sprite {
        rows: &[
            "2...2........",
            "22221........",
            "21211.....1..",
            "23v31.....21.",
            ".33211.....2.",
            ".332211....2.",
            ".3221211...2.",
            ".2221221..21.",
            ".2122112221..",
            ".3132111.....",
        ],
        legend: CAT_INKS,
    },
];

/// The letters of the sign, in blocks.
const SIGN: [(&str, Hue); 10] = [
    ("###.#..####.#..####.", Hue::Red),
    ("#...#...#...#...####", Hue::Orange),
    (".##.#..##..##..#.##.", Hue::Yellow),
    (".####...#...#....###", Hue::Green),
    ("#..##.#.##..#.#.#..#", Hue::Cyan),
    ("###.#..####.#...#...", Hue::Pink),
    (".##.#..######..##..#", Hue::Purple),
    ("###.#..####.#.#.#..#", Hue::Blue),
    ("###..#...#...#...#..", Hue::Green),
    ("#.#.#.#.###..#...#..", Hue::Yellow),
];

/// The whole street, with the arcade's name over it.
pub(super) fn front(canvas: &mut Canvas, clock: u32) {
    scenery(canvas, clock);
    sign(canvas, clock);
}

/// The street, with a heading on the right.
pub(super) fn corner(canvas: &mut Canvas, title: &str, hue: Hue, clock: u32) {
    scenery(canvas, clock);
    canvas.text(416, 16, title, Font::Title.ink(hue.light()).shadow(hue.dark()).centred());
}

pub(super) fn scenery(canvas: &mut Canvas, clock: u32) {
    canvas.backdrop("street", |canvas| {
        ui::skyline(canvas, WALL_TOP + 8);
        wall(canvas);
        ground(canvas);
        bunting(canvas);
        [28, WIDTH - 28].into_iter().for_each(|x| lamp(canvas, x));
        canvas.sprite(46, PAVEMENT + 2, &HYDRANT, Hue::Red);
        canvas.sprite(WIDTH - 66, PAVEMENT - 6, &BIN, Hue::Stone);
    });
    ui::stars(canvas, Rect::new(4, 4, 530, 60), clock);
    cat(canvas, WIDTH - 64, WALL_TOP, clock);
}

pub(super) fn cat(canvas: &mut Canvas, x: i32, floor: i32, clock: u32) {
    canvas.sprite(x, floor - 10, &CAT[usize::from(clock % 200 > 160)], Hue::Orange);
}

/// Lights the pavement in front of the selected place.
pub(super) fn pool_of_light(canvas: &mut Canvas, place: Rect, hue: Hue) {
    for row in 0..12 {
        let pool = Rect::new(place.x - 4 - 2 * row, place.bottom() + row, place.w + 8 + 4 * row, 1);
        canvas.dither(pool, hue.dark(), 8 - row / 2);
    }
}

fn wall(canvas: &mut Canvas) {
    let area = Rect::new(0, WALL_TOP, WIDTH, PAVEMENT - WALL_TOP);
    canvas.fill(area, Ink::NIGHT);
    for (row, y) in (area.y + 5..area.bottom()).step_by(6).enumerate() {
        for (column, x) in (-(row as i32 % 2) * 8..WIDTH).step_by(16).enumerate() {
            let near_lamp = (x + 8).min(WIDTH - x - 8) + (y - WALL_TOP) / 3 < 76;
            let (face, top) = match (scatter((row * 64 + column) as u32, 9, 7), near_lamp) {
                (0..2, true) => (Hue::Brown.dark(), Hue::Brown.dark()),
                (_, true) => (Hue::Brown.deep(), Hue::Brown.dark()),
                (0, false) => (Hue::Red.deep(), Hue::Red.deep()),
                (1 | 2, false) => (Ink::PANEL, Ink::DUSK),
                _ => (Hue::Brown.deep(), Hue::Brown.deep()),
            };
            canvas.fill(Rect::new(x, y, 15, 5), face);
            canvas.hline(x, y, 15, top);
        }
    }
    canvas.fill(Rect { h: 4, ..area }, Hue::Stone.deep());
    canvas.hline(0, area.y, WIDTH, Hue::Stone.dark());
    canvas.dither(Rect::new(0, area.y + 4, WIDTH, 3), Ink::VOID, 10);
    canvas.dither(Rect::new(0, area.bottom() - 10, WIDTH, 10), Ink::VOID, 5);
}

fn ground(canvas: &mut Canvas) {
    canvas.fill(Rect::new(0, PAVEMENT, WIDTH, KERB - PAVEMENT), Hue::Stone.deep());
    canvas.dither(Rect::new(0, PAVEMENT, WIDTH, 3), Ink::VOID, 8);
    canvas.hline(0, PAVEMENT + 12, WIDTH, Ink::PANEL);
    for x in (0..=WIDTH).step_by(40) {
        canvas.line((x, PAVEMENT), (x + (x - WIDTH / 2) / 14, KERB - 1), Ink::PANEL);
    }
    canvas.hline(0, KERB, WIDTH, Hue::Stone.base());
    canvas.fill(Rect::new(0, KERB + 1, WIDTH, 3), Hue::Stone.dark());
    (20..WIDTH).step_by(60).for_each(|x| canvas.vline(x, KERB, 4, Hue::Stone.deep()));
    canvas.fill(Rect::new(0, KERB + 4, WIDTH, HEIGHT - KERB), Ink::NIGHT);
    canvas.fill(Rect::new(0, KERB + 4, WIDTH, 2), Ink::VOID);
    for speck in 0..260 {
        canvas.hline(scatter(speck, 11, WIDTH), KERB + 7 + scatter(speck, 12, 34), 2, Ink::PANEL);
    }
    for x in [8, 56, WIDTH - 80, WIDTH - 32] {
        canvas.fill(Rect::new(x, KERB + 26, 24, 2), Hue::Yellow.deep());
    }
}

fn lamp(canvas: &mut Canvas, x: i32) {
    const TOP: i32 = 132;
    canvas.glow(x, TOP + 7, 26, Hue::Yellow.deep(), 2);
    canvas.glow(x, TOP + 7, 18, Hue::Yellow.deep(), 6);
    canvas.glow(x, TOP + 7, 10, Hue::Yellow.dark(), 5);
    for row in 0..10_i32 {
        let reach = 30 - (row - 5).pow(2) / 2;
        canvas.dither(
            Rect::new(x - reach, PAVEMENT + 11 + row, 2 * reach, 1),
            Hue::Yellow.deep(),
            8,
        );
    }
    for (reach, top) in [(1, TOP + 12), (2, PAVEMENT - 16), (3, PAVEMENT + 10)] {
        let post = Rect::new(x - reach, top, 2 * reach + 1, PAVEMENT + 16 - top);
        canvas.fill(post, Hue::Stone.deep());
        canvas.bevel(post, Hue::Stone.dark(), Ink::VOID);
    }
    canvas.sprite(x - 5, TOP, &LANTERN, Hue::Yellow);
}

/// Party flags, strung from each side of the street.
fn bunting(canvas: &mut Canvas) {
    let sag = |x: i32| {
        let along = x % (WIDTH / 2);
        68 + along * (WIDTH / 2 - along) / 1400
    };
    (0..WIDTH).for_each(|x| canvas.pixel(x, sag(x), Ink::EDGE));
    for (flag, x) in (6..WIDTH).step_by(16).enumerate() {
        let hue = Hue::ALL[flag * 3 % 8];
        for (column, length) in (0..).zip([2, 4, 6, 8, 6, 4, 2]) {
            let ink = if column < 4 { hue.dark() } else { hue.deep() };
            canvas.vline(x + column, sag(x + column) + 1, length, ink);
        }
    }
}

fn sign(canvas: &mut Canvas, clock: u32) {
    const CELL: i32 = 8;
    let mut x = 116;
    for (index, (shape, hue)) in SIGN.into_iter().enumerate() {
        // A ripple runs through the letters now and then.
        let phase = (clock % 300).wrapping_sub(60 + 4 * index as u32);
        let y = 16 - if phase < 16 { wave(phase, 32, 5) } else { 0 };
        let cells = || {
            let built = shape.bytes().zip(0..).filter(|&(symbol, _)| symbol == b'#');
            built.map(move |(_, at)| Rect::new(x + at % 4 * CELL, y + at / 4 * CELL, CELL, CELL))
        };
        cells().for_each(|cell| canvas.fill(cell.inset(-1).moved(1, 2), Ink::VOID));
        cells().for_each(|cell| canvas.block(cell, hue));
        let right = cells().map(Rect::right).max().unwrap_or(x);
        x = right + CELL + if index == 4 { 4 * CELL } else { 0 };
    }
}
