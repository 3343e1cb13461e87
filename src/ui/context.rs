//! What every screen can reach: settings, the store, the devices, the speaker and notices.

use std::collections::VecDeque;
use std::fmt::{Display, Write};
use std::path::PathBuf;
use std::rc::Rc;

use super::clipboard::{Clipboard, Clipping};
use super::preferences::{ANIMATION, ANIMATION_HALVES, REDUCED_MOTION, RUMBLE};
use super::{Capabilities, Date, Orientation};
use super::{HintTargets, Hints, List, Menu, MenuEvent, TextEntry, TextEvent};
use crate::audio::{Cue, Sound};
use crate::host::{Job, Jobs, Programs};
use crate::input::{Action, Device, Devices, Event, Nav, PadId, Phase, Seats, fixed_nav};
use crate::net::{Invitation, Network, PartyGames};
use crate::session::People;
use crate::sim::{Rng, Seat};
use crate::store::{Archive, Home, LibraryScanner, Settings, Store};

/// If nothing drains the outputs, as in a test, the oldest are dropped.
const MAX_OUTPUTS: usize = 256;
const MAX_NOTICES: usize = 16;

/// Something for the world outside the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// For the speaker.
    Sound(Sound),
    /// For a gamepad's motors.
    Rumble {
        /// Which pad.
        pad: PadId,
        /// How hard, in percent.
        strength: u8,
        /// How long.
        ticks: u8,
    },
}

/// A message that shows for a while over any screen.
#[derive(Clone, PartialEq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_warning: bool,
}

pub(crate) struct Context {
    pub(crate) settings: Settings,
    pub(crate) archive: Archive,
    pub(crate) home: Home,
    pub(crate) library_scanner: LibraryScanner,
    pub(crate) network: Rc<dyn Network>,
    pub(crate) party_games: PartyGames,
    /// The room that this page was opened for, which Party goes on offering.
    pub(crate) page_room: Option<Invitation>,
    pub(crate) devices: Devices,
    pub(crate) seats: Seats,
    pub(crate) hint_targets: HintTargets,
    /// `None` unless a touch screen is in use.
    pub(crate) orientation: Option<Orientation>,
    /// What the phone's keyboard has made of a field's text, while the screen takes it.
    pub(crate) field_text: Option<String>,
    pub(crate) clipboard: Clipboard,
    /// For the system's file manager. Without a window, nothing takes it.
    pub(crate) folder_to_open: Option<PathBuf>,
    /// Set when a text field gets an event, so that a shortcut goes no further.
    pub(crate) is_typing: bool,
    /// Ticks since the start, for scenery.
    pub(crate) clock: u32,
    pub(crate) jobs: &'static dyn Jobs,
    pub(crate) programs: &'static dyn Programs,
    pub(crate) capabilities: Capabilities,
    pub(crate) outputs: VecDeque<Output>,
    pub(crate) notices: VecDeque<Notice>,
    /// Cues are dropped, as in a fast replay.
    pub(crate) mutes_cues: bool,
    /// Every new game takes this seed, until the player returns to the street.
    pub(crate) fixed_seed: Option<u64>,
    seeds: Rng,
}

impl Context {
    pub(crate) fn new(
        store: Store,
        jobs: &'static dyn Jobs,
        network: Rc<dyn Network>,
        programs: &'static dyn Programs,
        capabilities: Capabilities,
        party_games: PartyGames,
        seed: u64,
    ) -> Self {
        let Store { home, settings, archive } = store;
        Self {
            settings,
            library_scanner: LibraryScanner::new(archive.clone()),
            archive,
            home,
            network,
            party_games,
            page_room: None,
            devices: Devices::default(),
            seats: Seats::default(),
            hint_targets: HintTargets::default(),
            orientation: None,
            field_text: None,
            clipboard: Clipboard::default(),
            folder_to_open: None,
            is_typing: false,
            clock: 0,
            jobs,
            programs,
            capabilities,
            outputs: VecDeque::with_capacity(MAX_OUTPUTS),
            notices: VecDeque::new(),
            mutes_cues: false,
            fixed_seed: None,
            seeds: Rng::new(seed),
        }
    }

