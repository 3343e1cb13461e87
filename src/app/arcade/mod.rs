//! The whole arcade, driven by signals and ticks.

mod navigation;
mod opening;
mod pace;
mod shortcuts;
#[cfg(test)]
mod tests;
mod touch;

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use self::pace::Pace;
pub(crate) use self::pace::duration_of;
use super::Catalogue;
use super::overlays::{self, Overlays};
use super::title::Title;
use crate::audio::{Cue, Sound, Tune};
use crate::gfx::{Canvas, HEIGHT, Theme, WIDTH};
use crate::input::{Anywhere, Event, Keymap, Phase, Press, Signal, fixed_nav, is_pause};
use crate::session::{Files, Game, Launch};
use crate::store::{FileError, GameId, RecordFile};
use crate::touch::{Gesture, TouchScreen};
use crate::ui::GameKey;
use crate::ui::preferences::{
    BORDERLESS, DEAD_ZONE, EFFECTS, FULL_SCREEN, MUSIC, MUTE, SCALE, SCANLINES, THEME, WHOLE_SCALE,
};
use crate::ui::{Context, Flow, Music, Output, Screen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WindowStyle {
    pub(crate) scale: u8,
    pub(crate) borderless: bool,
    pub(crate) scanlines: bool,
    pub(crate) full_screen: bool,
    pub(crate) whole_scale: bool,
}

/// Why a record could not be opened. Its message names the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct OpenError(#[from] FileError);

/// The arcade without a window: feed it [`Signal`]s, let ticks pass, and read its frame.
///
/// ```
/// use blockparty::{Arcade, Key, Signal};
///
/// let home = tempfile::tempdir()?;
/// let mut arcade = Arcade::headless(home.path(), 42);
/// arcade.signal(Signal::Key(Key::Enter, true));
/// arcade.tick();
/// arcade.draw();
/// assert_eq!(arcade.screen(), "lobby");
/// assert_eq!(arcade.frame().len(), Arcade::WIDTH * Arcade::HEIGHT);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Arcade {
    /// The title screen is always at the bottom.
    screens: Vec<Box<dyn Screen>>,
    games: Catalogue,
    cx: Context,
    canvas: Canvas,
    overlays: Overlays,
    events: Vec<Event>,
    /// Once a host has given its size.
    touch_screen: Option<TouchScreen>,
    gestures: Vec<Gesture>,
    /// What the speaker was last told.
    sounding: Option<(Sound, Option<Tune>)>,
    /// Warnings from the store, which the program repeats on standard error.
    warnings: Vec<String>,
    pace: Pace,
    stale: bool,
    wants_quit: bool,
}

impl Arcade {
    /// The width of a frame in pixels.
    pub const WIDTH: usize = WIDTH as usize;
    /// The height of a frame in pixels.
    pub const HEIGHT: usize = HEIGHT as usize;

    pub(crate) fn new(games: Catalogue, cx: Context) -> Self {
        cx.archive.read_in_background();
        cx.settings.create_file();
        Self {
            screens: vec![Box::new(Title::new(games, &cx))],
            games,
            cx,
            canvas: Canvas::new(WIDTH, HEIGHT, Theme::default()),
            overlays: Overlays::default(),
            events: Vec::new(),
            touch_screen: None,
            gestures: Vec::new(),
            sounding: None,
            warnings: Vec::new(),
            pace: Pace::default(),
            stale: true,
            wants_quit: false,
        }
    }

    /// Goes straight into a game, with its set-up screen behind it.
    pub(crate) fn start<G: Game>(&mut self, launch: Launch<G>, files: Files) {
        self.begin(self.games.get(GameKey::of::<G>()), Box::new(launch), files);
    }

    /// Plays on from the end of a record. A record with no commands sets up a new game.
    pub fn play(&mut self, record: &Path) -> Result<(), OpenError> {
        let file = RecordFile::read(&self.cx.home, record)?;
        let game = self.games.game_of(&file)?;
        self.begin(game, (game.load)(&file)?, Files::default());
        Ok(())
    }

    /// Opens a record in the replay viewer.
    pub(crate) fn watch(&mut self, record: &Path) -> Result<(), OpenError> {
        Ok(self.show_replay(&RecordFile::read(&self.cx.home, record)?)?)
    }

    fn show_replay(&mut self, file: &RecordFile) -> Result<(), FileError> {
        let replay = (self.games.game_of(file)?.replay)(file, &mut self.cx)?;
        self.show(replay);
        Ok(())
    }

    /// Goes on with a saved game. A damaged file is left as it is, beside the new save.
    fn continue_save(&mut self, save: GameId) -> Result<(), OpenError> {
        let file = self.cx.archive.open(&save)?;
        let game = self.games.game_of(&file)?;
        let files = Files { save: Some(save), keeps_save: file.is_damaged, ..Files::default() };
        self.begin(game, (game.load)(&file)?, files);
        Ok(())
    }

    pub(crate) fn show(&mut self, screen: Box<dyn Screen>) {
        self.follow(Flow::Push(screen));
    }

