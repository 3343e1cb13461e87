//! Drawing each game's screens in replays and in live play, and upscaling a frame.

#[path = "../engine/benches/support/mod.rs"]
mod support;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use blockparty::internals::methods::*;
use blockparty::internals::upscale;
use blockparty::{Arcade, Key, Signal};
use support::{Suite, Target};

/// Draws a frame although nothing has changed. The mouse is off the picture, so it does nothing.
fn redraw(arcade: &mut Arcade) {
    arcade.signal(Signal::MouseMove(-1, -1));
    assert!(arcade.draw());
}

fn wait(arcade: &mut Arcade, ticks: u32) {
    (0..ticks).for_each(|_| arcade.tick());
}

fn tap(arcade: &mut Arcade, key: Key) {
    arcade.signal(Signal::Key(key, true));
    arcade.signal(Signal::Key(key, false));
}

/// A replay, at the start of its last stretch.
fn replay(home: &Path, record: &Path) -> Arcade {
    let mut arcade = Arcade::headless(home, 1);
    arcade.watch(record).expect("a frozen record");
    (0..40).for_each(|_| tap(&mut arcade, Key::PageDown));
    (0..2).for_each(|_| tap(&mut arcade, Key::PageUp));
    arcade
}

/// A live game, set up by the header of a record.
fn live(home: &Path, header: &str) -> Arcade {
    fs::write(home.join("settings.toml"), "tetris.countdown = 'never'").expect("a temporary file");
    let path = home.join("live.txt");
    fs::write(&path, format!("blockparty record 2\n{header}\n")).expect("a temporary file");
    let mut arcade = Arcade::headless(home, 1);
    arcade.play(&path).expect("a valid record");
    while arcade.screen() != "play" {
        arcade.tick();
    }
    arcade
}

/// Tetris from 16 rows, which four upright Is clear.
fn tall_tetris(options: &str) -> String {
    format!("game tetris\n{options}\nboard {}\nqueue IIII", ["JJLLSSZZT."; 16].join("/"))
}

/// Stops a game at the moment that is slowest to draw, of its next 15 seconds. The keys are
/// pressed in turn, four a second.
fn busiest_moment(open: impl Fn() -> Arcade, keys: &[Key]) -> Arcade {
    const SEARCHED_TICKS: usize = 900;
    const TICKS_A_KEY: usize = 15;
    let advance = |arcade: &mut Arcade, tick: usize| {
        if tick.is_multiple_of(TICKS_A_KEY) && !keys.is_empty() {
            tap(arcade, keys[tick / TICKS_A_KEY % keys.len()]);
        }
        arcade.tick();
    };
    let mut arcade = open();
    let screen = arcade.screen();
    let cost = |&tick: &usize| {
        advance(&mut arcade, tick);
        // The least of three, so that an interruption does not pass for a busy frame.
        let timed = |_| {
            let start = std::time::Instant::now();
            redraw(&mut arcade);
            start.elapsed()
        };
        // A game may end within the search, and its result is another screen.
        (0..3).map(timed).min().filter(|_| arcade.screen() == screen)
    };
    let busiest = (0..SEARCHED_TICKS).max_by_key(cost).unwrap_or(0);
    let mut arcade = open();
    (0..=busiest).for_each(|tick| advance(&mut arcade, tick));
    arcade
}

fn main() {
    let mut suite = Suite::from_args();
    let home = tempfile::tempdir().expect("a temporary folder");
    let mut screens = Vec::new();
    let mut measure = |name: &str, arcade: &mut Arcade| {
        screens.push(format!("frame/{name}"));
        suite.bench(&screens[screens.len() - 1], 1, || redraw(arcade));
    };

    let mut arcade = Arcade::headless(home.path(), 1);
    wait(&mut arcade, 1800);
    measure("title", &mut arcade);
    tap(&mut arcade, Key::Enter);
    wait(&mut arcade, 30);
    measure("set-up", &mut arcade);
    let frame = arcade.frame().to_vec();

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/records");
    let entries = fs::read_dir(&folder).expect("the frozen records").flatten();
    let mut records: Vec<_> = entries.map(|entry| entry.path()).collect();
    records.sort();
    for record in &records {
        let name = record.file_stem().unwrap_or_default().to_string_lossy();
        measure(&name, &mut busiest_moment(|| replay(home.path(), record), &[]));
    }
    use Key::{Down, Enter, Left, Right, Space, Up, X};
    let games: [(&str, &str, &[Key]); 4] = [
        ("tetris", &tall_tetris("mode marathon"), &[X, Right, Right, Right, Right, Space]),
        ("2048", "game 2048\nsize 6x6", &[Left, Down, Right, Up]),
        ("myblock", "game myblock", &[Enter, Right, Down, Enter, Right]),
        ("survey", "game survey\nsize 10x10\ngrade hard", &[Enter, Right, Down, Enter, Right]),
    ];
    for (name, header, keys) in games {
        let mut arcade = busiest_moment(|| live(home.path(), header), keys);
        assert_eq!(arcade.screen(), "play", "{name}");
        measure(&format!("live {name}"), &mut arcade);
    }
    arcade.play(&folder.join("tetris-versus.txt")).expect("a frozen record");
    wait(&mut arcade, 200);
    measure("result", &mut arcade);

    let parties = [("party/one person", "3"), ("party/four people", "none none none 3 3 3 3")];
    for (name, line_up) in parties {
        let header = tall_tetris(&format!("mode versus\nplayers 8\ncpu {line_up}\ncpu-speed 300"));
        let mut arcade = busiest_moment(|| live(home.path(), &header), &[]);
        assert_eq!(arcade.screen(), "play");
        suite.bench(name, 1, || redraw(&mut arcade));
    }
    suite.budget("0.6 ms", Duration::from_micros(600));
    parties.iter().for_each(|(name, _)| suite.ratio(name, "0.6 ms", Target::AtMost(1.0)));

    let (source, mut target) = (vec![1; 1920 * 1080], vec![0_u32; 1920 * 1080]);
    suite.bench("upscale/plain copy", 1, || black_box(&mut target).copy_from_slice(&source));
    for (name, scanlines) in [("upscale/1080p", false), ("upscale/1080p with scanlines", true)] {
        suite.bench(name, 1, || {
            upscale(&frame, Arcade::WIDTH, 3, scanlines, black_box(&mut target))
        });
        suite.ratio(name, "upscale/plain copy", Target::AtMost(1.5));
    }
    suite.budget("0.3 ms", Duration::from_micros(300));
    screens.iter().for_each(|screen| suite.ratio(screen, "0.3 ms", Target::AtMost(1.0)));
    suite.headline("Frame: live Tetris", "frame/live tetris", None);
    suite.headline("Frame: the busiest screen", "frame/", None);
    suite.headline("Frame: Versus for eight", "party/", None);
}
