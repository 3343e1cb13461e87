//! A grid of tiles with the selected one's options beside it, and the screen that shows one.

use super::tile::TileLook;
use super::{
    Anchor, Context, Flow, Form, Row, Screen, Tile, TouchLayout, TouchRow, button, cycled, keycap,
    page,
};
use crate::audio::Cue;
use crate::gfx::{Canvas, Hue, Ink, Rect};
use crate::input::{Action, Event, Mouse, MouseButton, MouseChange, Nav};

const GRID: Rect = Rect::new(8, 40, 404, 300);
const SIDE: Rect = Rect::new(GRID.right() + 8, GRID.y, 212, GRID.h);
const GAP: i32 = 4;
const BUTTON_HEIGHT: i32 = 24;
/// The least height of the picture in the side panel.
const LEAST_PICTURE: i32 = 48;

/// In portrait, a row of tiles is up to this wide.
const PORTRAIT_ROW: i32 = 280;

/// A button under the tiles.
pub(crate) type TileButton = (&'static str, Box<dyn Fn(&mut Context) -> Flow>);

/// For a screen with state of its own. Otherwise use [`TileScreen`].
///
/// The pointer selects a tile only by a click. If hovering did, the options would change on the
/// pointer's way to them.
pub(crate) struct TileMenu {
    hue: Hue,
    tiles: Vec<Tile>,
    buttons: Vec<TileButton>,
    /// The tile whose options show.
    selected: usize,
    /// Counts through the tiles and then the buttons. `None` while the options have the keys.
    cursor: Option<usize>,
    hovered: Option<usize>,
    form: Form,
}

impl TileMenu {
    pub(crate) fn new(hue: Hue, buttons: Vec<TileButton>) -> Self {
        let form = Form::new(SIDE, Anchor::Fill);
        Self { hue, tiles: Vec::new(), buttons, selected: 0, cursor: Some(0), hovered: None, form }
    }

    /// The selection stays on its tile. At first, it is on the last mode played.
    pub(crate) fn set_tiles(&mut self, tiles: Vec<Tile>, cx: &Context) {
        let was_played =
            |tile: &Tile| tile.mode.is_some_and(|(it, value)| cx.settings.number(it) == value);
        let old = self.tiles.get(self.selected);
        let kept = old.and_then(|old| tiles.iter().position(|tile| tile.label == old.label));
        self.selected = kept.or_else(|| tiles.iter().position(was_played)).unwrap_or(0);
        let button =
            self.cursor.and_then(|it| it.checked_sub(self.tiles.len())).filter(|_| old.is_some());
        self.cursor = self.cursor.map(|_| button.map_or(self.selected, |it| tiles.len() + it));
        self.tiles = tiles;
        self.show_options(cx);
    }

    /// Puts the cursor on the tile with this label, if there is one.
    pub(crate) fn select(&mut self, label: &str, cx: &Context) {
        if let Some(index) = self.tiles.iter().position(|tile| tile.label == label) {
            self.focus(Some(index), cx);
        }
    }

    fn tile(&self) -> &Tile {
        &self.tiles[self.selected]
    }

    fn show_options(&mut self, cx: &Context) {
        let rows: Vec<Row> = self.tile().rows(self.hue, cx);
        self.form.panel.title = self.tile().label.clone();
        self.form.panel.least_help = 4;
        self.form.set_rows(rows, cx);
        self.form.panel.menu.has_focus = self.cursor.is_none();
        if self.side_picture().is_none() {
            self.form.panel.menu.spread();
        }
    }

    /// Where the side panel repeats the tile's picture, if its rows leave the space.
    fn side_picture(&self) -> Option<Rect> {
        let spare = self.form.menu().spare_area();
        Some(Rect { y: spare.y + 4, h: spare.h - 5, ..spare }).filter(|it| it.h >= LEAST_PICTURE)
    }

    fn focus(&mut self, cursor: Option<usize>, cx: &Context) {
        self.cursor = cursor;
        self.form.panel.menu.has_focus = cursor.is_none();
        if let Some(index) = cursor.filter(|&it| it < self.tiles.len() && it != self.selected) {
            self.selected = index;
            self.show_options(cx);
        }
    }

    fn move_to(&mut self, cursor: Option<usize>, cx: &mut Context) {
        if cursor != self.cursor {
            cx.cue(Cue::MenuMove);
            self.focus(cursor, cx);
        }
    }

    /// Moves to the first option, which comes after Start.
    fn enter_options(&mut self, cx: &mut Context) {
        if self.tile().has_options() {
            self.form.select(usize::from(self.tile().open.is_some()));
            self.move_to(None, cx);
        }
    }

    fn count(&self) -> usize {
        self.tiles.len() + self.buttons.len()
    }

    /// Where a tile or a button is. The last tile stretches to the end of its row.
    fn area(&self, index: usize) -> Rect {
        let part = |index: usize, count: usize, length: i32| {
            let edge = |index: usize| (length + GAP) * index as i32 / count as i32;
            (edge(index), edge(index + 1) - edge(index) - GAP)
        };
        let count = self.tiles.len();
        if let Some(button) = index.checked_sub(count) {
            let (x, w) = part(button, self.buttons.len(), GRID.w);
            return Rect::new(GRID.x + x, GRID.bottom() - BUTTON_HEIGHT, w, BUTTON_HEIGHT);
        }
        let columns = if count <= 4 { 2 } else { 3 };
        let height = GRID.h - if self.buttons.is_empty() { 0 } else { BUTTON_HEIGHT + GAP };
        let (x, w) = part(index % columns, columns, GRID.w);
        let (y, h) = part(index / columns, count.div_ceil(columns), height);
        Rect::new(GRID.x + x, GRID.y + y, if index + 1 == count { GRID.w - x } else { w }, h)
    }

    /// The nearest tile or button above or below.
    fn vertical_neighbour(&self, from: usize, is_down: bool) -> Option<usize> {
        let start = self.area(from);
        let gap =
            |area: Rect| if is_down { area.y - start.bottom() } else { start.y - area.bottom() };
        let beyond = (0..self.count()).filter(|&index| gap(self.area(index)) >= 0);
        beyond.min_by_key(|&index| (gap(self.area(index)), self.area(index).x.abs_diff(start.x)))
    }

    /// A flow when a setting changed (`Stay`), something was opened, or the player left (`Pop`).
    pub(crate) fn input(&mut self, event: &Event, cx: &mut Context) -> Option<Flow> {
        match (event, self.cursor, cx.nav(event)) {
            _ if self.form.is_asking() => self.form.input(event, cx),
            (Event::Mouse(mouse), ..) => self.mouse(*mouse, cx),
            // In landscape a finger has tiles and options at once, so there is no level to go back to.
            (_, _, Some(Nav::Back)) if cx.uses_touch() && !cx.is_portrait() => Some(leave(cx)),
            (_, Some(cursor), nav) => self.navigate(cursor, nav?, cx),
            (_, None, Some(Nav::Left)) if self.form.menu().is_on_choice() => {
                self.form.input(event, cx)
            }
            (_, None, Some(Nav::Left | Nav::Back | Nav::Extra)) => {
                self.move_to(Some(self.selected), cx);
                None
            }
            (_, None, _) => self.options_input(event, cx),
        }
    }

    fn options_input(&mut self, event: &Event, cx: &mut Context) -> Option<Flow> {
        let flow = self.form.input(event, cx)?;
        let is_start = self.tile().open.is_some() && self.form.menu().selected() == Some(0);
        if is_start || matches!(flow, Flow::Play(..)) {
            self.remember_mode(&flow, cx);
        }
        Some(flow)
    }

    /// The cursor returns to the tile too, so that Enter plays it again.
    fn remember_mode(&mut self, flow: &Flow, cx: &mut Context) {
        if !matches!(flow, Flow::Stay) {
            self.tile().mode.into_iter().for_each(|(it, value)| cx.settings.set_number(it, value));
            self.focus(Some(self.selected), cx);
        }
    }

    fn navigate(&mut self, cursor: usize, nav: Nav, cx: &mut Context) -> Option<Flow> {
        let is_beside =
            |&other: &usize| other < self.count() && self.area(other).y == self.area(cursor).y;
        let target = match nav {
            Nav::Accept => return self.activate(cursor, cx),
            Nav::Back => return Some(leave(cx)),
            Nav::Up | Nav::Down => self.vertical_neighbour(cursor, nav == Nav::Down),
            Nav::Left => cursor.checked_sub(1).filter(is_beside),
            Nav::Right if is_beside(&(cursor + 1)) => Some(cursor + 1),
            Nav::Right | Nav::Extra => {
                self.enter_options(cx);
                None
            }
            Nav::Previous => Some(cycled(cursor, -1, self.count())),
            Nav::Next => Some(cycled(cursor, 1, self.count())),
            Nav::More | Nav::Remove => None,
        };
        self.move_to(Some(target?), cx);
        None
    }

    fn activate(&mut self, index: usize, cx: &mut Context) -> Option<Flow> {
        if let Some(button) = index.checked_sub(self.tiles.len()) {
            cx.cue(Cue::MenuSelect);
            return Some(self.buttons[button].1(cx));
        }
        let Some((_, open)) = self.tile().open.clone() else {
            self.enter_options(cx);
            return None;
        };
        cx.cue(Cue::MenuSelect);
        let flow = open(cx);
        self.remember_mode(&flow, cx);
        Some(flow)
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Option<Flow> {
        let is_drag = mouse.by_touch && matches!(mouse.change, MouseChange::Wheel(_));
        if is_drag {
            return self.form.input(&Event::Mouse(mouse), cx);
        }
        self.hovered = (0..self.count()).find(|&index| self.area(index).contains(mouse.x, mouse.y));
        if mouse.change == MouseChange::Down(MouseButton::Right) {
            return Some(leave(cx));
        } else if self.form.menu().visible().any(|(_, row)| row.contains(mouse.x, mouse.y)) {
            self.focus(None, cx);
            return self.options_input(&Event::Mouse(mouse), cx);
        }
        let index = self.hovered?;
        // In portrait a tile's options take the place of the tiles.
        if cx.is_portrait()
            && mouse.is_click()
            && self.tiles.get(index).is_some_and(Tile::has_options)
        {
            self.focus(Some(index), cx);
            self.form.select(0);
            self.move_to(None, cx);
            return None;
        }
        let is_other_tile = index < self.tiles.len() && index != self.selected;
        let only_selects = is_other_tile && self.tiles[index].has_options();
        if is_other_tile && !mouse.is_click() {
            self.focus(Some(self.selected), cx);
        } else {
            self.move_to(Some(index), cx);
        }
        (mouse.is_click() && !only_selects).then(|| self.activate(index, cx))?
    }

    pub(crate) fn touch_layout(&self) -> TouchLayout {
        if self.cursor.is_none() {
            return TouchLayout::of(SIDE);
        }
        let area = |index: usize| self.area(index).inset(-GAP / 2);
        let width = if self.tiles.len() == 4 { GRID.w + GAP } else { PORTRAIT_ROW };
        let tiles = TouchLayout::page().wrapped((0..self.tiles.len()).map(area), width, 100);
        tiles.wrapped((self.tiles.len()..self.count()).map(area), GRID.w + GAP, 100)
    }

    /// Draws the tiles, the side panel and the hint bar.
    pub(crate) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (hue, clock) = (self.hue, cx.scenery_clock());
        for (index, tile) in self.tiles.iter().enumerate() {
            let look = match Some(index) {
                this if this == self.cursor => TileLook::Focused,
                _ if index == self.selected => TileLook::Selected,
                this if this == self.hovered => TileLook::Hovered,
                _ => TileLook::Plain,
            };
            // The offset keeps the pictures from moving in step.
            tile.draw(canvas, self.area(index), look, hue, clock.wrapping_add(23 * index as u32));
        }
        for ((label, _), index) in self.buttons.iter().zip(self.tiles.len()..) {
            button(canvas, self.area(index), label, (self.cursor == Some(index)).then_some(hue));
        }
        let help = if self.cursor.is_some() { &self.tile().help } else { self.form.menu().help() };
        self.form.panel.draw_with_help(canvas, hue, help);
        if let Some(picture) = self.side_picture() {
            canvas.clipped(picture, |canvas| (self.tile().picture)(canvas, picture, clock));
            canvas.bevel(picture, Ink::VOID, Ink::EDGE);
        }
        match self.cursor {
            Some(_) if cx.uses_touch() => {
                let buttons =
                    (self.tiles.len()..self.count()).map(|it| TouchRow::new(self.area(it), 5));
                let mut hints = cx.hints();
                hints
                    .selected(&self.tile().label)
                    .menu(self.form.menu())
                    .rows(buttons)
                    .add(Nav::Back, "Back")
                    .draw(canvas);
            }
            Some(cursor) => self.draw_hints(canvas, cursor, cx),
            None => self.form.draw_hints(canvas, cx, |_| {}),
        }
    }

    fn draw_hints(&self, canvas: &mut Canvas, cursor: usize, cx: &Context) {
        let (tile, mut hints) = (self.tile(), cx.hints());
        let (label, verb) = match cursor.checked_sub(self.tiles.len()) {
            Some(button) => (self.buttons[button].0, "Open"),
            None => (tile.label.as_str(), tile.open.as_ref().map_or("Change", |(verb, _)| verb)),
        };
        hints.selected(label).group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Move");
        hints.add(Nav::Accept, verb);
        if tile.has_options() && tile.open.is_some() {
            hints.add(Nav::Extra, "Adjust");
            let (bindings, slot) = (cx.settings.bindings(), cx.devices.last().slot());
            if let Some(&key) = bindings.sources(Nav::SCHEME, slot, Nav::Extra.index()).first() {
                let end = keycap(canvas, SIDE.x + 5, SIDE.y + 4, key);
                canvas.outline(Rect::new(SIDE.x + 4, SIDE.y + 3, end - SIDE.x - 3, 15), Ink::VOID);
            }
        }
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}

fn leave(cx: &mut Context) -> Flow {
    cx.cue(Cue::MenuBack);
    Flow::Pop
}

type Tiles = Box<dyn Fn(&Context) -> Vec<Tile>>;

/// A heading over a [`TileMenu`].
pub(crate) struct TileScreen {
    name: &'static str,
    heading: &'static str,
    /// Called again after each change. It gives at least one tile.
    tiles: Tiles,
    menu: TileMenu,
    /// See [`Screen::paste`].
    pub(crate) on_paste: Option<fn(&str, &mut Context) -> Flow>,
}

impl TileScreen {
    /// For `name`, see [`Screen::name`].
    pub(crate) fn new(
        name: &'static str,
        heading: &'static str,
        hue: Hue,
        tiles: impl Fn(&Context) -> Vec<Tile> + 'static,
    ) -> Self {
        let menu = TileMenu::new(hue, Vec::new());
        Self { name, heading, tiles: Box::new(tiles), menu, on_paste: None }
    }

    /// Starts on the tile with this label, if there is one.
    pub(crate) fn starting_on(mut self, label: &str, cx: &mut Context) -> Self {
        self.enter(cx);
        self.menu.select(label, cx);
        self
    }
}

impl Screen for TileScreen {
    fn name(&self) -> &'static str {
        if self.menu.form.is_asking() { "confirm" } else { self.name }
    }

    fn enter(&mut self, cx: &mut Context) {
        self.menu.set_tiles((self.tiles)(cx), cx);
    }

    fn settings_changed(&mut self, cx: &mut Context) {
        self.enter(cx);
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        self.menu.input(event, cx).inspect(|_| self.enter(cx)).unwrap_or(Flow::Stay)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        self.on_paste.unwrap_or(super::screen::refuse_paste)(text, cx)
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        self.menu.touch_layout()
    }

    fn is_still(&self, cx: &Context) -> bool {
        cx.reduces_motion()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        page(canvas, self.heading, self.menu.hue);
        self.menu.draw(canvas, cx);
    }
}