    /// Acts on a change at a device, at once.
    pub fn signal(&mut self, signal: Signal) {
        let dead_zone = self.cx.settings.number(&DEAD_ZONE) as f32 / 100.0;
        let pads = self.cx.devices.pads().count();
        let mut events = std::mem::take(&mut self.events);
        self.cx.devices.translate(signal, dead_zone, &mut events);
        if self.cx.uses_touch() && (!self.cx.devices.is_touch() || signal == Signal::FocusLost) {
            self.with_fingers(TouchScreen::cancel);
            self.follow_device();
        }
        let pads_now = self.cx.devices.pads().count();
        if pads_now > pads {
            self.cx.cue(Cue::PadConnected);
            self.cx.inform(format_args!("Gamepad {pads_now} connected"));
        } else if pads_now < pads {
            self.cx.cue(Cue::PadLost);
            self.cx.inform("Gamepad unplugged");
        }
        events.drain(..).for_each(|event| self.dispatch(&event));
        self.events = events;
        if pads_now < pads || signal == Signal::FocusLost {
            self.with_top(|screen, cx| screen.interrupt(cx));
            self.stale = true;
        }
    }

    fn dispatch(&mut self, event: &Event) {
        self.stale = true;
        if let Event::Mouse(mouse) = event
            && mouse.is_click()
            && let Some(source) = self.cx.hint_targets.at(mouse.x, mouse.y)
        {
            if overlays::dismiss_status(&mut self.cx) {
                return;
            }
            let device = self.cx.devices.last();
            for phase in [Phase::Down, Phase::Up] {
                self.dispatch(&Event::Press(Press {
                    device,
                    source,
                    phase,
                    by_stick: false,
                    rolled: false,
                }));
            }
            return;
        }
        if let Event::Press(press) = event
            && press.phase == Phase::Down
        {
            self.overlays.finish_wipe();
        }
        if self.shortcut(event) {
            return;
        }
        match self.cx.action(event).filter(|_| !self.top().captures_keys()) {
            Some((action, Phase::Down)) if !is_reserved(event) => self.anywhere(action),
            _ => self.give_to_screen(event),
        }
    }

    fn give_to_screen(&mut self, event: &Event) {
        let flow = self.with_top(|screen, cx| screen.input(event, cx));
        self.follow(flow);
    }

    fn anywhere(&mut self, action: Anywhere) {
        match action {
            Anywhere::Overlay => self.overlays.toggle_times(),
            Anywhere::Mute => {
                let muted = !self.cx.settings.is_on(&MUTE);
                self.cx.settings.set_number(&MUTE, muted.into());
                self.cx.inform(if muted { "Sound off" } else { "Sound on" });
                self.settings_changed();
            }
        }
    }

    /// Runs the ticks that fall in the time since the last frame, and then [`Arcade::draw`]s.
    ///
    /// `after_ticks` comes in between, so that a host can start sounds before the drawing.
    pub fn run_frame(&mut self, elapsed: Duration, after_ticks: impl FnOnce(&mut Self)) -> bool {
        (0..self.pace.advance(elapsed)).for_each(|_| self.tick());
        after_ticks(self);
        self.draw()
    }

    /// Counted from the last frame.
    pub(crate) fn time_to_next_tick(&self) -> Duration {
        self.pace.time_to_next_tick()
    }

    /// Lets a sixtieth of a second pass.
    pub fn tick(&mut self) {
        if let Some(event) = self.cx.devices.tick() {
            self.dispatch(&event);
        }
        self.with_fingers(TouchScreen::tick);
        self.cx.clock = self.cx.clock.wrapping_add(1);
        self.cx.run_library_scanner();
        if self.cx.library_scanner.take_news() {
            self.with_top(|screen, cx| screen.library_changed(cx));
            self.stale = true;
        }
        self.tick_covered();
        self.stale |= !self.top().is_still(&self.cx);
        let flow = self.with_top(|screen, cx| screen.tick(cx));
        self.follow(flow);
        self.collect_warnings();
        self.stale |= self.overlays.tick(&mut self.cx) | !self.top().is_still(&self.cx);
        self.tell_speaker();
    }

    /// A room and its game go on while the player is in another screen.
    fn tick_covered(&mut self) {
        let covered = 0..self.screens.len() - 1;
        let callers = covered.filter(|&index| self.screens[index].tick_covered(&mut self.cx));
        if let Some(lowest) = callers.min() {
            (lowest + 2..self.screens.len()).for_each(|_| self.pop());
            self.follow(Flow::Pop);
        }
    }

    fn collect_warnings(&mut self) {
        for warning in self.cx.home.take_warnings() {
            self.cx.warn(&warning);
            self.warnings.push(warning);
        }
    }

