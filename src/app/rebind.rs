//! The screen that changes keys and buttons.

use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, SCREEN, Style};
use crate::input::{Bindings, Event, Key, Nav, Phase, Press, Scheme, Slot, Source};
use crate::sim::TICKS_PER_SECOND;
use crate::ui::{self, Context, Flow, Item, Menu, MenuEvent, ROW, Screen, TouchLayout, keycap};

const HUE: Hue = Hue::Purple;
const PANEL: Rect = Rect::new(72, 44, 496, 288);
const LIST: Rect = Rect::new(PANEL.x + 8, PANEL.y + 8, PANEL.w - 16, 16 * ROW);
/// A pad has no spare button to cancel with, so the wait ends by itself.
const TIMEOUT: u32 = 5 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq)]
enum RebindRow {
    Scheme,
    Slot,
    Control(usize),
    Restore,
}

struct Waiting {
    control: usize,
    /// The new key joins the others instead of replacing them.
    adds: bool,
    ticks_left: u32,
}

pub(super) struct Rebind {
    scheme: &'static Scheme,
    slot: Slot,
    menu: Menu<RebindRow>,
    waiting: Option<Waiting>,
}

impl Rebind {
    pub(super) fn new(scheme: Option<&'static Scheme>, cx: &Context) -> Self {
        let scheme = scheme.unwrap_or(cx.settings.declared().schemes[0]);
        let (slot, menu) = (cx.devices.last().slot(), Menu::new(LIST, Vec::new()));
        let mut screen = Self { scheme, slot, menu, waiting: None };
        screen.refresh();
        screen
    }

    fn refresh(&mut self) {
        let device = match (self.slot, self.scheme.slots().contains(&Slot::SecondPad)) {
            (Slot::Keyboard, _) => "Keyboard",
            (Slot::FirstKeys, _) => "Shared keyboard, first player",
            (Slot::SecondKeys, _) => "Shared keyboard, second player",
            (Slot::Pad, false) => "Gamepad",
            (Slot::Pad, true) => "First gamepad",
            (Slot::SecondPad, _) => "Second gamepad",
        };
        let mut items = vec![
            Item::choice(RebindRow::Scheme, "Controls for", self.scheme.title),
            Item::choice(RebindRow::Slot, "Device", device),
            Item::heading(""),
        ];
        let controls = self.scheme.controls.iter().enumerate();
        items.extend(controls.map(|(index, it)| Item::button(RebindRow::Control(index), it.label)));
        items.extend([
            Item::heading(""),
            Item::button(RebindRow::Restore, "Restore these defaults"),
        ]);
        self.menu.set_items(items);
    }

    fn sources<'a>(&self, control: usize, cx: &'a Context) -> &'a [Source] {
        cx.settings.bindings().sources(self.scheme, self.slot, control)
    }

    fn wait_for(&mut self, control: usize, adds: bool) {
        self.waiting = Some(Waiting { control, adds, ticks_left: TIMEOUT });
    }

    fn capture(&mut self, press: Press, cx: &mut Context) {
        // A stick is never bound, so drift cannot answer for the player.
        if press.phase != Phase::Down || press.by_stick {
            return;
        }
        let Some(Waiting { control, adds, .. }) = self.waiting.take() else { return };
        cx.devices.stop_repeat();
        let fits = matches!(press.source, Source::Button(_)) == self.slot.is_pad();
        if !fits || cx.uses_touch() || press.source == Source::Key(Key::Escape) {
            return cx.cue(Cue::MenuBack);
        }
        let mut sources = if adds { self.sources(control, cx).to_vec() } else { Vec::new() };
        sources.retain(|&source| source != press.source);
        sources.truncate(Bindings::MAX_SOURCES - 1);
        sources.push(press.source);
        cx.settings.bind(self.scheme, self.slot, [(control, sources)]);
        cx.cue(Cue::Saved);
    }

    fn step(&mut self, line: RebindRow, direction: i32, cx: &Context) {
        let around =
            |index: Option<usize>, count: usize| ui::cycled(index.unwrap_or(0), direction, count);
        if line == RebindRow::Scheme {
            let schemes = &cx.settings.declared().schemes;
            let index = schemes.iter().position(|scheme| scheme.name == self.scheme.name);
            self.scheme = schemes[around(index, schemes.len())];
            self.slot = self.scheme.nearest(self.slot);
        } else {
            let slots = self.scheme.slots();
            self.slot =
                slots[around(slots.iter().position(|&slot| slot == self.slot), slots.len())];
        }
        self.refresh();
    }

    fn draw_sources(&self, canvas: &mut Canvas, control: usize, row: Rect, cx: &Context) {
        let (sources, x) = (self.sources(control, cx), row.x + 168);
        let end = sources.iter().fold(x, |x, &source| keycap(canvas, x, row.y + 1, source) + 3);
        if sources.is_empty() {
            canvas.text(x, row.y + 4, "not bound", Style::MUTED);
        }
        let bindings = cx.settings.bindings();
        let clash = |&source: &Source| {
            Some((source, bindings.conflict(self.scheme, self.slot, control, source)?))
        };
        if let Some((source, rival)) = sources.iter().find_map(clash) {
            let style = Font::Body.ink(Ink::BAD).right().within(row.right() - end - 12);
            canvas.text(
                row.right() - 6,
                row.y + 4,
                format_args!("! {source} is also {}", rival.label),
                style,
            );
        }
    }
}

