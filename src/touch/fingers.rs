//! Fingers to presses, taps, drags and scrolling.

use super::buttons::{ButtonKind, PlacedButton};
use super::layout::Layout;
use super::stray_taps::{StrayTaps, Target};
use super::viewport::distance;
use crate::gfx::SCREEN;
use crate::input::{InPlay, MouseButton, MouseChange, Nav, Source};

// In CSS pixels.
/// A finger that lands this near to a button or to the picture is on it.
const REACH: i32 = 14;
/// A finger that moves less than this is tapping.
const TAP_SLOP: i32 = 10;
/// A thumb must leave its button by this much to slide to another, so that it cannot flutter.
const HYSTERESIS: i32 = 6;
/// One step of scrolling, on a screen with no menu.
const SCROLL_STEP: i32 = 40;
/// A list coasts for as long as it moves this far in a tick.
const LEAST_COASTING_SPEED: i32 = 4;

const FRICTION: f32 = 0.95;
/// A finger that stays this many ticks only selects, so that a row's help can be read.
const LONG_PRESS: u32 = 36;
const MAX_FINGERS: usize = 10;
/// Where the pointer rests between touches, so that nothing stays highlighted.
const NOWHERE: (i32, i32) = (-999, -999);

/// What a finger has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It has landed.
    Down,
    /// It has moved.
    Move,
    /// It has lifted.
    Up,
    /// The system has taken it, so it taps nothing.
    Cancel,
}

/// One change of one finger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Tells the fingers that are down from each other.
    pub id: i32,
    /// What it has done.
    pub phase: TouchPhase,
    /// In CSS pixels from the top left of the viewport.
    pub at: (f32, f32),
}

/// What fingers ask of the arcade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Press(Source, bool),
    /// At a pixel of the frame.
    Point((i32, i32), MouseChange),
    DismissNotice,
}

/// A finger on the picture. It keeps the scale at which it landed, whatever the layout does.
#[derive(Clone, Copy)]
struct Pointer {
    /// In the frame.
    origin: (i32, i32),
    scale: f32,
    mode: PointerMode,
}

#[derive(Clone, Copy)]
enum PointerMode {
    Tap { ticks: u32 },
    Drag,
    Scroll(Scroll),
}

/// In the device's pixels, positive downwards.
#[derive(Clone, Copy, Default)]
struct Scroll {
    /// What does not yet make a whole step.
    rest: f32,
    in_this_tick: f32,
    /// For each tick.
    speed: f32,
}

impl Scroll {
    fn advance(&mut self, by: f32, origin: (i32, i32), layout: &Layout, out: &mut Vec<Gesture>) {
        let step = layout.picture.row_pitch.unwrap_or(layout.metrics.pixels(SCROLL_STEP)).max(1.0);
        let steps = ((self.rest + by) / step).trunc();
        self.rest += by - steps * step;
        if steps != 0.0 {
            out.push(Gesture::Point(origin, MouseChange::Wheel(steps.clamp(-100.0, 100.0) as i32)));
        }
    }
}

#[derive(Clone, Copy)]
enum Role {
    /// It presses for as long as it is down.
    Holding {
        source: Source,
        slides: bool,
    },
    /// It presses when it lifts, if it is still on the button.
    Armed(PlacedButton),
    Pointing(Pointer),
    /// It was meant for something that has gone.
    Stray,
}

/// Places are in the device's pixels.
struct Finger {
    id: i32,
    start: (i32, i32),
    at: (i32, i32),
    role: Role,
}

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<Finger>,
    /// A list that was flicked, and where.
    coasting: Option<(Scroll, (i32, i32))>,
    stray_taps: StrayTaps,
}

/// The button that a finger at this place is on.
fn button_at(at: (i32, i32), layout: &Layout) -> Option<PlacedButton> {
    let (button, distance) = layout.nearest_button(at, |_| true)?;
    let to_picture = layout.picture.nearest(at).map_or(i32::MAX, |(_, distance)| distance);
    (distance <= layout.metrics.pixels(REACH) as i32 && distance < to_picture).then_some(button)
}

fn target_at(at: (i32, i32), layout: &Layout) -> Target {
    let reach = layout.metrics.pixels(REACH) as i32;
    let pane = layout.picture.nearest(at).filter(|&(_, distance)| distance <= reach);
    match (button_at(at, layout), pane.map(|(pane, _)| pane.frame_point(at))) {
        (Some(PlacedButton { kind: ButtonKind::Pad(_), .. }), _) => Target::Pad,
        (Some(button), _) => Target::Button(button.source),
        _ if layout.drag_area() == SCREEN => Target::Swipe,
        (_, Some((x, y))) if layout.drag_area().contains(x, y) => Target::Drag,
        (_, Some(_)) if layout.controls.dialog.is_some() => Target::Dialog,
        (_, Some(_)) => Target::Picture,
        (_, None) => Target::Nothing,
    }
}

