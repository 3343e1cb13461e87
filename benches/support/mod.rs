//! Criterion, plus a closing table of ratios between benchmarks of the same run.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;

/// What a ratio should reach.
#[allow(dead_code, reason = "each benchmark uses only some kinds of target")]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub struct Suite {
    criterion: Criterion,
    /// The median time of one operation in each benchmark that ran.
    nanoseconds: BTreeMap<String, f64>,
}

impl Suite {
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_millis(1500))
            .sample_size(30)
            .configure_from_args();
        Self { criterion, nanoseconds: BTreeMap::new() }
    }

    /// Measures `work`, each call of which does `operations` operations.
    pub fn bench<T>(&mut self, name: &str, operations: usize, mut work: impl FnMut() -> T) {
        let mut samples = Vec::new();
        self.criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let start = Instant::now();
                for _ in 0..calls {
                    black_box(work());
                }
                let elapsed = start.elapsed();
                samples.push(elapsed.as_secs_f64() * 1e9 / (calls as f64 * operations as f64));
                elapsed
            });
        });
        samples.sort_by(f64::total_cmp);
        if let Some(&median) = samples.get(samples.len() / 2) {
            println!("{name}: {median:.2} ns an operation\n");
            self.nanoseconds.insert(name.to_owned(), median);
        }
    }

    /// Names a fixed time, such as one tick, so that ratios can refer to it.
    #[allow(dead_code, reason = "not every benchmark has a budget")]
    pub fn budget(&mut self, name: &str, time: Duration) {
        self.nanoseconds.insert(name.to_owned(), time.as_secs_f64() * 1e9);
    }

    /// Prints the time of `numerator` over that of `denominator`, and whether it is on target.
    pub fn ratio(&self, numerator: &str, denominator: &str, target: Target) {
        let (Some(above), Some(below)) =
            (self.nanoseconds.get(numerator), self.nanoseconds.get(denominator))
        else {
            println!("ratio {numerator} : {denominator} not measured in this run");
            return;
        };
        let ratio = above / below;
        let (met, bound, limit) = match target {
            Target::AtLeast(limit) => (ratio >= limit, "at least", limit),
            Target::AtMost(limit) => (ratio <= limit, "at most", limit),
        };
        let verdict = if met { "met" } else { "MISSED" };
        println!("ratio {numerator} : {denominator} = {ratio:.3} ({bound} {limit}: {verdict})");
    }
}
