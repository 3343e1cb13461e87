//! Keeps a finger that goes on tapping from pressing whatever has just come under it.

use crate::input::Source;

/// After this many ticks without a touch there, a tap is meant.
const PAUSE: u32 = 30;
// In CSS pixels.
/// Taps that are this close are at one place.
const SAME_PLACE: f32 = 20.0;
/// How far a hurried thumb wanders.
const WANDERING: f32 = 60.0;

/// What lies under a finger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Nothing,
    Pad,
    /// A game that takes swipes anywhere.
    Swipe,
    Drag,
    Button(Source),
    Picture,
    Dialog,
}

impl Target {
    /// Such a touch is never ignored, and more of them are to be expected.
    fn is_play(self) -> bool {
        matches!(self, Self::Pad | Self::Swipe | Self::Drag)
    }
}

/// A place that was touched a moment ago, in the device's pixels.
struct Spot {
    at: (i32, i32),
    /// What was there then.
    target: Target,
    /// A single tap is not guarded, since the change that follows is what it asked for.
    is_repeated: bool,
    idle_ticks: u32,
}

impl Spot {
    fn is_within(&self, pixels: f32, (x, y): (i32, i32)) -> bool {
        (x - self.at.0).abs().max((y - self.at.1).abs()) as f32 <= pixels
    }

    fn covers(&self, at: (i32, i32), pixel_ratio: f32) -> bool {
        self.target == Target::Swipe || self.is_within(WANDERING * pixel_ratio, at)
    }
}

#[derive(Default)]
pub(super) struct StrayTaps {
    spots: Vec<Spot>,
}

impl StrayTaps {
    /// Notes a finger that lands, and returns whether it was meant for something that has gone.
    pub(super) fn land(
        &mut self,
        at: (i32, i32),
        pixel_ratio: f32,
        target_at: impl Fn((i32, i32)) -> Target,
    ) -> bool {
        let target = target_at(at);
        let is_outdated = |spot: &&mut Spot| {
            spot.is_repeated && spot.covers(at, pixel_ratio) && target_at(spot.at) != spot.target
        };
        if !target.is_play()
            && let Some(spot) = self.spots.iter_mut().find(is_outdated)
        {
            spot.idle_ticks = 0;
            return true;
        }
        let is_here = |spot: &Spot| spot.is_within(SAME_PLACE * pixel_ratio, at);
        let is_repeated = target.is_play() || self.spots.iter().any(is_here);
        // A choice ends all tapping, while in play the other thumb goes on.
        let is_choice = !target.is_play() && target != Target::Nothing;
        self.spots.retain(|spot| !is_choice && !is_here(spot));
        self.spots.push(Spot { at, target, is_repeated, idle_ticks: 0 });
        false
    }

    /// `down` has the places where the fingers that are still down landed.
    pub(super) fn tick(
        &mut self,
        down: impl Iterator<Item = (i32, i32)> + Clone,
        pixel_ratio: f32,
    ) {
        self.spots.retain_mut(|spot| {
            let is_touched = down.clone().any(|at| spot.covers(at, pixel_ratio));
            spot.idle_ticks = if is_touched { 0 } else { spot.idle_ticks + 1 };
            spot.idle_ticks < PAUSE
        });
    }
}
