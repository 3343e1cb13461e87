//! Timing for effects.

use crate::views::Context;

/// How much movement the player wants.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// How long two ticks of animation last at their speed.
    two_ticks: u32,
    is_calm: bool,
}

impl Motion {
    pub(super) fn of(cx: &Context) -> Self {
        Self { two_ticks: cx.duration(2), is_calm: cx.is_calm() }
    }

    /// The length of a movement or a flash: none under reduced motion.
    pub(super) fn ticks(self, usual: u32) -> u32 {
        if self.is_calm { 0 } else { (usual * self.two_ticks).div_ceil(2) }
    }

    /// Whether there may be sparks and shaking.
    pub(super) fn is_lively(self) -> bool {
        self.ticks(1) > 0
    }
}

/// Something that shows for a while.
#[derive(Clone, Copy)]
pub(super) struct Brief<T> {
    shown: Option<T>,
    age: u32,
    length: u32,
}

impl<T> Default for Brief<T> {
    fn default() -> Self {
        Self { shown: None, age: 0, length: 0 }
    }
}

impl<T: Copy> Brief<T> {
    pub(super) fn new(shown: T, length: u32) -> Self {
        Self { shown: Some(shown), age: 0, length }
    }

    pub(super) fn tick(&mut self) {
        self.age = (self.age + 1).min(self.length);
    }

    /// What it is, its age and its length, for as long as it shows.
    pub(super) fn get(&self) -> Option<(T, u32, u32)> {
        self.shown.filter(|_| self.age < self.length).map(|shown| (shown, self.age, self.length))
    }
}
