//! The notes of every cue.
//!
//! Pitches are MIDI numbers (72 is the C above middle C) and times are milliseconds. Frequent cues
//! are short and quiet, and rare ones long and bright. Good news rises, and bad news falls.

use super::voice::{Instrument, Note, Wave};
use super::{Cue, samples};

const TICK: Instrument = Instrument::new(Wave::Pulse, 3, 14);
const BLIP: Instrument = Instrument::new(Wave::Pulse, 5, 45);
const CHIME: Instrument = Instrument::new(Wave::Square, 5, 70);
const SPARKLE: Instrument = Instrument::new(Wave::Reed, 4, 60);
const HORN: Instrument = Instrument { vibrato: true, ..Instrument::new(Wave::Pulse, 7, 350) };
const BUZZ: Instrument = Instrument::new(Wave::Reed, 7, 120);
const SOFT: Instrument = Instrument::new(Wave::Triangle, 5, 50);
const BASS: Instrument = Instrument::new(Wave::Triangle, 7, 300);
const THUD: Instrument = Instrument::new(Wave::Triangle, 10, 40);
const BRUSH: Instrument = Instrument::new(Wave::Noise, 2, 22);
const CRUNCH: Instrument = Instrument::new(Wave::Noise, 5, 35);
const CRASH: Instrument = Instrument::new(Wave::Noise, 4, 130);

/// A major chord over three octaves, for runs of any length.
const ARPEGGIO: [i16; 9] = [0, 4, 7, 12, 16, 19, 24, 28, 31];

