//! A player's fingers.

use std::path::Path;

use blockparty::internals::methods::*;
use blockparty::internals::{Touch, TouchPhase, TouchScreen, Viewport};

use super::{Player, write_png};

/// In CSS pixels.
pub type Point = (f32, f32);

pub const fn viewport(width: f32, height: f32, pixel_ratio: f32) -> Viewport {
    Viewport { width, height, pixel_ratio, insets: [0.0; 4] }
}

pub const SMALL: Viewport = viewport(320.0, 568.0, 2.0);
pub const SMALL_SIDEWAYS: Viewport = viewport(568.0, 320.0, 2.0);
/// What a browser's own bars leave of a phone.
pub const PHONE: Viewport = viewport(390.0, 664.0, 3.0);
pub const SIDEWAYS: Viewport =
    Viewport { insets: [0.0, 47.0, 21.0, 47.0], ..viewport(844.0, 390.0, 3.0) };
pub const TABLET: Viewport = viewport(768.0, 1024.0, 2.0);
pub const TABLET_SIDEWAYS: Viewport = viewport(1024.0, 768.0, 2.0);
pub const VIEWPORTS: [Viewport; 6] =
    [SMALL, SMALL_SIDEWAYS, PHONE, SIDEWAYS, TABLET, TABLET_SIDEWAYS];

pub fn middle([x, y, width, height]: [f32; 4]) -> Point {
    (x + width / 2.0, y + height / 2.0)
}

impl Player {
    /// Goes on by touch, on a screen of this size.
    pub fn on(&mut self, viewport: Viewport) -> &mut Self {
        self.arcade.set_viewport(viewport);
        self.arcade.use_touch();
        self.arcade.draw();
        self
    }

    #[track_caller]
    pub fn phone(&mut self) -> &TouchScreen {
        self.arcade.draw();
        self.arcade.touch_screen().expect("touch is in use")
    }

    pub fn finger(&mut self, id: i32, phase: TouchPhase, at: Point) -> &mut Self {
        self.arcade.touch(Touch { id, phase, at });
        self
    }

    pub fn tap_at(&mut self, at: Point) -> &mut Self {
        self.finger(0, TouchPhase::Down, at).wait(2).phone();
        self.finger(0, TouchPhase::Up, at).wait(1)
    }

    pub fn swipe(&mut self, from: Point, to: Point) -> &mut Self {
        self.phone();
        self.finger(0, TouchPhase::Down, from);
        for part in [0.25, 0.5, 0.75, 1.0] {
            let at = (from.0 + part * (to.0 - from.0), from.1 + part * (to.1 - from.1));
            self.finger(0, TouchPhase::Move, at).wait(1).phone();
        }
        // The finger comes to rest, so that no list coasts.
        self.wait(8).finger(0, TouchPhase::Up, to).wait(1)
    }

    /// Where a pixel of the frame is shown.
    #[track_caller]
    pub fn shown_at(&mut self, x: i32, y: i32) -> Point {
        self.phone().locate(x, y).expect("that part of the frame is shown")
    }

    #[track_caller]
    pub fn tap_frame(&mut self, x: i32, y: i32) -> &mut Self {
        let at = self.shown_at(x, y);
        self.tap_at(at)
    }

    pub fn button_labels(&mut self) -> Vec<String> {
        self.phone().buttons().map(|(label, _)| label.to_owned()).collect()
    }

    /// The middle of the last button with this label, which of a pair is the one that goes on.
    #[track_caller]
    pub fn button(&mut self, label: &str) -> Point {
        let found = self.phone().buttons().filter(|it| it.0 == label).last().map(|it| it.1);
        middle(found.unwrap_or_else(|| panic!("no {label:?} in {:?}", self.button_labels())))
    }

    #[track_caller]
    pub fn tap_button(&mut self, label: &str) -> &mut Self {
        let at = self.button(label);
        self.tap_at(at)
    }

    /// Finds a menu's row by resting a finger on each, and scrolls down if it must.
    #[track_caller]
    pub fn row(&mut self, label: &str) -> [f32; 4] {
        let mut seen = Vec::new();
        for _ in 0..30 {
            let mut places = Vec::new();
            while let Some(row) = { self.phone().rows().nth(places.len()) } {
                places.push(middle(row));
                self.finger(0, TouchPhase::Down, middle(row));
                self.finger(0, TouchPhase::Cancel, middle(row));
                seen.push(self.arcade.selected_label());
                if seen[seen.len() - 1] == label {
                    return self.phone().rows().nth(places.len() - 1).unwrap();
                }
            }
            let [first, .., last] = places[..] else { break };
            self.swipe(last, first);
        }
        panic!("{} has no row {label:?} in {seen:?}", self.arcade.screen());
    }

    #[track_caller]
    pub fn tap_row(&mut self, label: &str) -> &mut Self {
        let row = self.row(label);
        self.tap_at(middle(row))
    }

    /// The pixels of the whole touch screen, and its width.
    pub fn phone_frame(&mut self) -> (Vec<u32>, usize) {
        self.arcade.draw();
        let screen = self.arcade.touch_screen().expect("touch is in use");
        (screen.compose(self.arcade.frame()), screen.size().0)
    }

    pub fn phone_picture(&mut self, path: impl AsRef<Path>) {
        let (pixels, width) = self.phone_frame();
        write_png(path.as_ref(), &pixels, width);
    }
}
