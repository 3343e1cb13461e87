//! The thread that turns gilrs's events into signals.

use std::env;
use std::time::Instant;

use flume::{SendError, Sender};
use gilrs::ev::Code;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Event, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder, MappingSource};

use super::mapping::{Input, Mapping};
use crate::input::{Button, PadId, Signal, Stick};
use crate::platform::window::Waker;
use crate::sim::Order;

pub(super) enum PadEvent {
    Signal(Signal, Instant),
    /// The effect that drives a pad's motors. It replaces any earlier one.
    Rumble(PadId, Effect),
}

/// Fails once the receiver has been dropped.
type Sent = Result<(), SendError<PadEvent>>;

struct Pad {
    id: PadId,
    gilrs_id: GamepadId,
    device: String,
    mapping: Mapping,
}

struct Watcher {
    gilrs: Gilrs,
    pads: Vec<Pad>,
    events: Sender<PadEvent>,
}

/// Sends events until the receiver is dropped.
pub(super) fn run(events: Sender<PadEvent>, wake: Waker) {
    if let Some(gilrs) = open() {
        Watcher { gilrs, pads: Vec::new(), events }.watch(wake).ok();
    }
}

fn open() -> Option<Gilrs> {
    // The default filters include a dead zone, and the player sets ours.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    // gilrs cannot drive motors on macOS.
    builder.with_force_feedback(!cfg!(target_os = "macos")).build().ok()
}

/// Names a device for as long as it is plugged in.
fn device_name(gamepad: &Gamepad) -> String {
    #[cfg(target_os = "linux")]
    return gilrs::LinuxGamepadExt::devpath(gamepad).display().to_string();
    #[cfg(not(target_os = "linux"))]
    return gamepad.id().to_string();
}

fn device_names(gilrs: &Gilrs) -> Vec<String> {
    let mut names: Vec<String> = gilrs.gamepads().map(|(_, pad)| device_name(&pad)).collect();
    names.order_by(Ord::cmp);
    names
}

impl Watcher {
    fn watch(&mut self, wake: Waker) -> Sent {
        // Pads that are there from the start send no event.
        self.update_pads()?;
        loop {
            wake();
            let Some(event) = self.gilrs.next_event_blocking(None) else { continue };
            if matches!(event.event, EventType::Connected | EventType::Disconnected) {
                self.update_pads()?;
                if cfg!(target_os = "linux") {
                    self.catch_up()?;
                }
            } else if let Some(pad) = self.pads.iter_mut().find(|pad| pad.gilrs_id == event.id)
                && let Some((input, value)) = read(&self.gilrs.gamepad(event.id), event)
            {
                for signal in pad.mapping.signals(pad.id, input, value) {
                    self.events.send(PadEvent::Signal(signal, Instant::now()))?;
                }
            }
        }
    }

    /// On Linux gilrs takes one plug or unplug each time that it wakes, and sleeps on the rest.
    /// Starting afresh finds them. That leaves its motors' thread behind, so it is done only if a
    /// second look shows that something was missed.
    fn catch_up(&mut self) -> Sent {
        let look = GilrsBuilder::new().with_force_feedback(false).add_included_mappings(false);
        if let Ok(present) = look.build()
            && device_names(&present) != device_names(&self.gilrs)
            && let Some(gilrs) = open()
        {
            self.gilrs = gilrs;
            self.update_pads()?;
        }
        Ok(())
    }

    /// Reports the pads that have gone and come. One that stays keeps its id.
    fn update_pads(&mut self) -> Sent {
        let present = device_names(&self.gilrs);
        for lost in self.pads.extract_if(.., |pad| !present.contains(&pad.device)) {
            self.events.send(PadEvent::Signal(Signal::PadLost(lost.id), Instant::now()))?;
        }
        // The system numbers devices as they are plugged in, so in this order a restarted program
        // gives each pad the id that it had.
        let mut found = Vec::from_iter(self.gilrs.gamepads().map(|it| (it.0, device_name(&it.1))));
        found.order_by_key(|(_, name)| (name.len(), name.clone()));
        for (gilrs_id, _) in found {
            let id = self.find_or_add(gilrs_id)?;
            let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
            let motors = EffectBuilder::new()
                .add_effect(motor(BaseEffectType::Strong { magnitude: u16::MAX }))
                .add_effect(motor(BaseEffectType::Weak { magnitude: u16::MAX }))
                .gamepads(&[gilrs_id])
                .finish(&mut self.gilrs);
            if let Ok(effect) = motors {
                self.events.send(PadEvent::Rumble(id, effect))?;
            }
        }
        Ok(())
    }

    fn find_or_add(&mut self, gilrs_id: GamepadId) -> Result<PadId, SendError<PadEvent>> {
        let gamepad = self.gilrs.gamepad(gilrs_id);
        let device = device_name(&gamepad);
        if let Some(pad) = self.pads.iter_mut().find(|pad| pad.device == device) {
            pad.gilrs_id = gilrs_id;
            return Ok(pad.id);
        }
        let mut id = PadId(0);
        while self.pads.iter().any(|pad| pad.id == id) {
            id.0 += 1;
        }
        let own_mappings = env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
        let mapping = Mapping::find(u128::from_be_bytes(gamepad.uuid()), &own_mappings);
        self.pads.push(Pad { id, gilrs_id, device, mapping });
        self.events.send(PadEvent::Signal(Signal::PadConnected(id), Instant::now()))?;
        Ok(id)
    }
}

/// What moved, and its position from -1 (left, up or released) to 1.
fn read(gamepad: &Gamepad, event: Event) -> Option<(Input, f32)> {
    Some(match event.event {
        EventType::AxisChanged(Axis::LeftStickX, x, _) => (Input::Stick(Stick::X), x),
        EventType::AxisChanged(Axis::LeftStickY, y, _) => (Input::Stick(Stick::Y), -y),
        EventType::AxisChanged(Axis::DPadX, x, _) => (Input::Hat(Stick::X), x),
        EventType::AxisChanged(Axis::DPadY, y, _) => (Input::Hat(Stick::Y), -y),
        EventType::ButtonChanged(which, value, code) => {
            let input = if gamepad.mapping_source() != MappingSource::SdlMappings {
                Input::Button(button(which).or_else(|| joystick_button(code))?)
            } else if gamepad.deadzone(code).is_some() {
                // Only an axis has a dead zone.
                Input::Axis(button(which)?)
            } else {
                Input::Button(button(which)?)
            };
            (input, 2.0 * value - 1.0)
        }
        _ => return None,
    })
}

/// Linux only numbers a plain joystick's buttons, so they are taken in the usual order. On the
/// other systems gilrs does that itself.
fn joystick_button(code: Code) -> Option<Button> {
    use Button::*;
    /// `EV_KEY` with `BTN_JOYSTICK`, and with `BTN_MISC`.
    const FIRST_CODES: [u32; 2] = [0x1_0120, 0x1_0100];
    #[rustfmt::skip]
    const ORDER: [Button; 12] = [
        South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger,
        Select, Start, LeftThumb, RightThumb,
    ];
    let numbered = |first: u32| ORDER.get(code.into_u32().checked_sub(first)? as usize).copied();
    FIRST_CODES.into_iter().find_map(numbered)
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
