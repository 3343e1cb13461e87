//! What the whole program costs in a real window with sound, beside Debian's LTris.
//!
//! `cargo bench --bench weight` takes about five minutes, on Linux. It needs the `ltris` package
//! and what `.ci/run` installs, so a plain `cargo bench` leaves it out.

mod keyboard;
#[path = "../../tests/window/rig/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the window tests use the rest")]
mod rig;

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use keyboard::Keyboard;
use rig::{Area, Desk, Game, Process, sleep, wait_until};
use x11::keysym::{XK_Down, XK_Left, XK_Right, XK_Up, XK_p};

const LTRIS: &str = "/usr/games/ltris";
/// The first window, one that no whole scale fills, and the whole screen. LTris has 640x480.
const WINDOWS: [(usize, usize); 3] = [(1280, 720), (1600, 900), (1920, 1080)];
const MOST_OF_LTRIS: f64 = 0.6;
const STARTS: usize = 21;
const SPELL: Duration = Duration::from_secs(20);
const PRESSES: u64 = 200;

fn main() {
    let desk = Desk::new();
    let _pulse = desk.start_pulse();
    let keyboard = Keyboard::open(&desk.display);
    let mut ours = desk.command(rig::binary());
    let mut theirs = desk.command(LTRIS);

    println!("{:32}{:>12}{:>12}", "", "Block Party", "LTris");
    // In turns, so that both meet the same machine.
    let starts = [(); STARTS].map(|()| [&mut ours, &mut theirs].map(|it| start_time(&desk, it)));
    for (stage, name) in
        ["Start to first frame, ms", "  to the end of any fade-in"].iter().enumerate()
    {
        row(name, [0, 1].map(|game| spread(starts.map(|pair| pair[game][stage]).into())[0]));
    }

    let bytes = fs::metadata(rig::binary()).unwrap().len();
    row("Binary, MB", [bytes as f64 / 1e6]);

    let [small, uneven, full] = WINDOWS.map(|(width, height)| {
        let mut command = desk.command(rig::binary());
        command.args(["tetris", "--seed", "1"]);
        let game = Game::start(&desk, command).shown();
        let id = &game.window;
        desk.xdotool(&format!("windowmove {id} 0 0 windowsize {id} {width} {height}"));
        Load::measure(&desk, &keyboard, &game.process)
    });
    let ltris = Process::start(&mut theirs);
    desk.focus("^LTris$");
    sleep(1000);
    // New Game, from Demo to Classic, Start Game.
    desk.xdotool("key --delay 300 Down Return Down Down Down Down Down Return Up Up Up Up Return");
    let loads = [small, uneven, full, Load::measure(&desk, &keyboard, &ltris)];
    drop(ltris);
    let [small, uneven, full] = WINDOWS.map(|(width, height)| format!("{width}x{height}"));
    println!("\n{:32}{small:>12}{uneven:>12}{full:>12}{:>12}", "", "LTris");
    row("Peak resident memory, MiB", loads.map(|load| load.mebibytes));
    row("CPU playing, % of a core", loads.map(|load| load.playing[0]));
    row("  and the X server's", loads.map(|load| load.playing[1]));
    row("CPU paused, % of a core", loads.map(|load| load.paused[0]));
    row("  and the X server's", loads.map(|load| load.paused[1]));
    let [.., ours, theirs] = loads.map(|load| load.playing);
    let with_server = (ours[0] + ours[1]) / (theirs[0] + theirs[1]);
    println!(
        "Playing at {full} takes {:.2} of LTris's CPU, or {with_server:.2} with the X server's \
         (target: at most {MOST_OF_LTRIS})",
        ours[0] / theirs[0]
    );

    responsiveness(&desk, &keyboard);
}

fn row<const N: usize>(name: &str, figures: [f64; N]) {
    println!("{name:32}{}", figures.map(|figure| format!("{figure:12.2}")).concat());
}

/// The median, the 99th percentile and the longest, in milliseconds.
fn spread(mut times: Vec<Duration>) -> [f64; 3] {
    times.sort();
    [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3)
}

/// The times until something is drawn, and until it has stopped changing: LTris fades in from black.
fn start_time(desk: &Desk, command: &mut Command) -> [Duration; 2] {
    // The last rows of our window, which is centred, and of LTris's, which is in the corner.
    let feet = [(320, 899), (0, 479)].map(|(x, y)| Area { x, y, width: 320, height: 1 });
    let is_shown = || feet.iter().any(|&foot| desk.screen.is_lit(foot));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let process = Process::start(command);
    wait_until("the first frame", is_shown);
    let first = start.elapsed();
    let look = || feet.map(|foot| desk.screen.pixels(foot));
    let (mut settled, mut picture) = (first, look());
    wait_until("a steady picture", || {
        let now = look();
        if now != picture {
            (settled, picture) = (start.elapsed(), now);
        }
        start.elapsed() > settled + Duration::from_millis(150)
    });
    drop(process);
    wait_until("an empty screen", || !is_shown());
    [first, settled]
}

