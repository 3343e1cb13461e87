//! Gamepads and their motors. This is the only file that knows gilrs.
//!
//! gilrs runs on a thread of its own: finding devices can take longer than a frame, and it notices
//! only one plug or unplug each time that it wakes.

use std::sync::mpsc::{self, Receiver, SendError, SyncSender};
use std::thread;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use super::clock;
use crate::input::{Button, PadId, Signal, Stick};

enum Report {
    Signal(Signal),
    Motors(PadId, Effect),
}

/// Every gamepad. Where the system cannot list them, there are none.
pub(super) struct Pads {
    reports: Receiver<Report>,
    motors: Vec<(PadId, Effect)>,
}

impl Pads {
    pub fn start() -> Self {
        let (sender, reports) = mpsc::sync_channel(256);
        thread::Builder::new().name("pads".into()).spawn(move || watch(&sender).ok()).ok();
        Self { reports, motors: Vec::new() }
    }

    /// Gives `sink` what has happened since the last call.
    pub fn listen(&mut self, sink: &mut impl FnMut(Signal)) {
        for report in self.reports.try_iter() {
            match report {
                Report::Motors(pad, effect) => self.motors.push((pad, effect)),
                Report::Signal(signal) => {
                    self.motors.retain(|&(pad, _)| signal != Signal::PadLost(pad));
                    sink(signal);
                }
            }
        }
    }

    /// Shakes a pad that has motors, at `strength` per cent.
    pub fn rumble(&self, pad: PadId, strength: u8, ticks: u8) {
        if let Some((_, effect)) = self.motors.iter().find(|&&(owner, _)| owner == pad) {
            let length = Ticks::from_ms(clock::duration_of(ticks.into()).as_millis() as u32);
            // A pad that has just been unplugged refuses, and that is no reason to stop play.
            effect
                .set_gain(f32::from(strength.min(100)) / 100.0)
                .and_then(|()| effect.set_repeat(Repeat::For(length)))
                .and_then(|()| effect.play())
                .ok();
        }
    }
}

/// Reports until nobody listens.
fn watch(reports: &SyncSender<Report>) -> Result<(), SendError<Report>> {
    // The default filters include a dead zone, and the player sets ours.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let Ok(mut gilrs) = builder.build() else { return Ok(()) };
    // Pads that are there from the start send no event.
    let present: Vec<GamepadId> = gilrs.gamepads().map(|(id, _)| id).collect();
    for id in present {
        welcome(&mut gilrs, id, reports)?;
    }
    loop {
        let event = gilrs.next_event_blocking(None).filter_ev(&axis_dpad_to_button, &mut gilrs);
        let Some(event) = event else { continue };
        gilrs.update(&event);
        if event.event == EventType::Connected {
            welcome(&mut gilrs, event.id, reports)?;
        } else if let Some(signal) = translate(PadId(event.id.into()), event.event) {
            reports.send(Report::Signal(signal))?;
        }
    }
}

fn welcome(
    gilrs: &mut Gilrs,
    id: GamepadId,
    reports: &SyncSender<Report>,
) -> Result<(), SendError<Report>> {
    let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
    let motors = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: u16::MAX }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: u16::MAX }))
        .gamepads(&[id])
        .finish(gilrs);
    if let Ok(effect) = motors {
        reports.send(Report::Motors(PadId(id.into()), effect))?;
    }
    reports.send(Report::Signal(Signal::PadConnected(PadId(id.into()))))
}

fn translate(pad: PadId, event: EventType) -> Option<Signal> {
    Some(match event {
        EventType::ButtonPressed(which, _) => Signal::Button(pad, button(which)?, true),
        EventType::ButtonReleased(which, _) => Signal::Button(pad, button(which)?, false),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => Signal::Stick(pad, Stick::X, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => Signal::Stick(pad, Stick::Y, value),
        EventType::Disconnected => Signal::PadLost(pad),
        _ => return None,
    })
}

fn button(button: gilrs::Button) -> Option<Button> {
    Some(match button {
        gilrs::Button::DPadLeft => Button::Left,
        gilrs::Button::DPadRight => Button::Right,
        gilrs::Button::DPadUp => Button::Up,
        gilrs::Button::DPadDown => Button::Down,
        gilrs::Button::South => Button::South,
        gilrs::Button::East => Button::East,
        gilrs::Button::West => Button::West,
        gilrs::Button::North => Button::North,
        gilrs::Button::LeftTrigger => Button::LeftBumper,
        gilrs::Button::RightTrigger => Button::RightBumper,
        gilrs::Button::LeftTrigger2 => Button::LeftTrigger,
        gilrs::Button::RightTrigger2 => Button::RightTrigger,
        gilrs::Button::LeftThumb => Button::LeftThumb,
        gilrs::Button::RightThumb => Button::RightThumb,
        gilrs::Button::Select => Button::Select,
        gilrs::Button::Start => Button::Start,
        _ => return None,
    })
}
