//! Teaches the network by self-play.
//!
//! This is temporal-difference learning on the boards that moves leave, with a learning rate
//! for each weight by temporal coherence. A lost game is taken up again from its middle, over and
//! over, since the late boards are the hard ones. A seed gives the same weights anywhere.

use super::network::{FEATURES, Network, UNIT, WEIGHTS, features};
use crate::rules::twenty48::{Kernel, Packed, draw_tile};
use crate::sim::Rng;

/// How much of a board's error is passed on to the board before it.
const TRACE_DECAY: f32 = 0.5;
/// A lost game of more moves than this is taken up again.
const SHORTEST_RESTART: usize = 10;
/// A stored weight's step, squared and times the sum of its errors, is at least this.
const COARSENESS: f32 = 4e11;
const COARSEST_STEP: f32 = 4096.0;

/// A weight learns fast while its errors share a sign, and slowly once they cancel out.
#[derive(Clone, Copy, Default)]
struct Coherence {
    error: f32,
    absolute_error: f32,
}

impl Coherence {
    /// Rounds a weight the more coarsely the less it was used. Nearly all are seldom used, so the
    /// file shrinks to a quarter, and play is nearly as good.
    fn rounded_units(self, points: f32) -> i16 {
        let mut step = UNIT;
        while step < COARSEST_STEP && step * step * self.absolute_error < COARSENESS {
            step *= 2.0;
        }
        ((points / step).round() * step / UNIT) as i16
    }
}

/// One move of a game.
struct TrainingMove {
    after: Packed,
    features: [u32; FEATURES],
    points: f32,
}

pub struct Trainer {
    weights: Vec<f32>,
    coherences: Vec<Coherence>,
    steps: Vec<TrainingMove>,
    rng: Rng,
}

impl Trainer {
    pub fn new(seed: u64) -> Self {
        Self {
            weights: vec![0.0; WEIGHTS],
            coherences: vec![Coherence::default(); WEIGHTS],
            steps: Vec::new(),
            rng: Rng::new(seed),
        }
    }

    /// Plays one game and its restarts, and learns from each. Returns the game's score.
    pub fn practise(&mut self) -> u64 {
        let mut start = Packed::default();
        draw_tile(&mut start.0, &mut self.rng);
        let score = self.play(start);
        while self.steps.len() > SHORTEST_RESTART {
            let middle = self.steps[self.steps.len() / 2].after;
            self.learn_steps();
            self.play(middle);
        }
        self.learn_steps();
        score
    }

    /// Learns from the moves just played, the last first, and forgets them.
    fn learn_steps(&mut self) {
        let mut target = 0.0;
        while let Some(step) = self.steps.pop() {
            let error = target - self.value(&step.features);
            self.learn(&step.features, error);
            let value = self.value(&step.features);
            target = step.points + TRACE_DECAY * target + (1.0 - TRACE_DECAY) * value;
        }
    }

    /// The weights so far, as they are stored.
    pub fn file(&self) -> Vec<u8> {
        super::weights::encode(&self.network())
    }

    pub(super) fn network(&self) -> Network {
        let weights = self.weights.iter().zip(&self.coherences);
        let units = weights.map(|(&points, coherence)| coherence.rounded_units(points));
        Network::from_units(units.collect()).expect("the trainer has a number for each weight")
    }

    /// Plays on from a board that waits for its new tile. Returns the points made.
    fn play(&mut self, mut board: Packed) -> u64 {
        let (kernel, mut score) = (Kernel::best(), 0);
        loop {
            draw_tile(&mut board.0, &mut self.rng);
            let slides = kernel.slide_all(&board);
            let best = (0..4)
                .filter(|&index| slides.after[index] != board)
                .map(|index| {
                    let value = self.value(&features(&slides.after[index]));
                    (slides.points[index] as f32 + value, index)
                })
                .max_by(|(a, _), (b, _)| a.total_cmp(b));
            let Some((_, index)) = best else { return score };
            board = slides.after[index];
            score += u64::from(slides.points[index]);
            let points = slides.points[index] as f32;
            self.steps.push(TrainingMove { after: board, features: features(&board), points });
        }
    }

    fn value(&self, features: &[u32; FEATURES]) -> f32 {
        // Four running sums keep the additions from waiting on each other.
        let mut sums = [0.0; 4];
        for indices in features.as_chunks::<4>().0 {
            for (sum, &index) in sums.iter_mut().zip(indices) {
                *sum += self.weights[index as usize];
            }
        }
        sums.iter().sum()
    }

    fn learn(&mut self, features: &[u32; FEATURES], error: f32) {
        let share = error / FEATURES as f32;
        for &index in features {
            let coherence = &mut self.coherences[index as usize];
            let rate = if coherence.absolute_error > 0.0 {
                coherence.error.abs() / coherence.absolute_error
            } else {
                1.0
            };
            self.weights[index as usize] += rate * share;
            coherence.error += error;
            coherence.absolute_error += error.abs();
        }
    }
}
