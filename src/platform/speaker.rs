//! The sound device. This is the only file that knows maudio.
//!
//! A thread of its own opens, watches and reopens the device, so that neither start-up nor a frame
//! ever waits for a sound server.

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

/// How much sound the device asks for at a time. Shorter costs CPU, and longer delays cues.
const PERIOD_MILLISECONDS: u32 = 8;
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
    let mixer = SharedMixer(Arc::new(Mutex::new(Mixer::new())));
    let mut device: Option<Device<f32>> = None;
    let mut retry = CHECK_EVERY;
    let mut next_check = Instant::now();
    loop {
        if Instant::now() >= next_check {
            device.take_if(|device| device.get_callback_notifier().take_delta() == 0);
            if device.is_none() {
                inbox.try_iter().for_each(|sound| mixer.lock().hear(sound));
                mixer.lock().drop_cues();
                device = BACKENDS.iter().find_map(|&backend| open(backend, mixer.clone()).ok());
            }
            retry = if device.is_some() { CHECK_EVERY } else { LONGEST_RETRY.min(retry * 2) };
            next_check = Instant::now() + retry;
        }
        match inbox.recv_timeout(next_check.saturating_duration_since(Instant::now())) {
            Ok(sound) => mixer.lock().hear(sound),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    if device.is_some() && !mixer.lock().is_idle() {
        mixer.lock().hear(Sound::Volume { music: 0, effects: 0 });
        thread::sleep(FADE_OUT);
    }
}

fn open(backend: Backend, mixer: SharedMixer) -> MaResult<Device<f32>> {
    #[cfg(target_os = "linux")]
    if backend == Backend::Alsa {
        hush_alsa();
    }
    let context = ContextBuilder::new().preferred_backends([backend]).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLISECONDS)
        .fixed_callback_size(false)
        .with_callback(move |_, output| mixer.lock().render(output))?;
    device.device_start()?;
    Ok(device)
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
