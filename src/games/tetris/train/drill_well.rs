//! What every drill's screen shares: the background, the well and the controls.

use crate::app::pause_menu::{DrillPause, PauseMenu};
use crate::app::{Play, live};
use crate::games::tetris::controls::{self, Action};
use crate::games::tetris::draw::backdrop;
use crate::games::tetris::draw::layout::Layout;
use crate::games::tetris::draw::motion::Motion;
use crate::games::tetris::draw::player_panel::PlayerPanel;
use crate::games::tetris::game::Flags;
use crate::games::tetris::play::sounds::{self, Hearing};
use crate::games::tetris::settings::GHOST;
use crate::games::tetris::{HUE, TetrisView, touch};
use crate::gfx::{Canvas, Font, Ink, Rect};
use crate::input::{Button, Event, InPlay, Key, Phase, Seats, is_pause};
use crate::rules::tetris::{self, Command, Config, Handling, Mode, Player, Tetris};
use crate::session::{Pacing, Session};
use crate::sim::{RewindPoint, Seat, SeatSet, Timeline};
use crate::ui::{self, Context, Hints, TouchLayout};

const SEAT: Seat = Seat(0);
/// The panel that says what to do.
const INSTRUCTIONS: Rect = Rect::new(8, 8, 148, 72);
/// The building's windows are all lit after this many successes in a row.
const STREAK_TO_LIGHT: u32 = 10;

/// What a press asks for.
pub(super) enum Request {
    Play(Command),
    Hint,
    Retry,
    SamePieces,
    Undo,
    Leave,
}

pub(super) fn handling(cx: &Context) -> Handling {
    Flags::default().handling(&cx.settings, Mode::Practice, 0)
}

pub(super) struct DrillWell {
    session: Session<Tetris>,
    pub(super) panel: PlayerPanel,
    /// The neon sign on the building.
    sign: &'static str,
    /// The label of [`Request::Retry`].
    retry: &'static str,
    pause_menu: Option<PauseMenu<DrillPause>>,
}

impl DrillWell {
    pub(super) fn new(sign: &'static str, retry: &'static str, cx: &mut Context) -> Self {
        cx.seats = Seats::default();
        let (config, place) = (
            Config::new(Mode::Practice),
            Layout::new(1, SeatSet::default(), Default::default()).places[0],
        );
        let panel = PlayerPanel::new(&config, SEAT, place);
        let session = Session::unsaved(Timeline::new(config, 0), SEAT);
        Self { session, panel, sign, retry, pause_menu: None }
    }

    pub(super) fn start(&mut self, config: Config, seed: u64) {
        self.session = Session::unsaved(Timeline::new(config, seed), SEAT);
        self.session.run();
    }

    pub(super) fn player(&self) -> &Player {
        self.session.state().player(SEAT)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.pause_menu.is_some()
    }

    pub(super) fn pause(&mut self, cx: &mut Context) {
        self.pause_menu.get_or_insert_with(|| DrillPause::menu(self.retry, cx));
    }

    pub(super) fn request(&mut self, event: &Event, cx: &mut Context) -> Option<Request> {
        if let Some(menu) = &mut self.pause_menu {
            let choice = menu.input::<Action>(event, cx)?;
            self.pause_menu = None;
            controls::resume_keys(SEAT, &mut Play::new(&mut self.session, cx));
            return match choice {
                DrillPause::Resume => None,
                DrillPause::Restart => Some(Request::Retry),
                DrillPause::Leave => Some(Request::Leave),
            };
        } else if *event == Event::Ctrl('z') {
            return Some(Request::Undo);
        } else if DrillPause::is_escape(event) {
            return Some(Request::Leave);
        } else if let Event::Press(press) = *event {
            if is_pause(press.source) && press.phase == Phase::Down {
                self.pause(cx);
                return None;
            } else if let Some(input) = live::resolve(press, &self.session, cx) {
                let is_hint = (input.action, input.phase) == (Action::Hint, Phase::Down);
                return if is_hint {
                    Some(Request::Hint)
                } else {
                    controls::command(input).map(Request::Play)
                };
            }
        }
        match cx.action(event)? {
            (InPlay::Undo, Phase::Down | Phase::Repeat) => Some(Request::Undo),
            (InPlay::Restart, Phase::Down) => Some(Request::Retry),
            (InPlay::Redo, Phase::Down) => Some(Request::SamePieces),
            (InPlay::Pause, Phase::Down) => {
                self.pause(cx);
                None
            }
            _ => None,
        }
    }

