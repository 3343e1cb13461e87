//! A line of text, typed on a keyboard or picked letter by letter with a pad or the mouse.

use std::fmt::Display;

use super::{Hints, TextField, dialog, panel};
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style, wrap};
use crate::input::{Button, Event, Key, Nav, Phase, Press, Source, fixed_nav};

const AREA: Rect = Rect::new(168, 76, 304, 196);
/// The largest area for the error message, under the dialog.
const ERROR_AREA: Rect = Rect::new(64, 12, 512, 4 * LINE);
const MAX_ERROR_LINES: usize = 6;
const COLUMNS: usize = 14;
const LETTER_ROWS: usize = 5;
const CELL: (i32, i32) = (20, 18);
/// How much shorter the dialog is without its letters.
const LETTERS_HEIGHT: i32 = LETTER_ROWS as i32 * CELL.1;
const GRID: (i32, i32) = (AREA.x + 12, AREA.y + 72);
const PAGES: [(&str, &str); 5] = [
    ("Latin", "ABCDEFGHIJKLMNOPQRSTUVWXYZ-.abcdefghijklmnopqrstuvwxyz'!0123456789/@#_"),
    ("Accents", "ÀÁÂÄÅÆÇÈÉÊËÍÎÏÑÓÔÖØÚÜČĆŁŐŠŽİàáâäåæçèéêëíîïñóôöøúüčćłőšžıãõìòùûßąęěğřśş"),
    ("Greek", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊαβγδεζηθικλμνξοπρστυφχψωάέήίΌΎΏόύώςϊϋΐΰ-.!"),
    ("Cyrillic", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЫЭЮЯІЇЄабвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє"),
    ("Symbols", "0123456789+-*=/\\:;,.'\"`~^_|@!?#$%&()[]{}<>¡¿«»£€¥¢§°±×÷·©®µ¶ªº²³¼½¾¬¦…"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Letter(usize),
    Page,
    Space,
    Erase,
    Done,
}

const COMMANDS: [Cell; 4] = [Cell::Page, Cell::Space, Cell::Erase, Cell::Done];

impl Cell {
    fn all() -> impl Iterator<Item = Self> {
        (0..COLUMNS * LETTER_ROWS).map(Self::Letter).chain(COMMANDS)
    }

    fn area(self) -> Rect {
        let (column, row, width) = match self {
            Self::Letter(index) => (index % COLUMNS, index / COLUMNS, 1),
            Self::Page => (0, LETTER_ROWS, 4),
            Self::Space => (4, LETTER_ROWS, 4),
            Self::Erase => (8, LETTER_ROWS, 3),
            Self::Done => (11, LETTER_ROWS, 3),
        };
        let (x, y) = (GRID.0 + column as i32 * CELL.0, GRID.1 + row as i32 * CELL.1);
        Rect::new(x, y, width * CELL.0, CELL.1)
    }

    /// The cells that show, each with its place.
    fn laid_out(with_letters: bool) -> impl Iterator<Item = (Self, Rect)> {
        let lift = if with_letters { 0 } else { LETTERS_HEIGHT };
        let shows = move |cell: &Self| with_letters || matches!(cell, Self::Page | Self::Done);
        Self::all().filter(shows).map(move |cell| (cell, cell.area().moved(0, -lift)))
    }

    /// The neighbour in a direction, wrapping at the edges.
    fn beside(self, dx: i32, dy: i32) -> Self {
        let area = self.area();
        let x = if dx > 0 { area.right() } else { area.x + dx };
        let x = GRID.0 + (x - GRID.0).rem_euclid(COLUMNS as i32 * CELL.0);
        let y = area.y + dy * CELL.1;
        let y = GRID.1 + (y - GRID.1).rem_euclid((LETTER_ROWS as i32 + 1) * CELL.1);
        Self::at(x, y).unwrap_or(self)
    }

    fn at(x: i32, y: i32) -> Option<Self> {
        Self::all().find(|cell| cell.area().contains(x, y))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TextEvent {
    Moved,
    Typed,
    /// The text, trimmed. It may be empty.
    Done(String),
    Cancelled,
}

/// A dialog for its owner to hold. While it is open, the owner captures the keys.
pub(crate) struct TextEntry {
    title: String,
    question: String,
    text: String,
    /// Why the text was refused, until it is changed.
    error: Option<String>,
    /// The first letter replaces the text that was offered.
    untouched: bool,
    limit: usize,
    /// A name is of use even if it is cut short, unlike a number, a path or a link.
    is_name: bool,
    /// The grid of letters is for those who do not type, and shows once it is asked for.
    shows_letters: bool,
    page: usize,
    cursor: Cell,
    /// The key that opened the dialog may still send its character.
    heard_a_key: bool,
}

impl TextEntry {
    pub(crate) fn new(title: &str, question: &str, offered: &str, limit: usize) -> Self {
        Self {
            title: title.to_owned(),
            question: question.to_owned(),
            text: offered.chars().take(limit).collect(),
            error: None,
            untouched: true,
            limit,
            is_name: false,
            shows_letters: false,
            page: 0,
            cursor: Cell::Done,
            heard_a_key: false,
        }
    }

    /// Makes it keep what fits of a text that is too long.
    pub(crate) fn for_name(self) -> Self {
        Self { is_name: true, ..self }
    }

    /// As much of `text` as the field takes, if it takes any.
    fn fitted(&self, text: &str) -> Option<String> {
        let fits = text.chars().count() <= self.limit;
        (fits || self.is_name).then(|| text.chars().take(self.limit).collect())
    }

    /// Accepts the next character at once. For when the key that opened the dialog types nothing.
    pub(crate) fn listen(&mut self) {
        self.heard_a_key = true;
    }

    pub(crate) fn show_letters(&mut self) {
        self.shows_letters = true;
    }

    pub(crate) fn refuse(&mut self, cause: impl Display) {
        self.error = Some(cause.to_string());
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Adds `text`, with `/` between its lines as between the rows of a board. If it does not all
    /// fit, none of it is taken, unless it is a name.
    pub(crate) fn paste(&mut self, text: &str) -> Option<TextEvent> {
        let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
        let line = lines.join("/").replace('\t', " ").replace(char::is_control, "");
        let kept = if self.untouched { "" } else { &self.text };
        let Some(text) = self.fitted(&format!("{kept}{line}")) else {
            let limit = self.limit;
            self.refuse(format_args!("That is too long to paste: {limit} characters fit here"));
            return None;
        };
        (self.text, self.untouched, self.error, self.cursor) = (text, false, None, Cell::Done);
        Some(TextEvent::Typed)
    }

    /// Takes the whole text from a phone's keyboard. One that is too long fares as when pasted.
    pub(super) fn replace(&mut self, text: &str) -> Option<TextEvent> {
        let Some(text) = self.fitted(&text.replace(char::is_control, "")) else {
            let limit = self.limit;
            self.refuse(format_args!("That is too long: {limit} characters fit here"));
            return None;
        };
        (self.text, self.untouched, self.error) = (text, false, None);
        Some(TextEvent::Typed)
    }

    pub(crate) fn input(&mut self, event: &Event) -> Option<TextEvent> {
        match *event {
            Event::Char(character) if self.heard_a_key => {
                (self.cursor, self.shows_letters) = (Cell::Done, false);
                self.write(character)
            }
            Event::Char(_) | Event::Ctrl(_) => None,
            Event::Mouse(mouse) if mouse.by_touch => None,
            Event::Mouse(mouse) => {
                self.listen();
                let mut cells = Cell::laid_out(self.shows_letters);
                self.cursor = cells.find(|(_, area)| area.contains(mouse.x, mouse.y))?.0;
                mouse.is_click().then(|| self.activate(self.cursor))?
            }
            Event::Press(press) => {
                self.listen();
                // The button for Done is not about the grid of letters, which a touch screen leaves out.
                self.shows_letters &= press.source != Source::of(Nav::Accept);
                self.press(press)
            }
        }
    }

    fn press(&mut self, press: Press) -> Option<TextEvent> {
        let fresh = press.phase == Phase::Down;
        let (dx, dy) = match (press.source, fixed_nav(press.source)) {
            _ if press.phase == Phase::Up => return None,
            (_, Some(Nav::Left | Nav::Right)) if !self.shows_letters => return None,
            (_, Some(Nav::Left)) => (-1, 0),
            (_, Some(Nav::Right)) => (1, 0),
            (_, Some(Nav::Up)) => (0, -1),
            (_, Some(Nav::Down)) => (0, 1),
            (Source::Key(Key::Backspace | Key::Delete) | Source::Button(Button::West), _) => {
                return self.activate(Cell::Erase);
            }
            _ if !fresh => return None,
            // While typing, Enter means Done, even if the mouse is over another button.
            (_, Some(Nav::Accept)) if !self.shows_letters => return self.activate(Cell::Done),
            (_, Some(Nav::Accept)) => return self.activate(self.cursor),
            (_, Some(Nav::Back)) => return Some(TextEvent::Cancelled),
            (Source::Key(Key::Tab) | Source::Button(Button::North), _) => {
                return self.activate(Cell::Page);
            }
            (Source::Key(Key::NumEnter) | Source::Button(Button::Start), _) => {
                return self.activate(Cell::Done);
            }
            _ => return None,
        };
        (self.cursor, self.shows_letters) = (self.cursor.beside(dx, dy), true);
        Some(TextEvent::Moved)
    }

    fn letter(&self, index: usize) -> Option<char> {
        PAGES[self.page].1.chars().nth(index)
    }

    fn activate(&mut self, cell: Cell) -> Option<TextEvent> {
        match cell {
            Cell::Letter(index) => self.write(self.letter(index)?),
            Cell::Space => self.write(' '),
            Cell::Page => {
                self.page = (self.page + usize::from(self.shows_letters)) % PAGES.len();
                self.shows_letters = true;
                Some(TextEvent::Moved)
            }
            Cell::Erase => {
                (self.untouched, self.error) = (false, None);
                self.text.pop().map(|_| TextEvent::Typed)
            }
            Cell::Done => Some(TextEvent::Done(self.text.trim().to_owned())),
        }
    }

    fn write(&mut self, character: char) -> Option<TextEvent> {
        self.error = None;
        if std::mem::take(&mut self.untouched) {
            self.text.clear();
        }
        (self.text.chars().count() < self.limit).then(|| {
            self.text.push(character);
            TextEvent::Typed
        })
    }

    /// Draws the dialog with its question and its field, and returns the field.
    fn draw_field(&self, canvas: &mut Canvas, outline: Rect, hue: Hue) -> Rect {
        let room = dialog(canvas, outline, &self.title, hue);
        canvas.text(
            room.mid_x(),
            room.y + 4,
            &self.question,
            Style::MUTED.centred().within(room.w),
        );
        let field = Rect::new(GRID.0, room.y + 20, COLUMNS as i32 * CELL.0, 20);
        canvas.fill(field, Ink::VOID);
        canvas.bevel(field, Ink::HAZE, Ink::EDGE);
        canvas.clipped(field.inset(2), |canvas| {
            let width = Font::Body.width(&self.text);
            let x = (field.mid_x() - width / 2).min(field.right() - 10 - width);
            if self.untouched && width > 0 {
                canvas.fill(Rect::new(x - 2, field.y + 4, width + 4, 12), Ink::HAZE);
            }
            let end = canvas.text(x, field.y + 6, &self.text, Font::Body.ink(Ink::WHITE));
            canvas.vline(end + 1, field.y + 4, 12, Ink::ACCENT);
        });
        field
    }

    /// The phone brings its own letters, and an error must be inside the dialog to be seen.
    fn draw_for_touch(&self, canvas: &mut Canvas, hue: Hue, mut hints: Hints<'_>) {
        let (error, width) = (self.error.as_deref().unwrap_or_default(), COLUMNS as i32 * CELL.0);
        let h = wrap(error, Font::Body, width).take(MAX_ERROR_LINES).count() as i32 * LINE;
        let outline = Rect { h: GRID.1 - AREA.y + 2 + h, ..AREA };
        let area = self.draw_field(canvas, outline, hue);
        canvas.paragraph(
            Rect::new(GRID.0, GRID.1 - 1, width, h),
            error,
            Font::Body.ink(Ink::BAD).centred(),
        );
        if self.text.is_empty() {
            canvas.fill(area.inset(1), Ink::VOID);
            canvas.label(area, "Tap to type", Style::MUTED);
        }
        hints.text_field(TextField { text: self.text.clone(), is_selected: self.untouched, area });
        hints.dialog(outline).add(Nav::Accept, "Done").add(Nav::Back, "Cancel").draw(canvas);
    }

    /// Draws the dialog and its bar of hints.
    pub(crate) fn draw(&self, canvas: &mut Canvas, hue: Hue, mut hints: Hints<'_>) {
        if hints.is_touch() {
            return self.draw_for_touch(canvas, hue, hints);
        }
        let with_letters = self.shows_letters || hints.is_pad();
        let outline = Rect { h: AREA.h - if with_letters { 0 } else { LETTERS_HEIGHT }, ..AREA };
        self.draw_field(canvas, outline, hue);
        for (cell, area) in Cell::laid_out(with_letters) {
            let (area, chosen) = (area.inset(1), cell == self.cursor);
            canvas.rounded(area, if chosen { hue.base() } else { Ink::DUSK });
            let style = Font::Body.ink(if chosen { Ink::VOID } else { Ink::TEXT });
            match cell {
                Cell::Letter(index) => canvas.label(area, self.letter(index).unwrap_or(' '), style),
                Cell::Page if !with_letters => canvas.label(area, "Letters…", style),
                Cell::Page => canvas.label(area, PAGES[(self.page + 1) % PAGES.len()].0, style),
                Cell::Space => canvas.label(area, "Space", style),
                Cell::Erase => canvas.label(area, "Erase", style),
                Cell::Done => canvas.label(area, "Done", style),
            }
        }
        if let Some(error) = &self.error {
            draw_error(canvas, ERROR_AREA.moved(0, outline.bottom()), error);
        }
        if with_letters {
            hints.group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Move");
        }
        let accept = if with_letters && self.cursor != Cell::Done { "Pick" } else { "Done" };
        let page = if with_letters { "Alphabet" } else { "Letters" };
        hints.fixed(Key::Enter, Button::South, accept).fixed(Key::Backspace, Button::West, "Erase");
        hints.fixed(Key::Tab, Button::North, page).fixed(Key::Escape, Button::East, "Cancel");
        hints.draw(canvas);
    }
}

fn draw_error(canvas: &mut Canvas, room: Rect, error: &str) {
    let lines = || wrap(error, Font::Body, room.w);
    let w = lines().map(|line| Font::Body.width(line)).max().unwrap_or(0);
    let h = (lines().count() as i32 * LINE).min(room.h);
    panel(canvas, Rect::new(room.mid_x() - w / 2 - 10, room.y - 6, w + 20, h + 9));
    canvas.paragraph(room, error, Font::Body.ink(Ink::BAD).centred());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_what_fits_of_a_long_text() {
        for enter in [TextEntry::paste, TextEntry::replace] {
            let mut entry = TextEntry::new("", "", "Old", 5).for_name();
            assert_eq!(enter(&mut entry, "Zoë-Élise"), Some(TextEvent::Typed));
            assert_eq!(entry.text(), "Zoë-É");
        }
    }

    #[test]
    fn the_pages_are_full_and_have_all_of_ascii() {
        assert!(PAGES.iter().all(|(_, page)| page.chars().count() == COLUMNS * LETTER_ROWS));
        assert!(('!'..='~').all(|it| PAGES.iter().any(|(_, page)| page.contains(it))));
    }
}
