//! The bit-sliced step, written once over a vector type and compiled for every vector path.

mod batch;
mod circuit;
mod cpu;
mod difference;
mod prefetch;
mod rules;
mod single;
mod stepper;
mod table;
mod vector;
mod window;

pub(crate) use self::{
    cpu::Cpu,
    difference::LEG,
    prefetch::{prefetch, prefetch_all, prefetch_beyond},
    stepper::{Kernel, MOST_LANES},
    table::WordCircuit,
    vector::{Job, Vector},
    window::{Window, column_mask},
};
pub use self::{cpu::VectorPath, stepper::step_window};
