//! Every colour in the arcade, by role, for each theme.

use crate::sim::{Names, Seat, named_enum};

/// A colour's role. The theme decides what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink(u8);

const NEUTRALS: usize = 9;
const INKS: usize = NEUTRALS + 4 * Hue::ALL.len();

impl Ink {
    /// The darkest: outlines, shadows, the inside of a well.
    pub const VOID: Self = Self(0);
    /// The top of the sky, and the darkest scenery.
    pub const NIGHT: Self = Self(1);
    /// The face of a panel.
    pub const PANEL: Self = Self(2);
    /// Quiet scenery and grid lines.
    pub const DUSK: Self = Self(3);
    /// The glow at the horizon, and the chosen row of a menu.
    pub const HAZE: Self = Self(4);
    /// The rim of a panel. Too dim for text.
    pub const EDGE: Self = Self(5);
    /// Labels and other secondary text.
    pub const MUTED: Self = Self(6);
    pub const TEXT: Self = Self(7);
    /// The brightest: glints and flashes.
    pub const WHITE: Self = Self(8);

    /// Text that asks for attention.
    pub const ACCENT: Self = Hue::Yellow.base();
    pub const GOOD: Self = Hue::Green.light();
    pub const BAD: Self = Hue::Red.light();
}

named_enum! {
    /// A ramp of four shades.
    ///
    /// In every theme, `light` can be read on the neutrals up to `HAZE`, and `VOID` can be read
    /// on `base` and `light`.
    pub enum Hue {
        Red = "red", Orange = "orange", Yellow = "yellow", Green = "green", Cyan = "cyan",
        Blue = "blue", Purple = "purple", Pink = "pink", Brown = "brown", Stone = "stone",
    }
}

/// The usual colour of each seat, in every game for several.
pub const SEAT_HUES: [Hue; 8] =
    [Hue::Cyan, Hue::Pink, Hue::Green, Hue::Orange, Hue::Purple, Hue::Yellow, Hue::Blue, Hue::Red];

/// The colour of whoever plays a seat.
pub fn player_hue(names: &Names, seat: Seat) -> Hue {
    SEAT_HUES[usize::from(names.colour(seat))]
}

impl Hue {
    /// 0 is the darkest shade and 3 the lightest.
    pub const fn shade(self, shade: u8) -> Ink {
        Ink(NEUTRALS as u8 + 4 * self as u8 + if shade < 3 { shade } else { 3 })
    }

    /// Dark enough for scenery.
    pub const fn deep(self) -> Ink {
        self.shade(0)
    }

    pub const fn dark(self) -> Ink {
        self.shade(1)
    }

    pub const fn base(self) -> Ink {
        self.shade(2)
    }

    pub const fn light(self) -> Ink {
        self.shade(3)
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Theme {
        #[default]
        Night = "night",
        Sunset = "sunset",
        Handheld = "handheld",
        ColourBlind = "colour-blind",
        HighContrast = "high-contrast",
    }
}

type Neutrals = [u32; NEUTRALS];
type Ramps = [[u32; 4]; Hue::ALL.len()];

const NIGHT: Neutrals =
    [0x07060f, 0x0f0e24, 0x191834, 0x242348, 0x37316a, 0x57549a, 0xa9abd6, 0xeeecf7, 0xfffdf0];
const SUNSET: Neutrals =
    [0x10060d, 0x220d22, 0x2e142a, 0x451c3a, 0x662744, 0xa04e5e, 0xe0b0b0, 0xfdeee2, 0xfffdf0];
const STARK: Neutrals =
    [0x000000, 0x000000, 0x000000, 0x1c1c24, 0x30304a, 0xb0b0c8, 0xe4e4ec, 0xffffff, 0xffffff];

// Neighbouring ramps share their ends, which keeps the palette small and consistent.
const ARCADE: Ramps = [
    [0x4a1535, 0xa3244a, 0xf0484f, 0xffa08f],
    [0x3d2430, 0xb8502c, 0xf78c32, 0xffcf8a],
    [0x6e4238, 0xc98a2b, 0xfad346, 0xfff3b0],
    [0x143c38, 0x27794a, 0x52c45a, 0xb5ee85],
    [0x15345a, 0x1e82a6, 0x3ccfe0, 0xb0f5ee],
    [0x15345a, 0x2f4bb0, 0x4f82f2, 0xa3c8ff],
    [0x351c5e, 0x6d35ad, 0xab62e8, 0xe0b3ff],
    [0x4a1535, 0xad3585, 0xf76bb0, 0xffc2d9],
    [0x3d2430, 0x6e4238, 0xb0764c, 0xffcf8a],
    [0x2b2d42, 0x4d526e, 0x8a8fa8, 0xc9cbd9],
];
// After Okabe and Ito's set for colour-blind readers; the hues differ in lightness too.
const DISTINCT: Ramps = [
    [0x40200c, 0x8f3f00, 0xd55e00, 0xffb380],
    [0x4a3408, 0xa06e00, 0xe69f00, 0xffd98a],
    [0x4a4610, 0xaaa124, 0xf0e442, 0xfffab8],
    [0x0a3a30, 0x006b4f, 0x009e73, 0x8ae6c8],
    [0x15345a, 0x3585b3, 0x7fcdf5, 0xd0eeff],
    [0x0c2a4a, 0x004f85, 0x1c82c8, 0x9cccf0],
    [0x45233a, 0x8f4f73, 0xcc79a7, 0xf2c4de],
    [0x45233a, 0xb090a8, 0xf2dcec, 0xfffdf0],
    [0x3d2430, 0x6e4238, 0xb0764c, 0xffd98a],
    [0x2b2d42, 0x4d526e, 0x8a8fa8, 0xc9cbd9],
];
const VIVID: Ramps = [
    [0x480010, 0xb01020, 0xff5050, 0xffb8b0],
    [0x482000, 0xb85800, 0xff9a1a, 0xffd8a0],
    [0x484000, 0xb8a000, 0xffee20, 0xffffc0],
    [0x003818, 0x108830, 0x38ee58, 0xc0ffb8],
    [0x003848, 0x0890b0, 0x28eeff, 0xc8ffff],
    [0x081860, 0x2848d0, 0x6898ff, 0xc0d8ff],
    [0x300860, 0x7828c8, 0xc878ff, 0xecd0ff],
    [0x480830, 0xb82888, 0xff80d0, 0xffd8f0],
    [0x302010, 0x785028, 0xc89058, 0xffd8a0],
    [0x282830, 0x606070, 0xb0b0c8, 0xe4e4ec],
];
const LCD: [u32; 4] = [0x0b1e14, 0x21422d, 0x92b856, 0xe0f2bc];
const LCD_NEUTRALS: Neutrals =
    [LCD[0], LCD[0], LCD[0], LCD[1], LCD[1], LCD[2], LCD[2], LCD[3], LCD[3]];

/// The colours of one theme, as `0x00RRGGBB`.
#[derive(Clone, Debug)]
pub(super) struct Palette([u32; INKS]);

impl Palette {
    pub(super) fn of(theme: Theme) -> Self {
        let (neutrals, ramps) = match theme {
            Theme::Night => (NIGHT, ARCADE),
            Theme::Sunset => (SUNSET, ARCADE),
            Theme::Handheld => (LCD_NEUTRALS, [LCD; Hue::ALL.len()]),
            Theme::ColourBlind => (NIGHT, DISTINCT),
            Theme::HighContrast => (STARK, VIVID),
        };
        let mut colours = [0; INKS];
        colours[..NEUTRALS].copy_from_slice(&neutrals);
        colours[NEUTRALS..].copy_from_slice(ramps.as_flattened());
        Self(colours)
    }

