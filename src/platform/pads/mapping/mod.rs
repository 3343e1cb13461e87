//! What a pad's buttons and axes stand for.
//!
//! gilrs applies SDL's database of mappings, but drops their signs: of `dpdown:+a1,dpup:-a1` it
//! keeps only "axis 1 is Up". [`Input::usual_role`] restores what nearly all of them mean, and
//! `misread.txt` has the entries that mean something else.

use crate::input::{Button, PadId, Signal, Stick};

const MISREAD: &str = include_str!("misread.txt");
const SYSTEM: &str = cfg_select! {
    windows => { "Windows" }
    target_os = "macos" => { "Mac OS X" }
    _ => { "Linux" }
};
/// How far an axis must move to press a button, and return to let it go.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.3;

/// A button or an axis, under the name that gilrs gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    Button(Button),
    /// An axis that is named after the last button that its mapping puts on it.
    Axis(Button),
    Hat(Stick),
    Stick(Stick),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// The buttons at its two ends.
    Buttons {
        low: Option<Button>,
        high: Option<Button>,
    },
    Stick {
        axis: Stick,
        is_inverted: bool,
    },
}

impl Input {
    fn usual_role(self) -> Role {
        let (low, high) = match self {
            Self::Stick(axis) => return Role::Stick { axis, is_inverted: false },
            Self::Hat(Stick::X) | Self::Axis(Button::Left | Button::Right) => {
                (Some(Button::Left), Button::Right)
            }
            Self::Hat(Stick::Y) | Self::Axis(Button::Up | Button::Down) => {
                (Some(Button::Up), Button::Down)
            }
            Self::Button(button) | Self::Axis(button) => (None, button),
        };
        Role::Buttons { low, high: Some(high) }
    }
}

/// One `target:source` of a mapping, whose source is an axis or a hat.
struct Entry<'a> {
    target: &'a str,
    /// `a` and the axis's number, or `hx` or `hy`.
    axis: &'a str,
    /// Whether the axis moves the target towards its high end by moving towards its own low end.
    is_reversed: bool,
}

impl<'a> Entry<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (target, source) = text.split_once(':')?;
        let (axis, is_low) = match source.trim_matches(['+', '-', '~']) {
            "h0.1" => ("hy", true),
            "h0.2" => ("hx", false),
            "h0.4" => ("hy", false),
            "h0.8" => ("hx", true),
            axis if axis.starts_with('a') => (axis, source.starts_with('-')),
            _ => return None,
        };
        let is_reversed = is_low ^ source.ends_with('~') ^ target.starts_with('-');
        Some(Self { target: target.trim_start_matches(['+', '-']), axis, is_reversed })
    }

    fn button(&self) -> Option<Button> {
        Some(match self.target {
            "dpleft" => Button::Left,
            "dpright" => Button::Right,
            "dpup" => Button::Up,
            "dpdown" => Button::Down,
            "a" => Button::South,
            "b" => Button::East,
            "x" => Button::West,
            "y" => Button::North,
            "leftshoulder" => Button::LeftBumper,
            "rightshoulder" => Button::RightBumper,
            "lefttrigger" => Button::LeftTrigger,
            "righttrigger" => Button::RightTrigger,
            "leftstick" => Button::LeftThumb,
            "rightstick" => Button::RightThumb,
            "back" => Button::Select,
            "start" => Button::Start,
            _ => return None,
        })
    }

    /// What gilrs calls the axis, if this is the last entry for it.
    fn input(&self) -> Option<Input> {
        Some(match (self.target, self.axis.starts_with('h')) {
            ("leftx", _) => Input::Stick(Stick::X),
            ("lefty", _) => Input::Stick(Stick::Y),
            ("dpleft" | "dpright", true) => Input::Hat(Stick::X),
            ("dpup" | "dpdown", true) => Input::Hat(Stick::Y),
            _ => Input::Axis(self.button()?),
        })
    }
}

/// Turns one pad's movements into signals.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Mapping {
    unusual_roles: Vec<(Input, Role)>,
    held: Vec<(Input, Button)>,
}

impl Mapping {
    /// The mapping for a model of pad. As in gilrs, the last of the player's own lines counts.
    pub fn find(guid: u128, own_mappings: &str) -> Self {
        let applies = |line: &&str| {
            let mut fields = line.split(',');
            fields.next().is_some_and(|field| u128::from_str_radix(field, 16) == Ok(guid))
                && fields.filter_map(|field| field.strip_prefix("platform:")).all(|it| it == SYSTEM)
        };
        MISREAD
            .lines()
            .chain(own_mappings.lines())
            .rfind(applies)
            .map(Self::parse)
            .unwrap_or_default()
    }

    fn parse(line: &str) -> Self {
        let entries: Vec<Entry> = line.split(',').filter_map(Entry::parse).collect();
        let mut mapping = Self::default();
        for (index, last) in entries.iter().enumerate() {
            let is_last = entries[index + 1..].iter().all(|entry| entry.axis != last.axis);
            let Some(input) = last.input().filter(|_| is_last) else { continue };
            let end = |is_low: bool| {
                let here = |entry: &&Entry| (entry.axis, entry.is_reversed) == (last.axis, is_low);
                entries.iter().rfind(here)?.button()
            };
            let role = match input {
                Input::Stick(axis) => Role::Stick { axis, is_inverted: last.is_reversed },
                _ => Role::Buttons { low: end(true), high: end(false) },
            };
            if role != input.usual_role() {
                mapping.unusual_roles.push((input, role));
            }
        }
        mapping
    }

    /// The signals for a move to `value`, which is from -1 (left, up or released) to 1.
    pub fn signals(
        &mut self,
        pad: PadId,
        input: Input,
        value: f32,
    ) -> impl Iterator<Item = Signal> + use<> {
        let unusual = self.unusual_roles.iter().find(|&&(known, _)| known == input);
        let signals = match unusual.map_or(input.usual_role(), |&(_, role)| role) {
            Role::Stick { axis, is_inverted } => {
                // In a signal, up is positive.
                let value = if is_inverted != (axis == Stick::Y) { -value } else { value };
                [Some(Signal::Stick(pad, axis, value)), None]
            }
            Role::Buttons { low, high } => {
                let before = self.held.extract_if(.., |held| held.0 == input).next().map(|it| it.1);
                let nearer = if value < 0.0 { low } else { high };
                let needed = if nearer == before { RELEASE_AT } else { PRESS_AT };
                let after = nearer.filter(|_| value.abs() >= needed);
                self.held.extend(after.map(|button| (input, button)));
                [(before, false), (after, true)].map(|(button, is_down)| {
                    Some(Signal::Button(pad, button.filter(|_| before != after)?, is_down))
                })
            }
        };
        signals.into_iter().flatten()
    }
}

#[cfg(test)]
mod tests;
