//! Golly's macrocell format: a quadtree, a node a line. It is read and written without expanding it.

mod nodes;
mod reader;
mod write;

use dashu_int::IBig;

pub(crate) use self::{
    reader::{read, read_plain},
    write::draft,
};
use super::common::golly_origin;
use crate::{geometry::Point, topology::Topology};

pub(super) const SIGNATURE: &str = "[M2]";

/// Where the root's south-east quarter starts. In Golly that is (0, 1).
fn centre_of_root(topology: Topology) -> Point {
    golly_origin(topology).plus(0, 1)
}

fn corner_of_root(topology: Topology, level: usize) -> Point {
    let half = IBig::ONE << (level - 1);
    centre_of_root(topology).plus(-&half, -half)
}
