//! What every game shares: records, the timeline, the store and the screens around play.

mod backups;
mod clipboard;
mod commands;
mod crashes;
mod evening;
mod finding;
mod frames;
mod frozen;
mod keeping;
mod layering;
mod library;
mod links;
mod manual;
mod menus;
mod monkey;
mod race;
mod records;
mod safety;
mod sharing;
mod timeline;
mod touch;

use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The program, with its files in `home` and no display.
fn program(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blockparty"));
    command.env("BLOCKPARTY_HOME", home).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Spins, since a write is over in a millisecond or so.
fn wait_until(what: &str, mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        thread::sleep(Duration::from_micros(50));
    }
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
