//! The engines. Each holds a pattern's cells in its own way, and all give the same cells.

mod cells;
mod stepping;
mod tiles;

use dashu_int::UBig;

pub(crate) use self::{cells::Cells, stepping::Stepping, tiles::Tiles};
use crate::{
    geometry::{BoundingBox, Point, Size, WrappedBox},
    limits::{Limits, Stop},
    quadtree::CellSet,
};

pub(crate) trait Engine: Send + Sync {
    /// Always ends on a whole generation.
    fn advance(&mut self, generations: &UBig, limits: &Limits) -> Advance;

    /// Whether the next step would change no cell.
    fn is_stale(&self) -> bool;

    fn population(&self) -> UBig;

    fn bounding_box(&self) -> Option<BoundingBox>;

    fn wrapped_box(&self, torus: Size) -> Option<WrappedBox>;

    fn snapshot(&self) -> CellSet;

    /// `None` from an engine that does not keep them.
    fn changes(&self) -> Option<Changes>;
}

pub(crate) struct Advance {
    pub generations: UBig,
    pub stop: Stop,
}

/// What the last step did to each cell. Every list is in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// Dead before, alive now.
    pub born: Vec<Point>,
    /// Alive before and now.
    pub survived: Vec<Point>,
    /// Alive before, dead now.
    pub died: Vec<Point>,
}
