//! Long runs.

mod advance;
mod checkpoint;
mod checkpoint_file;
mod destination;
mod finish;
mod stamp;

pub(crate) use self::{
    advance::{Drive, Halt},
    checkpoint::{Checkpoint, Outset},
    checkpoint_file::CheckpointOptions,
    destination::{Output, Target},
    finish::{Resumable, keep},
    stamp::Stamp,
};
