//! The hint bar, which shows the current controls. On a touch screen its hints become buttons.

use std::cell::{Cell, RefCell};

use super::{HintButton, List, Orientation, PadButton, TextField, TouchControls, TouchRow};
use crate::gfx::{Canvas, Font, HEIGHT, Hue, Ink, Rect, Style, WIDTH};
use crate::input::{Action, Bindings, Button, Key, Slot, Source};

/// The strip at the bottom of every screen.
pub(crate) const HINT_BAR: Rect = Rect::new(0, HEIGHT - 16, WIDTH, 16);
const MAX_HINTS: usize = 14;
const CAP_HEIGHT: i32 = 13;

#[derive(Clone, Copy, Default)]
struct Hint<'a> {
    sources: [Option<Source>; 4],
    label: &'a str,
    is_lit: bool,
}

impl Hint<'_> {
    fn caps_width(&self) -> i32 {
        self.sources.iter().flatten().map(|&source| cap_width(source) + 1).sum()
    }

    fn width(&self) -> i32 {
        self.caps_width() + 3 + Font::Body.width(self.label)
    }

    fn draw_caps(&self, canvas: &mut Canvas, x: i32, y: i32) -> i32 {
        self.sources.iter().flatten().fold(x, |x, &source| keycap(canvas, x, y, source) + 1)
    }
}

/// What the bar said when it was last drawn.
pub(crate) struct HintTargets {
    /// Where each key is, so that a click on it can act as the key.
    keys: Cell<[Option<(Rect, Source)>; 2 * MAX_HINTS]>,
    /// The label of the row or tile that the hints apply to. Empty if there is none.
    pub(crate) selected: RefCell<String>,
    pub(crate) touch: RefCell<TouchControls>,
    /// A menu was drawn before it knew which device is in use, so the frame must be drawn again.
    pub(crate) is_outdated: Cell<bool>,
}

impl Default for HintTargets {
    fn default() -> Self {
        // Large enough for any label, since drawing must not allocate.
        Self {
            keys: Cell::default(),
            selected: String::with_capacity(256).into(),
            touch: RefCell::default(),
            is_outdated: Cell::default(),
        }
    }
}

impl HintTargets {
    pub(crate) fn at(&self, x: i32, y: i32) -> Option<Source> {
        let mut targets = self.keys.get().into_iter().flatten();
        targets.find(|(area, _)| area.contains(x, y)).map(|(_, source)| source)
    }

    /// The label counts as part of the last key.
    fn add(&self, hint: &Hint<'_>, mut x: i32) {
        let (mut targets, end) = (self.keys.get(), x + hint.width());
        let mut sources = hint.sources.into_iter().flatten().peekable();
        for target in targets.iter_mut().filter(|target| target.is_none()) {
            let Some(source) = sources.next() else { break };
            let w = if sources.peek().is_some() { cap_width(source) + 1 } else { end - x };
            *target = Some((Rect { x, w, ..HINT_BAR }, source));
            x += w;
        }
        self.keys.set(targets);
    }
}

/// A few actions with their keys, gathered without allocating. Unbound actions are left out.
pub(crate) struct Hints<'a> {
    bindings: &'a Bindings,
    slot: Slot,
    orientation: Option<Orientation>,
    targets: &'a HintTargets,
    hints: [Hint<'a>; MAX_HINTS],
    count: usize,
    selected: &'a str,
    touch: TouchControls,
}

impl<'a> Hints<'a> {
    pub(crate) fn new(
        bindings: &'a Bindings,
        slot: Slot,
        orientation: Option<Orientation>,
        targets: &'a HintTargets,
    ) -> Self {
        Self {
            bindings,
            slot,
            orientation,
            targets,
            hints: [Hint::default(); MAX_HINTS],
            count: 0,
            selected: "",
            touch: TouchControls::default(),
        }
    }

    pub(crate) fn is_pad(&self) -> bool {
        self.slot.is_pad()
    }

    pub(crate) fn is_touch(&self) -> bool {
        self.orientation.is_some()
    }

    /// Fits a menu to the device in use. A finger can then tap and scroll its rows.
    pub(crate) fn menu(&mut self, menu: &List) -> &mut Self {
        if menu.set_orientation(self.orientation) {
            self.targets.is_outdated.set(true);
        }
        self.touch.scrolls = menu.scrolls();
        self.rows(menu.touch_rows())
    }

    /// Rows or buttons of the frame that a touch screen may show taller, from the top down.
    pub(crate) fn rows(&mut self, rows: impl IntoIterator<Item = TouchRow>) -> &mut Self {
        if self.is_touch() {
            self.touch.rows.extend(rows);
        }
        self
    }

    /// Has a touch screen enlarge this part of the frame, and nothing else.
    pub(crate) fn dialog(&mut self, area: Rect) -> &mut Self {
        self.touch.dialog = Some(area);
        self
    }

    /// Brings up the phone's keyboard.
    pub(super) fn text_field(&mut self, field: TextField) -> &mut Self {
        self.touch.field = Some(field);
        self
    }

    /// The large buttons that a touch screen shows for the thumbs.
    pub(crate) fn pad(&mut self, pad: &'static [PadButton]) -> &mut Self {
        self.touch.pad = pad;
        self
    }

