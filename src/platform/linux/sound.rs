//! The sound device on Linux.
