//! A list of choices, as data, for keyboard, pad, mouse and touch.

use std::cell::Cell;

use super::{Orientation, TouchRow, without_keys};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::input::{Event, Mouse, MouseButton, MouseChange, Nav};

/// The height of an item where space is short.
pub(crate) const ROW: i32 = 16;
/// The height of an item that is easy to hit with a finger.
pub(crate) const TALL_ROW: i32 = 28;
/// On a touch screen, rows below this height become tall ones, and scroll if they must.
const LEAST_TOUCH_ROW: i32 = 24;
/// In portrait, up to this many rows keep their height, since the screen has room to stretch them.
const MOST_STRETCHED_ROWS: usize = 6;
/// The room for each arrow of an adjustable value, in a short row and in a tall one.
const ARROW: i32 = 12;
const TALL_ARROW: i32 = 22;
/// In a tall row, the arrows stay in place for values up to this wide.
const VALUE_WIDTH: i32 = 48;

/// The index `step` further on in a list of `count`, wrapping at the ends.
pub(crate) fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Button,
    /// The main action, drawn as a filled button.
    Primary,
    Choice,
    /// A choice whose value can also be typed.
    Number,
    Heading,
}

#[derive(Clone, Debug)]
pub(crate) struct Item<T> {
    id: Option<T>,
    role: Role,
    label: String,
    value: String,
    help: String,
}

impl<T> Item<T> {
    fn new(id: Option<T>, role: Role, label: String) -> Self {
        Self { id, role, label, value: String::new(), help: String::new() }
    }

    pub(crate) fn button(id: T, label: impl Into<String>) -> Self {
        Self::new(Some(id), Role::Button, label.into())
    }

    /// A value that Left and Right change.
    pub(crate) fn choice(id: T, label: impl Into<String>, value: impl Into<String>) -> Self {
        Self::new(Some(id), Role::Choice, label.into()).value(value)
    }

