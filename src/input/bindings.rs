//! Which keys and buttons stand for which actions.

use std::collections::HashMap;
use std::fmt::{self, Display};

use super::{
    Action, Anywhere, Control, InPlay, Key, Keymap, Nav, Scheme, Slot, Source, fixed_nav, is_pause,
};

/// A key or a button as the settings file names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Named(Source),
    /// Whichever key lies where a US keyboard has this one. It is written as `@Z`.
    Place(Key),
}

impl Binding {
    /// A control's line in a new settings file.
    pub(crate) fn default_line(control: &Control, slot: Slot) -> Vec<Self> {
        control.defaults[slot as usize].iter().copied().map(Self::Named).collect()
    }

    pub(crate) fn read(name: &str, slot: Slot) -> Option<Self> {
        let name = name.trim();
        if slot.is_pad() {
            name.parse().ok().map(Source::Button).map(Self::Named)
        } else if let Ok(character) = name.parse() {
            Source::labelled(character).map(Self::Named)
        } else if let Some(place) = name.strip_prefix('@') {
            place.parse().ok().map(Self::Place)
        } else {
            name.parse().ok().map(Source::Key).map(Self::Named)
        }
    }

    fn source(self, keymap: &Keymap) -> Source {
        match self {
            Self::Named(Source::Key(key)) if keymap.names_are_places => keymap.at(key),
            Self::Named(label) => keymap.labelled(label),
            Self::Place(key) => keymap.at(key),
        }
    }
}

impl Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(Source::Key(key)) => write!(f, "{key}"),
            Self::Named(source @ (Source::Symbol(_) | Source::Action(..))) => write!(f, "{source}"),
            Self::Named(Source::Button(button)) => write!(f, "{button}"),
            Self::Place(key) => write!(f, "@{key}"),
        }
    }
}

/// A scheme's name, a slot, and the index of a control.
type ControlId = (&'static str, Slot, usize);

/// The controls in force: the defaults, fitted to the keyboard, and the player's changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bindings {
    schemes: Vec<&'static Scheme>,
    keymap: Keymap,
    changed: HashMap<ControlId, Vec<Binding>>,
    /// Worked out from the above.
    fitted: HashMap<ControlId, Vec<Source>>,
}

impl Bindings {
    /// The most keys or buttons for one action.
    pub(crate) const MAX_SOURCES: usize = 3;

    pub(crate) fn sources(&self, scheme: &Scheme, slot: Slot, control: usize) -> &[Source] {
        let slot = scheme.nearest(slot);
        match self.fitted.get(&(scheme.name, slot, control)) {
            Some(sources) => sources,
            None => scheme.controls[control].defaults[slot as usize],
        }
    }

    /// A control's default keys on this keyboard.
    pub(crate) fn defaults(&self, scheme: &Scheme, slot: Slot, control: usize) -> Vec<Source> {
        let defaults = scheme.controls[control].defaults[slot as usize];
        defaults.iter().map(|&default| self.keymap.default_key(default, slot)).collect()
    }

    /// A control's line in the settings file, unless that is its default.
    pub(crate) fn changed_line(
        &self,
        scheme: &Scheme,
        slot: Slot,
        control: usize,
    ) -> Option<&[Binding]> {
        self.changed.get(&(scheme.name, slot, control)).map(Vec::as_slice)
    }

