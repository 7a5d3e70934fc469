//! What starts a file, and where its root lies.

use crate::{
    base::{IBig, Point, Topology},
    format::common::golly_origin,
};

pub(crate) const SIGNATURE: &str = "[M2]";

/// Where the root's south-east quarter starts. In Golly that is (0, 1).
pub(super) fn centre_of_root(topology: Topology) -> Point {
    golly_origin(topology).plus(0, 1)
}

pub(super) fn corner_of_root(topology: Topology, level: usize) -> Point {
    let half = IBig::ONE << (level - 1);
    centre_of_root(topology).plus(-&half, -half)
}
