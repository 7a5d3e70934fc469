//! A pattern in motion: the public face of the engines.

mod advance;
#[cfg(test)]
mod schedules;
mod state;
mod ticker;

pub use self::state::{Universe, UniverseError};
pub(crate) use self::ticker::{OnTick, TICK, Ticker};