    pub(crate) fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// Fits the controls of `schemes` to a keyboard.
    pub(crate) fn fit(&mut self, schemes: &[&'static Scheme], keymap: Keymap) {
        (self.schemes, self.keymap) = (schemes.to_vec(), keymap);
        self.refit();
    }

    /// Reads a line of the settings file, which takes effect at the next [`Bindings::fit`]. The
    /// file lists every control, so a line that names the defaults is no change.
    pub(crate) fn read(&mut self, scheme: &Scheme, slot: Slot, control: usize, line: Vec<Binding>) {
        if line == Binding::default_line(&scheme.controls[control], slot) {
            self.changed.remove(&(scheme.name, slot, control));
        } else {
            self.changed.insert((scheme.name, slot, control), line);
        }
    }

    /// Binds a control, and gives the line for the settings file.
    pub(crate) fn bind(
        &mut self,
        scheme: &Scheme,
        slot: Slot,
        control: usize,
        to: &[Source],
    ) -> Vec<Binding> {
        let default_line = Binding::default_line(&scheme.controls[control], slot);
        let mut line: Vec<Binding> = to.iter().copied().map(Binding::Named).collect();
        if to == self.defaults(scheme, slot, control) {
            line = default_line;
        } else if line == default_line || self.keymap.names_are_places {
            // By their labels, these would be read back as other keys.
            for (binding, &source) in line.iter_mut().zip(to) {
                let moved = self.keymap.place_of(source).filter(|&it| Source::Key(it) != source);
                *binding = moved.map_or(*binding, Binding::Place);
            }
        }
        self.read(scheme, slot, control, line.clone());
        self.refit();
        line
    }

    fn refit(&mut self) {
        let sources = |line: &[Binding]| line.iter().map(|it| it.source(&self.keymap)).collect();
        let chosen: HashMap<ControlId, Vec<Source>> =
            self.changed.iter().map(|(&id, line)| (id, sources(line))).collect();
        self.fitted.clone_from(&chosen);
        for scheme in &self.schemes {
            for &slot in scheme.slots().iter().filter(|slot| !slot.is_pad()) {
                let is_chosen = |source: Source| {
                    let mut users = chosen.iter().filter(|(_, keys)| keys.contains(&source));
                    users.any(|(&(other, other_slot, _), _)| {
                        let halves = [slot, other_slot].map(|it| it != Slot::Keyboard);
                        (other == scheme.name && halves[0] == halves[1])
                            || [InPlay::SCHEME.name, Anywhere::SCHEME.name].contains(&other)
                    })
                };
                // The layout never moves a default onto a key that the player has chosen.
                let fit = |&default: &Source| match self.keymap.default_key(default, slot) {
                    moved if is_chosen(moved) => Binding::Named(default).source(&self.keymap),
                    moved => moved,
                };
                for (index, control) in scheme.controls.iter().enumerate() {
                    let defaults = || control.defaults[slot as usize].iter().map(fit).collect();
                    self.fitted.entry((scheme.name, slot, index)).or_insert_with(defaults);
                }
            }
        }
    }

    /// Whether the player has bound `source` to anything.
    pub(crate) fn is_chosen(&self, source: Source) -> bool {
        self.changed.values().flatten().any(|binding| binding.source(&self.keymap) == source)
    }

    /// The first action that `source` is bound to.
    pub(crate) fn action<A: Action>(&self, slot: Slot, source: Source) -> Option<A> {
        let bound = |action: &A| self.sources(A::SCHEME, slot, action.index()).contains(&source);
        A::ALL.iter().copied().find(|action| Source::of(*action) == source || bound(action))
    }

    /// Whether `source` is bound to anything in `scheme`, for any player.
    pub(crate) fn uses(&self, scheme: &Scheme, source: Source) -> bool {
        scheme.slots().iter().any(|&slot| {
            (0..scheme.controls.len()).any(|it| self.sources(scheme, slot, it).contains(&source))
        })
    }

    /// Another action that is bound to `source` and is active at the same time as this control.
    pub(crate) fn conflict(
        &self,
        scheme: &'static Scheme,
        slot: Slot,
        control: usize,
        source: Source,
    ) -> Option<&'static Control> {
        let in_menus = scheme.name == Nav::SCHEME.name;
        let fixed = match fixed_nav(source) {
            Some(nav) if in_menus => Some((Nav::SCHEME, nav.index())),
            _ if !in_menus && is_pause(source) => Some((InPlay::SCHEME, InPlay::Pause.index())),
            _ => None,
        };
        let other_half = match slot {
            Slot::FirstKeys => Some((scheme, Slot::SecondKeys)),
            Slot::SecondKeys => Some((scheme, Slot::FirstKeys)),
            _ => None,
        };
        let shared = if in_menus { Nav::SCHEME } else { InPlay::SCHEME };
        let rivals = [(scheme, slot), (shared, slot), (Anywhere::SCHEME, slot)];
        let bound = rivals.into_iter().chain(other_half).flat_map(|(rival, rival_slot)| {
            (0..rival.controls.len())
                .filter(move |&index| self.sources(rival, rival_slot, index).contains(&source))
                .map(move |index| (rival, rival_slot, index))
        });
        bound
            .chain(fixed.map(|(rival, index)| (rival, slot, index)))
            .find(|&(rival, rival_slot, index)| {
                (rival.name, rival_slot, index) != (scheme.name, slot, control)
            })
            .map(|(rival, _, index)| &rival.controls[index])
    }
}
