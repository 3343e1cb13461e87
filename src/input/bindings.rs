//! Which keys and buttons stand for which actions.

use std::collections::BTreeMap;

use super::{Action, Anywhere, Control, InPlay, Nav, Scheme, Slot, Source, fixed_nav, is_pause};

/// The player's changes to the default controls.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bindings {
    changed: BTreeMap<(&'static str, Slot, usize), Vec<Source>>,
}

impl Bindings {
    /// The most keys or buttons for one action.
    pub(crate) const MAX_SOURCES: usize = 3;

    pub(crate) fn sources(&self, scheme: &Scheme, slot: Slot, control: usize) -> &[Source] {
        let slot = scheme.nearest(slot);
        match self.changed.get(&(scheme.name, slot, control)) {
            Some(sources) => sources,
            None => scheme.controls[control].defaults[slot as usize],
        }
    }

    pub(crate) fn bind(&mut self, scheme: &Scheme, slot: Slot, control: usize, to: Vec<Source>) {
        self.changed.insert((scheme.name, slot, control), to);
    }

    /// The first action that `source` is bound to.
    pub(crate) fn action<A: Action>(&self, slot: Slot, source: Source) -> Option<A> {
        let bound = |action: &A| self.sources(A::SCHEME, slot, action.index()).contains(&source);
        A::ALL.iter().copied().find(bound)
    }

    /// Whether `source` is bound to anything in `scheme`, for any player.
    pub(crate) fn uses(&self, scheme: &Scheme, source: Source) -> bool {
        scheme.slots().iter().any(|&slot| {
            (0..scheme.controls.len()).any(|it| self.sources(scheme, slot, it).contains(&source))
        })
    }

    /// Another action that answers to `source` at the same time as this control does.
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
