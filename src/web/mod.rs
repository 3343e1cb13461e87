//! The browser as a host. Most modules here have a script of the same name in `web/`.
//!
//! The scripts call exports, and the exports call imports. An import never calls an export that
//! uses the arcade, which is in use meanwhile. Text and bytes go in as a [`Buffer`], and out as a
//! pointer and a length.

#![allow(improper_ctypes, reason = "a script only passes a `Buffer` on, and never looks inside")]

mod buffer;
mod clipboard;
mod crash;
mod display;
mod full_screen;
mod inspect;
mod invitation;
mod jobs;
mod keyboard;
mod locks;
mod mouse;
mod network;
mod opening;
mod pads;
mod speaker;
mod storage;
mod system;
mod touch;
mod weights;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use self::buffer::Buffer;
use self::system::{BrowserClock, BrowserRandom};
use crate::app::{Arcade, Host};
use crate::host::{NoPrograms, Random};
use crate::input::Signal;
use crate::store::Home;
use crate::ui::{Capabilities, Output};

thread_local! {
    static ARCADE: RefCell<Option<Arcade>> = const { RefCell::new(None) };
}

/// Acts on the arcade, and then at once on what it asks for: a browser allows copying and full
/// screen only during the player's own key or click.
fn with_arcade<T>(act: impl FnOnce(&mut Arcade) -> T) -> T {
    ARCADE.with_borrow_mut(|arcade| {
        let arcade = arcade.as_mut().expect("the page calls `start` first");
        let result = act(arcade);
        handle_requests(arcade);
        result
    })
}

fn handle_requests(arcade: &mut Arcade) {
    for output in arcade.outputs() {
        match output {
            Output::Sound(sound) => speaker::play(sound),
            Output::Rumble { pad, strength, ticks } => pads::rumble(pad, strength, ticks),
        }
    }
    clipboard::handle_requests(arcade);
    full_screen::handle_requests(arcade);
    opening::handle_requests(arcade);
}

fn signal(signal: Signal) {
    with_arcade(|arcade| arcade.signal(signal));
}

#[unsafe(no_mangle)]
extern "C" fn start() {
    crash::report_panics();
    let host = Host {
        home: Home::new(storage::BrowserStorage, BrowserClock, BrowserRandom),
        jobs: &jobs::Queue,
        network: Rc::new(network::WebSockets),
        programs: &NoPrograms,
        capabilities: Capabilities {
            hosts_rooms: false,
            has_window: false,
            has_folders: false,
            runs_programs: false,
        },
    };
    let mut arcade = Arcade::on(host, BrowserRandom.next_u64());
    full_screen::reset(&mut arcade);
    ARCADE.set(Some(arcade));
}

/// Runs the ticks of `seconds`, and shows the frame if it has changed.
#[unsafe(no_mangle)]
extern "C" fn run_frame(seconds: f64) {
    with_arcade(|arcade| {
        let woken = system::uptime();
        let mut ticked = woken;
        let has_changed = arcade.run_frame(Duration::from_secs_f64(seconds), |_| {
            ticked = system::uptime();
        });
        let drawn = system::uptime();
        display::present(arcade, has_changed);
        arcade.report_times(ticked - woken, drawn - ticked, system::uptime() - drawn);
    });
}

/// Runs one tick and draws nothing, for a hidden page.
#[unsafe(no_mangle)]
extern "C" fn run_tick() {
    with_arcade(Arcade::tick);
}

/// Pauses and saves a game that only this screen plays.
#[unsafe(no_mangle)]
extern "C" fn lose_focus() {
    signal(Signal::FocusLost);
}

/// The page is about to go. A room is not left, so that a reload can return to it.
#[unsafe(no_mangle)]
extern "C" fn leave_page() {
    lose_focus();
    if !locks::is_in_room() {
        with_arcade(Arcade::shut_down);
    }
}

#[unsafe(no_mangle)]
extern "C" fn warn(text: Buffer) {
    with_arcade(|arcade| arcade.warn(text.text()));
}
