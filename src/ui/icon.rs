//! Icons and a backdrop for the pictures on tiles.

use crate::gfx::{Canvas, Hue, Ink, Rect, scatter, wave};

/// Eleven rows of eleven pixels. Digits are shades of a hue, `w` is white and `v` is black.
#[derive(Clone, Copy)]
pub(crate) struct Icon(&'static str);

impl Icon {
    const SIDE: i32 = 11;

    pub(crate) const DISK: Self = Self(
        "333333333..\
         32wwwww223.\
         32www0w2221\
         32www0w2221\
         32wwwww2221\
         32222222221\
         32wwwwwww21\
         32w11111w21\
         32wwwwwww21\
         32w111www21\
         21111111111",
    );
    pub(crate) const SUITCASE: Self = Self(
        "...........\
         ...wwwww...\
         ...w...w...\
         33033333033\
         32022222021\
         32022222021\
         31w11111w11\
         32022222021\
         32022222021\
         32022222021\
         21011111011",
    );
    pub(crate) const JOYSTICK: Self = Self(
        "...332.....\
         ..3w221....\
         ..32221....\
         ...211.....\
         ....w......\
         ....w......\
         ....w...ww.\
         .333333333.\
         32222222221\
         32222222221\
         .111111111.",
    );
    pub(crate) const FLAG: Self = Self(
        "3wwvvwwvv..\
         3wwvvwwvvww\
         3vvwwvvwwww\
         3vvwwvvwwvv\
         3wwvvwwvvvv\
         3wwvvwwvvww\
         2........ww\
         2..........\
         2..........\
         2..........\
         11.........",
    );
    pub(crate) const STOPWATCH: Self = Self(
        "....333....\
         .....2...3.\
         ...33322.2.\
         ..3wwwww2..\
         .3wwwvwww1.\
         .3wwwvwww1.\
         .3wwwvvvw1.\
         .2wwwwwww1.\
         .2wwwwwww1.\
         ..2wwwww1..\
         ...11111...",
    );
    pub(crate) const HOURGLASS: Self = Self(
        ".wwwwwwwww.\
         ..w.....w..\
         ..w33332w..\
         ...w332w...\
         ....w2w....\
         ....w2w....\
         ...w.2.w...\
         ..w..3..w..\
         ..w.332.w..\
         ..w33222w..\
         .wwwwwwwww.",
    );
    pub(crate) const SHOVEL: Self = Self(
        "...33332...\
         ...3...1...\
         ....321....\
         .....2.....\
         .....2.....\
         .....2.....\
         ..wwwwwww..\
         ..wwwvwww..\
         ..wwwvwww..\
         ...wwwww...\
         ....www....",
    );
    pub(crate) const PENCIL: Self = Self(
        "........ww.\
         .......wwww\
         ......33www\
         .....3321w.\
         ....3321...\
         ...3321....\
         ..3321.....\
         .w321......\
         .ww1.......\
         wwww.......\
         ww.........",
    );
    pub(crate) const BOLT: Self = Self(
        ".....3333..\
         ....3w32...\
         ...3w32....\
         ..3w32.....\
         .33333332..\
         ....3321...\
         ...3321....\
         ...321.....\
         ..321......\
         ..21.......\
         .2.........",
    );
    pub(crate) const DUMBBELL: Self = Self(
        "...........\
         ...........\
         .33.....33.\
         332.....321\
         332.....321\
         332wwwww321\
         332.....321\
         321.....211\
         .11.....11.\
         ...........\
         ...........",
    );
    pub(crate) const SPEAKER: Self = Self(
        "......3....\
         .....32....\
         ....322..w.\
         3333222...w\
         3222222.w.w\
         3222222.w.w\
         3222222.w.w\
         2111222...w\
         ....122..w.\
         .....11....\
         ......1....",
    );
    pub(crate) const GAMEPAD: Self = Self(
        "...........\
         .....w.....\
         .....w.....\
         .333333333.\
         32v22222w21\
         3vvv222w2w1\
         32v22222w21\
         32222222221\
         3221...3221\
         .11.....11.\
         ...........",
    );
    pub(crate) const WINDOW: Self = Self(
        "33333333333\
         32222w2w2w1\
         31111111111\
         3vvvvvvvvv1\
         3vwwvvvvvv1\
         3vwvvvvvvv1\
         3vvvvvvvvv1\
         3vvvvvvvwv1\
         3vvvvvvwwv1\
         3vvvvvvvvv1\
         21111111111",
    );

    /// Draws it as large as fits in the middle of `area`, bobbing gently.
    pub(crate) fn draw(self, canvas: &mut Canvas, area: Rect, hue: Hue, clock: u32) {
        let scale = (area.w.min(area.h) / (Self::SIDE + 1)).clamp(1, 6);
        let side = Self::SIDE * scale;
        let place = area.centred(side, side).moved(0, wave(clock, 90, 2));
        for (symbol, at) in self.0.bytes().zip(0..) {
            let ink = match symbol {
                b'0'..=b'3' => hue.shade(symbol - b'0'),
                b'w' => Ink::WHITE,
                b'v' => Ink::VOID,
                _ => continue,
            };
            let (x, y) = (place.x + at % Self::SIDE * scale, place.y + at / Self::SIDE * scale);
            canvas.fill(Rect::new(x + 1, y + 1, scale + scale / 3, scale + scale / 3), Ink::VOID);
            canvas.fill(Rect::new(x, y, scale, scale), ink);
        }
    }

    /// A whole picture: the icon in front of [`night_sky`].
    pub(crate) fn draw_scene(self, canvas: &mut Canvas, area: Rect, hue: Hue, clock: u32) {
        night_sky(canvas, area, hue, clock);
        self.draw(canvas, area.inset(area.h / 8), hue, clock);
    }
}

/// Fills `area` with a sky that glows in `hue` behind some roofs.
pub(crate) fn night_sky(canvas: &mut Canvas, area: Rect, hue: Hue, clock: u32) {
    canvas.gradient(area, &[Ink::VOID, Ink::NIGHT, hue.deep(), hue.dark()]);
    for star in 0..(area.w * area.h / 500) as u32 {
        let (x, y) = (scatter(star, 1, area.w), scatter(star, 2, area.h / 2));
        let twinkles = (clock / 12 + 7 * star).is_multiple_of(16);
        canvas.pixel(area.x + x, area.y + y, if twinkles { Ink::WHITE } else { Ink::EDGE });
    }
    for (x, tower) in (area.x..area.right()).step_by(11).zip(16 * hue as u32..) {
        let h = 4 + scatter(tower, 3, area.h / 4 + 1);
        canvas.fill(Rect::new(x, area.bottom() - h, 10, h), Ink::NIGHT);
        let window = Rect::new(x + 2 + scatter(tower, 4, 5), area.bottom() - h + 3, 1, 2);
        canvas.fill(window, Hue::Yellow.dark());
    }
}
