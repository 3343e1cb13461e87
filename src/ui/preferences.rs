//! The settings that all games share.

use crate::gfx::Theme;
use crate::store::{Kind, Setting};

pub(crate) const THEME: Setting = Setting {
    path: "display.theme",
    label: "Theme",
    help: "The colours. Handheld and colour-blind give each piece a pattern.",
    kind: Kind::Choice { default: 0, names: Theme::NAMES },
};
pub(crate) const SCALE: Setting = Setting {
    path: "display.scale",
    label: "Window scale",
    help: "The window's size, as a multiple of 640x360. It is made smaller to fit the desktop.",
    kind: Kind::Number { default: 2, min: 1, max: 8, step: 1, unit: "×", words: &[] },
};
pub(crate) const BORDERLESS: Setting = Setting {
    path: "display.borderless",
    label: "Borderless",
    help: "A window without its frame.",
    kind: Kind::Toggle { default: false },
};
pub(crate) const SCANLINES: Setting = Setting {
    path: "display.scanlines",
    label: "Scanlines",
    help: "Dark lines as on a CRT, at a scale of 2 or more.",
    kind: Kind::Toggle { default: false },
};
pub(crate) const FULL_SCREEN: Setting = Setting {
    path: "display.full-screen",
    label: "Full screen",
    help: "F11 and Alt+Enter switch it too.",
    kind: Kind::Toggle { default: false },
};
pub(crate) const WHOLE_SCALE: Setting = Setting {
    path: "display.whole-scale",
    label: "Integer scaling",
    help: "Exact pixels with a black border, instead of a picture that fills the window.",
    kind: Kind::Toggle { default: false },
};
pub(crate) const REDUCED_MOTION: Setting = Setting {
    path: "display.reduced-motion",
    label: "Reduced motion",
    help: "No shake, flashes, sparks, wipes or moving scenery.",
    kind: Kind::Toggle { default: false },
};
pub(crate) const ANIMATION: Setting = Setting {
    path: "display.animation",
    label: "Animation speed",
    help: "How fast things slide and pop. It never changes the rules.",
    kind: Kind::Choice { default: 1, names: &["slow", "normal", "fast", "instant"] },
};
/// The length of an animation at each speed, in halves of its normal length.
pub(super) const ANIMATION_HALVES: [u32; 4] = [3, 2, 1, 0];

const fn volume(default: i32) -> Kind {
    Kind::Number { default, min: 0, max: 10, step: 1, unit: "", words: &[(0, "off")] }
}

pub(crate) const MUSIC: Setting = Setting {
    path: "sound.music",
    label: "Music",
    help: "The volume of the music.",
    kind: volume(6),
};
pub(crate) const EFFECTS: Setting = Setting {
    path: "sound.effects",
    label: "Effects",
    help: "The volume of the sound effects.",
    kind: volume(8),
};
pub(crate) const MUTE: Setting = Setting {
    path: "sound.mute",
    label: "Mute",
    help: "Silences the music and the effects, and keeps their volumes.",
    kind: Kind::Toggle { default: false },
};
pub(crate) const DEAD_ZONE: Setting = Setting {
    path: "gamepad.dead-zone",
    label: "Dead zone",
    help: "How far a stick must tilt to count, in percent.",
    kind: Kind::Number { default: 40, min: 10, max: 90, step: 5, unit: "%", words: &[] },
};
pub(crate) const RUMBLE: Setting = Setting {
    path: "gamepad.rumble",
    label: "Rumble",
    help: "Shakes the pad at big moments.",
    kind: Kind::Toggle { default: true },
};

pub(crate) const DISPLAY: [&Setting; 4] = [&THEME, &SCANLINES, &REDUCED_MOTION, &ANIMATION];
pub(crate) const WINDOW: [&Setting; 4] = [&FULL_SCREEN, &SCALE, &BORDERLESS, &WHOLE_SCALE];
/// What is left of those where the window is not ours.
pub(crate) const SCREEN: [&Setting; 2] = [&FULL_SCREEN, &WHOLE_SCALE];
pub(crate) const SOUND: [&Setting; 3] = [&MUSIC, &EFFECTS, &MUTE];
pub(crate) const GAMEPAD: [&Setting; 2] = [&DEAD_ZONE, &RUMBLE];

pub(crate) const LAST_ADDRESS: Setting = Setting {
    path: "party.address",
    label: "Address",
    help: "The address of the room that was last joined by typing it.",
    kind: Kind::Text { default: "" },
};

pub(crate) const ASKS_NAME: Setting = Setting {
    path: "party.ask-name",
    label: "Ask for a name",
    help: "Whether Party asks for a name when none is set. It turns this off once it has asked.",
    kind: Kind::Toggle { default: true },
};

pub(crate) const PARTY: [&Setting; 2] = [&LAST_ADDRESS, &ASKS_NAME];