    /// Says whether the last hint's touch button is the tool in use.
    pub(crate) fn lit(&mut self, is_lit: bool) -> &mut Self {
        self.hints[self.count.saturating_sub(1)].is_lit = is_lit;
        self
    }

    fn source<A: Action>(&self, action: A) -> Option<Source> {
        match self.orientation {
            Some(_) => Some(Source::of(action)),
            None => self.bindings.sources(A::SCHEME, self.slot, action.index()).first().copied(),
        }
    }

    /// Names the selected row or tile, for `Arcade::selected_label`.
    pub(crate) fn selected(&mut self, label: &'a str) -> &mut Self {
        self.selected = label;
        self
    }

    pub(crate) fn add<A: Action>(&mut self, action: A, label: &'a str) -> &mut Self {
        self.group(&[action], label)
    }

    /// Up to four actions under one label, such as the directions. On a touch screen a pair is
    /// two buttons, and more are left out, since a finger needs no cursor.
    pub(crate) fn group<A: Action>(&mut self, actions: &[A], label: &'a str) -> &mut Self {
        if self.is_touch() && actions.len() > 2 {
            return self;
        }
        let sources = std::array::from_fn(|index| self.source(*actions.get(index)?));
        self.push(Hint { sources, label, is_lit: false })
    }

    /// Takes out the hint for an action, which has no use here.
    pub(crate) fn remove<A: Action>(&mut self, action: A) {
        let source = self.source(action);
        if let Some(at) = self.hints[..self.count].iter().position(|it| it.sources[0] == source) {
            self.hints[at..self.count].rotate_left(1);
            self.count -= 1;
        }
    }

    /// A control that cannot be rebound.
    pub(crate) fn fixed(&mut self, key: Key, button: Button, label: &'a str) -> &mut Self {
        let source = if self.is_pad() { Source::Button(button) } else { Source::Key(key) };
        self.push(Hint { sources: [Some(source), None, None, None], label, is_lit: false })
    }

    fn push(&mut self, hint: Hint<'a>) -> &mut Self {
        if self.count < MAX_HINTS && hint.sources.iter().any(Option::is_some) {
            self.hints[self.count] = hint;
            self.count += 1;
        }
        self
    }

    /// Leaves the hints for the touch screen to draw.
    fn hand_to_touch_screen(&self) {
        let mut touch = self.targets.touch.borrow_mut();
        let TouchControls { pad, scrolls, dialog, ref rows, ref field, .. } = self.touch;
        (touch.pad, touch.scrolls, touch.dialog) = (pad, scrolls, dialog);
        touch.rows.clone_from(rows);
        touch.field.clone_from(field);
        touch.buttons.clear();
        touch.labels.clear();
        for &Hint { sources, label, is_lit } in &self.hints[..self.count] {
            let (range, is_paired) =
                (touch.labels.len()..touch.labels.len() + label.len(), sources[1].is_some());
            let button =
                |source: Source| HintButton { source, label: range.clone(), is_paired, is_lit };
            touch.labels.push_str(label);
            touch.buttons.extend(sources.into_iter().flatten().map(button));
        }
        if dialog.is_some() {
            touch.caption.clear();
        }
    }

    /// Draws the hint bar. If it is too full, hints before the last one are left out.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        const LEAST_GAP: i32 = 7;
        self.targets.keys.take();
        self.selected.clone_into(&mut self.targets.selected.borrow_mut());
        canvas.fill(HINT_BAR, Ink::VOID);
        canvas.hline(0, HINT_BAR.y, WIDTH, Ink::DUSK);
        if self.is_touch() {
            return self.hand_to_touch_screen();
        }
        let Some((last, others)) = self.hints[..self.count].split_last() else { return };
        let (mut used, mut shown) = (last.width(), 0);
        for width in others.iter().map(Hint::width) {
            if used + width + LEAST_GAP * (shown + 2) > WIDTH {
                break;
            }
            (used, shown) = (used + width, shown + 1);
        }
        let gap = ((WIDTH - used) / (shown + 1)).min(16);
        let mut x = (WIDTH - used - gap * shown) / 2;
        for hint in others[..shown as usize].iter().chain([last]) {
            let end = hint.draw_caps(canvas, x, HINT_BAR.y + 2);
            canvas.text(end + 3, HINT_BAR.y + 5, hint.label, Style::MUTED);
            self.targets.add(hint, x);
            x += hint.width() + gap;
        }
    }
}

pub(crate) fn cap_width(source: Source) -> i32 {
    (Font::Body.width(source) + 6).max(11)
}

/// Draws a key or a button, 13 pixels high, and returns where it ends.
pub(crate) fn keycap(canvas: &mut Canvas, x: i32, y: i32, source: Source) -> i32 {
    let cap = Rect::new(x, y, cap_width(source), CAP_HEIGHT);
    let (face, side, ink) = match source {
        Source::Key(_) | Source::Symbol(_) => (Hue::Stone.light(), Hue::Stone.base(), Ink::VOID),
        Source::Button(_) | Source::Action(..) => (Ink::HAZE, Ink::EDGE, Ink::WHITE),
    };
    canvas.rounded(cap, side);
    canvas.rounded(Rect { h: cap.h - 1, ..cap }, face);
    canvas.text(cap.mid_x(), y + 3, source, Font::Body.ink(ink).centred());
    cap.right()
}
