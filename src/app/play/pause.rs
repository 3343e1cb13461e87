//! The pause menu.

use crate::gfx::{Canvas, Hue, Rect, SCREEN, Style};
use crate::input::{Action, Event, InPlay, Nav, Phase, fixed_nav, is_pause};
use crate::session::{Summary, Wording};
use crate::ui::{self, Item, Menu, MenuEvent, ROW};
use crate::views::Context;

const WIDTH: i32 = 208;
const MAX_ROWS: i32 = 16;
/// From the top of the panel to the first item.
const HEAD: i32 = 56;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PauseChoice<A> {
    Resume,
    Action(A),
    Undo,
    Redo,
    Restart,
    Lessons,
    Options,
    Leave,
}

pub(super) struct Pause<A> {
    menu: Menu<PauseChoice<A>>,
    area: Rect,
    summary: Summary,
    wording: Wording,
}

impl<A: Action> Pause<A> {
    pub(super) fn new(
        actions: Vec<(A, &str)>,
        summary: Summary,
        wording: Wording,
        can_redo: bool,
    ) -> Self {
        let actions =
            actions.into_iter().map(|(action, label)| (PauseChoice::Action(action), label));
        let items: Vec<_> = [(PauseChoice::Resume, wording.resume)]
            .into_iter()
            .chain(actions)
            .chain([(PauseChoice::Undo, "Undo")])
            .chain(can_redo.then_some((PauseChoice::Redo, "Redo")))
            .chain([
                (PauseChoice::Restart, wording.restart),
                (PauseChoice::Lessons, "How to play"),
                (PauseChoice::Options, "Options"),
                (PauseChoice::Leave, "Save and leave"),
            ])
            .map(|(choice, label)| Item::button(choice, label))
            .collect();
        let height = (items.len() as i32).min(MAX_ROWS) * ROW;
        let area = SCREEN.centred(WIDTH, HEAD + height + 8).moved(0, -8);
        let list = Rect::new(area.x + 8, area.y + HEAD, WIDTH - 16, height);
        Self { menu: Menu::new(list, items), area, summary, wording }
    }

    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Option<PauseChoice<A>> {
        if let Event::Press(press) = event
            && fixed_nav(press.source).is_none()
        {
            let is_games_own = cx.action::<A>(event).is_some();
            let pauses = matches!(cx.action(event), Some((InPlay::Pause, _))) && !is_games_own;
            if press.phase == Phase::Down && (pauses || is_pause(press.source)) {
                return Some(PauseChoice::Resume);
            } else if is_games_own {
                // A hard drop that comes just too late must not choose from this menu.
                return None;
            }
        }
        match cx.menu(&mut self.menu, event)? {
            MenuEvent::Chosen(choice) => Some(choice),
            MenuEvent::Back => Some(PauseChoice::Resume),
            _ => None,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, hue: Hue, cx: &Context) {
        let room = ui::dialog(canvas, self.area, self.wording.paused, hue);
        canvas.text(
            room.mid_x(),
            room.y + 3,
            &self.summary.title,
            Style::ACCENT.centred().within(room.w),
        );
        canvas.text(
            room.mid_x(),
            room.y + 15,
            &self.summary.detail,
            Style::MUTED.centred().within(room.w),
        );
        self.menu.draw(canvas, hue);
        let mut hints = cx.hints();
        hints.group(&[Nav::Up, Nav::Down], "Move").add(Nav::Accept, "Choose");
        hints.add(InPlay::Pause, self.wording.resume).draw(canvas);
    }
}
