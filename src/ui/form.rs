//! A panel of settings and buttons, and the screen that shows one.

use std::fmt::Display;

use super::{
    Anchor, Context, Flow, Hints, Menu, MenuEvent, MenuPanel, Row, Screen, TouchLayout, page,
};
use crate::gfx::{Canvas, Hue, Rect};
use crate::input::{Event, Nav};

/// Where a [`FormScreen`] centres its panel.
const BOUNDS: Rect = Rect::new(144, 44, 352, 288);

/// For a screen that shows more than a form. Otherwise use [`FormScreen`].
pub(crate) struct Form {
    pub(crate) panel: MenuPanel<usize>,
    rows: Vec<Row>,
    /// The row whose question is open.
    asking: Option<usize>,
}

impl Form {
    pub(crate) fn new(bounds: Rect, anchor: Anchor) -> Self {
        Self { panel: MenuPanel::new(bounds, anchor), rows: Vec::new(), asking: None }
    }

    pub(crate) fn set_rows(&mut self, rows: Vec<Row>, cx: &Context) {
        (self.rows, self.asking) = (rows, None);
        self.refresh(cx);
    }

    fn refresh(&mut self, cx: &Context) {
        let items = self.rows.iter().enumerate().map(|(index, row)| row.item(index, cx));
        self.panel.set_items(items.collect());
    }

    pub(crate) fn menu(&self) -> &Menu<usize> {
        &self.panel.menu
    }

    pub(crate) fn select(&mut self, row: usize) {
        self.panel.menu.select(row);
    }

    pub(super) fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    fn selected_row(&self) -> Option<&Row> {
        self.rows.get(self.menu().selected()?)
    }

    /// A flow when a setting changed (`Stay`), a button was pressed, or the player left (`Pop`).
    pub(crate) fn input(&mut self, event: &Event, cx: &mut Context) -> Option<Flow> {
        let flow = if let Some(index) = self.asking {
            let is_confirmed = self.rows[index].question.as_mut()?.input(event, cx)?;
            self.asking = None;
            if is_confirmed { self.rows[index].press(cx) } else { Flow::Stay }
        } else if cx.nav(event) == Some(Nav::Remove) {
            self.selected_row()?.remove.as_ref()?.1(cx)
        } else {
            match cx.menu(&mut self.panel.menu, event)? {
                MenuEvent::Moved => return None,
                MenuEvent::Back => Flow::Pop,
                MenuEvent::Stepped(index, direction) => {
                    self.rows[index].step(direction, cx);
                    Flow::Stay
                }
                MenuEvent::Chosen(index) if self.rows[index].question.is_some() => {
                    self.asking = Some(index);
                    return None;
                }
                MenuEvent::Chosen(index) => self.rows[index].press(cx),
            }
        };
        self.refresh(cx);
        Some(flow)
    }

    /// Draws the panel and the hint bar, so call it last. `add_hints` adds the screen's own.
    pub(crate) fn draw<'a>(
        &'a self,
        canvas: &mut Canvas,
        hue: Hue,
        cx: &'a Context,
        add_hints: impl FnOnce(&mut Hints<'a>),
    ) {
        self.panel.draw(canvas, hue);
        self.draw_hints(canvas, cx, add_hints);
    }

    /// Draws the hint bar, or an open question with its own.
    pub(super) fn draw_hints<'a>(
        &'a self,
        canvas: &mut Canvas,
        cx: &'a Context,
        add_hints: impl FnOnce(&mut Hints<'a>),
    ) {
        if let Some(question) = self.asking.and_then(|index| self.rows[index].question.as_ref()) {
            return question.draw(canvas, Hue::Red, cx);
        }
        let mut hints = cx.menu_hints(self.menu());
        // A tap chooses a row, so removing one needs another way to select it.
        if hints.is_touch() && self.rows.iter().any(|row| row.remove.is_some()) {
            hints.group(&[Nav::Up, Nav::Down], "Select");
        }
        if let Some((hint, _)) = self.selected_row().and_then(|row| row.remove.as_ref()) {
            hints.add(Nav::Remove, hint);
        }
        add_hints(&mut hints);
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}

type Rows = Box<dyn Fn(&Context) -> Vec<Row>>;

/// A menu page: a heading over one form.
pub(crate) struct FormScreen {
    name: &'static str,
    heading: String,
    hue: Hue,
    /// Called again after each change, since a setting may bring other rows with it.
    rows: Rows,
    form: Form,
}

impl FormScreen {
    /// For `name`, see [`Screen::name`].
    pub(crate) fn new(
        name: &'static str,
        heading: impl Display,
        hue: Hue,
        rows: impl Fn(&Context) -> Vec<Row> + 'static,
    ) -> Self {
        let form = Form::new(BOUNDS, Anchor::Centre);
        Self { name, heading: heading.to_string(), hue, rows: Box::new(rows), form }
    }

    /// Gives the panel a title, and some text above its rows. The text may be empty.
    pub(crate) fn titled(mut self, title: impl Display, text: impl Display) -> Self {
        (self.form.panel.title, self.form.panel.text) = (title.to_string(), text.to_string());
        self
    }
}

impl Screen for FormScreen {
    fn name(&self) -> &'static str {
        if self.form.is_asking() { "confirm" } else { self.name }
    }

    fn enter(&mut self, cx: &mut Context) {
        self.form.set_rows((self.rows)(cx), cx);
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        self.form.input(event, cx).inspect(|_| self.enter(cx)).unwrap_or(Flow::Stay)
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::page().row(self.form.panel.area())
    }

    fn is_still(&self, _cx: &Context) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        page(canvas, &self.heading, self.hue);
        self.form.draw(canvas, self.hue, cx, |_| {});
    }
}
