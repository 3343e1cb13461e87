//! The samples that a device plays: the mixer, fed with the arcade's requests.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use flume::{Receiver, RecvTimeoutError};

use crate::audio::{Mixer, Sound};
use crate::host::lock;

/// Shared between the speaker's thread and, on some systems, the device's own.
#[derive(Clone)]
pub struct Source(Arc<Mutex<State>>);

struct State {
    inbox: Receiver<Sound>,
    mixer: Mixer,
    is_closed: bool,
}

impl State {
    /// Takes one request, if one comes in time.
    fn receive(&mut self, timeout: Duration) -> bool {
        let request = self.inbox.recv_timeout(timeout);
        self.is_closed = request == Err(RecvTimeoutError::Disconnected);
        request.map(|sound| self.mixer.request(sound)).is_ok()
    }
}

impl Source {
    pub(super) fn new(inbox: Receiver<Sound>) -> Self {
        Self(Arc::new(Mutex::new(State { inbox, mixer: Mixer::default(), is_closed: false })))
    }

    /// Fills `output` with the next samples, in one channel.
    pub fn render(&self, output: &mut [f32]) {
        let mut state = lock(&self.0);
        // Read at the last moment, so that a cue waits for nothing but the device.
        while state.receive(Duration::ZERO) {}
        state.mixer.render(output);
    }

    /// Whether the last request has been taken.
    pub(super) fn is_closed(&self) -> bool {
        lock(&self.0).is_closed
    }

    /// Whether something is sounding, or a cue may come at any moment.
    pub(super) fn needs_device(&self) -> bool {
        let state = lock(&self.0);
        !state.mixer.is_idle() || state.mixer.expects_cues()
    }

    /// Blocks until there is something to hear, or never will be.
    pub(super) fn wait_for_sound(&self) {
        let mut state = lock(&self.0);
        while state.mixer.is_idle() && !state.is_closed {
            state.receive(Duration::MAX);
        }
    }

    /// Follows the tune and the volume for a while, and forgets the cues, which would come late.
    pub(super) fn discard_cues_for(&self, time: Duration) {
        let (mut state, end) = (lock(&self.0), Instant::now() + time);
        while state.receive(end.saturating_duration_since(Instant::now())) {}
        state.mixer.drop_cues();
    }

    /// Turns the volume down, and says whether anything was sounding.
    pub(super) fn fade_out(&self) -> bool {
        let mut state = lock(&self.0);
        let was_sounding = !state.mixer.is_idle();
        state.mixer.request(Sound::Volume { music: 0, effects: 0 });
        was_sounding
    }
}
