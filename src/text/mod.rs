//! The games at the console, over any reader and writer.

mod console;
pub(crate) mod myblock;
pub(crate) mod twenty48;

pub(crate) use console::{Console, Stop};
