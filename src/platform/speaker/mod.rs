//! Keeps a sound device playing. Each system's `sound` module opens it.
//!
//! A thread of its own opens, watches and reopens the device, so that neither start-up nor a frame
//! ever waits for a sound server.

#[cfg(any(windows, target_os = "macos"))]
pub(super) mod cpal_device;
pub(super) mod device;
pub(super) mod source;

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use flume::Sender;

#[cfg(target_os = "linux")]
use super::linux::sound::open;
#[cfg(target_os = "macos")]
use super::macos::sound::open;
#[cfg(windows)]
use super::windows::sound::open;
use crate::audio::Sound;
use device::{Device, NoDevice, TIMEOUT};
use source::Source;

/// A device with nothing to play for this long is paused, since feeding it silence would be most
/// of the work of a paused game.
const PAUSE_AFTER: Duration = Duration::from_millis(1500);
/// The wait before trying again for a device doubles from the first of these to the second.
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(16);
/// Time for the sound to fade and leave the device's buffer before the program ends.
const FADE_OUT: Duration = Duration::from_millis(60);

/// Plays sounds if there is a device, and is silent if there is none.
pub(super) struct Speaker {
    requests: Option<Sender<Sound>>,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    pub fn start() -> Self {
        let (requests, inbox) = flume::bounded(256);
        let thread = thread::Builder::new().name("speaker".into());
        let thread = thread.spawn(move || run(&Source::new(inbox)));
        Self { requests: Some(requests), thread: thread.ok() }
    }

    pub fn play(&self, sound: Sound) {
        // The queue fills only while a sound server hangs, and play must go on then too.
        self.requests.as_ref().and_then(|requests| requests.try_send(sound).ok());
    }
}

impl Drop for Speaker {
    /// Fades out and closes the device, but does not wait long for one that hangs.
    fn drop(&mut self) {
        self.requests = None;
        let deadline = Instant::now() + 4 * FADE_OUT;
        while self.thread.as_ref().is_some_and(|t| !t.is_finished()) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Keeps a device open whenever there is one to be had, until the [`Speaker`] is dropped.
fn run(source: &Source) {
    let mut wait = FIRST_RETRY;
    while !source.is_closed() {
        let device = open(source);
        let opened = Instant::now();
        if device.and_then(|mut device| play_until_closed(&mut *device, source)).is_ok() {
            return;
        }
        // A device that was working is replaced at once. One that fails as it starts is not.
        if opened.elapsed() > 2 * TIMEOUT {
            wait = FIRST_RETRY;
        } else {
            source.discard_cues_for(wait);
            wait = LONGEST_RETRY.min(wait * 2);
        }
    }
}

fn play_until_closed(device: &mut dyn Device, source: &Source) -> Result<(), NoDevice> {
    let mut last_needed = Instant::now();
    while !source.is_closed() {
        device.play()?;
        if source.needs_device() {
            last_needed = Instant::now();
        } else if last_needed.elapsed() > PAUSE_AFTER {
            device.set_paused(true)?;
            source.wait_for_sound();
            if source.is_closed() {
                return Ok(());
            }
            device.set_paused(false)?;
            last_needed = Instant::now();
        }
    }
    if source.fade_out() {
        let end = Instant::now() + FADE_OUT;
        while Instant::now() < end {
            device.play()?;
        }
    }
    Ok(())
}