    /// Applies a command, and gives its events to `judge` before they are shown.
    pub(super) fn play<T>(
        &mut self,
        command: Command,
        cx: &mut Context,
        judge: impl FnOnce(&[tetris::Event]) -> T,
    ) -> T {
        self.session.apply(SEAT, command).ok();
        let verdict = judge(self.session.events());
        self.show_events(cx);
        verdict
    }

    /// Applies commands with no animation or sound.
    pub(super) fn edit(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| drop(self.session.apply(SEAT, command)));
        self.session.drain_events(|_, _| {});
    }

    /// Stops the game's time, until [`Self::rewind`].
    pub(super) fn stop(&mut self) {
        self.session.pause();
    }

    /// Goes back to the start of a move. Keys that are held stay held.
    pub(super) fn rewind(&mut self, move_number: u32, cx: &mut Context) {
        self.session.undo_to_move(RewindPoint::StartOf(move_number));
        self.session.run();
        self.panel.reset();
        controls::resume_keys(SEAT, &mut Play::new(&mut self.session, cx));
        self.session.drain_events(|_, _| {});
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        self.session.tick(Pacing::AT_ONCE);
        self.show_events(cx);
        self.panel.tick(self.session.state().player(SEAT));
    }

    fn show_events(&mut self, cx: &mut Context) {
        self.session.drain_events(|event, game| {
            self.panel.react(&event.kind, game.player(SEAT), Motion::of(cx));
            self.panel.effects.hide_points();
            let cues = sounds::of(&event.kind, Hearing::Everything);
            cues.into_iter().flatten().for_each(|cue| cx.cue(cue));
            TetrisView::rumble(event, game, cx);
        });
    }

    pub(super) fn draw_background(&self, canvas: &mut Canvas, streak: u32) {
        canvas.backdrop(("tetris-drill", self.sign), |canvas| {
            backdrop::solo(canvas, self.sign);
            self.panel.draw_backdrop(canvas, &Config::new(Mode::Practice));
        });
        backdrop::light_windows(canvas, streak, STREAK_TO_LIGHT);
    }

    pub(super) fn draw_game(&self, canvas: &mut Canvas, cx: &Context) {
        let game = self.session.state();
        self.panel.draw_readouts(canvas, game, cx.scenery_clock(), Motion::of(cx));
        self.panel.draw_pieces(canvas, game.player(SEAT), cx.settings.is_on(&GHOST));
        self.panel.draw_callouts(canvas, game.player(SEAT));
    }

    /// Draws the pause menu, or else the hints followed by Pause and Back.
    pub(super) fn draw_controls(&self, canvas: &mut Canvas, hints: &mut Hints<'_>, cx: &Context) {
        match &self.pause_menu {
            Some(menu) => menu.draw(canvas, HUE, cx),
            None if hints.is_pad() || hints.is_touch() => {
                hints.add(InPlay::Pause, "Pause").draw(canvas)
            }
            None => {
                hints.add(InPlay::Pause, "Pause");
                hints.fixed(Key::Escape, Button::Start, "Back").draw(canvas)
            }
        }
    }

    pub(super) fn touch_layout() -> TouchLayout {
        touch::solo_under(TouchLayout::of(INSTRUCTIONS))
    }

    /// Draws the instructions panel, and returns the space under its title.
    pub(super) fn draw_instructions(canvas: &mut Canvas, title: &str) -> Rect {
        let content = INSTRUCTIONS.inset(8);
        ui::panel(canvas, INSTRUCTIONS);
        let font = Font::Heading.fitting(title, content.w);
        canvas.text(content.x, content.y, title, font.ink(HUE.light()).within(content.w));
        canvas.hline(content.x, content.y + 12, content.w, Ink::HAZE);
        Rect { y: content.y + 18, h: content.h - 14, ..content }
    }
}
