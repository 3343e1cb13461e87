//! One note, and the oscillator and envelope that sound it.

use super::{SAMPLE_RATE, samples};
use crate::sim::named_enum;

/// The envelope's attack and release, in samples. Without them a note clicks.
const ATTACK: u32 = samples(3);
const RELEASE: u32 = samples(12);

/// The peak of a square wave at volume 10.
const FULL_VOLUME: f32 = 0.2;

const VIBRATO_DELAY: u32 = samples(160);
const VIBRATO_PERIOD: u32 = samples(176);
/// As a share of the frequency: about a seventh of a semitone each way.
const VIBRATO_DEPTH: f32 = 0.008;

named_enum! {
    /// The shape of a sound. The first three are pulses, high for 1/2, 1/4 and 1/8 of a cycle.
    pub(super) enum Wave {
        Square = "square", Pulse = "pulse", Reed = "reed", Triangle = "triangle", Noise = "noise",
    }
}

/// How a note sounds, whatever its pitch and length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Instrument {
    pub wave: Wave,
    /// From 0 to 10.
    pub volume: u8,
    /// The milliseconds in which the note falls to half its level, or 0 to hold the level.
    pub fade: u16,
    pub vibrato: bool,
}

impl Instrument {
    pub const fn new(wave: Wave, volume: u8, fade: u16) -> Self {
        Self { wave, volume, fade, vibrato: false }
    }
}

/// One sound of a cue or a tune.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub instrument: Instrument,
    /// Samples from the start of its cue or tune.
    pub start: u32,
    /// Samples until it is released.
    pub length: u32,
    /// In MIDI's numbering: 60 is middle C, and a step is a semitone.
    pub pitch: i16,
    /// The pitch slide over its length, in semitones.
    pub slide: i16,
}

/// A note that is sounding, or waiting to.
#[derive(Debug)]
pub(super) struct Voice {
    instrument: Instrument,
    wait: usize,
    age: u32,
    /// The age at which the release is over.
    end: u32,
    phase: f32,
    /// Cycles a sample.
    step: f32,
    glide: f32,
    level: f32,
    decay: f32,
    noise: u16,
}

impl Voice {
    /// A voice that starts `note` after `wait` samples.
    pub fn new(note: &Note, wait: u32) -> Self {
        let Note { instrument, length, .. } = *note;
        let hertz = 440.0 * (f32::from(note.pitch - 69) / 12.0).exp2();
        // A triangle has few overtones, so it needs more amplitude to sound as loud.
        let weight = if instrument.wave == Wave::Triangle { 2.0 } else { 1.0 };
        Self {
            instrument,
            wait: wait as usize,
            age: 0,
            end: length + RELEASE,
            phase: 0.0,
            step: hertz / SAMPLE_RATE as f32,
            glide: (f32::from(note.slide) / 12.0 / (length + RELEASE) as f32).exp2(),
            level: FULL_VOLUME * weight * f32::from(instrument.volume) / 10.0,
            decay: match instrument.fade {
                0 => 1.0,
                fade => (-1.0 / samples(fade.into()) as f32).exp2(),
            },
            // Any state but zero serves; this one starts the register well mixed.
            noise: 0x5a3c,
        }
    }

    /// Ends the note as soon as it can without a click.
    pub fn release(&mut self) {
        self.end = if self.age == 0 { 0 } else { self.end.min(self.age + RELEASE) };
    }

    pub fn is_over(&self) -> bool {
        // Stopping at an inaudible level also keeps slow subnormal numbers out of the loop.
        self.age >= self.end || self.level < 1e-5
    }

    /// Adds the next samples of the note to `mix`.
    pub fn add_to(&mut self, mix: &mut [f32]) {
        let waited = self.wait.min(mix.len());
        self.wait -= waited;
        for sample in mix[waited..].iter_mut().take((self.end - self.age) as usize) {
            let attack = self.age.min(ATTACK) as f32 * (1.0 / ATTACK as f32);
            let release = (self.end - self.age).min(RELEASE) as f32 * (1.0 / RELEASE as f32);
            *sample += self.oscillate() * self.level * attack * release;
            self.level *= self.decay;
            self.step *= self.glide;
            self.age += 1;
        }
    }

    fn oscillate(&mut self) -> f32 {
        let mut step = self.step;
        if self.instrument.vibrato && self.age > VIBRATO_DELAY {
            let phase = (self.age % VIBRATO_PERIOD) as f32 / VIBRATO_PERIOD as f32;
            step *= 1.0 + VIBRATO_DEPTH * triangle(phase);
        }
        if self.instrument.wave == Wave::Noise {
            // Sixteen random values a cycle make noise about as bright as a tone of its pitch.
            step *= 16.0;
        }
        let step = step.min(0.5);
        self.phase += step;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            // A 15-bit feedback shift register, as in the sound chips of the time.
            self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 1) & 1) << 14;
        }
        match self.instrument.wave {
            Wave::Square => pulse(self.phase, step, 0.5),
            Wave::Pulse => pulse(self.phase, step, 0.25),
            Wave::Reed => pulse(self.phase, step, 0.125),
            Wave::Triangle => triangle(self.phase),
            Wave::Noise => f32::from(self.noise & 1) * 2.0 - 1.0,
        }
    }
}

fn triangle(phase: f32) -> f32 {
    4.0 * (phase - 0.5).abs() - 1.0
}

/// A pulse that is high for `duty` of its cycle. Its mean is zero, or notes would start with a thud.
fn pulse(phase: f32, step: f32, duty: f32) -> f32 {
    let (level, since_fall) =
        if phase < duty { (1.0, phase - duty + 1.0) } else { (-1.0, phase - duty) };
    level - (2.0 * duty - 1.0) + round_edge(phase, step) - round_edge(since_fall, step)
}

/// The correction that spreads a rising edge at phase 0 over two samples (PolyBLEP). Without it,
/// high notes alias into tones that are out of key.
fn round_edge(phase: f32, step: f32) -> f32 {
    if phase < step {
        -(1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        (1.0 - (1.0 - phase) / step).powi(2)
    } else {
        0.0
    }
}
