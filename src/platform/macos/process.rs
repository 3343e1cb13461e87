//! How the program ends on macOS.

#[path = "../linux/process.rs"]
mod signals;

pub use signals::set_termination_handler;
