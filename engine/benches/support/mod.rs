//! Times benchmarks, checks ratios between those of one run, and leaves rows for `summary`.
//!
//! `cargo bench -- WORD` runs only those with WORD in their names.

use std::collections::BTreeMap;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

const WARM_UP: Duration = Duration::from_millis(60);
/// How long a sample takes, unless one call takes longer.
const SAMPLE: Duration = Duration::from_millis(20);
const SAMPLES: usize = 21;

/// What a ratio should reach.
#[allow(dead_code, reason = "each benchmark uses only some kinds of target")]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub struct Suite {
    filter: String,
    /// The median time of one operation in each benchmark that ran.
    nanoseconds: BTreeMap<String, f64>,
    /// For the closing table: its rows, and each missed target.
    summary: String,
}

impl Suite {
    pub fn from_args() -> Self {
        // Cargo passes `--bench`.
        let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
        Self {
            filter: filter.unwrap_or_default(),
            nanoseconds: BTreeMap::new(),
            summary: String::new(),
        }
    }

    /// Measures `work`, each call of which does `operations` operations.
    pub fn bench<T>(&mut self, name: &str, operations: usize, mut work: impl FnMut() -> T) {
        if !name.contains(&self.filter) {
            return;
        }
        let mut time = |calls: u64| -> Duration {
            let start = Instant::now();
            for _ in 0..calls {
                black_box(work());
            }
            start.elapsed()
        };
        let (mut calls, mut elapsed) = (0, Duration::ZERO);
        while elapsed < WARM_UP {
            elapsed += time(calls + 1);
            calls = 2 * calls + 1;
        }
        let calls = (calls as f64 * SAMPLE.div_duration_f64(elapsed)).ceil() as u64;
        let per_sample = calls as f64 * operations as f64;
        let mut samples = [0.0; SAMPLES].map(|_| time(calls).as_secs_f64() * 1e9 / per_sample);
        samples.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| samples[SAMPLES * quarter / 4]);
        println!("{name}: {median:.2} ns an operation (quartiles {low:.2} and {high:.2})");
        self.nanoseconds.insert(name.to_owned(), median);
    }

    /// Names a fixed time, such as one tick, so that ratios can refer to it.
    #[allow(dead_code, reason = "not every benchmark has a budget")]
    pub fn budget(&mut self, name: &str, time: Duration) {
        self.nanoseconds.insert(name.to_owned(), time.as_secs_f64() * 1e9);
    }

    /// Prints the time of `numerator` over that of `denominator`, and whether it is on target.
    pub fn ratio(&mut self, numerator: &str, denominator: &str, target: Target) {
        let (Some(above), Some(below)) =
            (self.nanoseconds.get(numerator), self.nanoseconds.get(denominator))
        else {
            return;
        };
        let ratio = above / below;
        let (met, bound, limit) = match target {
            Target::AtLeast(limit) => (ratio >= limit, "at least", limit),
            Target::AtMost(limit) => (ratio <= limit, "at most", limit),
        };
        let line = format!("{numerator} : {denominator} = {ratio:.3}, for {bound} {limit}");
        println!("{} {line}", if met { "met:" } else { "MISSED:" });
        if !met {
            self.summary += &format!("MISSED: {line}\n");
        }
    }

    /// Gives the closing table the slowest benchmark whose name starts with `ours`, and how many
    /// times as long `plain` takes.
    pub fn headline(&mut self, label: &str, ours: &str, plain: Option<&str>) {
        let times = self.nanoseconds.iter().filter(|(name, _)| name.starts_with(ours));
        let Some(time) = times.map(|(_, &time)| time).max_by(f64::total_cmp) else { return };
        let (amount, unit) = if time < 1e4 { (time, "ns") } else { (time / 1e6, "ms") };
        let plain = plain.and_then(|plain| self.nanoseconds.get(plain));
        let ratio = plain.map_or(String::new(), |plain| format!("{:.0}x", plain / time));
        self.summary += &format!("{label:44}{amount:8.2} {unit}{ratio:>12}\n");
    }
}

impl Drop for Suite {
    fn drop(&mut self) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("summary");
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join(env!("CARGO_CRATE_NAME")), &self.summary))
            .expect("the target folder can be written");
    }
}
