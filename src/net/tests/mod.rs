//! Rooms on a simulated network.

mod feel;
mod matches;
mod rig;
mod rooms;
mod safety;
