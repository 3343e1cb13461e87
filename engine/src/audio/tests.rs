//! Listens to the synthesiser by measuring its samples.

use super::mixer::CEILING;
use super::tune_file::{FILES, Score};
use super::voice::{Instrument, Note, Voice, Wave};
use super::{Cue, Mixer, SAMPLE_RATE, Sound, Tune, cues, samples};

const TUNES: [Tune; 5] = [Tune::Title, Tune::Tetris, Tune::Twenty48, Tune::MyBlock, Tune::Survey];

#[rustfmt::skip]
fn every_cue(n: u8) -> Vec<Cue> {
    use Cue::*;
    vec![
        MenuMove, MenuSelect, MenuBack, MenuChange, Coin, Type, Refuse, Warning, Saved,
        PadConnected, PadLost, Pause, Resume, Countdown, Go, Undo, Redo, Rewind, Hint, Win,
        GameOver, Draw, NewBest, Shift, Rotate, Spin, SoftDrop, HardDrop, Lock, Hold,
        Clear { rows: n, combo: n }, TSpin, BackToBack, PerfectClear, LevelUp, Attack(n),
        Garbage(n), Danger, FinesseFault, Slide, Merge(n), Turn(n), Milestone, Cursor, Resize(n),
        Build(n), PickUp, PutDown, Demolish, Sweep, Fitted, MarkBuilt, MarkOpen, Erase, TotalMet,
        TotalExceeded,
    ]
}

fn listen(mixer: &mut Mixer, sounds: &[Sound], milliseconds: u32) -> Vec<f32> {
    sounds.iter().for_each(|&sound| mixer.request(sound));
    let mut output = vec![0.0; samples(milliseconds) as usize];
    // An odd size, as devices ask for.
    output.chunks_mut(441).for_each(|chunk| mixer.render(chunk));
    output
}

fn whole_cue(cue: Cue) -> Vec<f32> {
    let mut mixer = Mixer::default();
    let mut output = listen(&mut mixer, &[Sound::Cue(cue)], 10);
    while !mixer.is_idle() {
        output.extend(listen(&mut mixer, &[], 10));
        assert!(output.len() < 3 * SAMPLE_RATE as usize, "{cue:?} goes on too long");
    }
    output
}

