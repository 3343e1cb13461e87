//! 2048 as text.

mod json;
