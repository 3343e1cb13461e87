//! One mode's results over time, and their averages.

use std::fmt::{self, Display};
use std::sync::Arc;

use jiff::tz::TimeZone;

use crate::sim::{Clock, Grouped, TICKS_PER_SECOND};
use crate::store::{Measure, PastResult};
use crate::ui::Date;

/// The games in the running average.
pub(super) const RECENT: usize = 5;

/// Results of one table, the oldest first. Never empty.
pub(super) struct Series {
    pub(super) results: Vec<Arc<PastResult>>,
    /// The index of the best result; of equal ones, the earliest.
    pub(super) best: usize,
    zone: TimeZone,
}

impl Series {
    pub(super) fn new(results: Vec<Arc<PastResult>>, zone: TimeZone) -> Option<Self> {
        let best = (0..results.len()).min_by(|&a, &b| results[a].score.rank(&results[b].score))?;
        Some(Self { results, best, zone })
    }

    pub(super) fn date(&self, at: usize) -> Date {
        Date::new(self.results[at].when, &self.zone)
    }

    pub(super) fn measure(&self) -> Measure {
        self.results[0].score.measure
    }

    pub(super) fn value(&self, at: usize) -> u64 {
        self.results[at].score.value
    }

    /// The mean of up to `count` games, the last of which is `at`.
    pub(super) fn average(&self, at: usize, count: usize) -> u64 {
        mean(self.results[..=at].iter().rev().take(count).map(|it| it.score.value)).unwrap_or(0)
    }

    /// The same for a split, over the games that reached it.
    pub(super) fn average_split(&self, at: usize, milestone: &str) -> Option<u64> {
        let recent = self.results[..=at].iter().rev().take(RECENT);
        mean(recent.filter_map(|it| it.splits.as_ref()?.at(milestone)))
    }
}

fn mean(values: impl Iterator<Item = u64>) -> Option<u64> {
    let (sum, count) =
        values.fold((0, 0), |(sum, count), value| (sum + u128::from(value), count + 1));
    (sum + count / 2).checked_div(count).map(|mean| mean as u64)
}

/// Formats a result or a split.
pub(super) struct Figure(pub(super) Measure, pub(super) u64);

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Measure::Time => write!(f, "{:#}", Clock(self.1.try_into().unwrap_or(u32::MAX))),
            Measure::Points | Measure::Moves => Grouped(self.1).fmt(f),
        }
    }
}

/// Formats the difference between two results or splits.
pub(super) struct Gap {
    pub(super) measure: Measure,
    pub(super) value: u64,
    pub(super) from: u64,
}

impl Gap {
    pub(super) fn is_worse(&self) -> bool {
        if self.measure == Measure::Points {
            self.value < self.from
        } else {
            self.value > self.from
        }
    }
}

impl Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.value.abs_diff(self.from);
        let sign = if self.value < self.from { '-' } else { '+' };
        let second = u64::from(TICKS_PER_SECOND);
        match self.measure {
            _ if size == 0 => f.write_str("equal"),
            Measure::Time if size < 60 * second => {
                write!(f, "{sign}{}.{:02} s", size / second, size % second * 100 / second)
            }
            measure => write!(f, "{sign}{}", Figure(measure, size)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn series(measure: &str, values: &[u64]) -> Series {
        let result = |value: &u64| {
            let score = format!(
                r#"{{"table":"","measure":"{measure}","value":{value},"name":"","seat":0}}"#
            );
            serde_json::from_str(&format!(r#"{{"game":"","when":0,"score":{score}}}"#)).unwrap()
        };
        Series::new(values.iter().map(result).map(Arc::new).collect(), TimeZone::UTC).unwrap()
    }

    #[test]
    fn the_best_is_the_least_time_or_the_most_points_and_averages_look_back() {
        let values = [900, 600, 700, 600, 800, 1000, 1000];
        let (times, points) = (series("time", &values), series("points", &values));
        assert_eq!((times.best, points.best), (1, 5));
        assert_eq!([0, 2, 6].map(|at| times.average(at, RECENT)), [900, 733, 820]);
        assert_eq!(series("points", &[u64::MAX; 2]).average(1, RECENT), u64::MAX);
    }

    #[test]
    fn a_gap_has_a_sign_and_knows_which_way_is_worse() {
        let gap = |measure: Measure, value: u64, from: u64| {
            let gap = Gap { measure, value, from };
            (gap.to_string(), gap.is_worse())
        };
        assert_eq!(gap(Measure::Time, 690, 600), ("+1.50 s".to_owned(), true));
        assert_eq!(gap(Measure::Time, 600, 4500), ("-1:05.00".to_owned(), false));
        assert_eq!(gap(Measure::Points, 1000, 2500), ("-1,500".to_owned(), true));
        assert_eq!(gap(Measure::Moves, 7, 7), ("equal".to_owned(), false));
    }
}
