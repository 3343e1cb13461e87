//! Real output, recorded from a PulseAudio null sink.

use crate::rig::{Button, Desk, sleep};

fn peak(sound: &[f32]) -> f32 {
    sound.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The amplitude of one frequency in a 48 kHz recording.
fn amplitude(sound: &[f32], hertz: f32) -> f32 {
    let turn = std::f32::consts::TAU * hertz / 48_000.0;
    let along = |wave: fn(f32) -> f32| {
        sound
            .iter()
            .enumerate()
            .map(|(index, sample)| sample * wave(turn * index as f32))
            .sum::<f32>()
    };
    2.0 * along(f32::sin).hypot(along(f32::cos)) / sound.len() as f32
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn the_tune_plays_unclipped_until_it_is_muted() {
    let desk = Desk::new();
    desk.set("[sound]\nmusic = 10\n");
    let _pulse = desk.start_pulse();
    let recorder = desk.record();
    let game = desk.open("");
    recorder.wait_for_sound();
    let opening = recorder.take(3000);
    assert!((0.1..0.9).contains(&peak(&opening)), "peak {}", peak(&opening));
    // The title tune's first bass note is the B flat at 116.5 Hz.
    // Short stretches, so that a machine too busy to keep up does not blur it.
    let [b_flat, e] = [116.54, 164.81].map(|hertz| {
        opening[..24_000].chunks(2400).map(|part| amplitude(part, hertz)).sum::<f32>() / 10.0
    });
    assert!(b_flat > 0.02 && b_flat > 2.0 * e, "{b_flat} against {e}");

    desk.tap("m");
    // Long enough for the device to be stopped.
    recorder.wait_for_silence(3000);
    desk.tap("m");
    recorder.wait_for_sound();
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn each_press_is_heard() {
    let desk = Desk::new();
    desk.set("[sound]\nmusic = 0\n");
    let _pulse = desk.start_pulse();
    let recorder = desk.record();
    let game = desk.open("");
    let mut pad = desk.plug(0);
    pad.tap(&[Button::Down]);
    for _ in 0..3 {
        recorder.wait_for_silence(300);
        pad.tap(&[Button::Right]);
        recorder.wait_for_sound();
    }
    recorder.wait_for_silence(300);
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn play_goes_on_quietly_while_the_sound_server_comes_and_goes() {
    let desk = Desk::new();
    let game = desk.play("2048 --players 1 --seed 1 --board 2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0");
    for key in ["Right", "Down"] {
        desk.tap(key);
        let pulse = desk.start_pulse();
        desk.record().wait_for_sound();
        drop(pulse);
        sleep(200);
    }
    game.quit();
    assert_eq!(game.commands(0), "right down");
}