    /// A choice that Enter chooses, so that its owner can ask for a typed value.
    pub(super) fn typed(self) -> Self {
        Self { role: Role::Number, ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self { role: Role::Primary, ..self }
    }

    fn is_adjustable(&self) -> bool {
        matches!(self.role, Role::Choice | Role::Number)
    }

    /// Where the arrows of its value are. For a button, they mark where its value may go.
    fn arrows(&self, row: Rect) -> [Rect; 2] {
        let (w, value) = match Font::Body.width(&self.value) {
            value if is_tall(row) && self.is_adjustable() => {
                (TALL_ARROW, (value + 4).max(VALUE_WIDTH))
            }
            value => (ARROW, value),
        };
        let label = Font::Body.width(&self.label).min(row.w / 2 - ARROW);
        let more = Rect { x: row.right() - w, w, ..row };
        [more.moved(-w - value.min(row.w - label - 2 * w - 14), 0), more]
    }

    /// A title for the items below, which the cursor skips. With no text it is a rule.
    pub(crate) fn heading(label: impl Into<String>) -> Self {
        Self::new(None, Role::Heading, label.into())
    }

    /// Text at the right-hand end.
    pub(crate) fn value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(super) fn help_text(&self) -> &str {
        &self.help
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

/// Scrolls when it has more items than its area holds.
pub(crate) struct Menu<T> {
    items: Vec<Item<T>>,
    area: Rect,
    row_height: i32,
    /// Without the focus, it shows no cursor.
    pub(crate) has_focus: bool,
    cursor: usize,
    top: usize,
    /// Of the touch screen that it was last drawn for.
    orientation: Cell<Option<Orientation>>,
}

impl<T: Copy + PartialEq> Menu<T> {
    pub(crate) fn new(area: Rect, items: Vec<Item<T>>) -> Self {
        let mut menu = Self {
            items: Vec::new(),
            area,
            row_height: ROW,
            has_focus: true,
            cursor: 0,
            top: 0,
            orientation: Cell::new(None),
        };
        menu.set_items(items);
        menu
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    pub(crate) fn set_area(&mut self, area: Rect, row_height: i32) {
        (self.area, self.row_height) = (area, row_height);
        self.scroll_to_cursor();
    }

    /// Replaces the items. The cursor stays on its item, or else near its place.
    pub(crate) fn set_items(&mut self, items: Vec<Item<T>>) {
        let selected = self.selected();
        self.items = items;
        let near = |index: &usize| index.abs_diff(self.cursor);
        self.cursor = self.stops().min_by_key(near).unwrap_or(0);
        self.scroll_to_cursor();
        if let Some(id) = selected {
            self.select(id);
        }
    }

    pub(crate) fn select(&mut self, id: T) {
        if let Some(index) = self.items.iter().position(|item| item.id == Some(id)) {
            self.cursor = index;
            self.scroll_to_cursor();
        }
    }

    pub(crate) fn selected(&self) -> Option<T> {
        self.items.get(self.cursor)?.id
    }

    pub(super) fn label_of(&self, id: T) -> Option<&str> {
        self.items.iter().find(|item| item.id == Some(id)).map(|item| item.label.as_str())
    }

    /// Whether Left and Right change the selected item.
    pub(crate) fn is_on_choice(&self) -> bool {
        self.items.get(self.cursor).is_some_and(Item::is_adjustable)
    }

    /// Whether the selected item's value can be typed.
    pub(super) fn is_on_number(&self) -> bool {
        self.items.get(self.cursor).is_some_and(|item| item.role == Role::Number)
    }

    /// Makes the rows as tall as fills its area.
    pub(super) fn spread(&mut self) {
        self.row_height = self.row_height.max(self.area.h / self.items.len().max(1) as i32);
    }

    /// The part of its area below the last item.
    pub(crate) fn spare_area(&self) -> Rect {
        let y = self.rows().last().map_or(self.area.y, |(_, row)| row.bottom());
        Rect { y, h: self.area.bottom() - y, ..self.area }
    }

    /// The help text of the selected item.
    pub(crate) fn help(&self) -> &str {
        self.items.get(self.cursor).map_or("", |item| &item.help)
    }

    /// The items on screen with their places, for a screen that draws more in each row.
    pub(crate) fn visible(&self) -> impl Iterator<Item = (T, Rect)> {
        self.rows().filter_map(|(index, row)| Some((self.items[index].id?, row)))
    }

    fn stops(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.items.len()).filter(|&index| self.items[index].id.is_some())
    }

    /// Returns whether that changes its picture.
    pub(super) fn set_orientation(&self, orientation: Option<Orientation>) -> bool {
        self.orientation.replace(orientation) != orientation
    }

    fn row_height(&self) -> i32 {
        match self.orientation.get() {
            Some(Orientation::Portrait) if self.items.len() <= MOST_STRETCHED_ROWS => {
                self.row_height
            }
            Some(_) if self.row_height < LEAST_TOUCH_ROW => {
                self.area.h / (self.area.h / TALL_ROW).max(1)
            }
            _ => self.row_height,
        }
    }

    pub(super) fn touch_rows(&self) -> impl Iterator<Item = TouchRow> {
        self.rows().filter_map(|(index, row)| match self.items[index].role {
            Role::Heading => None,
            Role::Primary => {
                Some(TouchRow { area: row, plain_lines: [row.y + 2, row.bottom() - 5] })
            }
            Role::Choice | Role::Number if row.h >= LEAST_TOUCH_ROW => Some(TouchRow::new(row, 6)),
            _ => Some(TouchRow::new(row, 2)),
        })
    }

    fn capacity(&self) -> usize {
        (self.area.h / self.row_height()).max(1) as usize
    }

    /// The first item that shows. A change of device may have changed how many do.
    fn top(&self) -> usize {
        let capacity = self.capacity();
        let top = self.top.max((self.cursor + 1).saturating_sub(capacity));
        top.min(self.items.len().saturating_sub(capacity))
    }

    pub(super) fn scrolls(&self) -> bool {
        self.items.len() > self.capacity()
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        let width = self.area.w - if self.scrolls() { 6 } else { 0 };
        let (Rect { x, y, .. }, h) = (self.area, self.row_height());
        let places = (0..).map(move |row| Rect::new(x, y + row * h, width, h));
        (self.top()..self.items.len()).take(self.capacity()).zip(places)
    }

    /// Keeps a row in sight beyond the cursor, so that headings show. Under a finger the rows
    /// stay where they are.
    fn scroll_to_cursor(&mut self) {
        let (capacity, margin) = (self.capacity(), usize::from(self.orientation.get().is_none()));
        let top = self.top.min(self.cursor.saturating_sub(margin));
        let top = top.max((self.cursor + 1 + margin).saturating_sub(capacity)).min(self.cursor);
        self.top = top.min(self.items.len().saturating_sub(capacity));
    }

    /// `nav` is what the event means in a menu.
    pub(crate) fn input(&mut self, event: &Event, nav: Option<Nav>) -> Option<MenuEvent<T>> {
        if let Event::Mouse(mouse) = event {
            return self.mouse(*mouse);
        }
        let page = self.capacity() as i32 - 1;
        match nav? {
            Nav::Up => self.step(-1).or_else(|| self.step(i32::MAX)),
            Nav::Down => self.step(1).or_else(|| self.step(-i32::MAX)),
            Nav::Previous => self.step(-page),
            Nav::Next => self.step(page),
            Nav::Left if self.is_on_choice() => Some(MenuEvent::Stepped(self.selected()?, -1)),
            Nav::Accept if self.is_on_number() => self.selected().map(MenuEvent::Chosen),
            Nav::Right | Nav::Accept if self.is_on_choice() => {
                Some(MenuEvent::Stepped(self.selected()?, 1))
            }
            Nav::Accept => self.selected().map(MenuEvent::Chosen),
            Nav::Back => Some(MenuEvent::Back),
            _ => None,
        }
    }

    /// Moves by up to this many items, and says if it moved at all.
    fn step(&mut self, items: i32) -> Option<MenuEvent<T>> {
        let (cursor, count) = (self.cursor, items.unsigned_abs() as usize);
        self.cursor = if items < 0 {
            self.stops().rev().filter(|&index| index < cursor).take(count).last()?
        } else {
            self.stops().filter(|&index| index > cursor).take(count).last()?
        };
        self.scroll_to_cursor();
        Some(MenuEvent::Moved)
    }

    /// Moves the rows with a finger, and keeps the cursor among those that show.
    fn drag(&mut self, rows: i32) -> Option<MenuEvent<T>> {
        let (capacity, last) = (self.capacity(), self.items.len().saturating_sub(self.capacity()));
        let top = self.top.saturating_add_signed(-rows as isize).min(last);
        let shown = self.stops().filter(|index| (top..top + capacity).contains(index));
        self.cursor = shown.min_by_key(|index| index.abs_diff(self.cursor))?;
        (std::mem::replace(&mut self.top, top) != top).then_some(MenuEvent::Moved)
    }

    fn mouse(&mut self, mouse: Mouse) -> Option<MenuEvent<T>> {
        self.top = self.top();
        match mouse.change {
            MouseChange::Wheel(rows) if mouse.by_touch => return self.drag(rows),
            MouseChange::Wheel(notches) => return self.step(-notches),
            MouseChange::Down(MouseButton::Right) => return Some(MenuEvent::Back),
            _ => {}
        }
        let (index, row) = self.rows().find(|(_, row)| row.contains(mouse.x, mouse.y))?;
        let item = &self.items[index];
        let id = item.id?;
        let moved = std::mem::replace(&mut self.cursor, index) != index;
        if !mouse.is_click() {
            return moved.then_some(MenuEvent::Moved);
        }
        let [less, more] = item.arrows(row);
        Some(match item.role {
            _ if !item.is_adjustable() => MenuEvent::Chosen(id),
            _ if less.inset(-6).contains(mouse.x, mouse.y) => MenuEvent::Stepped(id, -1),
            Role::Number if mouse.x < more.x - 6 => MenuEvent::Chosen(id),
            _ => MenuEvent::Stepped(id, 1),
        })
    }

    /// Draws a rule under the menu's area, and `help` between there and `bottom`.
    pub(crate) fn draw_help(&self, canvas: &mut Canvas, help: &str, bottom: i32) {
        let (area, y) = (self.area, self.area.bottom() + 11);
        if y < bottom {
            canvas.hline(area.x, area.bottom() + 3, area.w, Ink::HAZE);
            let for_touch = self.orientation.get().map(|_| without_keys(help));
            let help = for_touch.as_deref().unwrap_or(help);
            canvas.paragraph(Rect::new(area.x + 4, y, area.w - 8, bottom - y), help, Style::MUTED);
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, hue: Hue) {
        for (index, row) in self.rows() {
            let item = &self.items[index];
            let is_selected = index == self.cursor && self.has_focus;
            let is_plain = |item: &Item<T>| !matches!(item.role, Role::Heading | Role::Primary);
            if is_tall(row) && is_plain(item) && self.items.get(index + 1).is_some_and(is_plain) {
                canvas.dither(Rect::new(row.x + 4, row.bottom() - 1, row.w - 8, 1), Ink::HAZE, 8);
            }
            match item.role {
                Role::Heading => draw_heading(canvas, &item.label, row, hue),
                Role::Primary => draw_primary(canvas, &item.label, row, hue, is_selected),
                _ => draw_item(canvas, item, row, is_selected.then_some(hue)),
            }
        }
        if self.scrolls() {
            let track = Rect::new(
                self.area.right() - 3,
                self.area.y,
                3,
                self.capacity() as i32 * self.row_height(),
            );
            let share = |items: usize| (track.h as usize * items / self.items.len()) as i32;
            let height = (share(self.capacity()) + 1).max(6);
            let y = track.y + share(self.top()).min(track.h - height);
            canvas.fill(track, Ink::VOID);
            canvas.fill(Rect { y, h: height, ..track }, Ink::EDGE);
        }
    }
}

/// Whether a row has the height for arrows that are drawn as buttons.
fn is_tall(row: Rect) -> bool {
    row.h >= 20
}

fn draw_heading(canvas: &mut Canvas, text: &str, row: Rect, hue: Hue) {
    let end = canvas.text(row.x + 2, row.mid_y() - 3, text, Font::Body.ink(hue.light()));
    let start = if text.is_empty() { row.x + 2 } else { end + 4 };
    canvas.hline(start, row.mid_y(), row.right() - start - 2, Ink::HAZE);
}

fn draw_primary(canvas: &mut Canvas, label: &str, row: Rect, hue: Hue, is_selected: bool) {
    let face = Rect { h: row.h - 3, ..row };
    canvas.rounded(face, if is_selected { Ink::WHITE } else { hue.base() });
    canvas.fill(face.inset(1), if is_selected { hue.base() } else { Ink::HAZE });
    let ink = if is_selected { Ink::VOID } else { hue.light() };
    canvas.label(face, label, Font::Heading.ink(ink));
    if is_selected {
        canvas.text(face.x + 4, face.mid_y() - 3, '▶', Font::Body.ink(ink));
    }
}

fn draw_item<T>(canvas: &mut Canvas, item: &Item<T>, row: Rect, highlight: Option<Hue>) {
    let (y, [less, more]) = (row.mid_y() - 4, item.arrows(row));
    if let Some(hue) = highlight {
        canvas.rounded(Rect { h: row.h - 1, ..row }, Ink::HAZE);
        canvas.hline(row.x + 1, row.y, row.w - 2, Ink::EDGE);
        canvas.text(row.x + 4, y, '▶', Font::Body.ink(hue.light()));
    }
    let label = if highlight.is_some() { Font::Body.ink(Ink::WHITE) } else { Style::TEXT };
    let label_end = if item.value.is_empty() { more.x } else { less.x };
    canvas.text(row.x + 12, y, &item.label, label.within(label_end - row.x - 12));
    let value = if highlight.is_some() { Style::ACCENT } else { Style::MUTED };
    let (value, arrow) = (value.within(more.x - less.right()), highlight.map(Hue::light));
    if is_tall(row) && item.is_adjustable() {
        canvas.text((less.right() + more.x) / 2, y, &item.value, value.centred());
        for (area, symbol) in [(less, '◀'), (more, '▶')] {
            let face = Rect::new(area.x + 2, row.y + 3, area.w - 4, row.h - 7);
            canvas.rounded(face, if highlight.is_some() { Ink::VOID } else { Ink::DUSK });
            canvas.label(face, symbol, Font::Body.ink(arrow.unwrap_or(Ink::MUTED)));
        }
        return;
    }
    canvas.text(more.x, y, &item.value, value.right());
    if let Some(ink) = arrow.filter(|_| item.is_adjustable()) {
        canvas.text(less.right() - 8, y, '◀', Font::Body.ink(ink));
        canvas.text(more.x + 4, y, '▶', Font::Body.ink(ink));
    }
}