fn peak(sound: &[f32]) -> f32 {
    assert!(sound.iter().all(|sample| sample.is_finite()));
    sound.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn largest_step(sound: &[f32]) -> f32 {
    sound.windows(2).fold(0.0, |step, pair| (pair[1] - pair[0]).abs().max(step))
}

fn alike(sound: &[f32], other: &[f32]) -> bool {
    sound.len() == other.len() && sound.iter().zip(other).all(|(a, b)| (a - b).abs() < 1e-4)
}

fn top_pitch(cue: Cue) -> i16 {
    let mut top = 0;
    cues::compose(cue, &mut |note| {
        if note.instrument.wave != Wave::Noise {
            top = top.max(note.pitch);
        }
    });
    top
}

#[test]
fn every_cue_is_prompt_and_audible_and_neither_clicks_nor_clips() {
    for cue in [0, 4, u8::MAX].into_iter().flat_map(every_cue) {
        let sound = whole_cue(cue);
        assert!(peak(&sound[..samples(30).min(sound.len() as u32) as usize]) > 0.015, "{cue:?}");
        assert!(peak(&sound) < CEILING * 0.99, "{cue:?} needs the limiter");
        let end = sound.iter().rposition(|sample| sample.abs() > 1e-4).unwrap();
        assert!(peak(&sound[..4]) < 0.01, "{cue:?} starts with a click");
        assert!(peak(&sound[end - 8..]) < 0.01, "{cue:?} ends with a click");
        let mean = sound.iter().sum::<f32>() / sound.len() as f32;
        assert!(mean.abs() < 0.005, "{cue:?} is off centre by {mean}");
    }
}

#[test]
fn no_two_cues_sound_alike() {
    let sounds: Vec<_> = every_cue(3).into_iter().map(|cue| (cue, whole_cue(cue))).collect();
    for (index, (cue, sound)) in sounds.iter().enumerate() {
        for (other, other_sound) in &sounds[..index] {
            assert!(!alike(sound, other_sound), "{cue:?} and {other:?}");
        }
    }
}

#[test]
fn pitch_rises_with_the_combo_and_the_tile() {
    let rises = |pitches: Vec<i16>| pitches.is_sorted_by(|low, high| low < high);
    assert!(rises((0..=12).map(|combo| top_pitch(Cue::Clear { rows: 1, combo })).collect()));
    assert!(rises((1..=5).map(|rows| top_pitch(Cue::Clear { rows, combo: 0 })).collect()));
    assert!(rises((2..=17).map(|exponent| top_pitch(Cue::Merge(exponent))).collect()));
}

#[test]
fn every_wave_is_in_tune() {
    for wave in [Wave::Square, Wave::Pulse, Wave::Reed, Wave::Triangle] {
        let instrument = Instrument::new(wave, 5, 0);
        let note = Note { instrument, start: 0, length: SAMPLE_RATE, pitch: 69, slide: 0 };
        let mut second = vec![0.0; SAMPLE_RATE as usize];
        Voice::new(&note, 0).add_to(&mut second);
        let cycles = second.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
        assert_eq!(cycles, 440, "{wave}");
    }
}

#[test]
fn interrupting_a_cue_does_not_click() {
    // This cue is all triangles, so any step much steeper than its own is a click.
    let cue = Sound::Cue(Cue::PickUp);
    let smooth = largest_step(&whole_cue(Cue::PickUp));
    for interruption in [cue, Sound::Volume { music: 0, effects: 0 }] {
        for after in 1..40 {
            let mut mixer = Mixer::default();
            let mut sound = listen(&mut mixer, &[cue], after);
            sound.extend(listen(&mut mixer, &[interruption], 150));
            assert!(largest_step(&sound) < 2.0 * smooth, "{interruption:?} after {after} ms");
        }
    }
}

#[test]
fn a_cue_asked_for_many_times_at_once_sounds_once() {
    let shifts = [Sound::Cue(Cue::Shift); 9];
    let once = listen(&mut Mixer::default(), &shifts[..1], 50);
    assert!(alike(&listen(&mut Mixer::default(), &shifts, 50), &once));
}

#[test]
fn everything_at_once_is_turned_down_and_not_clipped() {
    let mut sounds: Vec<_> = every_cue(4).into_iter().rev().map(Sound::Cue).collect();
    sounds.push(Sound::Tune(Some(Tune::Tetris)));
    let sound = listen(&mut Mixer::default(), &sounds, 1000);
    assert!((CEILING - 0.001..CEILING + 0.001).contains(&peak(&sound)));
    let at_ceiling = sound.iter().filter(|sample| sample.abs() > CEILING - 0.001).count();
    assert!(at_ceiling < sound.len() / 200, "{at_ceiling} samples are flattened");
}

#[test]
fn every_tune_parses_and_loops_without_a_gap_or_the_limiter() {
    for (tune, (name, text)) in TUNES.into_iter().zip(FILES) {
        let score = Score::parse(text).unwrap_or_else(|error| panic!("{name}, {error}"));
        let seconds = score.length / SAMPLE_RATE;
        assert!(seconds >= 60, "{name} repeats after {seconds} s");
        let sound = listen(&mut Mixer::default(), &[Sound::Tune(Some(tune))], (seconds + 3) * 1000);
        assert!(peak(&sound) < CEILING * 0.8, "{name} leaves no room for cues");
        assert!(sound.chunks(SAMPLE_RATE as usize).all(|second| peak(second) > 0.02), "{name}");
    }
}

#[test]
fn a_stopped_tune_fades_out_and_goes_on_from_its_place() {
    let play = [Sound::Tune(Some(Tune::Tetris))];
    let unbroken = listen(&mut Mixer::default(), &play, 2000);
    let mut mixer = Mixer::default();
    listen(&mut mixer, &play, 500);
    assert!(alike(&listen(&mut mixer, &play, 500), &unbroken[24_000..48_000]), "it restarted");

    let fading = listen(&mut mixer, &[Sound::Tune(None)], 1000);
    assert!(peak(&fading[..samples(50) as usize]) > 0.02);
    assert!(peak(&fading[samples(145) as usize..]) < 0.02 && mixer.is_idle());

    let resumed = listen(&mut mixer, &play, 500);
    let ending = &resumed[resumed.len() - 64..];
    let place = unbroken.windows(64).position(|window| alike(window, ending));
    assert!((samples(1600)..samples(1700)).contains(&(place.unwrap() as u32)), "{place:?}");
}

#[test]
fn a_new_tune_starts_from_its_beginning() {
    let mut mixer = Mixer::default();
    listen(&mut mixer, &[Sound::Tune(Some(Tune::Title))], 500);
    listen(&mut mixer, &[Sound::Tune(None)], 500);
    let survey = [Sound::Tune(Some(Tune::Survey))];
    assert!(alike(&listen(&mut mixer, &survey, 300), &listen(&mut Mixer::default(), &survey, 300)));
}

#[test]
fn the_two_volumes_are_separate() {
    let loudness = |music, effects, sound| {
        peak(&listen(&mut Mixer::default(), &[Sound::Volume { music, effects }, sound], 400))
    };
    let (cue, tune) = (Sound::Cue(Cue::Coin), Sound::Tune(Some(Tune::Title)));
    assert_eq!((loudness(10, 0, cue), loudness(0, 10, tune)), (0.0, 0.0));
    assert_eq!(loudness(0, 10, cue), loudness(200, 200, cue));
    assert!((1..=10).map(|volume| loudness(0, volume, cue)).is_sorted_by(|a, b| a < b));
    assert!((1..=10).map(|volume| loudness(volume, 0, tune)).is_sorted_by(|a, b| a < b));
}

/// A frozen sample of version 1.
const SAMPLE: &str = "blockparty tune 1\ntempo 150\nbar 4\nvoice lead reed volume 7 fade 90 vibrato\n\
    voice drums noise\npart A # the only one\nlead C4:2 . F#5+Bb2 | .:4\ndrums k:4\nplay A A\n";

#[test]
fn a_version_1_tune_means_what_it_did() {
    let score = Score::parse(SAMPLE).unwrap();
    let step = samples(100);
    assert_eq!(score.length, 16 * step);
    let notes: Vec<_> = score.notes.iter().map(|note| (note.start / step, note.pitch)).collect();
    assert_eq!(notes[..6], [(0, 60), (0, 55), (3, 78), (3, 46), (4, 55), (8, 60)]);
    let lead = Instrument { wave: Wave::Reed, volume: 7, fade: 90, vibrato: true };
    assert_eq!((score.notes[0].instrument, score.notes[0].length), (lead, samples(175)));
}

#[test]
fn a_tune_reads_alike_however_it_was_saved() {
    let saved = format!("\u{feff}\n{}", SAMPLE.to_uppercase().replace(" | ", "|"));
    let saved = saved.replace(' ', "\t ").replace('\n', " \r\n\r\n");
    assert_eq!(Score::parse(&saved), Score::parse(SAMPLE));
}

#[test]
fn a_mistake_in_a_tune_is_named_with_its_line() {
    let endless = format!("play{}", " A".repeat(3000));
    for (right, wrong, message) in [
        ("tune 1", "tune 2", "line 1: this tune has version 2"),
        ("150", "0", "line 2: \"0\" is not a number from 30 to 300"),
        ("reed", "oboe", "line 4: \"oboe\" is not one of: square,"),
        ("fade 90", "fade", "line 4: \"vibrato\" is not a number"),
        ("part A", "", "line 7: notes belong under"),
        ("C4:2", "H4:2", "line 7: \"h4\" is not a note"),
        (".:4", ".:5", "line 7: bar 2 has 5 steps, not 4"),
        ("drums k", "drum k", "line 8: \"drum\" is not a voice"),
        ("play A A", "play B", "line 9: \"b\" is not a part"),
        ("play A A", &endless, "line 9: there are more than 16384 steps"),
        ("play A A", "", "line 8: nothing is played"),
    ] {
        let error = Score::parse(&SAMPLE.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
