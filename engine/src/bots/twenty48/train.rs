//! Teaches the network by self-play.
//!
//! This is temporal-difference learning on the boards that moves leave, with a learning rate
//! for each weight by temporal coherence. A lost game is taken up again from its middle, over and
//! over, since the late boards are the hard ones. A seed gives the same weights anywhere.
//!
//! Self-play hardly ever comes near 32768, so a second network learns only the last way there. A
//! third learns to get through the opening safely. Both start from the main one.

use super::network::{FEATURES, MAX_RANK, Network, Nibbles, PRIZE, Stage, UNIT, WEIGHTS, features};
use crate::rules::twenty48::{Kernel, Packed, draw_tile};
use crate::sim::Rng;

/// How much of a board's error is passed on to the board before it.
const TRACE_DECAY: f32 = 0.5;
/// A lost game of more moves than this is taken up again.
const SHORTEST_RESTART: usize = 10;
/// A stored weight's step, squared and times the sum of its errors, is at least this.
const COARSENESS: f32 = 4e11;
const COARSEST_STEP: f32 = 4096.0;
/// The most games that are played to find boards for endgames to start from.
const GAMES_FOR_STARTS: u32 = 1000;
/// The share of the main network's values that another starts with. Were they too high, it
/// would prefer any board that it had not seen.
const INHERITED: f32 = 0.8;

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
    seed: u64,
    /// The games of the main stage.
    games: u32,
    stage: Stage,
    /// The networks of the stages before it.
    earlier: Vec<Network>,
    /// The boards that its games start from, unless they are new games.
    starts: Vec<Packed>,
}

impl Trainer {
    /// A trainer for the main network, which is to learn from this many games.
    pub fn new(seed: u64, games: u32) -> Self {
        Self {
            weights: vec![0.0; WEIGHTS],
            coherences: vec![Coherence::default(); WEIGHTS],
            steps: Vec::new(),
            rng: Rng::new(seed),
            seed,
            games,
            stage: Stage::Main,
            earlier: Vec::new(),
            starts: Vec::new(),
        }
    }

    /// How many games this stage is to learn from, and their name.
    pub fn quota(&self) -> (u32, &'static str) {
        match self.stage {
            Stage::Main => (self.games, "games"),
            Stage::Endgame => (self.games.saturating_mul(2), "endgames"),
            Stage::Opening => (self.games.div_ceil(2), "openings"),
        }
    }

    /// Keeps this stage's network, and goes on to the next stage, if there is one.
    pub fn next_stage(mut self) -> Option<Self> {
        self.earlier.push(self.network());
        Self::after(self.earlier, self.seed, self.games)
    }

    fn after(earlier: Vec<Network>, seed: u64, games: u32) -> Option<Self> {
        let (stage, main) = (*Stage::ALL.get(earlier.len())?, earlier[0].units());
        let mut trainer = Self::new(seed, games);
        if stage == Stage::Endgame {
            trainer.weights = main.iter().map(|&units| f32::from(units) * UNIT).collect();
            trainer.starts = trainer.find_endgames();
        }
        for (index, weight) in trainer.weights.iter_mut().enumerate() {
            let source =
                if stage == Stage::Endgame { with_large_tiles_halved(index) } else { index };
            *weight = f32::from(main[source]) * UNIT * INHERITED;
        }
        Some(Self { stage, earlier, ..trainer })
    }

    /// Boards for endgames to start from, made of those that the weights lead to.
    fn find_endgames(&mut self) -> Vec<Packed> {
        let mut starts = Vec::new();
        for _ in 0..self.games.min(GAMES_FOR_STARTS) {
            self.play(Packed::default());
            let mut chains =
                Vec::from_iter(self.steps.drain(..).filter_map(|it| as_endgame(it.after)));
            chains.dedup_by_key(|&mut (length, _)| length);
            starts.extend(chains.into_iter().map(|(_, board)| board));
        }
        if starts.is_empty() {
            starts.push(Packed([14, 13, 12, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
        }
        starts
    }

    /// Plays one game and its restarts, and learns from each. Returns the game's score.
    pub fn practise(&mut self) -> u64 {
        let mut start = Packed::default();
        if self.starts.is_empty() {
            draw_tile(&mut start.0, &mut self.rng);
        } else {
            start = self.starts[self.rng.below(self.starts.len())];
        }
        let score = self.play(start);
        while self.steps.len() > SHORTEST_RESTART && !self.has_won() {
            let middle = self.steps[self.steps.len() / 2].after;
            self.learn_steps();
            self.play(middle);
        }
        self.learn_steps();
        score
    }

    fn has_won(&self) -> bool {
        self.steps.last().is_some_and(|last| self.stage.is_won(&last.after))
    }

    /// Learns from the moves just played, the last first, and forgets them.
    fn learn_steps(&mut self) {
        let mut target = if self.has_won() { PRIZE } else { 0.0 };
        while let Some(step) = self.steps.pop() {
            let error = target - self.value(&step.features);
            self.learn(&step.features, error);
            let value = self.value(&step.features);
            target = step.points + TRACE_DECAY * target + (1.0 - TRACE_DECAY) * value;
        }
    }

    /// The weights so far, as they are stored.
    pub fn file(&self) -> Vec<u8> {
        super::weights::encode(self.earlier.iter().chain([&self.network()]))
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
                    let value = self.value(&features(Nibbles::of(&slides.after[index])));
                    (self.stage.reward(slides.points[index]) + value, index)
                })
                .max_by(|(a, _), (b, _)| a.total_cmp(b));
            let Some((_, index)) = best else { return score };
            board = slides.after[index];
            score += u64::from(slides.points[index]);
            let points = self.stage.reward(slides.points[index]);
            self.steps.push(TrainingMove {
                after: board,
                features: features(Nibbles::of(&board)),
                points,
            });
            if self.has_won() {
                return score;
            }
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

/// If a board's largest tiles are a chain of four or more, each half the last: how many they are,
/// and the board with that chain doubled up to 16384.
fn as_endgame(board: Packed) -> Option<(usize, Packed)> {
    let largest = *board.0.iter().max().filter(|rank| (11..MAX_RANK).contains(rank))?;
    let count = |rank: u8| board.0.iter().filter(|&&it| it == rank).count();
    let length = (7..=largest).rev().take_while(|&rank| count(rank) == 1).count();
    let (least, rise) = (largest + 1 - length as u8, MAX_RANK - 1 - largest);
    let doubled = |rank: u8| if rank >= least { rank + rise } else { rank };
    (length >= 4 && count(least - 1) == 0).then(|| (length, Packed(board.0.map(doubled))))
}

/// A weight's index with the tiles from 1024 up halved: the way to 32768 is much like that to 16384.
fn with_large_tiles_halved(index: usize) -> usize {
    let large = (0..5).map(|cell| 4 * cell).filter(|shift| index >> shift & 15 >= 10);
    large.fold(index, |index, shift| index - (1 << shift))
}
