//! The numbers that a PC keyboard gives to the keys that type. Linux and Windows both use them.

use crate::input::Key::{self, *};

/// The first number of each run, and its keys.
const RUNS: [(u8, &[Key]); 6] = [
    (2, &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]),
    (12, &[Minus, Equal]),
    (16, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (30, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote]),
    (43, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
    (86, &[Iso]),
];

fn all() -> impl Iterator<Item = (u8, Key)> {
    RUNS.into_iter().flat_map(|(first, keys)| (first..).zip(keys.iter().copied()))
}

pub(super) fn key(scancode: u8) -> Option<Key> {
    all().find(|it| it.0 == scancode).map(|it| it.1)
}

pub(super) fn scancode(key: Key) -> Option<u8> {
    all().find(|it| it.1 == key).map(|it| it.0)
}
