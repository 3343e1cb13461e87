//! MyBlock's designer and its Survey puzzle, as a session knows them.

pub(crate) mod designer;
pub(crate) mod survey;

use std::fmt::{self, Display};

use crate::rules::myblock::{Shape, Size};
use crate::store::{Setting, Settings};

/// Rows and columns as the screen shows them: `2×3`.
#[derive(Clone, Copy)]
pub(crate) struct Sides(pub(crate) i32, pub(crate) i32);

impl From<Shape> for Sides {
    fn from(shape: Shape) -> Self {
        Self(shape.rows, shape.cols)
    }
}

impl From<Size> for Sides {
    fn from(size: Size) -> Self {
        Self(size.rows(), size.cols())
    }
}

impl Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.0, self.1)
    }
}

/// The size of block that two settings choose.
fn chosen_size(rows: &Setting, cols: &Setting, settings: &Settings) -> Size {
    Size::new(settings.number(rows), settings.number(cols)).unwrap_or_default()
}
