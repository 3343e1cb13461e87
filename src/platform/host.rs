//! The desktop as a host.

use std::path::Path;
use std::rc::Rc;
use std::thread;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::disk::Disk;
use super::{ChildProcesses, SystemRandom, Tcp};
use crate::app::{Arcade, Host};
use crate::host::{Clock, FixedClock, Inline, Jobs, Task};
use crate::store::Home;
use crate::ui::Capabilities;

struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn time_zone(&self) -> TimeZone {
        TimeZone::system()
    }
}

/// Gives each job a thread.
pub struct Threads;

impl Jobs for Threads {
    fn run(&self, task: Task) {
        // If no thread can start, the task is dropped and its job fails.
        thread::Builder::new().spawn(|| Inline.run(task)).ok();
    }
}

pub(crate) fn desktop() -> Host {
    Host {
        home: usual_home(),
        jobs: &Threads,
        network: Rc::new(Tcp::new()),
        programs: &ChildProcesses,
        capabilities: Capabilities::ALL,
    }
}

/// The home of whoever runs the program.
pub(crate) fn usual_home() -> Home {
    Home::new(Disk::usual(), SystemClock, SystemRandom)
}

pub(crate) fn home_in(folder: &Path) -> Home {
    Home::new(Disk::inside(folder), SystemClock, SystemRandom)
}

/// An arcade whose jobs finish at once, and whose network is simulated.
fn headless(home: Home, seed: u64) -> Arcade {
    Arcade::on(Host { home, programs: &ChildProcesses, ..Host::in_memory(seed) }, seed)
}

impl Arcade {
    /// An arcade that keeps its files in `home` and draws its games' seeds from `seed`.
    ///
    /// A tick waits for any bot that is thinking, so the same input gives the same games.
    pub fn headless(home: &Path, seed: u64) -> Self {
        headless(home_in(home), seed)
    }

    /// The same, with a clock that stands at `now`, in UTC.
    pub(crate) fn headless_at(home: &Path, seed: u64, now: Timestamp) -> Self {
        headless(Home::new(Disk::inside(home), FixedClock(now), SystemRandom), seed)
    }
}
