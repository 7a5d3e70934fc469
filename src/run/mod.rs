//! Long runs: to a last generation, a stale one or an event, with checkpoints, and saved however they end.

mod advance;
mod checkpoint;
mod destination;
mod options;
mod stamp;

pub use self::{advance::Run, options::RunOptions};
pub(crate) use self::{
    advance::RunEvent,
    checkpoint::CheckpointFile,
    destination::{Closed, Destination, Resumable, keep_in_a_spare},
    options::not_before,
};
