//! The arcade's side of a touch screen.

use super::Arcade;
use crate::input::{Event, Nav, Source};
use crate::touch::{Gesture, Touch, TouchPhase, TouchScreen, Viewport};
use crate::ui::Orientation;

impl Arcade {
    /// Says how large the touch screen is. Until then, touches do nothing.
    pub(crate) fn set_viewport(&mut self, viewport: Viewport) {
        self.touch_screen.get_or_insert_with(|| TouchScreen::new(viewport));
        self.with_fingers(|screen, gestures| screen.resize(viewport, gestures));
        self.follow_device();
    }

    /// Shows the touch controls, until a key, a pad or the mouse is used.
    pub(crate) fn use_touch(&mut self) {
        self.cx.devices.use_touch();
        self.follow_device();
    }

    /// Acts on a finger, at once. If another device was in use, it only brings back the controls.
    pub(crate) fn touch(&mut self, touch: Touch) {
        if !self.cx.uses_touch() {
            if touch.phase == TouchPhase::Down && self.touch_screen.is_some() {
                self.use_touch();
            }
            return;
        }
        if touch.phase == TouchPhase::Down {
            self.overlays.finish_wipe();
        }
        self.with_fingers(|screen, gestures| screen.touch(touch, gestures));
        self.stale = true;
    }

    /// What to show in place of the plain frame, while touch is in use. It is as of the last draw.
    pub(crate) fn touch_screen(&self) -> Option<&TouchScreen> {
        self.touch_screen.as_ref().filter(|_| self.cx.uses_touch())
    }

    /// Brings the touch screen up to date between frames. The next frame still counts as changed.
    pub(crate) fn draw_early(&mut self) {
        self.stale = self.draw();
    }

    /// Replaces all the text of the open field, since a phone's keyboard rewrites whole words.
    pub(crate) fn set_field_text(&mut self, text: &str) {
        if self.has_text_field() {
            self.cx.field_text = Some(text.to_owned());
            self.give_to_screen(&Event::Ctrl('v'));
            (self.cx.field_text, self.stale) = (None, true);
        }
    }

    /// The phone's keyboard has accepted the open field, or cancelled it.
    pub(crate) fn close_field(&mut self, is_accepted: bool) {
        if self.has_text_field() {
            let source = Source::of(if is_accepted { Nav::Accept } else { Nav::Back });
            [true, false].into_iter().for_each(|it| self.perform(Gesture::Press(source, it)));
        }
    }

    /// Whether any key or button counts as held. For tests.
    pub(crate) fn is_anything_held(&self) -> bool {
        self.cx.devices.is_anything_down()
    }

    fn has_text_field(&self) -> bool {
        self.touch_screen().is_some_and(|screen| screen.text_field().is_some())
    }

    /// Tells the screens whether touch is in use, and which way up.
    pub(super) fn follow_device(&mut self) {
        let screen = self.touch_screen.as_ref().filter(|_| self.cx.devices.is_touch());
        let orientation = screen.map(|screen| match screen.is_portrait() {
            true => Orientation::Portrait,
            false => Orientation::Landscape,
        });
        self.stale |= orientation.is_some() || self.cx.uses_touch();
        self.cx.orientation = orientation;
    }

    /// Lets the fingers act.
    pub(super) fn with_fingers(&mut self, act: impl FnOnce(&mut TouchScreen, &mut Vec<Gesture>)) {
        let Some(screen) = &mut self.touch_screen else { return };
        let mut gestures = std::mem::take(&mut self.gestures);
        act(screen, &mut gestures);
        gestures.drain(..).for_each(|gesture| self.perform(gesture));
        self.gestures = gestures;
    }

    fn perform(&mut self, gesture: Gesture) {
        let event = match gesture {
            Gesture::Press(source, is_down) => self.cx.devices.press_by_touch(source, is_down),
            Gesture::Point(at, change) => Some(self.cx.devices.point_by_touch(at, change)),
            Gesture::DismissNotice => return drop(self.cx.notices.pop_front()),
        };
        event.iter().for_each(|event| self.dispatch(event));
    }

    /// Whether the touch screen shows notices, since the frame's own would be cut off or covered.
    pub(super) fn shows_notices_apart(&self) -> bool {
        self.cx.is_portrait()
            || self.cx.uses_touch() && self.cx.hint_targets.touch.borrow().dialog.is_some()
    }

    pub(super) fn update_touch_screen(&mut self) {
        if !self.cx.uses_touch() {
            return;
        }
        let regions = self.top().touch_layout(&self.cx);
        let notice = self.cx.notices.front().filter(|_| self.shows_notices_apart());
        if let Some(screen) = &mut self.touch_screen {
            screen.update(
                regions,
                &self.cx.hint_targets.touch.borrow(),
                notice,
                self.canvas.theme(),
            );
        }
    }
}
