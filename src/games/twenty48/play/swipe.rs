//! Slides by a finger, or by a drag of the mouse.

use crate::games::twenty48::Action;
use crate::input::{Mouse, MouseButton, MouseChange};

/// A drag is a slide once it is this many pixels long.
const LENGTH: i32 = 16;

/// One drag makes one move, as soon as its direction is clear.
#[derive(Default)]
pub(crate) struct Swipe {
    start: Option<(i32, i32)>,
}

impl Swipe {
    pub(crate) fn follow(&mut self, mouse: Mouse) -> Option<Action> {
        if mouse.is_click() {
            self.start = Some((mouse.x, mouse.y));
        }
        let (dx, dy) = self.start.map(|(x, y)| (mouse.x - x, mouse.y - y))?;
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        // A wrong move can lose the game, so a diagonal is no move.
        let is_clear = long >= LENGTH && 4 * short < 3 * long;
        if is_clear || mouse.change == MouseChange::Up(MouseButton::Left) {
            self.start = None;
        }
        is_clear.then_some(match (dx.abs() == long, dx < 0, dy < 0) {
            (true, true, _) => Action::Left,
            (true, false, _) => Action::Right,
            (false, _, true) => Action::Up,
            (false, _, false) => Action::Down,
        })
    }
}
