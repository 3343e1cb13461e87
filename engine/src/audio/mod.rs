//! Sound: a small chip synthesiser, its cues and its tunes. It makes samples and opens no device.

mod cues;
mod mixer;
mod sound;
#[cfg(test)]
mod tests;
mod tune_file;
mod voice;

pub use mixer::Mixer;
pub use sound::{Cue, Sound, Tune};

/// Samples a second, in one channel.
pub const SAMPLE_RATE: u32 = 48_000;

const fn samples(milliseconds: u32) -> u32 {
    milliseconds * (SAMPLE_RATE / 1000)
}
