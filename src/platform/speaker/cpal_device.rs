//! The default sound device of Windows or macOS. This is the only file that knows cpal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, OutputCallbackInfo, Stream, StreamConfig};
use flume::Receiver;

use super::device::{Device, NoDevice, SAMPLE_RATE, TIMEOUT};
use super::source::Source;

/// Samples taken from the source at a time.
const BLOCK: usize = 64;

struct Output {
    stream: Stream,
    /// Gets a message when the device has taken samples. A failed stream takes none.
    played: Receiver<()>,
    /// Set when the stream must be reopened. It may still be taking samples: when the default
    /// device changes, WASAPI goes on playing through the old one.
    is_invalid: Arc<AtomicBool>,
}

impl From<cpal::Error> for NoDevice {
    fn from(_: cpal::Error) -> Self {
        Self
    }
}

/// Opens the device in its own format, since asking macOS for another changes it for all programs.
pub fn open(source: &Source, buffer_milliseconds: u32) -> Result<Box<dyn Device>, NoDevice> {
    let device = cpal::default_host().default_output_device().ok_or(NoDevice)?;
    let format = device.default_output_config()?;
    let (channels, sample_rate) = (format.channels(), format.sample_rate());
    let buffer_size = BufferSize::Fixed(sample_rate * buffer_milliseconds / 1000);

    let (source, mut resampler) = (source.clone(), Resampler::new(sample_rate));
    let (notify, played) = flume::bounded(1);
    let fill = move |output: &mut [f32], _: &OutputCallbackInfo| {
        for frame in output.chunks_mut(channels.into()) {
            let (front, surround) = frame.split_at_mut(frame.len().min(2));
            front.fill(resampler.next(|block| source.render(block)));
            surround.fill(0.0);
        }
        notify.try_send(()).ok();
    };
    let is_invalid = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_invalid);
    let on_error = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable) {
            flag.store(true, Ordering::Relaxed);
        }
    };
    let config = StreamConfig { channels, sample_rate, buffer_size };
    let stream = device.build_output_stream(config, fill, on_error, Some(TIMEOUT))?;
    stream.play()?;
    Ok(Box::new(Output { stream, played, is_invalid }))
}

impl Output {
    fn check_valid(&self) -> Result<(), NoDevice> {
        if self.is_invalid.load(Ordering::Relaxed) { Err(NoDevice) } else { Ok(()) }
    }
}

impl Device for Output {
    fn play(&mut self) -> Result<(), NoDevice> {
        self.check_valid()?;
        self.played.recv_timeout(TIMEOUT).or(Err(NoDevice))
    }

    fn set_paused(&mut self, paused: bool) -> Result<(), NoDevice> {
        self.check_valid()?;
        Ok(if paused { self.stream.pause() } else { self.stream.play() }?)
    }
}

/// Converts to the device's rate, by linear interpolation.
struct Resampler {
    /// The last sample of the block before, then a block.
    samples: [f32; 1 + BLOCK],
    position: f32,
    step: f32,
}

impl Resampler {
    fn new(rate: u32) -> Self {
        let step = SAMPLE_RATE as f32 / rate as f32;
        Self { samples: [0.0; 1 + BLOCK], position: BLOCK as f32, step }
    }

    fn next(&mut self, mut render: impl FnMut(&mut [f32])) -> f32 {
        while self.position >= BLOCK as f32 {
            self.position -= BLOCK as f32;
            self.samples[0] = self.samples[BLOCK];
            render(&mut self.samples[1..]);
        }
        let (index, fraction) = (self.position as usize, self.position.fract());
        self.position += self.step;
        self.samples[index] + (self.samples[index + 1] - self.samples[index]) * fraction
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_keeps_its_slope_at_every_rate() {
        for rate in [8_000, 44_100, 48_000, 192_000] {
            let (mut resampler, mut level) = (Resampler::new(rate), 0.0);
            let mut ramp = |block: &mut [f32]| {
                for sample in block {
                    level += 1.0 / SAMPLE_RATE as f32;
                    *sample = level;
                }
            };
            for index in 0..rate / 100 {
                let (heard, seconds) = (resampler.next(&mut ramp), index as f32 / rate as f32);
                assert!((heard - seconds).abs() < 1e-6, "{rate} Hz: {heard} at {seconds} s");
            }
        }
    }
}
