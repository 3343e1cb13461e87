//! A list of choices, as data, for keyboard, pad, mouse and touch.
//!
//! Each screen names its items with a type of its own. Only this file knows that type, so the rest
//! is compiled once.

mod entry;
mod list;

use std::ops::{Deref, DerefMut};

use self::entry::{Entry, Role};
pub(crate) use self::list::List;
use crate::gfx::Rect;
use crate::input::{Event, Nav};

/// The height of an item where space is short.
pub(crate) const ROW: i32 = 16;
/// The height of an item that is easy to hit with a finger.
pub(crate) const TALL_ROW: i32 = 28;

/// The index `step` further on in a list of `count`, wrapping at the ends.
pub(crate) fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
}

#[derive(Clone, Debug)]
pub(crate) struct Item<T> {
    id: Option<T>,
    entry: Entry,
}

impl<T> Item<T> {
    fn new(id: Option<T>, role: Role, label: String) -> Self {
        Self { id, entry: Entry { role, label, value: String::new(), help: String::new() } }
    }

    pub(crate) fn button(id: T, label: impl Into<String>) -> Self {
        Self::new(Some(id), Role::Button, label.into())
    }

    /// A button for each row whose flag is set.
    pub(crate) fn buttons(rows: &[(bool, T, &str)]) -> Vec<Self>
    where
        T: Copy,
    {
        let mut items = Vec::new();
        for &(is_offered, id, label) in rows {
            if is_offered {
                items.push(Self::button(id, label));
            }
        }
        items
    }

    /// A value that Left and Right change.
    pub(crate) fn choice(id: T, label: impl Into<String>, value: impl Into<String>) -> Self {
        Self::new(Some(id), Role::Choice, label.into()).value(value)
    }

    /// A choice that Enter chooses, so that its owner can ask for a typed value.
    pub(super) fn typed(mut self) -> Self {
        self.entry.role = Role::Number;
        self
    }

    pub(crate) fn primary(mut self) -> Self {
        self.entry.role = Role::Primary;
        self
    }

    /// A title for the items below, which the cursor skips. With no text it is a rule.
    pub(crate) fn heading(label: impl Into<String>) -> Self {
        Self::new(None, Role::Heading, label.into())
    }

    /// Text at the right-hand end.
    pub(crate) fn value(mut self, value: impl Into<String>) -> Self {
        self.entry.value = value.into();
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.entry.help = help.into();
        self
    }

    pub(super) fn help_text(&self) -> &str {
        &self.entry.help
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuEvent<T> {
    Moved,
    Chosen(T),
    /// A choice was stepped by -1 or 1.
    Stepped(T, i32),
    Back,
}

/// A [`List`] whose items have ids.
pub(crate) struct Menu<T> {
    list: List,
    /// `None` for a heading.
    ids: Vec<Option<T>>,
}

impl<T> Deref for Menu<T> {
    type Target = List;

    fn deref(&self) -> &List {
        &self.list
    }
}

impl<T> DerefMut for Menu<T> {
    fn deref_mut(&mut self) -> &mut List {
        &mut self.list
    }
}

impl<T: Copy + PartialEq> Menu<T> {
    pub(crate) fn new(area: Rect, items: Vec<Item<T>>) -> Self {
        let mut menu = Self { list: List::new(area), ids: Vec::new() };
        menu.set_items(items);
        menu
    }

    /// Replaces the items. The cursor stays on its item, or else near its place.
    pub(crate) fn set_items(&mut self, items: Vec<Item<T>>) {
        let (selected, mut entries) = (self.selected(), Vec::new());
        self.ids.clear();
        for Item { id, entry } in items {
            self.ids.push(id);
            entries.push(entry);
        }
        self.list.set_entries(entries);
        if let Some(id) = selected {
            self.select(id);
        }
    }

    fn index_of(&self, id: T) -> Option<usize> {
        self.ids.iter().position(|&it| it == Some(id))
    }

    pub(crate) fn select(&mut self, id: T) {
        if let Some(index) = self.index_of(id) {
            self.list.move_to(index);
        }
    }

    pub(crate) fn selected(&self) -> Option<T> {
        *self.ids.get(self.list.cursor())?
    }

    pub(super) fn label_of(&self, id: T) -> Option<&str> {
        Some(&self.list.entry(self.index_of(id)?).label)
    }

    /// The items on screen with their places, for a screen that draws more in each row.
    pub(crate) fn visible(&self) -> impl Iterator<Item = (T, Rect)> {
        self.list.rows().filter_map(|(index, row)| Some((self.ids[index]?, row)))
    }

    /// `nav` is what the event means in a menu.
    pub(crate) fn input(&mut self, event: &Event, nav: Option<Nav>) -> Option<MenuEvent<T>> {
        Some(match self.list.input(event, nav)? {
            MenuEvent::Moved => MenuEvent::Moved,
            MenuEvent::Chosen(()) => MenuEvent::Chosen(self.selected()?),
            MenuEvent::Stepped((), step) => MenuEvent::Stepped(self.selected()?, step),
            MenuEvent::Back => MenuEvent::Back,
        })
    }
}