impl Screen for Rebind {
    fn name(&self) -> &'static str {
        "controls"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if self.waiting.is_some() {
            if let Event::Press(press) = event {
                self.capture(*press, cx);
            }
            return Flow::Stay;
        }
        match (cx.menu(&mut self.menu, event), self.menu.selected(), cx.nav(event)) {
            (Some(MenuEvent::Back), ..) => return Flow::Pop,
            (Some(MenuEvent::Stepped(line, direction)), ..) => self.step(line, direction, cx),
            (Some(MenuEvent::Chosen(RebindRow::Control(control))), ..) => {
                self.wait_for(control, false)
            }
            (Some(MenuEvent::Chosen(_)), ..) => {
                cx.settings.unbind(self.scheme, self.slot);
                cx.inform("Defaults restored");
            }
            (None, Some(RebindRow::Control(control)), Some(Nav::Extra)) => {
                self.wait_for(control, true)
            }
            (None, Some(RebindRow::Control(control)), Some(Nav::Remove)) => {
                cx.settings.bind(self.scheme, self.slot, [(control, Vec::new())]);
                cx.cue(Cue::Erase);
            }
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, _cx: &mut Context) -> Flow {
        self.waiting.take_if(|waiting| {
            waiting.ticks_left -= 1;
            waiting.ticks_left == 0
        });
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        self.waiting.is_none()
    }

    fn is_rebinding(&self) -> bool {
        self.waiting.is_some()
    }

    fn captures_keys(&self) -> bool {
        self.waiting.is_some()
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::page().row(PANEL)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Keys and buttons", HUE);
        ui::panel(canvas, PANEL);
        self.menu.draw(canvas, HUE);
        for (line, row) in self.menu.visible() {
            if let RebindRow::Control(control) = line {
                self.draw_sources(canvas, control, row, cx);
            }
        }
        let promise =
            "Arrows, Enter and Esc, or the D-pad, \u{e000} and \u{e001}, always work the menus.";
        canvas.text(PANEL.mid_x(), PANEL.bottom() - 17, promise, Style::MUTED.centred());
        let mut hints = cx.menu_hints(&self.menu);
        if let Some(waiting) = &self.waiting {
            let title = self.scheme.controls[waiting.control].label;
            let room = ui::dialog(canvas, SCREEN.centred(280, 84), title, HUE);
            let what = if self.slot.is_pad() { "button" } else { "key" };
            let request = format_args!("Press a {what}, or wait to cancel");
            canvas.text(room.mid_x(), room.y + 12, request, Style::TEXT.centred());
            let bar = Rect::new(room.x + 16, room.y + 34, room.w - 32, 8);
            ui::meter(canvas, bar, waiting.ticks_left.into(), TIMEOUT.into(), HUE);
            let mut hints = cx.hints();
            if hints.is_touch() {
                hints.add(Nav::Back, "Cancel");
            }
            return hints.dialog(SCREEN.centred(280, 84)).draw(canvas);
        } else if let Some(RebindRow::Control(_)) = self.menu.selected() {
            hints.add(Nav::Extra, "Add another").add(Nav::Remove, "Clear");
        }
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}
