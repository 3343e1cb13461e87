//! Turns requests for sound into one stream of samples.

use std::mem::{self, Discriminant};

use super::tune_file::Score;
use super::voice::Voice;
use super::{Cue, Sound, Tune, cues, samples};

/// Samples mixed at a time.
const BLOCK: usize = 128;
/// The most notes that cues may have sounding or waiting. A cue past it loses its last notes.
const CUE_VOICES: usize = 96;
/// The level that the output never passes, which leaves headroom for a resampler's overshoot.
pub(super) const CEILING: f32 = 0.9;
/// Tunes sit below cues, which carry information.
const TUNE_LEVEL: f32 = 0.75;

const VOLUME_RAMP: u32 = samples(25);
const TUNE_RAMP: u32 = samples(150);
const LIMITER_RECOVERY: u32 = samples(300);

/// The synthesiser: it takes [`Sound`] requests and renders 48 kHz mono.
#[derive(Debug)]
pub struct Mixer {
    cue_voices: Vec<(Discriminant<Cue>, Voice)>,
    wanted: Option<Tune>,
    player: Option<Player>,
    music: Ramp,
    effects: Ramp,
    /// The state of a low-pass filter that softens pulses and noise.
    low_pass: f32,
    limiter: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            cue_voices: Vec::with_capacity(CUE_VOICES),
            wanted: None,
            player: None,
            music: Ramp::new(1.0, VOLUME_RAMP),
            effects: Ramp::new(1.0, VOLUME_RAMP),
            low_pass: 0.0,
            limiter: 1.0,
        }
    }
}

impl Mixer {
    pub fn request(&mut self, sound: Sound) {
        match sound {
            Sound::Cue(cue) if self.effects.target > 0.0 => self.start(cue),
            Sound::Cue(_) => {}
            Sound::Tune(tune) => self.wanted = tune,
            Sound::Volume { music, effects } => {
                self.music.set(gain(music), self.is_tune_sounding());
                self.effects.set(gain(effects), !self.cue_voices.is_empty());
            }
        }
    }

    /// Forgets the cues that could not be played in time.
    pub fn drop_cues(&mut self) {
        self.cue_voices.clear();
    }

    /// Whether the output stays silent until the next request.
    pub fn is_idle(&self) -> bool {
        self.cue_voices.is_empty() && !self.is_tune_sounding() && self.audible_tune().is_none()
    }

    /// Whether a game is under way that may want a cue at any moment. Only a pause stops its tune.
    pub fn expects_cues(&self) -> bool {
        self.wanted.is_some() && self.effects.target > 0.0
    }

    /// Fills `output` with the next samples.
    pub fn render(&mut self, output: &mut [f32]) {
        for block in output.chunks_mut(BLOCK) {
            let mut tune = [0.0; BLOCK];
            self.render_tune(&mut tune[..block.len()]);
            block.fill(0.0);
            self.cue_voices.retain_mut(|(_, voice)| {
                voice.add_to(block);
                !voice.is_over()
            });
            for (sample, tune) in block.iter_mut().zip(tune) {
                let mix = *sample * self.effects.advance() + tune * self.music.advance();
                *sample = self.master(mix);
            }
        }
    }

    fn start(&mut self, cue: Cue) {
        // A cue replaces its own kind, so ten shifts in one tick are no louder than one.
        let kind = mem::discriminant(&cue);
        self.cue_voices.retain_mut(|(other, voice)| {
            if *other == kind {
                voice.release();
            }
            !voice.is_over()
        });
        cues::compose(cue, &mut |note| {
            if self.cue_voices.len() < CUE_VOICES {
                self.cue_voices.push((kind, Voice::new(&note, note.start)));
            }
        });
    }

    fn is_tune_sounding(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.fade.value > 0.0)
    }

    fn audible_tune(&self) -> Option<Tune> {
        self.wanted.filter(|_| self.music.target > 0.0)
    }

    fn render_tune(&mut self, block: &mut [f32]) {
        let audible = self.audible_tune();
        let has_faded_out =
            |player: &Player| player.fade.value == 0.0 && Some(player.tune) != audible;
        if self.player.as_ref().is_none_or(has_faded_out) {
            // With no successor, the player keeps its place for when the tune is asked for again.
            let Some(tune) = audible else { return };
            self.player = Some(Player::new(tune));
        }
        if let Some(player) = &mut self.player {
            player.fade.target = if Some(player.tune) == audible { 1.0 } else { 0.0 };
            player.render(block);
        }
    }

    fn master(&mut self, mix: f32) -> f32 {
        self.low_pass += (mix - self.low_pass) * 0.6;
        if self.low_pass.abs() < 1e-9 {
            self.low_pass = 0.0;
        }
        // A limiter turns the whole mix down, since clipping would distort it.
        self.limiter = (self.limiter + 1.0 / LIMITER_RECOVERY as f32).min(1.0);
        if self.low_pass.abs() * self.limiter > CEILING {
            self.limiter = CEILING / self.low_pass.abs();
        }
        self.low_pass * self.limiter
    }
}

/// The factor for a volume setting. The curve makes its steps sound about even.
fn gain(volume: u8) -> f32 {
    (f32::from(volume.min(10)) / 10.0).powf(1.5)
}

/// A level that moves to its target a little each sample.
#[derive(Debug)]
struct Ramp {
    value: f32,
    target: f32,
    rate: f32,
}

impl Ramp {
    fn new(value: f32, samples_from_0_to_1: u32) -> Self {
        Self { value, target: value, rate: 1.0 / samples_from_0_to_1 as f32 }
    }

    fn set(&mut self, target: f32, gradually: bool) {
        self.target = target;
        if !gradually {
            self.value = target;
        }
    }

    fn advance(&mut self) -> f32 {
        self.value = self.target.clamp(self.value - self.rate, self.value + self.rate);
        self.value
    }
}

/// A tune and the place reached in it.
#[derive(Debug)]
struct Player {
    tune: Tune,
    score: &'static Score,
    position: u32,
    next_note: usize,
    voices: Vec<Voice>,
    fade: Ramp,
}

impl Player {
    fn new(tune: Tune) -> Self {
        Self {
            tune,
            score: Score::of(tune),
            position: 0,
            next_note: 0,
            voices: Vec::with_capacity(32),
            fade: Ramp::new(0.0, TUNE_RAMP),
        }
    }

    fn render(&mut self, block: &mut [f32]) {
        let mut done = 0;
        while done < block.len() as u32 {
            let until = (self.position + block.len() as u32 - done).min(self.score.length);
            while let Some(note) = self.score.notes.get(self.next_note).filter(|n| n.start < until)
            {
                self.voices.push(Voice::new(note, done + note.start - self.position));
                self.next_note += 1;
            }
            done += until - self.position;
            self.position = until;
            if until == self.score.length {
                (self.position, self.next_note) = (0, 0);
            }
        }
        self.voices.retain_mut(|voice| {
            voice.add_to(block);
            !voice.is_over()
        });
        for sample in block {
            *sample *= self.fade.advance() * TUNE_LEVEL;
        }
    }
}
