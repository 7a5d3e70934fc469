//! An earlier generation, kept to compare later ones with.

use super::jump::Cycle;
use crate::{
    base::{BoundingBox, Budget, Dynamics, IBig, Point, Stop, Topology, UBig, WrappedBox},
    engine::CellQuery,
    quadtree::CellSet,
};

/// The generation that is looked at.
pub(crate) struct Present<'a> {
    pub cells: &'a dyn CellQuery,
    pub generation: &'a UBig,
    pub population: UBig,
    /// Those of any generation.
    pub dynamics: Dynamics,
    pub topology: Topology,
    /// As [`AutoEngine::digest`](crate::engine::AutoEngine::digest).
    pub digest: &'a dyn Fn() -> Option<u64>,
    /// If not, only a repeat in place counts.
    pub may_move: bool,
}

impl<'a> Present<'a> {
    pub fn of(
        cells: &'a dyn CellQuery,
        generation: &'a UBig,
        dynamics: Dynamics,
        topology: Topology,
    ) -> Self {
        let population = cells.population();
        Self { cells, generation, population, dynamics, topology, digest: &|| None, may_move: true }
    }
}

/// What can show that a later generation has a landmark's cells.
#[derive(Clone, Debug)]
pub(crate) enum Evidence {
    Cells(CellSet),
    /// As a checkpoint has it.
    Fingerprint(u64),
    Nothing,
}

/// Its figures rule most generations out. Only its evidence can rule one in.
#[derive(Clone, Debug)]
pub(crate) struct Landmark {
    pub generation: UBig,
    pub population: UBig,
    pub outline: Option<BoundingBox>,
    pub digest: Option<u64>,
    pub evidence: Evidence,
}

impl Landmark {
    /// With a digest, it copies the cells only if a repeat `is_likely`.
    pub fn new(now: &Present, is_likely: bool) -> Self {
        let (generation, population) = (now.generation.clone(), now.population.clone());
        let (outline, digest) = (outline_of(now), (now.digest)());
        let evidence = match is_likely || digest.is_none() {
            true => Evidence::Cells(now.cells.snapshot()),
            false => Evidence::Nothing,
        };
        Self { generation, population, outline, digest, evidence }
    }

    /// If it keeps them.
    pub fn cells(&self) -> Option<&CellSet> {
        let Evidence::Cells(cells) = &self.evidence else { return None };
        Some(cells)
    }

    /// Keeps only the fingerprint of its cells.
    pub fn drop_cells(&mut self) {
        if let Evidence::Cells(cells) = &self.evidence {
            self.evidence = Evidence::Fingerprint(cells.fingerprint());
        }
    }

    /// How far the cells would have moved, if they may be the same. On a torus, the shorter way round.
    pub(super) fn likely_displacement(&self, now: &Present) -> Option<Point> {
        let is_in_step = || (now.generation - &self.generation) % 2u8 == 0;
        if now.population != self.population || (now.dynamics.alternates() && !is_in_step()) {
            return None;
        }
        let mut by = match (&self.outline, outline_of(now)) {
            (Some(then), Some(now)) => now.has_shape_of(then).then(|| now.min.minus(&then.min))?,
            _ => Point::default(),
        };
        if let Topology::Torus(size) = now.topology {
            let shorter =
                |by: IBig, side: u64| (by + side + side / 2) % IBig::from(side) - side / 2;
            by = Point::new(shorter(by.x, size.width()), shorter(by.y, size.height()));
        } else if let Topology::Other(surface) = now.topology
            && surface.sides.endless_part(by.clone()) != by
        {
            // Sooner or later such a pattern is back on its track, and that is the repeat that counts.
            return None;
        }
        (if by == Point::default() { (now.digest)() == self.digest } else { now.may_move })
            .then_some(by)
    }

    /// The cycle, if the present cells are this landmark's, moved or not.
    pub fn cycle_in(&self, now: &Present, budget: &Budget) -> Result<Option<Cycle>, Stop> {
        let Some(by) = self.likely_displacement(now) else { return Ok(None) };
        let is_repeated = match &self.evidence {
            Evidence::Cells(then) => {
                let check = || budget.without_pause().check();
                then.moved_on(now.topology, &by).equals(&now.cells.snapshot(), check)?
            }
            Evidence::Fingerprint(then) => {
                let back = Point::default().minus(&by);
                now.cells.snapshot().moved_on(now.topology, &back).fingerprint() == *then
            }
            Evidence::Nothing => false,
        };
        let (since, period) = (self.generation.clone(), now.generation - &self.generation);
        let has_moved = by != Point::default();
        let cycle = Cycle { since, period, displacement: by, until: None };
        Ok(match (now.topology, &self.outline) {
            _ if !is_repeated => None,
            // Under B0 the walls act on the whole grid, not only on cells that come near.
            (Topology::Bounded(_), _) if has_moved && !now.dynamics.is_void_calm() => None,
            (Topology::Bounded(grid), Some(start)) => cycle.between_walls(start, grid),
            _ => Some(cycle),
        })
    }
}

/// The box that moves with the cells: on a torus, the one that may cross the seam.
fn outline_of(now: &Present) -> Option<BoundingBox> {
    let Topology::Torus(torus) = now.topology else { return now.cells.bounding_box() };
    now.cells.wrapped_box(torus).map(WrappedBox::unrolled)
}
