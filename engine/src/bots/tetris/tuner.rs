//! Tunes a set of weights by self-play.
//!
//! A trial nudges every weight up or down at random, and plays that variant against its opposite
//! with the same pieces. The weights then take a small step towards the winner. This is SPSA, in
//! whole numbers, so a seed gives the same weights anywhere.

use super::features::Feature;
use super::search::Search;
use super::weights::Weights;
use super::{Level, PieceMove, Situation};
use crate::host::finish;
use crate::rules::tetris::{Config, Mode, Outcome, Tetris};
use crate::sim::{Rng, Rules, Seat, named_enum};

/// The pieces that each variant places in a trial.
const PIECES: u32 = 100;
/// Steps are smaller than a point, so the weights are kept in this many parts of one.
const PARTS: i64 = 1024;
/// A nudge is this many points, and a fifth of the weight.
const LEAST_NUDGE: i64 = 8;
/// A step is at first this fraction of a nudge, and has halved after this many trials.
const FIRST_STEP: i64 = 12;
const TRIALS_TO_HALVE: i64 = 2000;
/// No weight grows past this, so that a position's value cannot overflow.
const MAX_WEIGHT: i64 = 2000;

named_enum! {
    /// A set of weights, and the game that it is tuned in.
    pub enum Style {
        /// To win Versus, or else to send more garbage.
        Attacking = "attacking",
        /// To send the most garbage alone, with no spins.
        Stacking = "stacking",
        /// To clear the most rows of a Dig.
        Careful = "careful",
    }
}

pub struct Tuner {
    style: Style,
    level: Level,
    /// The source of the weights that are not tuned.
    start: Weights,
    /// In the order of [`Weights::tunable`].
    parts: Vec<i64>,
    trials: i64,
    rng: Rng,
    search: Search,
}

impl Tuner {
    /// Starts from the game's own weights. Trials are played with the search of `level`.
    pub fn new(style: Style, level: Level, seed: u64) -> Self {
        let mut start = match style {
            Style::Attacking => Weights::ATTACKING,
            Style::Stacking => Weights::STACKING,
            Style::Careful => Weights::CAREFUL,
        };
        let (parts, rng) = (parts_of(&mut start), Rng::new(seed));
        Self { style, level, start, parts, trials: 0, rng, search: Search::default() }
    }

    /// Goes back to a plain guess: that holes and height are bad, and nothing else matters.
    pub fn forget(&mut self) {
        self.parts.fill(0);
        let mut guess = self.weights(&self.parts);
        guess.shape[Feature::Holes as usize] = -50;
        guess.shape[Feature::Height as usize] = -20;
        self.parts = parts_of(&mut guess);
    }

    /// Compares one pair of variants, and learns from the result.
    pub fn trial(&mut self) {
        let mut sign = || if self.rng.below(2) == 0 { 1 } else { -1 };
        let nudges: Vec<i64> = self
            .parts
            .iter()
            .map(|parts| sign() * (LEAST_NUDGE * PARTS + parts.abs() / 5))
            .collect();
        let variants = [1, -1].map(|way: i64| {
            let nudged = self.parts.iter().zip(&nudges).map(|(parts, nudge)| parts + way * nudge);
            self.weights(&nudged.collect::<Vec<_>>())
        });
        let seed = self.rng.next_u64();
        let [first, second] = self.scores(&variants, seed);
        let way = first.cmp(&second) as i64;
        let fraction = FIRST_STEP + FIRST_STEP * self.trials / TRIALS_TO_HALVE;
        for (parts, nudge) in self.parts.iter_mut().zip(nudges) {
            *parts =
                (*parts + way * nudge / fraction).clamp(-MAX_WEIGHT * PARTS, MAX_WEIGHT * PARTS);
        }
        self.trials += 1;
    }

    /// The weights so far, under their names in `weights.rs`.
    pub fn named_weights(&self) -> Vec<(String, i32)> {
        let mut weights = self.weights(&self.parts);
        weights.tunable().into_iter().map(|(name, weight)| (name, *weight)).collect()
    }

