//! Questions about a pattern's future.

mod fate;
mod objects;
mod period;
mod stale;

pub(crate) use self::stale::StaleWatch;
pub use self::{
    fate::{Cutoff, Escape, Fate, FateFinder, FateKind, ObjectCount, Speed, Stopped},
    stale::Finding,
};
