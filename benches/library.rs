//! Starting, and opening each list, in a home with 20,000 replays and results.

#[path = "../tests/support/large_home.rs"]
mod large_home;
#[path = "../tests/support/mod.rs"]
mod player;
#[path = "../engine/benches/support/mod.rs"]
mod support;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use blockparty::Arcade;
use blockparty::Key::{Enter, Escape, Tab};
use blockparty::internals::Threads;
use blockparty::internals::sharing::SharingExt;
use player::Player;
use support::{Suite, Target};

const REPLAYS: usize = 20_000;
/// Without wipes and moving scenery, a screen stops drawing once it has all that it shows.
const SETTINGS: &str = "[display]\nreduced-motion = true\n";

/// Up to the first frame.
fn start(home: &Path) -> Arcade {
    let mut arcade = Arcade::on_disk(home, &Threads);
    arcade.draw();
    arcade
}

/// Starts again, and reports how long the background takes to read the home.
fn restart(player: &mut Player, suite: &mut Suite, name: &str) {
    player.arcade.shut_down();
    let began = Instant::now();
    player.arcade = start(player.home());
    while !player.wait(1).arcade.has_read_library() {
        thread::sleep(Duration::from_millis(1));
    }
    report(suite, name, began.elapsed());
}

fn report(suite: &mut Suite, name: &str, time: Duration) {
    println!("{name}: {time:.1?}");
    suite.budget(name, time);
}

fn settle(player: &mut Player) {
    while player.wait(1).arcade.draw() {
        thread::sleep(Duration::from_millis(2));
    }
}

fn open(player: &mut Player, suite: &mut Suite, label: &str) {
    player.select(label);
    suite.bench(&format!("library/open {label}"), 1, || {
        player.tap(&[Enter]).arcade.draw();
        player.tap(&[Escape]);
    });
    suite.ratio(&format!("library/open {label}"), "100 ms", Target::AtMost(1.0));
}

fn main() {
    let mut suite = Suite::from_args();
    let (empty, mut player) = (Player::with_settings(SETTINGS), Player::with_settings(SETTINGS));
    for folder in ["replays", "saves", "dailies", "progress"] {
        fs::create_dir(player.home().join(folder)).expect("a folder");
    }
    for (path, text) in large_home::files(REPLAYS) {
        fs::write(player.home().join(path), text).expect("a file");
    }
    suite.budget("100 ms", Duration::from_millis(100));
    suite.bench("library/start, empty", 1, || start(empty.home()));
    suite.bench("library/start", 1, || start(player.home()));
    suite.ratio("library/start", "library/start, empty", Target::AtMost(1.2));

    restart(&mut player, &mut suite, "library/first reading, in the background");
    restart(&mut player, &mut suite, "library/later readings, in the background");

    for name in ["library/progress, first after a start", "library/progress, again"] {
        player.select("Scores");
        let began = Instant::now();
        settle(player.tap(&[Enter, Tab]).sees("progress"));
        report(&mut suite, name, began.elapsed());
        suite.ratio(name, "100 ms", Target::AtMost(1.0));
        player.tap(&[Escape]);
    }
    for label in ["Replays", "Scores", "Survey", "Tetris"] {
        open(&mut player, &mut suite, label);
    }
    open(player.choose("Survey"), &mut suite, "Daily puzzle");
    open(
        player.tap(&[Escape]).choose("Tetris").select("Continue").tap(&[Tab]),
        &mut suite,
        "Saved games",
    );
    suite.headline("Slowest list to open, with 20,000 replays", "library/open", None);
}
