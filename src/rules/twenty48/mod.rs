//! twenty48
