//! Raw signals to clean presses: no duplicates, no stuck keys, a stick that acts as a D-pad.

use super::{Button, Keymap, MouseButton, PadId, Signal, Slot, Source, Stick};

const REPEAT_DELAY: u32 = 18;
const REPEAT_INTERVAL: u32 = 4;
/// Hysteresis: a tilted stick is released at this fraction of the dead zone.
const RELEASE_FRACTION: f32 = 0.7;
/// The other axis must lead by this factor before a tilted stick changes direction.
const AXIS_SWITCH_RATIO: f32 = 1.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Pad(PadId),
}

impl Device {
    /// Its bindings when one person plays.
    pub(crate) fn slot(self) -> Slot {
        if self == Self::Keyboard { Slot::Keyboard } else { Slot::Pad }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Down,
    /// Auto-repeat of a held key, for menus.
    Repeat,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Press {
    pub(crate) device: Device,
    pub(crate) source: Source,
    pub(crate) phase: Phase,
    /// The stick made it, not a button.
    pub(crate) by_stick: bool,
    /// Up or Down was reached by rolling across a diagonal, and may not be meant.
    pub(crate) rolled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MouseChange {
    Move,
    Down(MouseButton),
    Up(MouseButton),
    /// Positive is away from the player.
    Wheel(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mouse {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) change: MouseChange,
    /// A finger did it. Its `Wheel` is a drag, by this many rows downwards.
    pub(crate) by_touch: bool,
}

impl Mouse {
    pub(crate) fn is_click(self) -> bool {
        self.change == MouseChange::Down(MouseButton::Left)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Press(Press),
    Char(char),
    /// Ctrl or Cmd with this letter, in lower case. It comes in place of the letter's own press.
    Ctrl(char),
    Mouse(Mouse),
}

struct Pad {
    id: PadId,
    stick: (f32, f32),
    tilt: Option<Button>,
    /// See [`Devices::rank`].
    rank: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Devices {
    keymap: Keymap,
    down: Vec<(Device, Source)>,
    pads: Vec<Option<Pad>>,
    repeating: Option<(Press, u32)>,
    pointer: (i32, i32),
    buttons_down: Vec<MouseButton>,
    last: Device,
    /// A touch screen was used last. It plays the keyboard's seat.
    is_touch: bool,
    /// The ticks that have passed.
    now: u32,
    last_event_at: u32,
}

impl Devices {
    /// The device that was used last, whose controls the screen shows.
    pub(crate) fn last(&self) -> Device {
        self.last
    }

    pub(super) fn now(&self) -> u32 {
        self.now
    }

    /// The ticks since a player last touched a device.
    pub(crate) fn idle_ticks(&self) -> u32 {
        self.now.wrapping_sub(self.last_event_at)
    }

    pub(crate) fn is_anything_down(&self) -> bool {
        !self.down.is_empty()
    }

    pub(crate) fn is_down(&self, device: Device, source: Source) -> bool {
        self.down.contains(&(device, source))
    }

    /// Changes the layout. Held keys are released first, since the new layout may rename them.
    pub(crate) fn set_keymap(&mut self, keymap: Keymap, events: &mut Vec<Event>) {
        self.release(Device::Keyboard, events);
        self.keymap = keymap;
    }

    /// The connected pads, used or not.
    pub(crate) fn pads(&self) -> impl Iterator<Item = PadId> {
        self.pads.iter().flatten().map(|pad| pad.id)
    }

    /// A used pad's place in the order of first presses, from 0. One that is unplugged leaves its
    /// place to the next.
    pub(crate) fn rank(&self, id: PadId) -> Option<usize> {
        self.pads.iter().flatten().find(|pad| pad.id == id)?.rank
    }

    /// Adds the events that a signal stands for. `dead_zone` is a fraction of a stick's range.
    pub(crate) fn translate(&mut self, signal: Signal, dead_zone: f32, events: &mut Vec<Event>) {
        let before = events.len();
        self.add_events(signal, dead_zone, events);
        if events.len() > before {
            self.last_event_at = self.now;
        }
        let is_release = |event: &Event| matches!(event, Event::Press(it) if it.phase == Phase::Up);
        self.is_touch &= signal == Signal::FocusLost || events[before..].iter().all(is_release);
    }

    pub(crate) fn is_touch(&self) -> bool {
        self.is_touch
    }

    pub(crate) fn use_touch(&mut self) {
        (self.is_touch, self.last) = (true, Device::Keyboard);
    }

    pub(crate) fn press_by_touch(&mut self, source: Source, down: bool) -> Option<Event> {
        self.last_event_at = self.now;
        self.change(Device::Keyboard, source, down).map(Event::Press)
    }

    pub(crate) fn point_by_touch(&mut self, (x, y): (i32, i32), change: MouseChange) -> Event {
        self.last_event_at = self.now;
        Event::Mouse(Mouse { x, y, change, by_touch: true })
    }

    fn add_events(&mut self, signal: Signal, dead_zone: f32, events: &mut Vec<Event>) {
        match signal {
            Signal::Key(key, down) => {
                let press = self.change(Device::Keyboard, self.keymap.at(key), down);
                events.extend(press.map(Event::Press));
            }
            Signal::Button(id, button, down) => {
                self.pad(id);
                let press = self.change(Device::Pad(id), Source::Button(button), down);
                events.extend(press.map(Event::Press));
            }
            Signal::Stick(id, axis, value) => self.tilt(id, axis, value, dead_zone, events),
            Signal::Char(character) if character.is_control() => {}
            Signal::Char(character) => events.push(Event::Char(character)),
            Signal::PadConnected(id) => drop(self.pad(id)),
            Signal::PadLost(id) => {
                self.release(Device::Pad(id), events);
                self.pads.iter_mut().for_each(|pad| _ = pad.take_if(|pad| pad.id == id));
                if self.last == Device::Pad(id) {
                    self.last = Device::Keyboard;
                }
            }
            Signal::FocusLost => {
                while let Some(&(device, _)) = self.down.first() {
                    self.release(device, events);
                }
                for pad in self.pads.iter_mut().flatten() {
                    (pad.stick, pad.tilt) = ((0.0, 0.0), None);
                }
                while let Some(button) = self.buttons_down.pop() {
                    events.push(self.mouse(MouseChange::Up(button)));
                }
            }
            Signal::MouseMove(x, y) => {
                // The limit is outside every widget, and small enough that no arithmetic overflows.
                self.pointer = (x.clamp(-9999, 9999), y.clamp(-9999, 9999));
                events.push(self.mouse(MouseChange::Move));
            }
            Signal::MouseButton(button, down) if down != self.buttons_down.contains(&button) => {
                self.buttons_down.retain(|&held| held != button);
                self.buttons_down.extend(down.then_some(button));
                let change = if down { MouseChange::Down(button) } else { MouseChange::Up(button) };
                events.push(self.mouse(change));
            }
            Signal::MouseButton(..) => {}
            Signal::Wheel(notches) => {
                events.push(self.mouse(MouseChange::Wheel(notches.clamp(-100, 100))));
            }
        }
    }

    /// Lets a tick pass, which may repeat the latest press.
    pub(crate) fn tick(&mut self) -> Option<Event> {
        self.now = self.now.wrapping_add(1);
        let (press, wait) = self.repeating.as_mut()?;
        *wait -= 1;
        (*wait == 0).then(|| {
            *wait = REPEAT_INTERVAL;
            Event::Press(Press { phase: Phase::Repeat, ..*press })
        })
    }

    /// Stops the held key from repeating, so that it does not run on into another screen.
    pub(crate) fn stop_repeat(&mut self) {
        self.repeating = None;
    }

    fn mouse(&self, change: MouseChange) -> Event {
        Event::Mouse(Mouse { x: self.pointer.0, y: self.pointer.1, change, by_touch: false })
    }

    fn pad(&mut self, id: PadId) -> &mut Pad {
        let known = self.pads.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id));
        let place = known.or_else(|| self.pads.iter().position(Option::is_none));
        let place = place.unwrap_or_else(|| {
            self.pads.push(None);
            self.pads.len() - 1
        });
        self.pads[place].get_or_insert(Pad { id, stick: (0.0, 0.0), tilt: None, rank: None })
    }

    fn change(&mut self, device: Device, source: Source, down: bool) -> Option<Press> {
        if down == self.is_down(device, source) {
            return None;
        }
        let sideways = [Button::Left, Button::Right].map(Source::Button);
        let rolled = matches!(source, Source::Button(Button::Up | Button::Down))
            && sideways.into_iter().any(|side| self.is_down(device, side));
        let phase = if down { Phase::Down } else { Phase::Up };
        let press = Press { device, source, phase, by_stick: false, rolled };
        if down {
            if let Device::Pad(id) = device
                && self.rank(id).is_none()
            {
                let is_free = |&rank: &usize| self.pads().all(|pad| self.rank(pad) != Some(rank));
                let rank = (0..=self.pads.len()).find(is_free);
                self.pad(id).rank = rank;
            }
            self.down.push((device, source));
            (self.last, self.repeating) = (device, Some((press, REPEAT_DELAY)));
        } else {
            self.down.retain(|&held| held != (device, source));
            self.repeating.take_if(|(held, _)| (held.device, held.source) == (device, source));
        }
        Some(press)
    }

    fn release(&mut self, device: Device, events: &mut Vec<Event>) {
        while let Some(&(_, source)) = self.down.iter().find(|(holder, _)| *holder == device) {
            events.extend(self.change(device, source, false).map(Event::Press));
        }
    }

    fn tilt(&mut self, id: PadId, axis: Stick, to: f32, dead_zone: f32, events: &mut Vec<Event>) {
        let pad = self.pad(id);
        match axis {
            Stick::X => pad.stick.0 = to,
            Stick::Y => pad.stick.1 = to,
        }
        let (before, after) = (pad.tilt, direction(pad.stick, pad.tilt, dead_zone));
        if after == before {
            return;
        }
        pad.tilt = after;
        let rolled = matches!(
            (before, after),
            (Some(Button::Left | Button::Right), Some(Button::Up | Button::Down))
        );
        for (button, down) in [(before, false), (after, true)] {
            let press =
                button.and_then(|it| self.change(Device::Pad(id), Source::Button(it), down));
            events.extend(press.map(|it| Event::Press(Press { by_stick: true, rolled, ..it })));
        }
    }
}

/// One of four directions, never a diagonal.
fn direction((x, y): (f32, f32), current: Option<Button>, dead_zone: f32) -> Option<Button> {
    let reaches = [(Button::Left, -x), (Button::Right, x), (Button::Up, y), (Button::Down, -y)];
    let held = reaches
        .into_iter()
        .find(|&(button, reach)| Some(button) == current && reach >= dead_zone * RELEASE_FRACTION);
    let needed = held.map_or(dead_zone, |(_, reach)| dead_zone.max(reach * AXIS_SWITCH_RATIO));
    let beyond = reaches.into_iter().filter(|&(_, reach)| reach >= needed);
    beyond.max_by(|a, b| a.1.total_cmp(&b.1)).or(held).map(|(button, _)| button)
}
