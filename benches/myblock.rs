//! The fit solver on its hardest known lists, making Survey puzzles, and drawing live play.

#[path = "../engine/benches/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use blockparty::bots::myblock::{Fitter, Turning};
use blockparty::rules::myblock::survey::{Grade, Puzzle};
use blockparty::rules::myblock::{MyBlock, Shape, Size};
use blockparty::{Arcade, Key, Signal};
use support::{Suite, Target};

/// Found by hill climbing on the number of positions searched. A list is hardest when it only
/// just fails to fit, since then the whole search must be made.
const LISTS: &[(Turning, &str)] = &[
    (Turning::Never, "1x1 1x2 1x7 2x1 2x1 2x2 2x2 3x1 5x1"),
    (Turning::Never, "1x2 2x1 2x1 2x2 4x1 4x1 4x2 5x1"),
    (Turning::Never, "1x1 1x1 1x2 2x1 2x1 2x2 4x1 4x2 4x2"),
    (Turning::Allowed, "1x1 1x2 1x4 1x4 2x1 2x4 7x2"),
    (Turning::Allowed, "1x1 1x1 1x4 2x2 2x4 2x5 3x1 4x1"),
];
const SEEDS: u64 = 500;

fn fit(suite: &mut Suite, size: Size) {
    suite.budget("100 ms", Duration::from_millis(100));
    let block = MyBlock::from(size);
    for &(turning, list) in LISTS {
        let houses: Vec<Shape> = list.split(' ').map(|house| house.parse().unwrap()).collect();
        let name = format!("fit/{turning:?}/{list}");
        suite.bench(&name, 1, || Fitter::new(&block, &houses, turning).take(2).count());
        suite.ratio(&name, "100 ms", Target::AtMost(1.0));
    }
}

/// A player waits for one puzzle and not for the mean, so the slowest seed is measured.
fn survey(suite: &mut Suite, size: Size) {
    suite.budget("50 ms", Duration::from_millis(50));
    for &grade in Grade::ALL {
        let generate = |seed: u64| Puzzle::generate(size, grade, seed).unwrap();
        let time = |seed: u64| {
            let start = Instant::now();
            std::hint::black_box(generate(seed));
            start.elapsed()
        };
        let slowest = (0..SEEDS).max_by_key(|&seed| time(seed).min(time(seed))).unwrap();
        let name = format!("survey/{size}/{grade}/slowest of {SEEDS} seeds");
        suite.bench(&name, 1, || generate(slowest));
        suite.ratio(&name, "50 ms", Target::AtMost(1.0));
    }
}

/// The busiest states of live play, which no replay shows.
fn screens(suite: &mut Suite) {
    suite.budget("0.3 ms", Duration::from_micros(300));
    let cottage = |n: i32| format!("house {} {} {} 1 1\n", n + 1, 1 + n / 4 * 2, 1 + n % 4 * 2);
    let cottages = format!("myblock\n{}", (0..16).map(cottage).collect::<String>());
    let states: [(&str, &str, &[Key]); 5] = [
        ("sixteen houses", &cottages, &[]),
        ("tools", &cottages, &[Key::Tab]),
        ("largest house", "myblock\nhouse 1 1 1 8 8", &[]),
        ("sizing", "myblock", &[Key::Enter, Key::Right]),
        ("survey hint", "survey\ngrade hard\nseed 5", &[Key::H; 61]),
    ];
    for (state, game, keys) in states {
        let home = tempfile::tempdir().unwrap();
        let record = home.path().join("start.txt");
        std::fs::write(&record, format!("blockparty record 2\nsize 10x10\ngame {game}")).unwrap();
        let mut arcade = Arcade::headless(home.path(), 1);
        arcade.play(&record).unwrap();
        for &key in keys {
            [true, false].into_iter().for_each(|is_down| arcade.signal(Signal::Key(key, is_down)));
        }
        (0..60).for_each(|_| arcade.tick());
        assert_eq!(arcade.screen(), "play");
        let name = format!("draw/{state}");
        suite.bench(&name, 1, || {
            arcade.tick();
            assert!(arcade.draw());
        });
        suite.ratio(&name, "0.3 ms", Target::AtMost(1.0));
    }
}

fn main() {
    let mut suite = Suite::from_args();
    let largest = Size::new(10, 10).unwrap();
    fit(&mut suite, largest);
    survey(&mut suite, largest);
    screens(&mut suite);
    suite.headline("MyBlock: fit the hardest list", "fit/", None);
    suite.headline("Survey: make the slowest puzzle", "survey/", None);
}
