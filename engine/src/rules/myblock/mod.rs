//! MyBlock: laying out houses on a block of land, and the [`survey`] puzzle made from it.
//!
//! A [`MyBlock`] holds houses and enforces the four rules. A [`Plan`] adds a title and a scale,
//! and reads and writes itself as text. The `Designer` edits a plan by commands, so that a
//! [`Timeline`](crate::sim::Timeline) can undo, save and replay the work.
//!
//! ```
//! # use blockparty_engine as blockparty;
//! use blockparty::rules::myblock::{MyBlock, Violation};
//!
//! let mut block = MyBlock::new(4, 7)?;
//! assert_eq!(block.add_house(1, 1, 2, 2), Ok(1));
//! assert_eq!(block.add_house(1, 3, 1, 1), Err(Violation::Touches(1)));
//! assert_eq!(block.add_house(1, 4, 1, 2), Ok(2));
//! assert_eq!(block.display_block().lines().nth(1), Some("0 1 1 0 2 2 0"));
//! block.clear_block();
//! assert!(block.is_vacant());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod cells;
mod command;
mod designer;
mod formats;
mod geometry;
mod label;
mod measure;
mod plan;
pub mod survey;

use crate::sim::{BadValue, split_word};
pub use block::{MyBlock, Violation};
pub(crate) use command::MAX_HOUSES;
pub use geometry::{Footprint, Shape, Size};
pub use label::Label;
pub use plan::Plan;

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    block::{EditError, House},
    cells::{Cell, Cells},
    command::Command,
    designer::{Designer, Event},
    measure::{Scale, Units},
};

/// Reads a whole number. One too large for any block saturates, and so breaks the usual rule.
#[doc(hidden)]
pub fn whole_number(word: &str) -> Result<i32, BadValue> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    let word = word.trim();
    let only_digits = word.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    word.parse().or_else(|error: std::num::ParseIntError| match error.kind() {
        PosOverflow if only_digits => Ok(i32::MAX),
        NegOverflow if only_digits => Ok(i32::MIN),
        _ => Err(BadValue::expected("a whole number", word)),
    })
}
