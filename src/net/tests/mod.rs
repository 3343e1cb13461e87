//! Rooms on a simulated network.

mod evening;
mod feel;
mod frozen;
mod idling;
mod links;
mod matches;
mod people;
mod rig;
mod rooms;
mod safety;
mod teams;
