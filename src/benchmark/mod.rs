//! Times the engines, and checks them against each other.

mod comparison;
pub(crate) mod workload;

pub(crate) use self::{
    comparison::{Comparison, Score},
    workload::Workload,
};
