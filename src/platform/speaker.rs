//! The sound device. This is the only file that knows maudio.
//!
//! A thread of its own opens, watches and reopens the device, so that neither start-up nor a frame
//! ever waits for a sound server.

use std::mem;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::audio::{Mixer, Sound};

/// Named one by one, since the default list goes on to JACK, which prints, and then to a null
/// device, which would hide that there is no sound.
const BACKENDS: &[Backend] = cfg_select! {
    windows => &[Backend::Wasapi, Backend::DSound],
    target_vendor = "apple" => &[Backend::CoreAudio],
    target_os = "linux" => &[Backend::PulseAudio, Backend::Alsa],
    _ => &[Backend::PulseAudio, Backend::Sndio, Backend::Audio4, Backend::Oss],
};

/// A device that has asked for nothing in this time is lost.
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// The wait before trying again for a device doubles up to this.
const LONGEST_RETRY: Duration = Duration::from_secs(16);
/// Time for the sound to fade and leave the device's buffer before the program ends.
const FADE_OUT: Duration = Duration::from_millis(60);

/// Plays sounds if there is a device, and is silent if there is none.
pub(super) struct Speaker {
    requests: Option<SyncSender<Sound>>,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    pub fn start() -> Self {
        let (requests, inbox) = mpsc::sync_channel(256);
        let thread = thread::Builder::new().name("speaker".into()).spawn(move || serve(&inbox));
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

#[derive(Clone)]
struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn serve(inbox: &Receiver<Sound>) {
    let mut keeper = Keeper {
        mixer: SharedMixer(Arc::new(Mutex::new(Mixer::new()))),
        state: Keeper::LOST,
        next_check: Instant::now(),
    };
    loop {
        if Instant::now() >= keeper.next_check {
            keeper.check();
        }
        match inbox.recv_timeout(keeper.next_check.saturating_duration_since(Instant::now())) {
            Ok(sound) => keeper.play(sound),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return keeper.fade_out(),
        }
    }
}

struct Output(Device<f32>);

impl Drop for Output {
    fn drop(&mut self) {
        // Closing a running device waits for its next callback, which a lost one never makes.
        self.0.device_stop().ok();
    }
}

enum State {
    Missing {
        /// How long to wait if the next attempt fails too.
        wait: Duration,
    },
    Playing {
        device: Output,
        /// Whether there has been nothing to play since the last check.
        unused: bool,
    },
    /// Stopped, since feeding a device silence would be most of the work of a paused game.
    Resting(Output),
}

/// Keeps a device running whenever there is one to be had and something to play.
struct Keeper {
    mixer: SharedMixer,
    state: State,
    next_check: Instant,
}

impl Keeper {
    const LOST: State = State::Missing { wait: CHECK_EVERY };

    fn play(&mut self, sound: Sound) {
        self.mixer.lock().hear(sound);
        self.state = match mem::replace(&mut self.state, Self::LOST) {
            State::Playing { device, .. } => State::Playing { device, unused: false },
            State::Resting(mut device) if !self.mixer.lock().is_idle() => {
                self.next_check = Instant::now() + CHECK_EVERY;
                let started = device.0.device_start();
                started.map_or(Self::LOST, |()| State::Playing { device, unused: false })
            }
            unchanged => unchanged,
        };
    }

    fn check(&mut self) {
        let mut pause = CHECK_EVERY;
        let is_needed = !self.mixer.lock().is_idle() || self.mixer.lock().expects_cues();
        self.state = match mem::replace(&mut self.state, Self::LOST) {
            State::Missing { wait } => {
                self.mixer.lock().drop_cues();
                match BACKENDS.iter().find_map(|&backend| open(backend, self.mixer.clone()).ok()) {
                    Some(device) => State::Playing { device, unused: false },
                    None => {
                        pause = wait;
                        State::Missing { wait: LONGEST_RETRY.min(wait * 2) }
                    }
                }
            }
            State::Playing { device, .. } if device.0.get_callback_notifier().take_delta() == 0 => {
                pause = Duration::ZERO;
                Self::LOST
            }
            State::Playing { mut device, unused: true } if !is_needed => {
                let stopped = device.0.device_stop();
                stopped.map_or(Self::LOST, |()| State::Resting(device))
            }
            State::Playing { device, .. } => State::Playing { device, unused: !is_needed },
            resting @ State::Resting(_) => resting,
        };
        self.next_check = Instant::now() + pause;
    }

    fn fade_out(self) {
        if matches!(self.state, State::Playing { .. }) && !self.mixer.lock().is_idle() {
            self.mixer.lock().hear(Sound::Volume { music: 0, effects: 0 });
            thread::sleep(FADE_OUT);
        }
    }
}

fn open(backend: Backend, mixer: SharedMixer) -> MaResult<Output> {
    #[cfg(target_os = "linux")]
    if backend == Backend::Alsa {
        hush_alsa();
    }
    // Both make about 20 ms of buffer: PulseAudio queues one period, and the others three. Less
    // runs dry on a busy machine, and more delays cues.
    let period = if backend == Backend::PulseAudio { 20 } else { 7 };
    let context = ContextBuilder::new().preferred_backends([backend]).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(period)
        .fixed_callback_size(false)
        .with_callback(move |_, output| mixer.lock().render(output))?;
    device.device_start()?;
    Ok(Output(device))
}

/// Stops ALSA from printing a screenful of complaints when there is no sound card.
#[cfg(target_os = "linux")]
fn hush_alsa() {
    use std::ffi::c_int;
    use std::sync::OnceLock;

    use libloading::Library;

    extern "C" fn ignore() {}

    // Kept loaded, or the handler would be forgotten between attempts.
    static ALSA: OnceLock<Option<Library>> = OnceLock::new();
    // SAFETY: ALSA's initialisers ask nothing of the caller, and the signature is the one in
    // alsa/error.h. The handler is called with arguments, but in the C calling convention the
    // caller removes them, so a function that reads none may stand in.
    ALSA.get_or_init(|| unsafe {
        let alsa = Library::new("libasound.so.2").ok()?;
        type SetHandler = unsafe extern "C" fn(extern "C" fn()) -> c_int;
        alsa.get::<SetHandler>(b"snd_lib_error_set_handler\0").ok()?(ignore);
        Some(alsa)
    });
}
