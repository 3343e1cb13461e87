//! Everything that is kept on disk. No other module opens a file.

pub(crate) mod files;
