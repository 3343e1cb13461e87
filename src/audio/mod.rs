//! Sound: a small chip synthesiser, its cues and its tunes.

mod sound;

pub use sound::{Cue, Sound, Tune};
