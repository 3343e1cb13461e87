//! Pixels: a `u32` canvas that draws with palette roles, and knows nothing of any game.

mod canvas;
mod glyph;
mod glyphs;
mod image;
mod motion;
mod palette;
mod particles;
pub mod present;
mod rect;
mod shapes;
mod sprite;
mod text;
mod upscale;

pub use canvas::Canvas;
pub use glyphs::can_draw;
pub use image::{Clip, png};
pub use motion::{blink, ease_out, lerp, scatter, shake, wave};
pub use palette::{Hue, Ink, SEAT_HUES, Theme, player_hue};
pub use particles::Particles;
pub use rect::Rect;
pub use sprite::Sprite;
pub use text::{Align, Font, LINE, Style, wrap};
pub use upscale::upscale;

/// The width of the frame in pixels.
pub const WIDTH: i32 = 640;
/// The height of the frame in pixels.
pub const HEIGHT: i32 = 360;
/// The whole frame.
pub const SCREEN: Rect = Rect::new(0, 0, WIDTH, HEIGHT);
