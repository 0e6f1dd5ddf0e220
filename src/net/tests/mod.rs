//! A hub and its clients on a clock of the test's own, with a network that delays, drops and repeats packets.

mod fuzz;
mod hostile;
mod invariants;
mod rooms;
mod timing;
mod wire;
mod world;

use world::{Conditions, World, introduction, terms};