    fn tell_speaker(&mut self) {
        let settings = &self.cx.settings;
        let level = |volume| if settings.is_on(&MUTE) { 0 } else { settings.number(volume) as u8 };
        let volume = Sound::Volume { music: level(&MUSIC), effects: level(&EFFECTS) };
        let mut wishes = self.screens.iter().rev().map(|screen| screen.music());
        let tune = match wishes.find(|&music| music != Music::Inherit) {
            Some(Music::Play(tune)) => Some(tune),
            _ => None,
        };
        if self.sounding.replace((volume, tune)) != Some((volume, tune)) {
            self.cx.outputs.push_front(Output::Sound(volume));
            self.cx.output(Output::Sound(Sound::Tune(tune)));
        }
    }

    /// Brings the frame up to date. Returns false if it is known not to have changed.
    pub fn draw(&mut self) -> bool {
        if !std::mem::take(&mut self.stale) {
            return false;
        }
        self.canvas.set_theme(self.cx.settings.choice(&THEME));
        self.draw_screen();
        if self.cx.hint_targets.is_outdated.take() {
            self.draw_screen();
        }
        let notice = self.cx.notices.front().filter(|_| !self.shows_notices_apart());
        self.overlays.draw(&mut self.canvas, notice);
        self.update_touch_screen();
        true
    }

    fn draw_screen(&mut self) {
        self.cx.hint_targets.touch.get_mut().caption.clear();
        self.screens[self.screens.len() - 1].draw(&mut self.canvas, &self.cx);
    }

    /// The pixels of the last [`Arcade::draw`] as `0x00RRGGBB`, row by row from the top left.
    pub fn frame(&self) -> &[u32] {
        self.canvas.pixels()
    }

    /// Takes the sounds and rumbles asked for since the last call.
    pub(crate) fn outputs(&mut self) -> impl Iterator<Item = Output> {
        self.cx.outputs.drain(..)
    }

    /// Takes the warnings about files that have been shown since the last call.
    pub(crate) fn warnings(&mut self) -> Vec<String> {
        self.collect_warnings();
        std::mem::take(&mut self.warnings)
    }

    /// A word for what is showing, such as `title`, `lobby`, `play`, `paused`, `result` or
    /// `replay`. More words may be added.
    pub fn screen(&self) -> &'static str {
        self.top().name()
    }

    /// Draws the frame, and returns the label of the selected menu row or tile. For tests.
    pub(crate) fn selected_label(&mut self) -> String {
        self.draw();
        self.cx.hint_targets.selected.borrow().clone()
    }

    /// The notice that is showing, and those that wait. For the page's tests.
    #[cfg(target_family = "wasm")]
    pub(crate) fn notices(&self) -> impl Iterator<Item = &str> {
        self.cx.notices.iter().map(|notice| notice.text.as_str())
    }

    /// Whether the player has asked to quit.
    pub(crate) fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// Saves any game in progress, returns to the title screen, and waits for the disk.
    /// Dropping the arcade does the same.
    pub fn shut_down(&mut self) {
        self.unwind(|_| false);
        self.cx.home.flush();
    }

    pub(crate) fn window_style(&self) -> WindowStyle {
        let settings = &self.cx.settings;
        WindowStyle {
            scale: settings.number(&SCALE) as u8,
            borderless: settings.is_on(&BORDERLESS),
            scanlines: settings.is_on(&SCANLINES),
            full_screen: settings.is_on(&FULL_SCREEN),
            whole_scale: settings.is_on(&WHOLE_SCALE),
        }
    }

    pub(crate) fn set_full_screen(&mut self, is_on: bool) {
        self.cx.settings.set_number(&FULL_SCREEN, is_on.into());
        self.settings_changed();
    }

    fn settings_changed(&mut self) {
        self.with_top(|screen, cx| screen.settings_changed(cx));
        self.stale = true;
    }

    pub(crate) fn set_keymap(&mut self, keymap: Keymap) {
        if keymap != *self.cx.settings.bindings().keymap() {
            let mut releases = Vec::new();
            self.cx.devices.set_keymap(keymap.clone(), &mut releases);
            releases.iter().for_each(|event| self.dispatch(event));
            self.cx.settings.set_keymap(keymap);
            self.stale = true;
        }
    }

    /// Shows what went wrong outside the arcade.
    pub(crate) fn warn(&mut self, text: impl Display) {
        self.cx.warn(text);
    }

    /// Feeds the overlay of frame times.
    pub(crate) fn report_times(&mut self, tick: Duration, draw: Duration, present: Duration) {
        self.overlays.report_times([tick, draw, present]);
    }

    fn top(&self) -> &dyn Screen {
        self.screens[self.screens.len() - 1].as_ref()
    }

    fn with_top<T>(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> T) -> T {
        let last = self.screens.len() - 1;
        act(self.screens[last].as_mut(), &mut self.cx)
    }
}

impl Drop for Arcade {
    /// This runs during a panic too, so that even a bug loses no game.
    fn drop(&mut self) {
        self.shut_down();
    }
}

/// Whether this is one of the keys that always work the menus, whatever is bound to them.
fn is_reserved(event: &Event) -> bool {
    matches!(event, Event::Press(press) if fixed_nav(press.source).is_some() || is_pause(press.source))
}
