//! MyBlock in the window: the designer, the Survey puzzle, and the drawing that they share.

mod attract;
mod designer;
mod draw;
mod export;
mod survey;

pub(crate) use designer::DesignerView;
pub(crate) use export::Format;
pub(crate) use survey::SurveyView;

use crate::games::myblock::Sides;