/// Each CPU figure is for the game, and then for the X server.
#[derive(Clone, Copy)]
struct Load {
    playing: [f64; 2],
    paused: [f64; 2],
    mebibytes: f64,
}

impl Load {
    /// Plays a game that has just begun, at five keys a second, and then pauses it.
    fn measure(desk: &Desk, keyboard: &Keyboard, game: &Process) -> Self {
        let percent_during = |keys: &[u32]| {
            sleep(4000);
            let used = || [game, &desk.server].map(cpu_seconds);
            let (start, before) = (Instant::now(), used());
            let mut keys = keys.iter().cycle();
            while start.elapsed() < SPELL {
                keys.next().into_iter().for_each(|&key| keyboard.tap(key, 60));
                sleep(140);
            }
            let (time, after) = (start.elapsed().as_secs_f64(), used());
            [0, 1].map(|index| 100.0 * (after[index] - before[index]) / time)
        };
        let playing = percent_during(&[XK_Left, XK_Up, XK_Left, XK_Down, XK_Right, XK_Right]);
        let status = fs::read_to_string(format!("/proc/{}/status", game.id())).unwrap();
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        let mebibytes = peak.unwrap().parse::<f64>().unwrap() / 1024.0;
        keyboard.tap(XK_p, 60);
        Self { playing, paused: percent_during(&[]), mebibytes }
    }
}

/// Of all its threads, ended ones too.
fn cpu_seconds(process: &Process) -> f64 {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes one value, through a pointer to a local of its type.
    let failed = unsafe {
        libc::clock_getcpuclockid(process.id() as libc::pid_t, &mut clock) != 0
            || libc::clock_gettime(clock, &mut time) != 0
    };
    assert!(!failed, "the process has ended");
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// Moves a weightless piece left and right for a minute, watching and listening.
fn responsiveness(desk: &Desk, keyboard: &Keyboard) {
    desk.set("[sound]\nmusic = 0\n");
    let recorder = desk.record();
    let game = desk.play("tetris --mode practice --queue O --gravity 0");
    sleep(4000);
    let window = desk.area_of(&game.window);
    let keys = [XK_Left, XK_Right];
    let shots = [0, 1, 0, 1, 0, 1].map(|key| {
        keyboard.tap(keys[key], 30);
        sleep(470);
        desk.screen.pixels(window)
    });
    let follows_keys = |&at: &usize| {
        shots[0][at] != shots[1][at] && (2..6).all(|shot| shots[shot][at] == shots[shot - 2][at])
    };
    // The lowest such pixel is the last to be sent.
    let at = (0..shots[0].len()).rev().find(follows_keys).expect("the piece does not move");
    let (x, y) = (window.x + at % window.width, window.y + at / window.width);
    let pixel = || desk.screen.pixels(Area { x, y, width: 1, height: 1 })[0];

    let (mut pressed, mut seen, mut heard) = (Vec::new(), Vec::new(), Vec::new());
    for press in 0..PRESSES {
        // Uneven waits, so that presses fall at every moment of a tick.
        sleep(230 + press * 7 % 17);
        recorder.wait_for_silence(60);
        let side = press as usize % 2;
        let start = Instant::now();
        keyboard.tap(keys[side], 0);
        wait_until("the piece to move", || pixel() == shots[side][at]);
        seen.push(start.elapsed());
        heard.push(recorder.wait_for_sound() - start);
        pressed.push(start);
    }
    game.quit();
    println!("\n{:32}{:>12}{:>12}{:>12}", "", "median", "99%", "longest");
    row("Key press to frame, ms", spread(seen));
    row("Key press to sound, ms", spread(heard));

    let entries = game.entries();
    let ticks = entries.iter().filter(|entry| entry.2.starts_with('+')).skip(shots.len());
    let seconds = pressed.iter().map(|&at| (at - pressed[0]).as_secs_f64());
    let points: Vec<_> = seconds.zip(ticks.map(|entry| entry.0 as f64)).collect();
    assert_eq!(points.len(), pressed.len(), "presses were lost");
    println!("Tick rate over {:.0} s: {:.3} Hz", points[points.len() - 1].0, slope(&points));
}

/// By least squares.
fn slope(points: &[(f64, f64)]) -> f64 {
    let mean_x = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let rise: f64 = points.iter().map(|(x, y)| (x - mean_x) * y).sum();
    rise / points.iter().map(|(x, _)| (x - mean_x).powi(2)).sum::<f64>()
}
