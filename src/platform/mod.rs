//! The desktop host, with its window, pads and speaker, and the loop that joins them to the arcade.

mod clipboard;
mod disk;
mod environment;
mod file_manager;
mod host;
#[cfg(not(target_os = "linux"))]
mod keyboard;
mod layout;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod mouse;
mod network;
mod pads;
mod polled;
mod presenter;
mod programs;
mod random;
#[cfg(not(target_os = "macos"))]
mod scancodes;
mod screen_saver;
mod speaker;
mod termination;
mod window;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub(crate) use self::disk::files;
pub(crate) use self::environment::CODE_VARIABLE;
pub use self::host::Threads;
pub(crate) use self::host::home_in;
pub(crate) use self::host::{desktop, usual_home};
pub use self::programs::ChildProcesses;
pub(crate) use self::programs::thread_cpu_time;
pub(crate) use self::random::SystemRandom;
use crate::app::Arcade;
use crate::input::Signal;
use crate::ui::Output;
use clipboard::Clipboard;
use file_manager::FileManager;
#[cfg(target_os = "linux")]
use linux::open_window;
#[cfg(target_os = "macos")]
use macos::open_window;
pub(crate) use network::{Site, Tcp, TcpRoom};
use pads::Pads;
use screen_saver::PadActivity;
use speaker::Speaker;
pub(crate) use termination::on_termination;
pub(crate) use window::WindowError;
use window::WindowEvent;
#[cfg(windows)]
use windows::open_window;

/// Call this first, in a program that will go on to [`run`].
pub(crate) fn prepare_for_window() {
    #[cfg(windows)]
    windows::console::close_after_double_click();
}

/// If this process was started only to keep copied text available, does that and returns true.
pub(crate) fn serve_clipboard_if_asked() -> bool {
    cfg_select! {
        target_os = "linux" => { linux::selection::serve_if_asked() }
        _ => { false }
    }
}

/// Tells the user of the error that ends the program.
pub(crate) fn report_fatal_error(error: &str) {
    writeln!(io::stderr(), "error: {error}").ok();
    #[cfg(windows)]
    windows::console::show_if_unseen(error);
}

/// Runs `arcade` in a window until the player or the system ends it.
pub(crate) fn run(arcade: &mut Arcade) -> Result<(), WindowError> {
    static TERMINATED: AtomicBool = AtomicBool::new(false);
    on_termination(|| TERMINATED.store(true, Ordering::Relaxed));

    let mut window = open_window(arcade.window_style())?;
    arcade.draw();
    window.present(arcade.frame(), true)?;

    // Started after the first frame, so that they do not delay it.
    let (speaker, mut pads) = (Speaker::start(), Pads::start(window.waker()));
    let mut clipboard = Clipboard::default();
    let mut file_manager = FileManager::default();
    let mut pad_activity = PadActivity::default();
    let mut events: Vec<WindowEvent> = Vec::new();
    let mut last_frame = Instant::now();
    while !arcade.wants_quit() && !TERMINATED.load(Ordering::Relaxed) {
        if !window.is_open() {
            arcade.request_quit();
            if !arcade.wants_quit() {
                window.keep_open()?;
            }
            continue;
        }
        window.set_style(arcade.window_style())?;
        let (next_tick, mut is_due) = (last_frame + arcade.time_to_next_tick(), false);
        while !is_due && window.is_open() {
            let left = next_tick.saturating_duration_since(Instant::now());
            if let Err(lost) = window.poll(left, &mut |event| events.push(event)) {
                // Before 1.7, Xlib ends the process at any use of a dead connection, even closing.
                mem::forget(window);
                return Err(lost);
            }
            pads.poll(&mut |signal| {
                // Every program receives pad input, so only the focused one should act on it.
                if window.has_focus() || !matches!(signal, Signal::Button(..) | Signal::Stick(..)) {
                    events.push(WindowEvent::Signal(signal));
                    if pad_activity.should_report(signal, Instant::now()) {
                        window.reset_screen_saver();
                    }
                }
            });
            let has_press = events.iter().any(is_press);
            for event in events.drain(..) {
                dispatch(arcade, event);
                clipboard.handle_requests(arcade);
            }
            // The sound and the picture of a press go out at once, without waiting for the tick.
            send_outputs(arcade, &speaker, &pads);
            is_due = Instant::now() >= next_tick;
            if has_press && !is_due && window.is_open() && arcade.draw() {
                window.present(arcade.frame(), true)?;
            }
        }

        let woken = Instant::now();
        let mut ticked = woken;
        let changed = arcade.run_frame(woken - mem::replace(&mut last_frame, woken), |arcade| {
            clipboard.handle_requests(arcade);
            send_outputs(arcade, &speaker, &pads);
            file_manager.handle_requests(arcade);
            ticked = Instant::now();
        });
        let drawn = Instant::now();
        window.present(arcade.frame(), changed)?;
        arcade.report_times(ticked - woken, drawn - ticked, drawn.elapsed());
    }
    Ok(())
}

/// Releases and the mouse's motion wait for the next tick: a mouse reports 1,000 times a second.
fn is_press(event: &WindowEvent) -> bool {
    let &WindowEvent::Signal(signal) = event else { return false };
    match signal {
        Signal::Key(_, down) | Signal::Button(_, _, down) | Signal::MouseButton(_, down) => down,
        Signal::Char(_) | Signal::Stick(..) | Signal::Wheel(_) => true,
        _ => false,
    }
}

fn dispatch(arcade: &mut Arcade, event: WindowEvent) {
    match event {
        WindowEvent::Signal(signal) => arcade.signal(signal),
        WindowEvent::Keymap(keymap) => arcade.set_keymap(keymap),
        WindowEvent::FullScreen(is_on) => arcade.set_full_screen(is_on),
        WindowEvent::Warning(text) => arcade.warn(text),
    }
}

fn send_outputs(arcade: &mut Arcade, speaker: &Speaker, pads: &Pads) {
    for output in arcade.outputs() {
        match output {
            Output::Sound(sound) => speaker.play(sound),
            Output::Rumble { pad, strength, ticks } => pads.rumble(pad, strength, ticks),
        }
    }
}
