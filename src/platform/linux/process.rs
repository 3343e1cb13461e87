//! How the program starts and ends on Linux.
