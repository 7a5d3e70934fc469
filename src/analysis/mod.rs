//! Questions about a pattern's future.

mod fate;
mod objects;
mod period;
pub(crate) mod stale;

pub use self::fate::{Cutoff, Escape, Fate, FateFinder, FateKind, ObjectCount, Speed, Stopped};