/// Whether a hint's button does more when it is held, and so must act as the finger lands.
fn repeats(source: Source) -> bool {
    [InPlay::Undo, InPlay::Redo].map(Source::of).contains(&source)
        || [Nav::Left, Nav::Right, Nav::Up, Nav::Down, Nav::Previous, Nav::Next]
            .map(Source::of)
            .contains(&source)
}

impl Fingers {
    /// Whether a finger is on the button for this.
    pub(super) fn is_on(&self, source: Source) -> bool {
        self.down.iter().any(|finger| match finger.role {
            Role::Holding { source: held, .. } => held == source,
            Role::Armed(button) => button.source == source,
            Role::Pointing(_) | Role::Stray => false,
        })
    }

    pub(super) fn is_pointing(&self) -> bool {
        self.down.iter().any(|finger| matches!(finger.role, Role::Pointing(_)))
    }

    pub(super) fn touch(&mut self, touch: Touch, layout: &Layout, out: &mut Vec<Gesture>) {
        let in_pixels = |css: f32| (css.clamp(-9999.0, 9999.0) * layout.metrics.pixel_ratio) as i32;
        let at = (in_pixels(touch.at.0), in_pixels(touch.at.1));
        let known = self.down.iter().position(|finger| finger.id == touch.id);
        match (touch.phase, known) {
            (TouchPhase::Down, _) => {
                known.into_iter().for_each(|index| self.lift(index, None, out));
                self.land(touch.id, at, layout, out);
            }
            (TouchPhase::Move, Some(index)) => self.slide(index, at, layout, out),
            (TouchPhase::Up, Some(index)) => {
                if matches!(self.down[index].role, Role::Pointing(_)) {
                    self.slide(index, at, layout, out);
                }
                self.down[index].at = at;
                self.lift(index, Some(layout), out);
            }
            (TouchPhase::Cancel, Some(index)) => self.lift(index, None, out),
            (_, None) => {}
        }
    }

    /// Lets go of everything, and taps nothing.
    pub(super) fn cancel(&mut self, out: &mut Vec<Gesture>) {
        (0..self.down.len()).rev().for_each(|index| self.lift(index, None, out));
        (self.coasting, self.stray_taps) = (None, StrayTaps::default());
    }

    pub(super) fn tick(&mut self, layout: &Layout, out: &mut Vec<Gesture>) {
        self.stray_taps.tick(self.down.iter().map(|it| it.start), layout.metrics.pixel_ratio);
        for finger in &mut self.down {
            let Role::Pointing(pointer) = &mut finger.role else { continue };
            match &mut pointer.mode {
                PointerMode::Tap { ticks } => *ticks = ticks.saturating_add(1),
                PointerMode::Scroll(scroll) => {
                    scroll.speed = (scroll.speed + std::mem::take(&mut scroll.in_this_tick)) / 2.0;
                }
                PointerMode::Drag => {}
            }
        }
        let least = layout.metrics.pixels(LEAST_COASTING_SPEED);
        self.coasting.take_if(|(it, _)| it.speed.abs() < least || !layout.controls.scrolls);
        if let Some((scroll, origin)) = &mut self.coasting {
            scroll.speed *= FRICTION;
            scroll.advance(scroll.speed, *origin, layout, out);
        }
    }

    fn land(&mut self, id: i32, at: (i32, i32), layout: &Layout, out: &mut Vec<Gesture>) {
        let was_coasting = self.coasting.take().is_some();
        if self.down.len() == MAX_FINGERS {
            return;
        } else if layout.notice_area().is_some_and(|area| distance(area, at) == 0) {
            return out.push(Gesture::DismissNotice);
        }
        let (reach, pane) = (layout.metrics.pixels(REACH) as i32, layout.picture.nearest(at));
        let is_stray =
            self.stray_taps.land(at, layout.metrics.pixel_ratio, |it| target_at(it, layout));
        let role = match (button_at(at, layout), pane) {
            _ if is_stray => Role::Stray,
            (Some(button), _) => match button.kind {
                ButtonKind::Hint(_) if !repeats(button.source) => Role::Armed(button),
                _ => Role::Holding { source: button.source, slides: layout.slides(button) },
            },
            (_, Some((pane, distance))) if !self.is_pointing() => {
                let (origin, drag_area) = (pane.frame_point(at), layout.drag_area());
                if distance > reach && drag_area != SCREEN {
                    return;
                }
                out.push(Gesture::Point(origin, MouseChange::Move));
                let mode = if drag_area.contains(origin.0, origin.1) {
                    out.push(Gesture::Point(origin, MouseChange::Down(MouseButton::Left)));
                    PointerMode::Drag
                } else if was_coasting {
                    PointerMode::Scroll(Scroll::default())
                } else {
                    PointerMode::Tap { ticks: 0 }
                };
                Role::Pointing(Pointer { origin, scale: pane.scale, mode })
            }
            _ => return,
        };
        if let Role::Holding { source, .. } = role {
            out.push(Gesture::Press(source, true));
        }
        self.down.push(Finger { id, start: at, at, role });
    }

