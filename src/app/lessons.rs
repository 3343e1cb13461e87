//! How to play: a game's own pages, and then its controls.

use super::GameInfo;
use super::Lesson;
use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style, wrap};
use crate::input::{Action, Event, InPlay, Nav, Scheme, Slot};
use crate::ui::{self, Context, Flow, Screen, TouchLayout, keycap};

const PANEL: Rect = Rect::new(48, 44, 544, 288);
const PICTURE: Rect = Rect::new(PANEL.x + 16, PANEL.y + 36, 200, 220);
const TEXT: Rect = Rect::new(PICTURE.right() + 20, PICTURE.y + 4, 290, 216);
const CONTROL_ROW: i32 = 15;
const TOUCH_HELP: Rect = Rect::new(PANEL.mid_x() - 164, PICTURE.y - 4, 328, PICTURE.h + 8);
const UNDO_BY_TOUCH: (&str, &str) = ("Undo", "Takes a move back. Hold it to rewind.");

pub(super) struct Lessons {
    game: &'static str,
    hue: Hue,
    lessons: &'static [Lesson],
    scheme: &'static Scheme,
    touch_help: &'static [(&'static str, &'static str)],
    touch_wording: &'static [(&'static str, &'static str)],
    page: usize,
    age: u32,
}

impl Lessons {
    pub(super) fn of(game: &'static GameInfo) -> Self {
        let GameInfo { title, hue, scheme, touch_help, touch_wording, .. } = *game;
        Self {
            game: title,
            hue,
            lessons: game.menu.lessons,
            scheme,
            touch_help,
            touch_wording,
            page: 0,
            age: 0,
        }
    }

    fn reworded_for_touch(&self, text: &str) -> String {
        let reword = |text: String, (keys, touch): &(&str, &str)| text.replace(keys, touch);
        self.touch_wording.iter().fold(ui::without_keys(text), reword)
    }

    fn draw_touch_help(&self, canvas: &mut Canvas) {
        let rows = self.touch_help.iter().chain(&[UNDO_BY_TOUCH]);
        rows.fold(TOUCH_HELP.y + 8, |y, (gesture, effect)| {
            canvas.text(TOUCH_HELP.x + 8, y, gesture, Font::Body.ink(self.hue.light()));
            let area = Rect::new(TOUCH_HELP.x + 100, y, TOUCH_HELP.w - 108, 2 * LINE);
            canvas.paragraph(area, effect, Style::TEXT) + 8
        });
    }

    fn draw_controls(&self, canvas: &mut Canvas, cx: &Context) {
        let slot = if cx.uses_pad() { Slot::Pad } else { Slot::Keyboard };
        let controls = [self.scheme, InPlay::SCHEME]
            .into_iter()
            .flat_map(|scheme| (0..scheme.controls.len()).map(move |index| (scheme, index)));
        let rows = controls.clone().count().div_ceil(2) as i32;
        let pitch = (PICTURE.h / rows).clamp(CONTROL_ROW - 1, 24);
        for ((scheme, index), place) in controls.zip(0..) {
            let (x, y) = (PICTURE.x + 8 + place / rows * 260, PICTURE.y + place % rows * pitch);
            let sources = cx.settings.bindings().sources(scheme, slot, index);
            canvas.text(x, y + 3, scheme.controls[index].label, Style::TEXT.within(136));
            sources.iter().fold(x + 140, |x, &source| keycap(canvas, x, y, source) + 3);
            if sources.is_empty() {
                canvas.text(x + 140, y + 3, "not bound", Style::MUTED);
            }
        }
    }
}

impl Screen for Lessons {
    fn name(&self) -> &'static str {
        "lessons"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let clicked = matches!(event, Event::Mouse(mouse) if mouse.is_click());
        let last = self.lessons.len();
        let page = match cx.nav(event).or(clicked.then_some(Nav::Accept)) {
            Some(Nav::Left | Nav::Previous) => self.page.saturating_sub(1),
            Some(Nav::Right | Nav::Next) => (self.page + 1).min(last),
            Some(Nav::Accept) if self.page < last => self.page + 1,
            Some(Nav::Accept | Nav::Back) => {
                cx.cue(Cue::MenuBack);
                return Flow::Pop;
            }
            _ => self.page,
        };
        if page != self.page {
            (self.page, self.age) = (page, 0);
            cx.cue(Cue::MenuMove);
        }
        Flow::Stay
    }

    fn tick(&mut self, _cx: &mut Context) -> Flow {
        self.age = self.age.wrapping_add(1);
        Flow::Stay
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        let (x, w) = (TOUCH_HELP.x, TOUCH_HELP.w);
        let title = TouchLayout::page().row(Rect::new(x, PANEL.y, w, 20));
        let page = match self.lessons.get(self.page) {
            Some(_) => title.row(PICTURE.inset(-1)).scaled(80).row(TEXT.inset(-4)),
            None => title.row(TOUCH_HELP),
        };
        page.framed().row(Rect::new(PANEL.mid_x() - 40, PANEL.bottom() - 22, 80, 14)).framed()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, format_args!("How to play {}", self.game), self.hue);
        let lesson = self.lessons.get(self.page);
        ui::titled_panel(canvas, PANEL, lesson.map_or("Controls", |lesson| lesson.title), self.hue);
        if let Some(lesson) = lesson {
            canvas.bevel(PICTURE.inset(-1), Ink::DUSK, Ink::EDGE);
            canvas.fill(PICTURE, Ink::VOID);
            canvas.clipped(PICTURE, |canvas| (lesson.picture)(canvas, PICTURE, self.age));
            let for_touch = cx.uses_touch().then(|| self.reworded_for_touch(lesson.text));
            let text = for_touch.as_deref().unwrap_or(lesson.text);
            let height = wrap(text, Font::Body, TEXT.w).count() as i32 * LINE;
            canvas.paragraph(TEXT.centred(TEXT.w, height.min(TEXT.h)), text, Style::TEXT);
        } else if cx.uses_touch() {
            self.draw_touch_help(canvas);
        } else {
            self.draw_controls(canvas, cx);
        }
        let pages = self.lessons.len() as i32 + 1;
        for page in 0..pages {
            let dot =
                Rect::new(PANEL.mid_x() - pages * 6 + page * 12 + 2, PANEL.bottom() - 19, 8, 8);
            if page == self.page as i32 {
                canvas.block(dot, self.hue);
            } else {
                canvas.outline(dot.inset(1), Ink::EDGE);
            }
        }
        let count = format_args!("{} of {pages}", self.page + 1);
        canvas.text(
            PANEL.right() - 16,
            PANEL.bottom() - 18,
            count,
            Font::Body.ink(Ink::MUTED).right(),
        );
        cx.hints().group(&[Nav::Left, Nav::Right], "Page").add(Nav::Back, "Back").draw(canvas);
    }
}
