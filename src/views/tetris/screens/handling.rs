//! The handling screen: the settings, a diagram of them, and a live well.

use super::test_well::TestWell;
use crate::games::tetris::settings;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::input::{Event, Nav};
use crate::rules::tetris::{Handling, SoftDrop};
use crate::sim::{Seat, TICKS_PER_SECOND};
use crate::ui::{self, ROW};
use crate::views::tetris::draw::well::Well;
use crate::views::tetris::{HUE, controls};
use crate::views::{Context, Flow, Form, Row, Screen};

const PANEL: Rect = Rect::new(80, 44, 304, 288);
const LIST: Rect = Rect::new(PANEL.x + 8, PANEL.y + 8, PANEL.w - 16, 12 * ROW);
const WELL: Well = Well { left: 424, floor: 324, cell: 13 };
/// The rows that this screen answers itself.
const TRY_ROW: usize = 0;
const PLAYER_ROW: usize = 1;
/// The taps that take a flat piece from one wall to the other.
const CROSSING: i32 = 7;

const FAST: Handling = Handling { das: 7, arr: 0, sdf: SoftDrop::Instant, ..Handling::USUAL };

pub(crate) struct HandlingScreen {
    form: Form,
    seat: Seat,
    test_well: TestWell,
}

impl HandlingScreen {
    pub(crate) fn new(cx: &Context) -> Self {
        let mut screen =
            Self { form: Form::new(LIST), seat: Seat(0), test_well: TestWell::new(WELL) };
        screen.refresh(cx);
        screen
    }

    fn handling(&self, cx: &Context) -> Handling {
        settings::handling(&cx.settings, self.seat)
    }

    fn refresh(&mut self, cx: &Context) {
        let seat = self.seat;
        let preset = |label: &str, help: &str, handling: Handling| {
            Row::button(label, help, move |cx| {
                settings::set_handling(&mut cx.settings, seat, handling);
                Flow::Stay
            })
        };
        let keys = Row::button(
            "Up turns",
            "Most modern games turn clockwise on Up. This rebinds both turns.",
            |cx| {
                let is_modern = controls::has_modern_keys(&cx.settings);
                controls::set_modern_keys(&mut cx.settings, !is_modern);
                Flow::Stay
            },
        );
        let turn = if controls::has_modern_keys(&cx.settings) {
            "Clockwise (modern)"
        } else {
            "Counter-clockwise"
        };
        let player =
            Row::button("Player", "Each person in Versus has their own handling.", |_| Flow::Stay);
        let mut rows = vec![
            Row::button(
                "Try it in the well",
                "Changes apply at once, in a paused game too.",
                |_| Flow::Stay,
            ),
            player.noted(["First", "Second", "Third", "Fourth"][seat.index()]),
            Row::Heading(""),
        ];
        rows.extend(settings::HANDLING[seat.index()].iter().map(Row::Setting));
        rows.extend([
            Row::Heading("Presets"),
            keys.noted(turn),
            preset("Fast handling", "DAS 7, with instant repeat and soft drop.", FAST),
            preset("Usual handling", "As the game comes.", Handling::USUAL),
        ]);
        self.form.set_rows(rows, cx);
        let handling = self.handling(cx);
        self.test_well.restart(|config| config.set_handling(Seat(0), handling));
    }

    /// A time line of a held key, with a mark for each move.
    fn draw_diagram(&self, canvas: &mut Canvas, area: Rect, handling: Handling) {
        let when = |step: i32| {
            if step == 0 {
                0
            } else {
                i32::from(handling.das) + (step - 1) * i32::from(handling.arr)
            }
        };
        let total = when(CROSSING - 1);
        let milliseconds = |ticks: i32| ticks * 1000 / TICKS_PER_SECOND as i32;
        let text = format_args!(
            "DAS {} ms · wall to wall {} ms",
            milliseconds(handling.das.into()),
            milliseconds(total)
        );
        canvas.text(area.x, area.y, text, Font::Body.ink(HUE.light()));
        let track = Rect::new(area.x, area.y + 12, area.w, 12);
        canvas.fill(track, Ink::VOID);
        canvas.bevel(track, Ink::DUSK, Ink::HAZE);
        let x = |ticks: i32| track.x + 2 + ticks * (track.w - 12) / total.max(30);
        canvas.dither(Rect::new(x(0), track.y + 4, x(when(1)) - x(0), 4), Hue::Orange.dark(), 8);
        for step in 0..CROSSING {
            canvas.block(
                Rect::new(x(when(step)), track.y + 2, 8, 8),
                if step == 0 { Hue::Orange } else { HUE },
            );
        }
    }
}

impl Screen for HandlingScreen {
    fn name(&self) -> &'static str {
        if self.test_well.is_played() { "tetris-test" } else { "tetris-handling" }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if self.test_well.is_played() {
            self.test_well.input(event, cx);
        } else if cx.nav(event) == Some(Nav::Extra) || self.test_well.is_clicked(event) {
            self.test_well.take();
        } else if let Some(flow) = self.form.input(event, cx) {
            match (flow, self.form.menu().selected()) {
                (Flow::Pop, _) => return Flow::Pop,
                (_, Some(TRY_ROW)) => self.test_well.take(),
                (_, Some(PLAYER_ROW)) => {
                    self.seat =
                        Seat(ui::cycled(self.seat.index(), 1, settings::HANDLING.len()) as u8)
                }
                _ => {}
            }
            self.refresh(cx);
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.test_well.tick(cx);
        Flow::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Handling", HUE);
        ui::panel(canvas, PANEL);
        let menu = self.form.menu();
        menu.draw(canvas, HUE);
        canvas.hline(LIST.x, LIST.bottom() + 3, LIST.w, Ink::HAZE);
        let help = Rect::new(LIST.x + 4, LIST.bottom() + 12, LIST.w - 8, 24);
        canvas.paragraph(help, menu.help(), Style::MUTED);
        self.draw_diagram(canvas, help.moved(0, 40), self.handling(cx));
        cx.menu_hints(menu).add(Nav::Extra, "Try it").add(Nav::Back, "Back").draw(canvas);
        self.test_well.draw(canvas, cx);
    }

    fn interrupt(&mut self, _cx: &mut Context) {
        self.test_well.give_back();
    }
}
