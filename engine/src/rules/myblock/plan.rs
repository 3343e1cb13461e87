//! A block with a title and a scale.

use std::fmt::{self, Display};

use super::{Cells, EditError, Footprint, Label, MyBlock, Scale};

/// A design to keep and to show.
///
/// `Display` writes a plan file: the grid with a legend. `FromStr` reads that, and also a bare
/// grid as the console prints it or a spreadsheet saves it.
///
/// ```
/// # use blockparty_engine as blockparty;
/// use blockparty::rules::myblock::Plan;
///
/// let plan: Plan = "Elm Row;;;\n;;;\n;1;1;\n;;;\n".parse()?;
/// assert_eq!(plan.title.as_str(), "Elm Row");
/// assert_eq!(plan.block.display_block(), "0 0 0 0\n0 1 1 0\n0 0 0 0\n");
/// assert_eq!(plan.to_string().parse(), Ok(plan));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The land and its houses.
    pub block: MyBlock,
    /// Empty until the plan is named.
    pub title: Label,
    /// The side of a cell.
    pub scale: Scale,
}

#[doc(hidden)]
impl Plan {
    /// The largest plan as text.
    pub const MAX_BYTES: usize = 64 << 10;

    /// A footprint's depth and width, in the order of rows and columns: `10 × 15 m`.
    pub fn dimensions(&self, footprint: Footprint) -> impl Display + use<> {
        let (deep, wide) = (self.scale.length(footprint.rows), self.scale.length(footprint.cols));
        let symbol = self.scale.units().symbol();
        fmt::from_fn(move |f| write!(f, "{deep} × {wide} {symbol}"))
    }

    /// Why an edit was refused. A house that is in the way is named, if it has a name.
    pub fn explain(&self, refusal: EditError) -> String {
        if let EditError::InTheWay(number, size) = refusal
            && let Some(house) = self.block.house(number).filter(|house| !house.name.is_empty())
        {
            return format!(
                "house {number}, {}, is in the way of a {size} block",
                house.name.as_str()
            );
        }
        refusal.to_string()
    }

    /// The area of some cells: `150 m²`.
    pub fn area<C: Into<Cells>>(&self, cells: C) -> impl Display + use<C> {
        let (area, symbol) = (self.scale.area(cells.into().len()), self.scale.units().symbol());
        fmt::from_fn(move |f| write!(f, "{area} {symbol}²"))
    }
}

impl From<MyBlock> for Plan {
    fn from(block: MyBlock) -> Self {
        Self { block, ..Self::default() }
    }
}
