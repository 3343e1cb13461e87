//! A room's code: typed, or picked from a grid of the letters that codes are made of.

use super::HUE;
use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::input::{Button, Event, Key, Nav, Phase, Source, fixed_nav};
use crate::net::{CODE_LETTERS, Code};
use crate::ui::{self, Context, TextEntry, TextEvent, cycled};

const AREA: Rect = Rect::new(172, 36, 296, 284);
const QUESTION: &str = "What is the code on the host's screen?";
const COLUMNS: usize = 5;
const ROWS: usize = CODE_LETTERS.len() / COLUMNS;
const CELL: (i32, i32) = (54, 34);
const FIELD: Rect = Rect::new(AREA.x + 14, AREA.y + 56, 268, 36);
const ERASE: Rect = Rect::new(FIELD.x, AREA.bottom() - 38, 106, 28);
const OTHER: Rect = Rect::new(ERASE.right() + 2, ERASE.y, 160, ERASE.h);

pub(super) struct CodeEntry {
    text: String,
    /// The first letter replaces the text that was offered.
    is_untouched: bool,
    complaint: Option<String>,
    /// The marked letter. Without one, Enter sends what has been typed.
    cursor: Option<usize>,
    /// The key that opened the dialog may still send its character.
    has_heard_key: bool,
    /// The whole alphabet, for a code that its host has chosen.
    other: Option<TextEntry>,
}

fn cell(index: usize) -> Rect {
    let (column, row) = ((index % COLUMNS) as i32, (index / COLUMNS) as i32);
    Rect::new(FIELD.x + column * CELL.0, FIELD.bottom() + 12 + row * CELL.1, CELL.0 - 2, CELL.1 - 2)
}

impl CodeEntry {
    pub(super) fn new(offered: &str) -> Self {
        Self {
            text: offered.to_owned(),
            is_untouched: true,
            complaint: None,
            cursor: None,
            has_heard_key: false,
            other: None,
        }
    }

    pub(super) fn refuse(&mut self, cause: String, cx: &mut Context) {
        self.has_heard_key = true;
        match &mut self.other {
            Some(entry) => entry.refuse(cause),
            None => self.complaint = Some(cause),
        }
        cx.cue(Cue::Refuse);
    }

    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Option<TextEvent> {
        if let Some(entry) = &mut self.other {
            return cx.text_entry(entry, event);
        }
        cx.is_typing = true;
        let outcome = match cx.clipboard.pasted.take() {
            Some(text) => Some(TextEvent::Done(text.trim().to_owned())),
            None => self.read(event, cx.uses_pad()),
        };
        cx.cue(match outcome.as_ref()? {
            TextEvent::Moved => Cue::MenuMove,
            TextEvent::Typed => Cue::Type,
            TextEvent::Done(_) => Cue::MenuSelect,
            TextEvent::Cancelled => Cue::MenuBack,
        });
        outcome
    }

    fn read(&mut self, event: &Event, uses_pad: bool) -> Option<TextEvent> {
        let press = match *event {
            Event::Char(character) if self.has_heard_key => {
                self.cursor = None;
                return self.write(character);
            }
            Event::Char(_) | Event::Ctrl(_) => return None,
            Event::Mouse(mouse) => {
                self.has_heard_key = true;
                let is_hit = |area: Rect| mouse.is_click() && area.contains(mouse.x, mouse.y);
                return match (0..CODE_LETTERS.len()).find(|&index| is_hit(cell(index))) {
                    Some(index) => self.pick(index),
                    None if is_hit(ERASE) => self.erase(),
                    None => is_hit(OTHER).then(|| self.open_other()),
                };
            }
            Event::Press(press) => press,
        };
        self.has_heard_key = true;
        let cursor = self.cursor.or(uses_pad.then_some(0));
        let (dx, dy) = match (press.source, fixed_nav(press.source), cursor) {
            _ if press.phase == Phase::Up => return None,
            (_, Some(Nav::Left), _) => (-1, 0),
            (_, Some(Nav::Right), _) => (1, 0),
            (_, Some(Nav::Up), _) => (0, -1),
            (_, Some(Nav::Down), _) => (0, 1),
            (Source::Key(Key::Backspace | Key::Delete) | Source::Button(Button::West), ..) => {
                return self.erase();
            }
            _ if press.phase == Phase::Repeat => return None,
            (_, Some(Nav::Back), _) => return Some(TextEvent::Cancelled),
            (_, Some(Nav::Accept), Some(index)) => return self.pick(index),
            (Source::Key(Key::Enter | Key::NumEnter) | Source::Button(Button::Start), ..) => {
                return Some(TextEvent::Done(self.text.clone()));
            }
            (Source::Key(Key::Tab) | Source::Button(Button::North), ..) => {
                return Some(self.open_other());
            }
            _ => return None,
        };
        let moved = |at: usize| cycled(at / COLUMNS, dy, ROWS) * COLUMNS + cycled(at, dx, COLUMNS);
        self.cursor = Some(cursor.map_or(0, moved));
        Some(TextEvent::Moved)
    }