/// Gives each note of `cue` to `sink`.
pub(super) fn compose(cue: Cue, sink: &mut dyn FnMut(Note)) {
    let writer = &mut NoteWriter { sink, at: 0, key: 0 };
    match cue {
        Cue::MenuMove => writer.run(BLIP, 30, &[76]),
        Cue::MenuSelect => writer.run(BLIP, 45, &[76]).run(BLIP, 110, &[83]),
        Cue::MenuBack => writer.run(BLIP, 45, &[76]).run(BLIP, 90, &[69]),
        Cue::MenuChange => writer.run(BLIP, 22, &[79, 81]),
        Cue::Coin => writer.hit(BRUSH, 40, 100, 0).run(CHIME, 45, &[81, 86]).run(CHIME, 320, &[93]),
        Cue::Type => writer.hit(BRUSH, 20, 98, 0).run(TICK, 20, &[86]),
        Cue::Refuse => writer.run(BUZZ, 55, &[46]).rest(20).run(BUZZ, 80, &[43]),
        Cue::Warning => writer.run(CHIME, 110, &[77, 71, 77, 71]),
        Cue::Saved => writer.run(SOFT, 60, &[79, 84]).run(CHIME, 200, &[88]),
        Cue::PadConnected => writer.run(CHIME, 70, &[67, 74]).run(CHIME, 160, &[79]),
        Cue::PadLost => writer.run(CHIME, 70, &[79, 74]).run(CHIME, 160, &[66]),
        Cue::Pause => writer.run(SOFT, 60, &[84, 79]).run(SOFT, 150, &[72]),
        Cue::Resume => writer.run(SOFT, 60, &[72, 79]).run(SOFT, 150, &[84]),
        Cue::Countdown => writer.run(CHIME, 140, &[69]),
        Cue::Go => writer.hit(BASS, 280, 57, 0).run(HORN, 280, &[81]),
        Cue::Undo => writer.hit(BLIP, 90, 79, -12),
        Cue::Redo => writer.hit(BLIP, 90, 67, 12),
        Cue::Rewind => writer.hit(TICK, 35, 84, -9),
        Cue::Hint => writer.run(SPARKLE, 50, &[86, 90, 93]).run(SPARKLE, 220, &[97]),
        Cue::Win => writer
            .bar(48, &[67, 72, 76, 79])
            .bar(53, &[69, 72, 77, 81])
            .bar(55, &[83, 79, 83, 86])
            .finale(&[76, 79, 84]),
        Cue::GameOver => writer
            .hit(CRASH, 600, 62, -24)
            .hit(BASS, 640, 45, 0)
            .run(HORN, 160, &[69, 64, 65, 60])
            .hit(BASS, 320, 40, 0)
            .run(HORN, 160, &[62, 56])
            .hit(BASS, 700, 33, 0)
            .run(HORN, 700, &[57]),
        Cue::Draw => writer.bar(50, &[74, 69, 74, 69]).hit(BASS, 500, 43, 0).run(HORN, 500, &[74]),
        Cue::NewBest => writer.key(84).run(SPARKLE, 55, &[0, 4, 7, 2, 5, 9, 4, 7, 11]).ring(12),

        Cue::Shift => writer.run(TICK, 18, &[72]),
        Cue::Rotate => writer.hit(TICK, 40, 76, 7),
        Cue::Spin => writer.hit(BRUSH, 50, 96, 0).run(SPARKLE, 28, &[79, 86, 91]),
        Cue::SoftDrop => writer.run(TICK, 14, &[55]),
        Cue::HardDrop => writer.hit(THUD, 120, 57, -26).hit(CRUNCH, 90, 72, -20),
        Cue::Lock => writer.hit(SOFT, 60, 52, -8).hit(BRUSH, 25, 76, 0),
        Cue::Hold => writer.hit(BRUSH, 70, 80, 14).run(SOFT, 40, &[67, 74]),
        Cue::Clear { rows, combo } => {
            let rows = usize::from(rows.clamp(1, 5));
            if rows >= 4 {
                writer.hit(CRASH, 500, 92, -18).hit(BASS, 420, 36, 0);
            }
            let run = &ARPEGGIO[..=rows];
            writer.hit(BRUSH, 120, 84, 12).key(64 + scale(combo.min(12))).run(CHIME, 48, run);
            writer.ring(ARPEGGIO[rows + 1])
        }
        Cue::TSpin => writer.hit(BUZZ, 150, 52, 24).rest(150).run(SPARKLE, 45, &[88, 95, 88, 95]),
        Cue::BackToBack => writer.rest(20).run(BUZZ, 90, &[52, 59]).run(BUZZ, 240, &[64]),
        Cue::PerfectClear => {
            writer.key(72).run(SPARKLE, 42, &ARPEGGIO).key(0).hit(CRASH, 600, 100, 0);
            writer.finale(&[79, 84, 88])
        }
        Cue::LevelUp => {
            writer.bar(50, &[74, 78, 81, 78]).hit(BASS, 300, 50, 0).run(HORN, 300, &[86])
        }
        Cue::Attack(rows) => {
            writer.hit(BLIP, 150, 64 + scale(rows.min(10)), 19).hit(BRUSH, 90, 80, 20)
        }
        Cue::Garbage(rows) => {
            let depth = i16::from(rows.min(10));
            writer.hit(THUD, 150, 50 - depth, -7).hit(CRASH, 80 + 25 * depth as u32, 58 - depth, 5)
        }
        Cue::Danger => writer.run(BLIP, 70, &[82]).rest(50).run(BLIP, 70, &[82]),
        Cue::FinesseFault => writer.hit(BLIP, 70, 58, -3),

        Cue::Slide => writer.hit(BRUSH, 70, 74, 10).hit(SOFT, 45, 55, 4),
        Cue::Merge(exponent) => {
            writer.key(62 + scale(exponent.clamp(2, 18) - 2)).hit(SOFT, 90, -12, 0);
            writer.run(BLIP, 35, &[0]).run(CHIME, 60 + 12 * u32::from(exponent.min(18)), &[7])
        }
        Cue::Turn(seat) => writer.rest(15).run(TICK, 45, &[if seat == 0 { 81 } else { 74 }]),
        Cue::Milestone => writer.bar(55, &[74, 79, 83, 86]).key(7).finale(&[72, 76, 84]),

        Cue::Cursor => writer.run(TICK, 16, &[79]),
        Cue::Resize(cells) => writer.run(BLIP, 28, &[84 - scale(size_class(cells))]),
        Cue::Build(cells) => {
            for knock in [57, 60] {
                writer.hit(THUD, 45, knock, -12).hit(BRUSH, 25, 88, 0).rest(75);
            }
            writer.key(79 - scale(size_class(cells))).run(CHIME, 55, &[0, 4]).ring(7)
        }
        Cue::PickUp => writer.hit(SOFT, 80, 67, 9),
        Cue::PutDown => writer.hit(SOFT, 70, 72, -12).hit(BRUSH, 35, 70, 0),
        Cue::Demolish => {
            writer.hit(THUD, 160, 48, -16).hit(CRASH, 320, 66, -22).run(CRUNCH, 70, &[74, 62, 68])
        }
        Cue::Sweep => writer.hit(CRASH, 330, 98, -40).run(SOFT, 50, &[79, 74, 70, 67, 62]),
        Cue::Fitted => writer.key(67).run(CHIME, 55, &[0, 7, 4, 12]).ring(16),
        Cue::MarkBuilt => writer.hit(SOFT, 45, 62, -3).run(TICK, 22, &[74]),
        Cue::MarkOpen => writer.run(SOFT, 32, &[81]),
        Cue::Erase => writer.hit(BRUSH, 55, 92, -14),
        Cue::TotalMet => writer.run(SOFT, 45, &[84]).run(SPARKLE, 150, &[91]),
        Cue::TotalExceeded => writer.run(BLIP, 60, &[61, 55]),
    };
}

