//! Dealing drills so that they can be done, and judging each attempt.

mod attempt;
mod bags;
mod clears;
mod deal;
mod dealer;
pub mod finesse;
mod from_fumen;
mod keys;
mod planner;
mod slots;
#[cfg(test)]
mod tests;

pub use attempt::Attempt;
pub use deal::{Deal, DealError};
pub use dealer::{Dealer, Exercise, Side};
pub use from_fumen::{FumenDrills, NoDrill, drills_of};
pub use planner::{Move, Plan};

pub use super::route::Key as RouteKey;
use crate::rules::tetris::{Config, Handling, Mode};

/// Practice without gravity, so that only a hard drop locks a piece.
pub fn config(handling: Handling) -> Config {
    let mut config = Config::new(Mode::Practice);
    config.set_handling(crate::sim::Seat(0), handling);
    config.gravity = Some(0);
    config
}
