//! The sound device on Windows.
