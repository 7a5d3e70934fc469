//! The plain types that every layer speaks in: integers, geometry, rules, grids and limits.

pub(crate) mod budget;
pub(crate) mod footprint;
mod geometry;
mod limits;
pub(crate) mod rule;
mod rule_error;
mod symmetry;
mod topology;

pub(crate) use self::{
    budget::{Budget, LEAST_GRACE, Usage, cache_bytes, room_for_a_tree},
    footprint::{Footprint, UsedLines},
    geometry::{Area, COMPASS, Position},
    rule::{Dynamics, LetterClass, Neighbourhood, Pattern3x3, RuleFamily, RuleTable},
    symmetry::{Lattice, Symmetry},
    topology::{GridCopy, Joining, Sides},
};
pub use self::{
    geometry::{Axis, BoundingBox, Point, Size, SizeError, WrappedBox},
    limits::{CancelToken, Limits, PauseHandle, Stop},
    rule::{Background, Rule, RuleString},
    rule_error::RuleError,
    topology::{Surface, Topology},
};

pub(crate) use dashu_int::{IBig, UBig};
