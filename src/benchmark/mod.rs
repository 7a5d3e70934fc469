//! Times the engines, and checks them against each other.

mod comparison;
mod score;
pub(crate) mod workload;

pub(crate) use self::{comparison::Comparison, score::Score, workload::Workload};
