//! Gamepads and their motors.
//!
//! gilrs runs on a thread of its own, since finding devices can take longer than a frame.

mod duplicates;
mod mapping;
mod watcher;

use std::thread;
use std::time::Instant;

use flume::Receiver;
use gilrs::ff::{Effect, Repeat, Ticks};

use super::window::Waker;
use crate::app::duration_of;
use crate::input::{PadId, Signal};
use duplicates::DuplicateFilter;
use watcher::PadEvent;

/// Every gamepad. Where the system cannot list them, there are none.
pub(super) struct Pads {
    events: Receiver<PadEvent>,
    duplicates: DuplicateFilter,
    motors: Vec<(PadId, Effect)>,
}

impl Pads {
    /// `wake` is called whenever there is something to poll.
    pub fn start(wake: Waker) -> Self {
        let (sender, events) = flume::bounded(256);
        thread::Builder::new().name("pads".into()).spawn(move || watcher::run(sender, wake)).ok();
        Self { events, duplicates: DuplicateFilter::default(), motors: Vec::new() }
    }

    /// Gives `sink` what has happened since the last call.
    pub fn poll(&mut self, sink: &mut impl FnMut(Signal)) {
        let now = Instant::now();
        for event in self.events.try_iter() {
            match event {
                PadEvent::Rumble(pad, effect) => {
                    self.motors.retain(|&(owner, _)| owner != pad);
                    self.motors.push((pad, effect));
                }
                PadEvent::Signal(signal, time) => {
                    self.motors.retain(|&(pad, _)| signal != Signal::PadLost(pad));
                    self.duplicates.filter(signal, time, sink);
                }
            }
        }
        self.duplicates.advance_to(now, sink);
    }

    /// Rumbles a pad that has motors, at `strength` per cent.
    pub fn rumble(&self, pad: PadId, strength: u8, ticks: u8) {
        if let Some((_, effect)) = self.motors.iter().find(|&&(owner, _)| owner == pad) {
            let length = Ticks::from_ms(duration_of(ticks.into()).as_millis() as u32);
            // A pad that has just been unplugged refuses, and that is no reason to stop play.
            effect
                .set_gain(f32::from(strength.min(100)) / 100.0)
                .and_then(|()| effect.set_repeat(Repeat::For(length)))
                .and_then(|()| effect.play())
                .ok();
        }
    }
}
