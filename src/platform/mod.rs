//! The window, the pads and the speaker.
