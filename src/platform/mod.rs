//! The window, the pads, the speaker and the clock, and the loop that joins them to the arcade.

mod clipboard;
mod clock;
#[cfg(any(target_os = "linux", test))]
mod damage;
mod file_manager;
mod keyboard;
mod layout;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod mouse;
mod pads;
mod speaker;
mod termination;
mod window;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{mem, thread};

use crate::app::Arcade;
use crate::gfx::Font;
use crate::views::Output;
use clipboard::Clipboard;
use clock::Clock;
use file_manager::FileManager;
use pads::Pads;
use speaker::Speaker;
pub(crate) use termination::on_termination;
use window::{Window, WindowError};

/// Runs `arcade` in a window until the player or the system ends it.
pub(crate) fn run(arcade: &mut Arcade) -> Result<(), WindowError> {
    static TERMINATED: AtomicBool = AtomicBool::new(false);
    on_termination(|| TERMINATED.store(true, Ordering::Relaxed));

    // The outline fonts load on first use. This has it done while the window opens.
    let load_fonts = || [Font::Heading, Font::Small].map(|font| font.width('A'));
    thread::Builder::new().spawn(load_fonts).ok();
    let mut window = Window::open(arcade.window_style())?;
    arcade.draw();
    window.present(arcade.frame(), true)?;

    // After the first frame, which should wait for neither.
    let (speaker, mut pads) = (Speaker::start(), Pads::start());
    let mut clipboard = Clipboard::default();
    let mut file_manager = FileManager::default();
    let mut clock = Clock::starting_at(Instant::now());
    while window.is_open() && !arcade.wants_quit() && !TERMINATED.load(Ordering::Relaxed) {
        let style = arcade.window_style();
        // A cue goes out the moment its key comes in, without waiting for the tick.
        let mut act = |signal| {
            arcade.signal(signal);
            clipboard.serve(arcade);
            send_outputs(arcade, &speaker, &pads);
        };
        window.restyle(style, &mut act)?;
        if let Err(lost) = window.listen_until(clock.next_tick(), &mut act) {
            // Before 1.7, Xlib ends the process at any use of a dead connection, even closing.
            mem::forget(window);
            return Err(lost);
        }
        pads.listen(&mut |signal| arcade.signal(signal));

        let woken = Instant::now();
        for _ in 0..clock.take_ticks(woken) {
            arcade.tick();
        }
        clipboard.serve(arcade);
        send_outputs(arcade, &speaker, &pads);
        file_manager.serve(arcade);
        let ticked = Instant::now();
        let changed = arcade.draw();
        let drawn = Instant::now();
        window.present(arcade.frame(), changed)?;
        arcade.report_times(ticked - woken, drawn - ticked, drawn.elapsed());
    }
    Ok(())
}

fn send_outputs(arcade: &mut Arcade, speaker: &Speaker, pads: &Pads) {
    for output in arcade.outputs() {
        match output {
            Output::Sound(sound) => speaker.play(sound),
            Output::Rumble { pad, strength, ticks } => pads.rumble(pad, strength, ticks),
        }
    }
}
