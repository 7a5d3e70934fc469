//! The bit-sliced step, written once over a vector type and compiled for every vector path.

mod batch;
mod bitmap;
mod circuit;
mod cpu;
mod difference;
mod patch;
mod patch_steps;
mod prefetch;
mod rules;
mod single;
mod stepper;
mod table;
mod vector;
mod window;

pub(crate) use self::{
    bitmap::{Bitmap, Segment, Segments},
    cpu::Cpu,
    difference::LEG,
    patch::{Patch, PatchRows},
    patch_steps::{ActiveBitmap, PASS, PatchChange, PatchKernel},
    prefetch::{prefetch, prefetch_all, prefetch_beyond},
    stepper::{Kernel, MOST_LANES},
    table::WordCircuit,
    vector::{EightLanes, Job, Vector},
    window::{Window, column_mask},
};
pub use self::{cpu::VectorPath, stepper::step_window};
