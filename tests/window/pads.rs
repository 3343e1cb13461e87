//! Each game, played with virtual pads through gilrs.