/// The semitones up to a degree of the major pentatonic scale, in which any two notes agree.
fn scale(degree: u8) -> i16 {
    i16::from(degree / 5) * 12 + [0, 2, 4, 7, 9][usize::from(degree % 5)]
}

/// From 0 for one cell to 12 for a whole block, in finer steps among small houses.
fn size_class(cells: u8) -> u8 {
    (2 * cells.clamp(1, 100)).isqrt().min(13) - 1
}

/// Writes notes one after another.
struct NoteWriter<'a> {
    sink: &'a mut dyn FnMut(Note),
    at: u32,
    key: i16,
}

impl NoteWriter<'_> {
    /// Transposes later pitches by `key`.
    fn key(&mut self, key: i16) -> &mut Self {
        self.key = key;
        self
    }

    fn rest(&mut self, time: u32) -> &mut Self {
        self.at += time;
        self
    }

    /// One note that sounds together with whatever is written next.
    fn hit(&mut self, instrument: Instrument, time: u32, pitch: i16, slide: i16) -> &mut Self {
        let (start, length) = (samples(self.at), samples(time));
        (self.sink)(Note { instrument, start, length, pitch: self.key + pitch, slide });
        self
    }

    /// Notes of one length, in turn.
    fn run(&mut self, instrument: Instrument, time: u32, pitches: &[i16]) -> &mut Self {
        for &pitch in pitches {
            self.hit(instrument, time, pitch, 0).rest(time);
        }
        self
    }

    /// A last note with an echo.
    fn ring(&mut self, pitch: i16) -> &mut Self {
        self.hit(CHIME, 240, pitch, 0).rest(110).hit(
            Instrument { volume: 2, ..CHIME },
            240,
            pitch,
            0,
        )
    }

    /// A bar of a fanfare, over one bass note.
    fn bar(&mut self, bass: i16, pitches: &[i16]) -> &mut Self {
        self.hit(BASS, 80 * pitches.len() as u32, bass, 0).run(HORN, 80, pitches)
    }

    /// The chord that ends a fanfare, over the keynote.
    fn finale(&mut self, chord: &[i16]) -> &mut Self {
        for &pitch in chord {
            self.hit(Instrument { volume: 4, ..HORN }, 800, pitch, 0);
        }
        self.hit(BASS, 800, 48, 0)
    }
}
