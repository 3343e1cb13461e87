//! A PulseAudio server whose only output is a null sink, and a recorder on that sink.

use std::io::Read;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use super::{Desk, PATIENCE, Process, wait_until};

/// Samples in the millisecond that is read at a time.
const CHUNK: usize = 48;

impl Desk {
    pub fn start_pulse(&self) -> Process {
        let sink = "module-null-sink sink_name=t rate=48000 channels=1";
        let modules = ["-L", sink, "-L", "module-native-protocol-unix"];
        let options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"];
        let server = self.start("pulseaudio", &[options, modules].concat());
        wait_until("PulseAudio", || self.path("pulse/native").exists());
        server
    }

    /// Returns once samples are flowing.
    pub fn record(&self) -> Recorder {
        let options = "-d t.monitor --format=float32ne --rate=48000 --channels=1 --latency-msec=2";
        let mut parec = self.command("parec");
        let mut process = Process::start(parec.args(options.split(' ')).stdout(Stdio::piped()));
        let mut stream = process.0.get_mut().stdout.take().unwrap();
        let (sender, chunks) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4 * CHUNK];
            while stream.read_exact(&mut bytes).is_ok() {
                let samples = bytes.as_chunks().0.iter().map(|&b| f32::from_ne_bytes(b)).collect();
                sender.send((Instant::now(), samples)).ok();
            }
        });
        let recorder = Recorder { _process: process, chunks };
        recorder.next();
        recorder
    }
}

pub struct Recorder {
    _process: Process,
    chunks: Receiver<(Instant, Vec<f32>)>,
}

impl Recorder {
    fn next(&self) -> (Instant, Vec<f32>) {
        self.chunks.recv_timeout(PATIENCE).expect("the recording stopped")
    }

    /// The next `milliseconds` of sound.
    pub fn take(&self, milliseconds: usize) -> Vec<f32> {
        (0..milliseconds).flat_map(|_| self.next().1).collect()
    }

    /// Skips to the next sound, and says when it arrived.
    #[track_caller]
    pub fn wait_for_sound(&self) -> Instant {
        let start = Instant::now();
        loop {
            let (at, samples) = self.next();
            if samples.iter().any(|sample| sample.abs() > 0.002) {
                return at;
            }
            assert!(start.elapsed() < PATIENCE, "nothing was heard");
        }
    }

    /// Skips to the present, and on until there have been `milliseconds` of silence.
    #[track_caller]
    pub fn wait_for_silence(&self, milliseconds: usize) {
        self.chunks.try_iter().for_each(drop);
        wait_until("silence", || self.take(milliseconds).iter().all(|sample| sample.abs() < 0.001));
    }
}
