//! The handling screen: the settings, a diagram of them, and a live well.

use std::sync::LazyLock;

use super::test_well::TestWell;
use crate::games::tetris::draw::well::Well;
use crate::games::tetris::settings::{self, HANDLING, Profile};
use crate::games::tetris::{HUE, controls};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect};
use crate::input::{Event, Nav};
use crate::rules::tetris::{Handling, Mode, SoftDrop};
use crate::sim::{Configurable, Kind, Seat, Tenths};
use crate::store::Setting;
use crate::ui::{self, Anchor, Context, Flow, Form, Row, Screen, TouchLayout};

const PANEL: Rect = Rect::new(80, 44, 304, 240);
const DIAGRAM: Rect = Rect::new(PANEL.x, PANEL.bottom() + 4, PANEL.w, 44);
const WELL: Well = Well { left: 424, floor: 324, cell: 13 };
/// The rows that this screen handles itself.
const TRY_ROW: usize = 0;
const PLAYER_ROW: usize = 1;
const STEP_ROW: usize = PLAYER_ROW + 1 + Handling::OPTIONS.len();
/// The taps that take a flat piece from one wall to the other.
const CROSSING: i32 = 7;

const PROFILES: [(Profile, &str); HANDLING.len()] = [
    (Profile::Person(0), "First player"),
    (Profile::Person(1), "Second player"),
    (Profile::Person(2), "Third player"),
    (Profile::Person(3), "Fourth player"),
    (Profile::Classic, "Classic"),
];

const FAST: Handling = Handling {
    das: Tenths::of_ticks(7),
    arr: Tenths::of_ticks(0),
    sdf: SoftDrop::Instant,
    ..Handling::USUAL
};
const CONSOLE: Handling =
    Handling { das: Tenths::of_ticks(16), arr: Tenths::of_ticks(6), ..Handling::USUAL };

/// [`HANDLING`], with times that move by a tenth of a tick.
static FINE_HANDLING: LazyLock<Vec<[Setting; Handling::OPTIONS.len()]>> = LazyLock::new(|| {
    let fine = |setting: &Setting| match setting.kind {
        Kind::Time { default, max, zero, .. } => {
            Setting { kind: Kind::Time { default, max, zero, step: 1 }, ..*setting }
        }
        _ => Setting { ..*setting },
    };
    HANDLING.iter().map(|settings| settings.each_ref().map(fine)).collect()
});

pub(crate) struct HandlingScreen {
    form: Form,
    profile: Profile,
    has_fine_steps: bool,
    test_well: TestWell,
}

impl HandlingScreen {
    pub(crate) fn new(mode: Mode, cx: &mut Context) -> Self {
        settings::set_classic_apart(&mut cx.settings);
        let mut screen = Self {
            form: Form::new(PANEL, Anchor::Fill),
            profile: Profile::of(mode, 0),
            has_fine_steps: false,
            test_well: TestWell::new(WELL),
        };
        screen.refresh(cx);
        screen
    }

    fn handling(&self, cx: &Context) -> Handling {
        settings::handling(&cx.settings, self.profile)
    }

    fn refresh(&mut self, cx: &Context) {
        let (profile, index) = (self.profile, self.profile.index());
        let preset = |label: &str, help: &str, handling: Handling| {
            Row::button(label, help, move |cx| {
                settings::set_handling(&mut cx.settings, profile, handling);
                Flow::Stay
            })
        };
        let answered_here = |label: &str, help: &str| Row::button(label, help, |_| Flow::Stay);
        let keys = Row::button(
            "Up rotates",
            "Most modern games rotate clockwise on Up. This rebinds both rotations.",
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
        let mut rows = vec![
            answered_here("Try it in the well", "Changes apply at once, in a paused game too."),
            answered_here(
                "Handling for",
                "Each player has their own handling, and Classic has a separate one.",
            )
            .noted(PROFILES[index].1),
        ];
        let settings = if self.has_fine_steps { &FINE_HANDLING[index] } else { &HANDLING[index] };
        rows.extend(settings.iter().map(Row::setting));
        rows.extend([
            answered_here("Steps", "How much Left and Right change DAS, ARR and the DAS cut.")
                .noted(if self.has_fine_steps { "0.1 tick" } else { "1 tick" }),
            keys.noted(turn),
            match profile {
                Profile::Classic => {
                    preset("Use console handling", "DAS 16 and ARR 6, as in 1989.", CONSOLE)
                }
                Profile::Person(_) => {
                    preset("Use fast handling", "DAS 7, with instant repeat and soft drop.", FAST)
                }
            },
            preset("Restore defaults", "DAS 10 and ARR 2.", Handling::USUAL),
        ]);
        self.form.set_rows(rows, cx);
        let handling = self.handling(cx);
        self.test_well.restart(|config| config.set_handling(Seat(0), handling));
    }

    /// A time line of a held key, with a mark for each move.
    fn draw_diagram(&self, canvas: &mut Canvas, area: Rect, handling: Handling) {
        let (das, arr) = (handling.das, handling.arr);
        let when = |step: i32| if step == 0 { 0 } else { das.0 + (step - 1) * arr.0 };
        let total = when(CROSSING - 1);
        let text = format_args!("Wall to wall in {} ms", Tenths(total).milliseconds());
        canvas.text(area.x, area.y, text, Font::Body.ink(HUE.light()));
        let track = Rect::new(area.x, area.y + 12, area.w, 12);
        canvas.fill(track, Ink::VOID);
        canvas.bevel(track, Ink::DUSK, Ink::HAZE);
        let x = |time: i32| track.x + 2 + time * (track.w - 12) / total.max(30 * Tenths::TICK);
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
                    self.profile = PROFILES[ui::cycled(self.profile.index(), 1, PROFILES.len())].0
                }
                (_, Some(STEP_ROW)) => self.has_fine_steps = !self.has_fine_steps,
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

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        self.test_well.touch_layout(TouchLayout::page().row(PANEL).row(DIAGRAM))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Handling", HUE);
        ui::panel(canvas, DIAGRAM);
        self.draw_diagram(canvas, DIAGRAM.inset(10), self.handling(cx));
        self.form.draw(canvas, HUE, cx, |hints| _ = hints.add(Nav::Extra, "Try it"));
        self.test_well.draw(canvas, cx);
    }

    fn interrupt(&mut self, _cx: &mut Context) {
        self.test_well.give_back();
    }
}
