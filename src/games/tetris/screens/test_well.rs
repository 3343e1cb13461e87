//! A well to try things in, which plays by itself until the player takes it.

use crate::audio::Cue;
use crate::games::tetris::controls::{self, Action};
use crate::games::tetris::draw::effects::Effects;
use crate::games::tetris::draw::motion::Motion;
use crate::games::tetris::draw::well::Well;
use crate::games::tetris::play::sounds::{self, Hearing};
use crate::gfx::{Canvas, Hue, Ink, Style};
use crate::input::{Button, Event, InPlay, Key, Phase, Seats, Sharing, is_pause};
use crate::rules::tetris::{Command, Config, Control, Mode, Rotate, Tetris};
use crate::session::{Pacing, Session};
use crate::sim::{Seat, Timeline};
use crate::ui::{Context, TouchLayout};

const SEAT: Seat = Seat(0);
/// What the well does by itself, by the tick: a slide to each wall, a rotation and a soft drop.
const DEMO: [(u32, Command); 8] = [
    (20, Command::Press(Control::Left)),
    (65, Command::Release(Control::Left)),
    (70, Command::Rotate(Rotate::Clockwise)),
    (90, Command::Press(Control::Right)),
    (140, Command::Release(Control::Right)),
    (150, Command::Press(Control::Soft)),
    (175, Command::Release(Control::Soft)),
    (176, Command::HardDrop),
];
const DEMO_TICKS: u32 = 177;
/// The demonstration starts again after this many pieces.
const DEMO_PIECES: u32 = 4;

pub(crate) struct TestWell {
    well: Well,
    session: Session<Tetris>,
    effects: Effects,
    /// The keys that are down, while the player has the well.
    player: Option<Seats>,
}

fn start(config: Config, seed: u64) -> Session<Tetris> {
    let mut session = Session::unsaved(Timeline::new(config, seed), SEAT);
    session.run();
    session
}

impl TestWell {
    pub(crate) fn new(well: Well) -> Self {
        let session = start(Config::new(Mode::Practice), 0);
        Self { well, session, effects: Effects::default(), player: None }
    }

    /// Starts again, with the options of Practice as `change` leaves them.
    pub(crate) fn restart(&mut self, change: impl FnOnce(&mut Config)) {
        let mut config = self.session.timeline().config().clone();
        change(&mut config);
        self.session = start(config, self.session.timeline().seed() + 1);
        self.effects.reset();
    }

    pub(crate) fn is_played(&self) -> bool {
        self.player.is_some()
    }

    pub(crate) fn take(&mut self) {
        self.player = Some(Seats::default());
        self.restart(|_| {});
    }

    pub(crate) fn give_back(&mut self) {
        if self.player.take().is_some() {
            self.restart(|_| {});
        }
    }

    /// Whether the event is a click in the well, which asks for it.
    pub(crate) fn is_clicked(&self, event: &Event) -> bool {
        matches!(event, Event::Mouse(mouse) if mouse.is_click() && self.well.area().contains(mouse.x, mouse.y))
    }

    /// An event while the player has the well. Pausing or a click gives it back.
    pub(crate) fn input(&mut self, event: &Event, cx: &mut Context) {
        let leaves = match event {
            Event::Press(press) => press.phase == Phase::Down && is_pause(press.source),
            Event::Mouse(mouse) => mouse.is_click() && !mouse.by_touch,
            Event::Char(_) | Event::Ctrl(_) => false,
        };
        if leaves {
            cx.cue(Cue::MenuBack);
            return self.give_back();
        }
        let (Event::Press(press), Some(seats)) = (event, &mut self.player) else { return };
        let input = seats.resolve::<Action>(
            *press,
            Sharing::Solo(SEAT),
            cx.settings.bindings(),
            &cx.devices,
        );
        if let Some(command) = input.and_then(controls::command) {
            self.apply(command, cx);
        } else if input.is_none() && cx.action(event) == Some((InPlay::Restart, Phase::Down)) {
            self.take();
        }
    }

    fn apply(&mut self, command: Command, cx: &mut Context) {
        self.session.apply(SEAT, command).ok();
        self.show_events(cx);
    }

    fn show_events(&mut self, cx: &mut Context) {
        let is_played = self.is_played();
        self.session.drain_events(|event, game| {
            self.effects.react(&event.kind, game.player(SEAT), self.well, Motion::of(cx));
            let cues = sounds::of(&event.kind, Hearing::Everything).into_iter().flatten();
            cues.filter(|_| is_played).for_each(|cue| cx.cue(cue));
        });
    }

    pub(crate) fn tick(&mut self, cx: &mut Context) {
        if !self.is_played() {
            if cx.reduces_motion() {
                return;
            } else if self.session.timeline().now() >= DEMO_PIECES * DEMO_TICKS {
                self.restart(|_| {});
            }
            let now = self.session.timeline().now() % DEMO_TICKS;
            if let Some((_, command)) = DEMO.iter().find(|(tick, _)| *tick == now) {
                self.apply(command.clone(), cx);
            }
        }
        self.session.tick(Pacing::AT_ONCE);
        self.show_events(cx);
        self.effects.tick(self.well);
    }

    /// The well alone while it is played, and otherwise its screen's own layout.
    pub(crate) fn touch_layout(&self, otherwise: TouchLayout) -> TouchLayout {
        if self.is_played() { TouchLayout::of(self.well.with_sky().inset(-8)) } else { otherwise }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.well.draw_frame(canvas, if self.is_played() { Hue::Orange } else { Hue::Stone });
        let area = self.well.area();
        let caption = if self.is_played() { "Your turn" } else { "Demo" };
        canvas.text(
            area.mid_x(),
            area.y + area.h / 3,
            caption,
            Style::MUTED.shadow(Ink::VOID).centred(),
        );
        self.effects.draw(canvas, self.session.state().player(SEAT), self.well, true);
        self.effects.draw_sparks(canvas);
        if self.is_played() {
            let mut hints = cx.hints();
            controls::add_hints(&mut hints, Mode::Practice);
            hints
                .add(InPlay::Restart, "Empty")
                .fixed(Key::Escape, Button::Start, "Back")
                .draw(canvas);
        }
    }
}
