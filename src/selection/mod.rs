//! The choice of engine: the user's, or an automatic one.

mod auto;
mod challenge;
mod decision;
mod policy;
mod setup;
mod speedometer;
mod tape;
mod timed_engine;

pub use self::setup::{Settings, always_sharing, lifting_ships, replaying};
pub(crate) use self::{auto::Auto, decision::Decision};
