//! A pattern in motion: the public face of the engines.

mod advance;
mod bisection;
#[cfg(test)]
mod schedules;
mod state;
mod ticker;

pub use self::state::{Universe, UniverseError};
pub(crate) use self::{
    bisection::Bisection,
    ticker::{OnTick, TICK, Ticker, generations_every},
};
