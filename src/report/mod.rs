//! What every front end says of a generation, an object, a fate and a collision, as `serde` types.

mod collision;
mod fate;
mod generation;
mod identification;
mod object;
mod values;

pub(crate) use self::{
    collision::bare_rle,
    generation::{FileReport, TimedReport},
    values::{BOX_FIELDS, box_values, census_in_one_cell, limit_name},
};
pub use self::{fate::FateReport, generation::Report, identification::IdentificationReport};
pub(crate) use crate::pattern::direction;
