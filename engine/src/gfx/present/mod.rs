//! From a frame to a window's pixels: what has changed, and how it is enlarged.

mod damage;
mod scaler;

pub use damage::Damage;
pub use scaler::Scaler;

pub const WIDTH: usize = super::WIDTH as usize;
pub const HEIGHT: usize = super::HEIGHT as usize;

/// A width and a height.
pub type Size = (usize, usize);

/// A rectangle of the frame or of a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}