    fn weights(&self, parts: &[i64]) -> Weights {
        let mut weights = self.start.clone();
        for ((_, weight), parts) in weights.tunable().into_iter().zip(parts) {
            *weight = (parts + PARTS / 2).div_euclid(PARTS) as i32;
        }
        if self.start.values_spins() {
            weights.wasted_t = weights.wasted_t.min(-1);
        }
        weights
    }

    /// For each variant whether it survived, and then how much it got done.
    fn scores(&mut self, variants: &[Weights; 2], seed: u64) -> [(bool, u32); 2] {
        if self.style == Style::Attacking {
            let game = self.play(&versus(), variants, seed);
            return [(Seat(0), Seat(1)), (Seat(1), Seat(0))].map(|(seat, rival)| {
                (game.outcome() != Some(Outcome::Won(rival)), game.player(seat).stats().attack)
            });
        }
        let digs = self.style == Style::Careful;
        let mut config = Config::new(if digs { Mode::Dig } else { Mode::Marathon });
        // More rows than the pieces can clear, so only topping out ends the game.
        config.lines = PIECES as u16;
        variants.each_ref().map(|weights| {
            let game = self.play(&config, std::slice::from_ref(weights), seed);
            let player = game.player(Seat(0));
            (!game.is_over(), if digs { player.progress() } else { player.stats().attack })
        })
    }

    /// Gives each set of weights a seat. They place a piece each in turn.
    fn play(&mut self, config: &Config, seats: &[Weights], seed: u64) -> Tetris {
        let (mut game, mut events) = (Tetris::start(config, seed), Vec::new());
        for (weights, seat) in (0..PIECES).flat_map(|_| seats.iter().zip((0..).map(Seat))) {
            let Some(situation) = Situation::of(&game, seat) else { break };
            let choices = self.search.choices(&situation).into_iter();
            let choices: Vec<(PieceMove, i32)> = choices.map(|choice| (choice, 0)).collect();
            let best = finish(self.search.best(&situation, &choices, weights, self.level.budget()));
            let commands = best.and_then(|(choice, _)| situation.commands(&choice));
            for command in commands.unwrap_or_default() {
                // Only a game that has just ended refuses these.
                game.apply(seat, &command, &mut events).ok();
            }
            if seats.len() > 1 {
                // Attacks are delivered as a tick passes.
                game.tick(&mut events);
            }
            events.clear();
        }
        game
    }
}

fn versus() -> Config {
    let mut config = Config::new(Mode::Versus);
    config.no_gravity = true;
    config
}

fn parts_of(weights: &mut Weights) -> Vec<i64> {
    weights.tunable().into_iter().map(|(_, weight)| i64::from(*weight) * PARTS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tuned(style: Style, seed: u64, trials: u32) -> Tuner {
        let mut tuner = Tuner::new(style, Level::Beginner, seed);
        tuner.forget();
        (0..trials).for_each(|_| tuner.trial());
        tuner
    }

    #[test]
    fn a_seed_decides_the_weights() {
        for &style in Style::ALL {
            let [first, again, other] = [1, 1, 2].map(|seed| tuned(style, seed, 4).parts);
            assert!(first == again && first != other, "{style}");
        }
    }

    #[test]
    fn garbage_is_delivered_in_a_trial() {
        let mut tuner = Tuner::new(Style::Attacking, Level::Steady, 1);
        let game = tuner.play(&versus(), &[Weights::ATTACKING, Weights::CAREFUL], 1);
        let rival = game.player(Seat(1));
        let own_cells = 4 * rival.stats().pieces as usize;
        assert!(rival.board().block_count() + 10 * rival.lines() as usize > own_cells);
    }

    #[test]
    fn tuned_weights_beat_the_plain_guess() {
        let (guess, mut tuner) = (tuned(Style::Careful, 1, 0), tuned(Style::Careful, 1, 400));
        let rivals = [tuner.weights(&tuner.parts), guess.weights(&guess.parts)];
        let scores = (0..12).map(|seed| tuner.scores(&rivals, seed));
        let wins = scores.filter(|[tuned, guess]| tuned > guess).count();
        assert!(wins >= 10, "{wins} of 12");
    }
}
