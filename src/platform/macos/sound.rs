//! The sound device on macOS.
