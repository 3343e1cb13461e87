//! The text format of tunes, which docs/sound.md describes.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::voice::{Instrument, Note, Wave};
use super::{SAMPLE_RATE, Tune};
use crate::sim::{LineError, LineFormat, Order, UnknownName};

/// Each tune's file in `assets/tunes`, and its text, in the order of [`Tune`].
pub(super) const FILES: [(&str, &str); 5] = [
    ("title.txt", include_str!("../../assets/tunes/title.txt")),
    ("tetris.txt", include_str!("../../assets/tunes/tetris.txt")),
    ("2048.txt", include_str!("../../assets/tunes/2048.txt")),
    ("myblock.txt", include_str!("../../assets/tunes/myblock.txt")),
    ("survey.txt", include_str!("../../assets/tunes/survey.txt")),
];

const FORMAT: LineFormat = LineFormat { kind: "tune", noun: "tune", latest: 1 };
const MAX_STEPS: u32 = 16_384;
const MAX_VOICES: usize = 8;
const MAX_CHORD: usize = 4;

/// A tune, ready to play.
#[derive(Debug, PartialEq)]
pub(super) struct Score {
    /// In order of their starts.
    pub notes: Vec<Note>,
    /// The samples in one pass, above zero.
    pub length: u32,
}

#[derive(Debug, PartialEq, thiserror::Error)]
enum TuneError {
    #[error("{0:?} is not a number from {start} to {end}", start = .1.start(), end = .1.end())]
    Number(String, RangeInclusive<u32>),
    #[error(transparent)]
    Wave(#[from] UnknownName),
    #[error("{0:?} is not {1}")]
    Word(String, &'static str),
    #[error("bar {bar} has {found} steps, not {wanted}")]
    Bar { bar: usize, found: u32, wanted: u32 },
    #[error("notes belong under a \"part\" line")]
    NoPart,
    #[error("there are more than {0} {1}")]
    TooMany(usize, &'static str),
    #[error("nothing is played: end with a line such as \"play A B\"")]
    Empty,
}

impl Score {
    /// One of the shipped tunes.
    pub fn of(tune: Tune) -> &'static Self {
        static SCORES: [OnceLock<Score>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let (name, text) = FILES[tune as usize];
        SCORES[tune as usize].get_or_init(|| {
            Self::parse(text).unwrap_or_else(|error| {
                // The tests refuse such a tune, so only someone who is editing it reads this.
                eprintln!("warning: assets/tunes/{name}, {error}");
                Self { notes: Vec::new(), length: SAMPLE_RATE }
            })
        })
    }

    pub fn parse(text: &str) -> Result<Self, LineError> {
        let text = text.to_ascii_lowercase().replace('|', " | ");
        let (mut sheet, mut last) = (Sheet { tempo: 120, bar: 16, ..Sheet::default() }, 1);
        for line in FORMAT.open(&text)?.1.filter(|line| !line.is_blank()) {
            let words: Vec<&str> = line.content().split_whitespace().collect();
            sheet.read(&words).map_err(|cause| line.error(cause))?;
            last = line.number;
        }
        if sheet.played.steps == 0 {
            return Err(LineError::at(last, TuneError::Empty));
        }
        Ok(sheet.into_score())
    }
}

/// Notes whose starts and lengths still count steps.
#[derive(Clone, Debug, Default)]
struct TuneSection {
    notes: Vec<Note>,
    steps: u32,
}

impl TuneSection {
    fn lengthen(&mut self, steps: u32) -> Result<(), TuneError> {
        self.steps += steps;
        if self.steps > MAX_STEPS {
            return Err(TuneError::TooMany(MAX_STEPS as usize, "steps"));
        }
        Ok(())
    }

    /// Adds `other` at the end, over and over until it has filled `steps`.
    fn layer(&mut self, other: &Self, steps: u32) {
        for offset in (0..steps).step_by(other.steps.max(1) as usize) {
            let inside = other.notes.iter().filter(|note| offset + note.start < steps);
            let at = self.steps + offset;
            self.notes.extend(inside.map(|&note| Note { start: at + note.start, ..note }));
        }
    }
}

/// What has been read so far.
#[derive(Debug, Default)]
struct Sheet<'a> {
    tempo: u32,
    bar: u32,
    voices: Vec<(&'a str, Instrument)>,
    /// Each part's name, and what each voice plays in it.
    parts: Vec<(&'a str, [TuneSection; MAX_VOICES])>,
    played: TuneSection,
}

impl<'a> Sheet<'a> {
    fn read(&mut self, words: &[&'a str]) -> Result<(), TuneError> {
        match *words {
            ["tempo", value] => self.tempo = number(value, 30..=300)?,
            ["bar", value] => self.bar = number(value, 1..=64)?,
            ["voice", ..] if self.voices.len() == MAX_VOICES => {
                return Err(TuneError::TooMany(MAX_VOICES, "voices"));
            }
            ["voice", name, wave, ref options @ ..] => {
                self.voices.push((name, instrument(wave, options)?));
            }
            ["part", name] => self.parts.push((name, Default::default())),
            ["play", ref names @ ..] => names.iter().try_for_each(|name| self.play(name))?,
            [name, ref bars @ ..] => self.write(name, bars)?,
            [] => {}
        }
        Ok(())
    }

    fn write(&mut self, name: &str, words: &[&str]) -> Result<(), TuneError> {
        let voice = self.voices.iter().position(|&(known, _)| known == name);
        let voice =
            voice.ok_or_else(|| TuneError::Word(name.into(), "a voice or a whole command"))?;
        let passage = &mut self.parts.last_mut().ok_or(TuneError::NoPart)?.1[voice];
        let bars = words.split(|&word| word == "|").filter(|bar| !bar.is_empty());
        for (bar, words) in (1..).zip(bars) {
            let bar_start = passage.steps;
            for word in words {
                let (chord, length) = word.split_once(':').unwrap_or((word, "1"));
                let length = number(length, 1..=64)?;
                if chord.split('+').count() > MAX_CHORD {
                    return Err(TuneError::TooMany(MAX_CHORD, "notes in a chord"));
                }
                for name in chord.split('+').filter(|&name| name != ".") {
                    let (instrument, pitch, slide) = sound(name, self.voices[voice].1)?;
                    let start = passage.steps;
                    passage.notes.push(Note { instrument, start, length, pitch, slide });
                }
                passage.lengthen(length)?;
            }
            let found = passage.steps - bar_start;
            if found != self.bar {
                return Err(TuneError::Bar { bar, found, wanted: self.bar });
            }
        }
        Ok(())
    }

    fn play(&mut self, name: &str) -> Result<(), TuneError> {
        let part = self.parts.iter().find(|&&(known, _)| known == name);
        let (_, passages) =
            part.ok_or_else(|| TuneError::Word(name.into(), "a part written above"))?;
        let steps = passages.iter().map(|passage| passage.steps).max().unwrap_or(0);
        for passage in passages {
            self.played.layer(passage, steps);
        }
        self.played.lengthen(steps)
    }

    fn into_score(self) -> Score {
        let step = SAMPLE_RATE * 60 / (self.tempo * 4);
        let TuneSection { mut notes, steps } = self.played;
        for note in &mut notes {
            note.start *= step;
            // The gap lets a repeated note be heard as two.
            note.length = note.length * step - step / 4;
        }
        notes.order_by_key(|note| note.start);
        Score { notes, length: steps * step }
    }
}

fn number(word: &str, range: RangeInclusive<u32>) -> Result<u32, TuneError> {
    let value = word.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| TuneError::Number(word.into(), range))
}

fn instrument(wave: &str, mut options: &[&str]) -> Result<Instrument, TuneError> {
    let mut instrument = Instrument::new(wave.parse()?, 5, 0);
    loop {
        options = match options {
            [] => return Ok(instrument),
            ["volume", value, rest @ ..] => {
                instrument.volume = number(value, 0..=10)? as u8;
                rest
            }
            ["fade", value, rest @ ..] => {
                instrument.fade = number(value, 0..=10_000)? as u16;
                rest
            }
            ["vibrato", rest @ ..] => {
                instrument.vibrato = true;
                rest
            }
            [word, ..] => {
                return Err(TuneError::Word(
                    (*word).into(),
                    "\"volume N\", \"fade N\" or \"vibrato\"",
                ));
            }
        };
    }
}

/// The instrument, pitch and slide of a note or a drum.
fn sound(name: &str, voice: Instrument) -> Result<(Instrument, i16, i16), TuneError> {
    let volume = voice.volume;
    Ok(match name {
        "k" => (Instrument::new(Wave::Triangle, (volume * 2).min(10), 35), 55, -30),
        "s" => (Instrument::new(Wave::Noise, volume, 32), 80, -6),
        "h" => (Instrument::new(Wave::Noise, volume.div_ceil(2), 11), 104, 0),
        _ => {
            let not_a_note =
                || TuneError::Word(name.into(), "a note such as C4, F#5 or Bb2, or a drum");
            (voice, pitch(name).ok_or_else(not_a_note)?, 0)
        }
    })
}

fn pitch(name: &str) -> Option<i16> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = [9, 11, 0, 2, 4, 5, 7].get(usize::from(letter.checked_sub(b'a')?))?;
    let octave = matches!(octave, b'1'..=b'7').then(|| i16::from(octave - b'0'))?;
    Some(12 * (octave + 1) + semitone + accidental)
}