    pub(super) fn colour(&self, ink: Ink) -> u32 {
        self.0[usize::from(ink.0)]
    }

    pub(super) fn colours(&self) -> &[u32] {
        &self.0
    }
}

impl Theme {
    /// Whether blocks carry a pattern for each hue, because colour alone may not tell them apart.
    pub fn has_patterns(self) -> bool {
        matches!(self, Self::Handheld | Self::ColourBlind)
    }

    pub(super) fn darken(self, pixels: &mut [u32]) {
        if self == Self::Handheld {
            pixels
                .iter_mut()
                .for_each(|pixel| *pixel = if *pixel >= LCD[2] { LCD[1] } else { LCD[0] });
        } else {
            // A quarter and a sixteenth of each channel, with a little blue so that it leans cool.
            let shade = |pixel: u32| (pixel >> 2 & 0x3f3f3f) + (pixel >> 4 & 0x0f0f0f) + 0x020208;
            pixels.iter_mut().for_each(|pixel| *pixel = shade(*pixel));
        }
    }

    /// The WCAG 2 contrast ratio of two inks, from 1 to 21.
    pub fn contrast(self, one: Ink, other: Ink) -> f64 {
        let palette = Palette::of(self);
        let luminance = |ink: Ink| {
            let [_, red, green, blue] = palette.colour(ink).to_be_bytes().map(|byte| {
                let value = f64::from(byte) / 255.0;
                if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
            });
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        let ratio = luminance(one) / luminance(other);
        ratio.max(ratio.recip())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_enough_contrast_in_every_theme() {
        let grounds = [Ink::VOID, Ink::NIGHT, Ink::PANEL, Ink::DUSK, Ink::HAZE];
        let lights = Hue::ALL.iter().map(|hue| hue.light());
        let on_dark = lights
            .chain([Ink::MUTED, Ink::TEXT, Ink::WHITE, Ink::ACCENT])
            .flat_map(|text| grounds.map(|ground| (text, ground)));
        let on_blocks =
            Hue::ALL.iter().flat_map(|hue| [(Ink::VOID, hue.base()), (Ink::VOID, hue.light())]);
        for (text, ground) in on_dark.chain(on_blocks) {
            for &theme in Theme::ALL {
                let ratio = theme.contrast(text, ground);
                let least = if theme == Theme::HighContrast { 6.0 } else { 4.5 };
                assert!(ratio >= least, "{theme}: {text:?} on {ground:?} is {ratio:.2}");
            }
        }
    }

    #[test]
    fn the_handheld_has_four_shades() {
        let mut colours = Palette::of(Theme::Handheld).colours().to_vec();
        colours.sort_unstable();
        colours.dedup();
        assert_eq!(colours.len(), 4);
    }
}
