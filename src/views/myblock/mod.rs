//! MyBlock in the window: the designer, the Survey puzzle, and the drawing that they share.

mod attract;
mod designer;
mod draw;
mod export;
mod survey;

pub(crate) use designer::DesignerView;
pub(crate) use export::Format;
pub(crate) use survey::SurveyView;

use std::fmt::{self, Display};

use crate::rules::myblock::{Shape, Size};
use crate::store::Setting;
use crate::views::Context;

/// Rows and columns as the screen shows them: `2×3`.
#[derive(Clone, Copy)]
struct Sides(i32, i32);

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
fn chosen_size(rows: &Setting, cols: &Setting, cx: &Context) -> Size {
    Size::new(cx.settings.number(rows), cx.settings.number(cols)).unwrap_or_default()
}
