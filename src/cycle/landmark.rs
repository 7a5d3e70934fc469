//! An earlier generation, kept to compare later ones with.

use dashu_int::{IBig, UBig};

use super::jump::Cycle;
use crate::{
    engine::CellQuery,
    geometry::{BoundingBox, Point, WrappedBox},
    quadtree::CellSet,
    rule::Rule,
    topology::Topology,
};

/// Enough to rule out most generations. Only the cells themselves can rule one in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Landmark {
    pub generation: UBig,
    pub topology: Topology,
    pub population: UBig,
    pub outline: Option<BoundingBox>,
}

impl Landmark {
    pub fn new(cells: &dyn CellQuery, generation: &UBig, topology: Topology) -> Self {
        let (population, outline) = (cells.population(), outline_of(cells, topology));
        Self { generation: generation.clone(), topology, population, outline }
    }

    /// How far the cells would have moved, if they may be the same. On a torus, the shorter way round.
    pub fn likely_displacement(&self, now: &dyn CellQuery) -> Option<Point> {
        if now.population() != self.population {
            return None;
        }
        let (Some(then), Some(now)) = (&self.outline, outline_of(now, self.topology)) else {
            return Some(Point::default());
        };
        let Point { x, y } = now.min.minus(&then.min);
        let shorter = |by: IBig, side: u64| (by + side + side / 2) % IBig::from(side) - side / 2;
        now.has_shape_of(then).then(|| match self.topology {
            Topology::Torus(size) => {
                Point::new(shorter(x, size.width()), shorter(y, size.height()))
            }
            Topology::Plane | Topology::Bounded(_) => Point { x, y },
        })
    }

    /// Whether this landmark's cells, `then`, are exactly those `now` once they are moved.
    /// `check` may end the comparison.
    pub fn is_repeated<E>(
        &self,
        then: &CellSet,
        displacement: &Point,
        now: &dyn CellQuery,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<bool, E> {
        then.moved_on(self.topology, displacement).equals(&now.snapshot(), check)
    }

    /// The cycle, if the cells at this `generation` are this landmark's, `then`.
    pub fn cycle_in<E>(
        &self,
        then: &CellSet,
        now: &dyn CellQuery,
        generation: &UBig,
        rule: Rule,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<Option<Cycle>, E> {
        Ok(match self.likely_displacement(now) {
            Some(by) if self.is_repeated(then, &by, now, check)? => {
                self.cycle(by, generation, rule)
            }
            _ => None,
        })
    }

    /// What follows from a repeat at this generation.
    pub fn cycle(&self, displacement: Point, generation: &UBig, rule: Rule) -> Option<Cycle> {
        let (since, period) = (self.generation.clone(), generation - &self.generation);
        let has_moved = displacement != Point::default();
        let cycle = Cycle { since, period, displacement, until: None };
        match (self.topology, &self.outline) {
            // Under B0 the walls act on the whole grid, not only on cells that come near.
            (Topology::Bounded(_), _) if has_moved && rule.fills_the_void() => None,
            (Topology::Bounded(grid), Some(start)) => cycle.between_walls(start, grid),
            _ => Some(cycle),
        }
    }
}

/// The box that moves with the cells: on a torus, the one that may cross the seam.
fn outline_of(cells: &dyn CellQuery, topology: Topology) -> Option<BoundingBox> {
    let Topology::Torus(torus) = topology else { return cells.bounding_box() };
    let WrappedBox { x, y, width, height } = cells.wrapped_box(torus)?;
    Some(BoundingBox { min: Point::new(x, y), max: Point::new(x + width - 1, y + height - 1) })
}