    /// `when` is in milliseconds since 1970.
    pub(crate) fn date(&self, when: i64) -> Date {
        Date::new(when, &self.home.time_zone())
    }

    /// Looks in the background for games that have changed outside: see `Screen::library_changed`.
    pub(crate) fn scan_library(&mut self) {
        self.library_scanner.request();
        self.run_library_scanner();
    }

    pub(crate) fn run_library_scanner(&mut self) {
        self.library_scanner.run(self.jobs, || People::of(&self.settings).names);
    }

    pub(crate) fn fresh_seed(&mut self) -> u64 {
        self.fixed_seed.unwrap_or_else(|| self.seeds.next_u64())
    }

    pub(crate) fn output(&mut self, output: Output) {
        if self.outputs.len() == MAX_OUTPUTS {
            self.outputs.pop_front();
        }
        self.outputs.push_back(output);
    }

    pub(crate) fn cue(&mut self, cue: Cue) {
        if !self.mutes_cues {
            self.output(Output::Sound(Sound::Cue(cue)));
        }
    }

    /// Shakes the pad that a seat is being played with, if there is one.
    pub(crate) fn rumble(&mut self, seat: Seat, strength: u8, ticks: u8) {
        if let Some(pad) = self.seats.pad(seat).filter(|_| self.settings.is_on(&RUMBLE)) {
            self.output(Output::Rumble { pad, strength, ticks });
        }
    }

    /// Shows a short message, in place of any earlier one that is not a warning.
    pub(crate) fn inform(&mut self, text: impl Display) {
        self.notices.retain(|notice| notice.is_warning);
        self.notices.push_back(Notice { text: text.to_string(), is_warning: false });
    }

    /// Shows what went wrong, for long enough to read it.
    pub(crate) fn warn(&mut self, text: impl Display) {
        let text = text.to_string();
        self.cue(Cue::Warning);
        self.notices.retain(|notice| notice.is_warning);
        if self.notices.len() < MAX_NOTICES && self.notices.iter().all(|it| it.text != text) {
            self.notices.push_back(Notice { text, is_warning: true });
        }
    }

    /// Takes a job's result, once it is there. If the job has failed, the player is told.
    pub(crate) fn result<T, P>(&mut self, job: &mut Job<T, P>) -> Option<T> {
        job.poll()?.map_err(|cause| self.warn(crate::sim::capitalised(cause))).ok()
    }

    /// Puts text on the clipboard, and says so.
    pub(crate) fn copy(&mut self, clipping: Clipping) {
        let what = self.clipboard.copy(clipping);
        self.inform(format_args!("Copied {what}"));
    }

    /// How long an animation of `ticks` lasts at the player's speed. 0 means instant.
    pub(crate) fn duration(&self, ticks: u32) -> u32 {
        (ticks * ANIMATION_HALVES[self.settings.number(&ANIMATION) as usize]).div_ceil(2)
    }

    /// Whether the player wants no shake, flashes, sparks or moving scenery.
    pub(crate) fn reduces_motion(&self) -> bool {
        self.settings.is_on(&REDUCED_MOTION)
    }

    /// The clock for scenery, which stands still under reduced motion.
    pub(crate) fn scenery_clock(&self) -> u32 {
        if self.reduces_motion() { 0 } else { self.clock }
    }

