//! Each game, played with the keyboard and the mouse.
