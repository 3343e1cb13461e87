//! How the program starts and ends on Windows.