    /// An empty list of hints for the device last used.
    pub(crate) fn hints(&self) -> Hints<'_> {
        let slot = self.devices.last().slot();
        Hints::new(self.settings.bindings(), slot, self.orientation, &self.hint_targets)
    }

    /// The hints for moving in a menu, to which a screen adds its own and Back.
    pub(crate) fn menu_hints<'a>(&'a self, menu: &'a List) -> Hints<'a> {
        let mut hints = self.hints();
        hints.selected(menu.selected_label());
        if hints.menu(menu).is_touch() {
            return hints;
        }
        hints.group(&[Nav::Up, Nav::Down], "Move");
        if menu.is_on_choice() {
            hints.group(&[Nav::Left, Nav::Right], "Change");
        } else {
            hints.add(Nav::Accept, "Choose");
        }
        if menu.is_on_number() {
            hints.add(Nav::Accept, "Type a number");
        }
        hints
    }

    pub(crate) fn uses_touch(&self) -> bool {
        self.orientation.is_some()
    }

    /// Whether only the regions of [`Screen::touch_layout`](super::Screen::touch_layout) are shown.
    pub(crate) fn is_portrait(&self) -> bool {
        self.orientation == Some(Orientation::Portrait)
    }

    /// While drawing: repeats a wide line of text under the picture, for a phone in portrait.
    pub(crate) fn caption(&self, text: impl Display) {
        if self.is_portrait() {
            let caption = &mut self.hint_targets.touch.borrow_mut().caption;
            caption.clear();
            write!(caption, "{text}").ok();
        }
    }

    /// The first text, or on a touch screen the second.
    pub(crate) fn keys_or_touch<'a>(&self, keys: &'a str, touch: &'a str) -> &'a str {
        if self.uses_touch() { touch } else { keys }
    }

    pub(crate) fn uses_pad(&self) -> bool {
        self.devices.last() != Device::Keyboard
    }

    /// What an event means in a scheme, on a screen that one person uses.
    pub(crate) fn action<A: Action>(&self, event: &Event) -> Option<(A, Phase)> {
        let Event::Press(press) = event else { return None };
        Some((self.settings.bindings().action(press.device.slot(), press.source)?, press.phase))
    }

    /// What an event means in a menu. Only movement repeats.
    pub(crate) fn nav(&self, event: &Event) -> Option<Nav> {
        let Event::Press(press) = event else { return None };
        let nav = fixed_nav(press.source).or_else(|| Some(self.action(event)?.0))?;
        let repeats =
            !matches!(nav, Nav::Accept | Nav::Back | Nav::Extra | Nav::More | Nav::Remove);
        (press.phase == Phase::Down || (press.phase == Phase::Repeat && repeats)).then_some(nav)
    }

    /// Gives an event to a menu, with its sound.
    pub(crate) fn menu<T: Copy + PartialEq>(
        &mut self,
        menu: &mut Menu<T>,
        event: &Event,
    ) -> Option<MenuEvent<T>> {
        let outcome = menu.input(event, self.nav(event))?;
        self.cue(match outcome {
            MenuEvent::Moved => Cue::MenuMove,
            MenuEvent::Chosen(_) => Cue::MenuSelect,
            MenuEvent::Stepped(..) => Cue::MenuChange,
            MenuEvent::Back => Cue::MenuBack,
        });
        Some(outcome)
    }

    /// Gives an event to a name dialog, with its sound.
    pub(crate) fn text_entry(&mut self, entry: &mut TextEntry, event: &Event) -> Option<TextEvent> {
        self.is_typing = true;
        if self.uses_pad() {
            entry.show_letters();
        }
        if *event == Event::Ctrl('c') && !entry.text().is_empty() {
            self.copy(Clipping::new(entry.text(), "the text"));
        }
        let outcome = match (self.field_text.take(), self.clipboard.pasted.take()) {
            (Some(text), _) => entry.replace(&text)?,
            (_, Some(text)) => entry.paste(&text)?,
            _ => entry.input(event)?,
        };
        self.cue(match outcome {
            TextEvent::Moved => Cue::MenuMove,
            TextEvent::Typed => Cue::Type,
            TextEvent::Done(_) => Cue::MenuSelect,
            TextEvent::Cancelled => Cue::MenuBack,
        });
        Some(outcome)
    }

    /// Says why a dialog's text cannot be used. The dialog stays open, so that it can be corrected.
    pub(crate) fn refuse_entry(&mut self, entry: &mut TextEntry, cause: impl Display) {
        entry.refuse(cause);
        self.cue(Cue::Refuse);
    }
}
