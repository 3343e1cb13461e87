//! Seeking in, checking and saving a one-hour game.

#[path = "../tests/support/hour.rs"]
mod hour;
#[path = "../engine/benches/support/mod.rs"]
mod support;

use std::time::Duration;

use blockparty::rules::tetris::Tetris;
use blockparty::sim::{Seat, Timeline};
use hour::{HOUR, hour_of_tetris};
use support::{Suite, Target};

fn main() {
    let mut suite = Suite::from_args();
    let mut timeline = hour_of_tetris();
    let text = timeline.record().to_string();
    let (commands, lines) = (timeline.entries().len(), timeline.state().player(Seat(0)).lines());
    println!("one hour: {commands} commands, {lines} lines, {} KiB as text\n", text.len() >> 10);

    suite.budget("one frame", Duration::from_secs(1) / 60);
    suite.budget("one hour", Duration::from_secs(3600));
    // An autosave does this much on the frame's thread; the text is made on another.
    suite.bench("timeline/copy for a save", 1, || timeline.record());
    suite.bench("timeline/read and check", 1, || {
        Timeline::<Tetris>::load(text.parse().expect("a record")).expect("no drift")
    });
    // A snapshot stands just before each check line, so the tick before one is the slowest.
    let checks = text.lines().filter(|line| line.contains(" check "));
    let ticks = checks.filter_map(|line| line.split(' ').next()?.parse::<u32>().ok());
    let slowest: Vec<u32> = ticks.map(|tick| tick - 1).filter(|&tick| tick < HOUR - 1).collect();
    suite.bench("timeline/slowest seeks", slowest.len(), || {
        slowest.iter().for_each(|&tick| timeline.seek(tick));
    });

    suite.ratio("timeline/slowest seeks", "one frame", Target::AtMost(1.0));
    suite.ratio("one hour", "timeline/read and check", Target::AtLeast(10_000.0));
    suite.ratio("timeline/copy for a save", "one frame", Target::AtMost(0.1));
    suite.headline("An hour's replay: the slowest seeks", "timeline/slowest seeks", None);
    suite.headline("An hour's replay: read and check", "timeline/read and check", None);
}