    fn open_other(&mut self) -> TextEvent {
        let entry = self.other.insert(TextEntry::new("Code", QUESTION, "", Code::MAX_LENGTH));
        entry.listen();
        entry.show_letters();
        TextEvent::Moved
    }

    /// The last letter of a room's own code sends it.
    fn pick(&mut self, index: usize) -> Option<TextEvent> {
        self.cursor = Some(index);
        let typed = self.write(CODE_LETTERS[index].into())?;
        let is_whole = self.text.chars().count() == Code::LENGTH;
        Some(if is_whole { TextEvent::Done(self.text.clone()) } else { typed })
    }

    fn write(&mut self, character: char) -> Option<TextEvent> {
        self.complaint = None;
        if std::mem::take(&mut self.is_untouched) {
            self.text.clear();
        }
        (self.text.chars().count() < Code::MAX_LENGTH).then(|| {
            self.text.push(character);
            TextEvent::Typed
        })
    }

    fn erase(&mut self) -> Option<TextEvent> {
        (self.is_untouched, self.complaint) = (false, None);
        self.text.pop().map(|_| TextEvent::Typed)
    }

    fn draw_field(&self, canvas: &mut Canvas) {
        let (text, ink) = (self.text.to_uppercase(), Hue::Yellow.light());
        let well = |canvas: &mut Canvas, area: Rect, rim: Ink| {
            canvas.fill(area, Ink::VOID);
            canvas.outline(area, rim);
        };
        if text.chars().count() > Code::LENGTH {
            well(canvas, FIELD, Ink::ACCENT);
            let style = Font::Title.fitting(&text, FIELD.w - 8).ink(ink);
            return canvas.label(FIELD, &text, style.within(FIELD.w - 8));
        }
        let next = if self.is_untouched { 0 } else { text.chars().count() };
        for place in 0..Code::LENGTH {
            let area = Rect { x: FIELD.x + 1 + 45 * place as i32, w: 41, ..FIELD };
            well(canvas, area, if place == next { Ink::ACCENT } else { Ink::EDGE });
            let letter = text.chars().nth(place).unwrap_or(' ');
            canvas.label(area.moved(1, 0), letter, Font::Banner.ink(ink));
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if let Some(entry) = &self.other {
            return entry.draw(canvas, HUE, cx.hints());
        }
        let room = ui::dialog(canvas, AREA, "Code", HUE);
        match &self.complaint {
            Some(complaint) => {
                let style = Font::Body.ink(Ink::BAD).centred();
                let is_long = Font::Body.width(complaint) > room.w;
                let area = match is_long {
                    true if cx.uses_touch() => Rect { y: room.y - 1, h: 3 * LINE, ..room },
                    true => Rect::new(24, 4, 592, 2 * LINE),
                    false => room.moved(0, 10),
                };
                canvas.paragraph(area, complaint, style.outline(Ink::VOID))
            }
            None => canvas.text(room.mid_x(), room.y + 10, QUESTION, Style::MUTED.centred()),
        };
        self.draw_field(canvas);
        let (cursor, mut hints) = (self.cursor.or(cx.uses_pad().then_some(0)), cx.hints());
        for (index, &letter) in CODE_LETTERS.iter().enumerate() {
            let is_marked = cursor == Some(index);
            canvas.rounded(cell(index), if is_marked { HUE.dark() } else { Ink::NIGHT });
            let face = Rect { h: cell(index).h - 2, ..cell(index) };
            canvas.rounded(face, if is_marked { HUE.base() } else { Ink::HAZE });
            let ink = if is_marked { Ink::VOID } else { Ink::TEXT };
            canvas.label(face.moved(1, 0), char::from(letter), Font::Title.ink(ink));
        }
        ui::button(canvas, ERASE, "Erase", None);
        ui::button(canvas, OTHER, "Other letters", None);
        if hints.is_touch() {
            // A code that was offered again needs no letter picked.
            hints.dialog(AREA).fixed(Key::NumEnter, Button::Start, "Done");
            return hints.add(Nav::Back, "Cancel").draw(canvas);
        }
        hints.group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Move");
        hints.fixed(Key::Enter, Button::South, if cursor.is_some() { "Pick" } else { "Done" });
        hints.fixed(Key::Backspace, Button::West, "Erase");
        hints.fixed(Key::Tab, Button::North, "Other letters");
        hints.fixed(Key::Escape, Button::East, "Cancel").draw(canvas);
    }
}
