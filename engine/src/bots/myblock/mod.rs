//! Help for MyBlock: an exact solver that fits houses onto a block, and hints for Survey.
//!
//! ```
//! # use blockparty_engine as blockparty;
//! use blockparty::bots::myblock::{Fitter, Turning};
//! use blockparty::rules::myblock::{MyBlock, Shape};
//!
//! let block = MyBlock::new(5, 7)?;
//! let houses = [Shape::new(3, 2), Shape::new(2, 3)];
//! assert_eq!(Fitter::new(&block, &houses, Turning::Never).next(), None);
//! assert_eq!(Fitter::new(&block, &houses, Turning::Allowed).count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fit;
mod hint;

pub use fit::{Fitter, Turning};

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::hint::Hint;