    fn slide(&mut self, index: usize, to: (i32, i32), layout: &Layout, out: &mut Vec<Gesture>) {
        let finger = &mut self.down[index];
        let (start, from) = (finger.start, std::mem::replace(&mut finger.at, to));
        match &mut finger.role {
            Role::Holding { source, slides: true } => {
                let own = layout.nearest_button(to, |button| button.source == *source);
                let next = layout.nearest_button(to, |button| layout.slides(button));
                let margin = layout.metrics.pixels(HYSTERESIS) as i32;
                if let Some(((_, to_own), (next, to_next))) = own.zip(next)
                    && to_own > to_next + margin
                {
                    let old = std::mem::replace(source, next.source);
                    self.release(old, out);
                    out.push(Gesture::Press(next.source, true));
                }
            }
            Role::Holding { .. } | Role::Armed(_) | Role::Stray => {}
            Role::Pointing(pointer) => match &mut pointer.mode {
                // A menu that has taken the place of the game must not follow the finger.
                PointerMode::Drag if layout.drag_area().is_empty() => {}
                PointerMode::Drag => {
                    out.push(Gesture::Point(pointer.at(start, to), MouseChange::Move))
                }
                PointerMode::Tap { .. } => {
                    let moved = (to.0 - start.0).abs().max((to.1 - start.1).abs());
                    if moved as f32 > layout.metrics.pixels(TAP_SLOP) {
                        (pointer.mode, finger.at) = (PointerMode::Scroll(Scroll::default()), start);
                        self.slide(index, to, layout, out);
                    }
                }
                PointerMode::Scroll(scroll) => {
                    scroll.in_this_tick += (to.1 - from.1) as f32;
                    scroll.advance((to.1 - from.1) as f32, pointer.origin, layout, out);
                }
            },
        }
    }

    /// With no layout the touch is cancelled.
    fn lift(&mut self, index: usize, layout: Option<&Layout>, out: &mut Vec<Gesture>) {
        let Finger { start, at, role, .. } = self.down.remove(index);
        match role {
            Role::Holding { source, .. } => self.release(source, out),
            Role::Stray => {}
            Role::Armed(button) => {
                let is_on_it = |layout: &Layout| {
                    let under = layout.nearest_button(at, |it| it == button);
                    under.is_some_and(|it| it.1 as f32 <= layout.metrics.pixels(REACH))
                };
                if layout.is_some_and(is_on_it) {
                    out.extend([true, false].map(|is_down| Gesture::Press(button.source, is_down)));
                }
            }
            Role::Pointing(pointer) => {
                let [down, up] =
                    [MouseChange::Down, MouseChange::Up].map(|it| it(MouseButton::Left));
                match pointer.mode {
                    PointerMode::Drag if layout.is_some_and(|it| it.drag_area().is_empty()) => {
                        out.push(Gesture::Point(NOWHERE, up));
                    }
                    PointerMode::Drag => out.push(Gesture::Point(pointer.at(start, at), up)),
                    _ if layout.is_none() => return,
                    PointerMode::Tap { ticks: ..LONG_PRESS } => {
                        // What the tap opens must not take the same place for a hover.
                        out.extend([
                            Gesture::Point(pointer.origin, down),
                            Gesture::Point(NOWHERE, up),
                        ]);
                    }
                    PointerMode::Tap { .. } => return,
                    PointerMode::Scroll(scroll) => {
                        return self.coasting = Some((scroll, pointer.origin));
                    }
                }
                out.push(Gesture::Point(NOWHERE, MouseChange::Move));
            }
        }
    }

    /// A button stays down until its last finger has gone.
    fn release(&self, source: Source, out: &mut Vec<Gesture>) {
        if !self.is_on(source) {
            out.push(Gesture::Press(source, false));
        }
    }
}

impl Pointer {
    /// The pixel of the frame that a drag has reached.
    fn at(self, start: (i32, i32), now: (i32, i32)) -> (i32, i32) {
        let moved =
            |pixels: i32| (pixels as f32 / self.scale).round().clamp(-9999.0, 9999.0) as i32;
        (self.origin.0 + moved(now.0 - start.0), self.origin.1 + moved(now.1 - start.1))
    }
}
