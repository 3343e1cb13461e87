//! What reaches the screen is the arcade's frame, pixel for pixel.

use blockparty::{Arcade, Key, Signal};

use crate::rig::{Area, Desk, Game, Process, wait_until};

const STILL: &str = "[display]\nreduced-motion = true\n";

/// Goes from the street to the display options, and gives the frame that should result.
fn open_options(desk: &Desk) -> Vec<u32> {
    let mut arcade = Arcade::headless(&desk.path("home"), 0);
    for key in [Key::Escape, Key::Left, Key::Enter] {
        arcade.signal(Signal::Key(key, true));
        arcade.signal(Signal::Key(key, false));
    }
    (0..60).for_each(|_| arcade.tick());
    arcade.draw();
    assert_eq!(arcade.screen(), "options");
    desk.tap("Escape Left Return");
    arcade.frame().to_vec()
}

/// Waits for `window` to show `frame` centred at `scale`, with black around it.
#[track_caller]
fn expect(desk: &Desk, window: Area, frame: &[u32], scale: usize) {
    let left = (window.width - Arcade::WIDTH * scale) / 2;
    let top = (window.height - Arcade::HEIGHT * scale) / 2;
    let pixel = |index: usize| {
        let x = (index % window.width).checked_sub(left)? / scale;
        let y = (index / window.width).checked_sub(top)? / scale;
        (x < Arcade::WIDTH && y < Arcade::HEIGHT).then(|| frame[y * Arcade::WIDTH + x])
    };
    let picture: Vec<_> =
        (0..window.width * window.height).map(|i| pixel(i).unwrap_or(0)).collect();
    wait_until(&format!("the frame at {scale}x"), || desk.screen.pixels(window) == picture);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn any_window_shows_the_frame_at_a_whole_scale() {
    let desk = Desk::new();
    desk.set(STILL);
    // In the middle of the screen, the pointer would pick a row as the menu moves under it.
    desk.xdotool("mousemove 1919 1079");
    let game = desk.open("");
    let frame = open_options(&desk);
    expect(&desk, Area { x: 320, y: 180, width: 1280, height: 720 }, &frame, 2);
    for (width, height, scale) in [(1920, 1080, 3), (1500, 1001, 2), (1, 1, 0), (700, 800, 1)] {
        desk.xdotool(&format!(
            "windowmove {0} 0 0 windowsize --sync {0} {width} {height}",
            game.window
        ));
        if scale > 0 {
            expect(&desk, Area { x: 0, y: 0, width, height }, &frame, scale);
        }
    }
    game.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_still_screen_is_painted_again_after_being_hidden() {
    let desk = Desk::new();
    desk.set(STILL);
    let game = desk.open("");
    let (window, frame) = (desk.area_of(&game.window), open_options(&desk));
    expect(&desk, window, &frame, 2);
    desk.xdotool(&format!("windowunmap --sync {}", game.window));
    assert!(!desk.screen.is_lit(window));
    desk.xdotool(&format!("windowmap {}", game.window));
    expect(&desk, window, &frame, 2);
    game.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_scale_and_scanlines_follow_the_options_at_once() {
    let desk = Desk::new();
    desk.set(STILL);
    let game = desk.open("");
    open_options(&desk);
    desk.tap("Down Right");
    let whole_screen = Area { x: 0, y: 0, width: 1920, height: 1080 };
    let last_row = Area { y: 1079, height: 1, ..whole_screen };
    wait_until("a larger window", || desk.screen.is_lit(last_row));
    assert_eq!(desk.area_of(&desk.focus("^Block Party$")), whole_screen);

    let plain = desk.screen.pixels(last_row);
    desk.tap("Down Down Right");
    wait_until("a scanline", || {
        desk.screen.pixels(last_row).iter().zip(&plain).all(|(a, b)| a < b)
    });
    assert!(desk.screen.pixels(Area { y: 1078, ..last_row }) == plain);
    game.quit();
}

/// A compositor in a window of the X server, with a socket named `wayland`.
fn start_weston(desk: &Desk) -> Process {
    let options = "--backend=x11-backend.so --use-pixman --no-config --shell=kiosk-shell.so \
                   --socket=wayland --width=1400 --height=800";
    let weston = desk.start("weston", &options.split(' ').collect::<Vec<_>>());
    wait_until("weston", || desk.path("wayland").exists());
    weston
}

#[test]
#[ignore = "needs Xvfb, xdotool and weston"]
fn wayland_shows_the_frame_and_takes_keys() {
    let desk = Desk::new();
    desk.set(STILL);
    let _weston = start_weston(&desk);
    // Keys go to the window under the pointer. Its last pixel hides the arrow that weston draws.
    desk.xdotool("mousemove 1399 799");

    let mut command = desk.blockparty("");
    command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland");
    let game = Game::start(&desk, command);
    let picture = Area { x: 60, y: 40, width: 1280, height: 720 };
    wait_until("the first frame", || desk.screen.is_lit(Area { height: 1, ..picture }));
    let frame = open_options(&desk);
    expect(&desk, picture, &frame, 2);
    desk.tap("ctrl+q");
    assert!(game.wait().success(), "{}", game.terminal());
}

#[test]
#[ignore = "needs Xvfb, xdotool and weston"]
fn x11_is_preferred_to_wayland_and_wayland_to_nothing() {
    let desk = Desk::new();
    let _weston = start_weston(&desk);
    let mut command = desk.blockparty("");
    command.env("WAYLAND_DISPLAY", "wayland");
    Game::start(&desk, command).shown().quit();

    let mut command = desk.blockparty("");
    command.env("WAYLAND_DISPLAY", "wayland").env("WAYLAND_DEBUG", "1").env("DISPLAY", "nonsense");
    let game = Game::start(&desk, command);
    wait_until("a Wayland window", || game.terminal().contains("set_title(\"Block Party\")"));
}
