//! Teaches the network by self-play.
//!
//! This is temporal-difference learning on the boards that moves leave, with a learning rate
//! for each weight by temporal coherence. A seed gives the same weights anywhere.

use super::network::{FEATURES, Network, WEIGHTS, features};
use crate::rules::twenty48::{Kernel, Packed, draw_tile};
use crate::sim::Rng;

/// How much of a board's error is passed on to the board before it.
const TRACE_DECAY: f32 = 0.5;

/// A weight learns fast while its errors share a sign, and slowly once they cancel out.
#[derive(Clone, Copy, Default)]
struct Coherence {
    error: f32,
    absolute_error: f32,
}

/// One move of a game.
struct Step {
    features: [u32; FEATURES],
    points: f32,
}

pub(crate) struct Trainer {
    weights: Vec<f32>,
    coherences: Vec<Coherence>,
    steps: Vec<Step>,
    rng: Rng,
}

impl Trainer {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            weights: vec![0.0; WEIGHTS],
            coherences: vec![Coherence::default(); WEIGHTS],
            steps: Vec::new(),
            rng: Rng::new(seed),
        }
    }

    /// Plays one game and learns from it. Returns its score.
    pub(crate) fn practise(&mut self) -> u64 {
        let score = self.play();
        let mut target = 0.0;
        while let Some(step) = self.steps.pop() {
            let error = target - self.value(&step.features);
            self.learn(&step.features, error);
            let value = self.value(&step.features);
            target = step.points + TRACE_DECAY * target + (1.0 - TRACE_DECAY) * value;
        }
        score
    }

    pub(crate) fn network(&self) -> Network {
        Network::from_points(&self.weights)
    }

    fn play(&mut self) -> u64 {
        let (kernel, mut board, mut score) = (Kernel::best(), Packed::default(), 0);
        draw_tile(&mut board.0, &mut self.rng);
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
            self.steps.push(Step { features: features(&board), points });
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
