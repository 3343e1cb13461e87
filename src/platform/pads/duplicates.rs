//! Silences the second device of a pad that shows up twice, as one does under Steam or DS4Windows.
//!
//! Nothing but their behaviour links the two devices. So a pad is heard only once it has made a
//! move that no heard pad made at the same moment.

use std::time::{Duration, Instant};

use crate::input::{Button, PadId, Signal, Stick};

/// The most time between a move and its copy. A second pad's first press is delayed by this much.
const SAME_MOMENT: Duration = Duration::from_millis(25);
/// The two devices scale a stick differently, so any lean accounts for a firm push of the other.
const LEAN: f32 = 0.1;
const FIRM_PUSH: f32 = 0.5;

/// What a signal has in common with its copy.
#[derive(Clone, Copy, PartialEq)]
enum Move {
    Press(Button),
    Lean { axis: Stick, is_positive: bool },
}

impl Move {
    fn of(signal: Signal, least_lean: f32) -> Option<Self> {
        Some(match signal {
            // One of the two devices may have Nintendo's layout.
            Signal::Button(_, Button::East, true) => Self::Press(Button::South),
            Signal::Button(_, Button::North, true) => Self::Press(Button::West),
            Signal::Button(_, button, true) => Self::Press(button),
            Signal::Stick(_, axis, value) if value.abs() >= least_lean => {
                Self::Lean { axis, is_positive: value > 0.0 }
            }
            _ => return None,
        })
    }

    /// Each device has its own idea of when a trigger is down.
    fn is_trigger(self) -> bool {
        matches!(self, Self::Press(Button::LeftTrigger | Button::RightTrigger))
    }
}

/// A pad's first move and what followed it, kept back in case the original is still to come.
struct Waiting {
    pad: PadId,
    first: Move,
    since: Instant,
    signals: Vec<Signal>,
}

#[derive(Default)]
pub(super) struct DuplicateFilter {
    heard: Vec<PadId>,
    /// The heard pads' moves of this moment.
    recent: Vec<(Move, Instant)>,
    waiting: Vec<Waiting>,
}

impl DuplicateFilter {
    /// Gives `sink` the signal, which came at `time`: at once, a moment later or never.
    pub fn pass(&mut self, signal: Signal, time: Instant, sink: &mut impl FnMut(Signal)) {
        self.advance_to(time, sink);
        let (Signal::Button(pad, ..) | Signal::Stick(pad, ..)) = signal else {
            if let Signal::PadLost(pad) = signal {
                self.heard.retain(|&heard| heard != pad);
                self.waiting.retain(|waiting| waiting.pad != pad);
            }
            return sink(signal);
        };
        let firm_move = Move::of(signal, FIRM_PUSH);
        if self.heard.is_empty() && firm_move.is_some() {
            self.heard.push(pad);
        }
        if self.heard.contains(&pad) {
            if let Some(made) = Move::of(signal, LEAN) {
                self.waiting.retain(|waiting| waiting.first != made);
                self.recent.push((made, time));
            }
            sink(signal);
        } else if let Some(waiting) = self.waiting.iter_mut().find(|waiting| waiting.pad == pad) {
            waiting.signals.push(signal);
        } else if let Some(first) = firm_move.filter(|first| !first.is_trigger())
            && self.recent.iter().all(|&(made, _)| made != first)
        {
            self.waiting.push(Waiting { pad, first, since: time, signals: vec![signal] });
        }
    }

    /// Gives `sink` the signals that have waited long enough to be nobody's copies.
    pub fn advance_to(&mut self, now: Instant, sink: &mut impl FnMut(Signal)) {
        let is_past = |time: Instant| now.saturating_duration_since(time) > SAME_MOMENT;
        self.recent.retain(|&(_, time)| !is_past(time));
        while self.waiting.first().is_some_and(|waiting| is_past(waiting.since)) {
            let Waiting { pad, first, signals, .. } = self.waiting.remove(0);
            self.heard.push(pad);
            self.waiting.retain(|copy| copy.first != first);
            signals.into_iter().for_each(&mut *sink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Button::{East, Left, LeftTrigger, South, Up};

    fn down(pad: usize, button: Button) -> Signal {
        Signal::Button(PadId(pad), button, true)
    }

    fn up(pad: usize, button: Button) -> Signal {
        Signal::Button(PadId(pad), button, false)
    }

    fn lean(pad: usize, x: f32) -> Signal {
        Signal::Stick(PadId(pad), Stick::X, x)
    }

    /// What is heard of signals that come at these milliseconds.
    fn heard(signals: &[(u64, Signal)]) -> Vec<Signal> {
        let (mut filter, start, mut heard) = (DuplicateFilter::default(), Instant::now(), vec![]);
        let mut sink = |signal: Signal| heard.push(signal);
        for &(time, signal) in signals {
            filter.pass(signal, start + Duration::from_millis(time), &mut sink);
        }
        filter.advance_to(start + Duration::from_secs(9), &mut sink);
        heard
    }

    #[test]
    fn a_copy_is_dropped_whether_it_comes_first_or_second() {
        let signals = [
            (0, down(0, Up)),
            (8, down(1, Up)),
            (90, up(1, Up)),
            (95, up(0, Up)),
            (200, down(1, East)),
            (210, down(0, South)),
            (300, down(1, LeftTrigger)),
            (400, down(0, LeftTrigger)),
            (500, lean(0, 0.3)),
            (505, lean(1, 0.6)),
        ];
        let expected = [down(0, Up), up(0, Up), down(0, South), down(0, LeftTrigger), lean(0, 0.3)];
        assert_eq!(heard(&signals), expected);
    }

    #[test]
    fn a_second_player_loses_nothing_and_may_then_move_with_the_first() {
        let signals = [
            (0, down(0, Up)),
            (1, down(1, Left)),
            (2, up(1, Left)),
            (50, down(1, South)),
            (50, down(0, South)),
        ];
        assert_eq!(heard(&signals), signals.map(|(_, signal)| signal));
    }

    #[test]
    fn two_pads_that_each_show_up_twice_are_two() {
        let signals = [(0, down(0, Up)), (1, down(1, Up)), (99, down(2, Up)), (100, down(3, Up))];
        assert_eq!(heard(&signals), [down(0, Up), down(2, Up)]);
    }

    #[test]
    fn the_copy_takes_over_when_the_original_goes() {
        let lost = Signal::PadLost(PadId(0));
        let signals = [(0, down(0, Up)), (1, down(1, Up)), (50, lost), (99, down(1, Left))];
        assert_eq!(heard(&signals), [down(0, Up), lost, down(1, Left)]);
    }

    #[test]
    fn an_untouched_stick_that_drifts_is_not_heard() {
        assert_eq!(heard(&[(0, lean(0, 0.3)), (99, lean(1, 0.9))]), [lean(1, 0.9)]);
    }
}
