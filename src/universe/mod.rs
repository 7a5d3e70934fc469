//! A pattern in motion: the public face of the engines.

mod advance;
mod bisection;
#[cfg(test)]
mod schedules;
mod state;

pub use self::state::{Universe, UniverseError};
pub(crate) use self::{
    advance::{OnProgress, OnTick, TICK, Ticker, generations_every, only_looking},
    bisection::Bisection,
};
