//! The cursor, the scrolling and the layout of a menu, which knows its items by their indices.

use std::cell::Cell;

use super::entry::{Entry, Role, is_tall};
use super::{MenuEvent, ROW, TALL_ROW};
use crate::gfx::{Canvas, Hue, Ink, Rect, Style};
use crate::input::{Event, Mouse, MouseButton, MouseChange, Nav};
use crate::ui::{Orientation, TouchRow, without_keys};

/// On a touch screen, rows below this height become tall ones, and scroll if they must.
const LEAST_TOUCH_ROW: i32 = 24;
/// In portrait, up to this many rows keep their height, since the screen has room to stretch them.
const MOST_STRETCHED_ROWS: usize = 6;

/// Scrolls when it has more items than its area holds.
pub(crate) struct List {
    items: Vec<Entry>,
    area: Rect,
    row_height: i32,
    /// Without the focus, it shows no cursor.
    pub(crate) has_focus: bool,
    cursor: usize,
    top: usize,
    /// Of the touch screen that it was last drawn for.
    orientation: Cell<Option<Orientation>>,
}

impl List {
    pub(super) fn new(area: Rect) -> Self {
        let (items, orientation) = Default::default();
        Self { items, area, row_height: ROW, has_focus: true, cursor: 0, top: 0, orientation }
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    pub(crate) fn set_area(&mut self, area: Rect, row_height: i32) {
        (self.area, self.row_height) = (area, row_height);
        self.scroll_to_cursor();
    }

    /// Replaces the items. The cursor stays near its place.
    pub(super) fn set_entries(&mut self, entries: Vec<Entry>) {
        self.items = entries;
        let near = |index: &usize| index.abs_diff(self.cursor);
        self.move_to(self.stops().min_by_key(near).unwrap_or(0));
    }

    pub(super) fn entry(&self, index: usize) -> &Entry {
        &self.items[index]
    }

    pub(super) fn cursor(&self) -> usize {
        self.cursor
    }

    pub(super) fn move_to(&mut self, index: usize) {
        self.cursor = index;
        self.scroll_to_cursor();
    }

    /// Whether Left and Right change the selected item.
    pub(crate) fn is_on_choice(&self) -> bool {
        self.items.get(self.cursor).is_some_and(Entry::is_adjustable)
    }

    /// Whether the selected item's value can be typed.
    pub(in crate::ui) fn is_on_number(&self) -> bool {
        self.items.get(self.cursor).is_some_and(|item| item.role == Role::Number)
    }

    /// Makes the rows as tall as fills its area.
    pub(in crate::ui) fn spread(&mut self) {
        self.row_height = self.row_height.max(self.area.h / self.items.len().max(1) as i32);
    }

    /// The part of its area below the last item.
    pub(crate) fn spare_area(&self) -> Rect {
        let y = self.rows().last().map_or(self.area.y, |(_, row)| row.bottom());
        Rect { y, h: self.area.bottom() - y, ..self.area }
    }

    pub(in crate::ui) fn selected_label(&self) -> &str {
        let selected = self.items.get(self.cursor).filter(|item| item.role != Role::Heading);
        selected.map_or("", |item| &item.label)
    }

    /// The help text of the selected item.
    pub(crate) fn help(&self) -> &str {
        self.items.get(self.cursor).map_or("", |item| &item.help)
    }

    fn stops(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.items.len()).filter(|&index| self.items[index].role != Role::Heading)
    }

    /// Returns whether that changes its picture.
    pub(in crate::ui) fn set_orientation(&self, orientation: Option<Orientation>) -> bool {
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

    pub(in crate::ui) fn touch_rows(&self) -> impl Iterator<Item = TouchRow> {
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

    pub(in crate::ui) fn scrolls(&self) -> bool {
        self.items.len() > self.capacity()
    }

    /// The index and the place of each item on screen.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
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

    /// What is chosen or stepped is then under the cursor.
    pub(super) fn input(&mut self, event: &Event, nav: Option<Nav>) -> Option<MenuEvent<()>> {
        if let Event::Mouse(mouse) = event {
            return self.mouse(*mouse);
        }
        let page = self.capacity() as i32 - 1;
        match nav? {
            Nav::Up => self.step(-1).or_else(|| self.step(i32::MAX)),
            Nav::Down => self.step(1).or_else(|| self.step(-i32::MAX)),
            Nav::Previous => self.step(-page),
            Nav::Next => self.step(page),
            Nav::Left if self.is_on_choice() => Some(MenuEvent::Stepped((), -1)),
            Nav::Accept if self.is_on_number() => Some(MenuEvent::Chosen(())),
            Nav::Right | Nav::Accept if self.is_on_choice() => Some(MenuEvent::Stepped((), 1)),
            Nav::Accept => Some(MenuEvent::Chosen(())),
            Nav::Back => Some(MenuEvent::Back),
            _ => None,
        }
    }

    /// Moves by up to this many items, and says if it moved at all.
    fn step(&mut self, items: i32) -> Option<MenuEvent<()>> {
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
    fn drag(&mut self, rows: i32) -> Option<MenuEvent<()>> {
        let (capacity, last) = (self.capacity(), self.items.len().saturating_sub(self.capacity()));
        let top = self.top.saturating_add_signed(-rows as isize).min(last);
        let shown = self.stops().filter(|index| (top..top + capacity).contains(index));
        self.cursor = shown.min_by_key(|index| index.abs_diff(self.cursor))?;
        (std::mem::replace(&mut self.top, top) != top).then_some(MenuEvent::Moved)
    }

    fn mouse(&mut self, mouse: Mouse) -> Option<MenuEvent<()>> {
        self.top = self.top();
        match mouse.change {
            MouseChange::Wheel(rows) if mouse.by_touch => return self.drag(rows),
            MouseChange::Wheel(notches) => return self.step(-notches),
            MouseChange::Down(MouseButton::Right) => return Some(MenuEvent::Back),
            _ => {}
        }
        let (index, row) = self.rows().find(|(_, row)| row.contains(mouse.x, mouse.y))?;
        let item = Some(&self.items[index]).filter(|item| item.role != Role::Heading)?;
        let moved = std::mem::replace(&mut self.cursor, index) != index;
        if !mouse.is_click() {
            return moved.then_some(MenuEvent::Moved);
        }
        let [less, more] = item.arrows(row);
        Some(match item.role {
            _ if !item.is_adjustable() => MenuEvent::Chosen(()),
            _ if less.inset(-6).contains(mouse.x, mouse.y) => MenuEvent::Stepped((), -1),
            Role::Number if mouse.x < more.x - 6 => MenuEvent::Chosen(()),
            _ => MenuEvent::Stepped((), 1),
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
            if is_tall(row)
                && item.is_plain()
                && self.items.get(index + 1).is_some_and(Entry::is_plain)
            {
                canvas.dither(Rect::new(row.x + 4, row.bottom() - 1, row.w - 8, 1), Ink::HAZE, 8);
            }
            item.draw(canvas, row, hue, index == self.cursor && self.has_focus);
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
