//! An engine of the plane, on a finite grid.
//!
//! Cells spread by at most one a generation. So until light from the pattern's box could reach a wall, or meet
//! itself round a torus, the grid is as good as the plane. Then the box is measured again.

use dashu_int::ops::BitTest;

use super::traits::{Advance, AutoEngine, CellQuery, Engine, EngineKind, Setup};
use crate::{
    base::{BoundingBox, Budget, IBig, Point, Size, Stop, Topology, UBig, Usage, WrappedBox},
    quadtree::CellSet,
};

/// With less room than for so many generations, measuring would take most of the time.
const LEAST_CLEARANCE: u64 = 512;

pub(crate) struct Interior {
    /// On a torus its cells may lie past the seam.
    plane: Box<dyn AutoEngine>,
    topology: Topology,
    grid: Size,
    /// The generations that it may go before it measures again. One more would be right too.
    clearance: u64,
}

impl Interior {
    /// Whether a pattern could ever have room.
    pub fn suits(Setup { rule, topology, .. }: Setup) -> bool {
        let is_large = |grid: Size| grid.width().min(grid.height()) > 4 * LEAST_CLEARANCE;
        topology.size().is_some_and(is_large) && !rule.fills_the_void()
    }

    /// It is out of range if the cells have too little room.
    pub fn load(
        setup: Setup,
        grid: Size,
        cells: &CellSet,
        load: impl FnOnce(Setup, &CellSet) -> Result<Box<dyn AutoEngine>, Stop>,
    ) -> Result<Self, Stop> {
        let (topology, plane) = (setup.topology, Setup { topology: Topology::Plane, ..setup });
        let across_the_seam = topology.wraps().then(|| cells.wrapped_box(grid)).flatten();
        let bounds = across_the_seam.map(WrappedBox::unrolled).or_else(|| cells.bounding_box());
        let clearance = clearance_of(bounds.as_ref(), topology, grid)?;
        let plane = match bounds.filter(|bounds| !grid.holds(bounds)) {
            Some(BoundingBox { min, .. }) => {
                load(plane, &cells.moved_on(topology, &Point::default().minus(&min)).moved(&min))
            }
            None => load(plane, cells),
        };
        Ok(Self { plane: plane?, topology, grid, clearance })
    }

    fn go(&mut self, left: &mut UBig, budget: &Budget) -> Result<(), Stop> {
        while !left.is_zero() {
            if self.clearance == 0 {
                self.clearance =
                    clearance_of(self.plane.bounding_box().as_ref(), self.topology, self.grid)?;
            }
            let Advance { generations, outcome } =
                self.plane.advance(&left.clone().min(self.clearance.into()), budget);
            self.clearance -=
                u64::try_from(&generations).expect("an engine goes no further than it is asked");
            *left -= generations;
            outcome?;
        }
        Ok(())
    }

    fn is_past_the_seam(&self) -> bool {
        self.plane.bounding_box().is_some_and(|bounds| !self.grid.holds(&bounds))
    }
}

/// A power of two, which suits HashLife.
fn clearance_of(bounds: Option<&BoundingBox>, topology: Topology, grid: Size) -> Result<u64, Stop> {
    let Some(BoundingBox { min, max }) = bounds else { return Ok(1 << 62) };
    let room = |first: &IBig, last: &IBig, side: u64| {
        let (before, after) = (first.clone(), IBig::from(side) - 1u8 - last);
        if topology.wraps() { (before + after) / 2u8 } else { before.min(after) }
    };
    let room = room(&min.x, &max.x, grid.width()).min(room(&min.y, &max.y, grid.height())) - 1u8;
    if room < LEAST_CLEARANCE.into() {
        Err(Stop::OutOfRange)
    } else {
        Ok(1 << (room.bit_len() - 1))
    }
}

impl CellQuery for Interior {
    fn population(&self) -> UBig {
        self.plane.population()
    }

    fn bounding_box(&self) -> Option<BoundingBox> {
        if self.is_past_the_seam() {
            self.snapshot().bounding_box()
        } else {
            self.plane.bounding_box()
        }
    }

    fn wrapped_box(&self, torus: Size) -> Option<WrappedBox> {
        self.snapshot().wrapped_box(torus)
    }

    fn snapshot(&self) -> CellSet {
        let cells = self.plane.snapshot();
        if self.is_past_the_seam() { cells.wrapped(self.grid) } else { cells }
    }
}

impl Engine for Interior {
    fn kind(&self) -> EngineKind {
        self.plane.kind()
    }

    fn advance(&mut self, generations: &UBig, budget: &Budget) -> Advance {
        let mut left = generations.clone();
        let outcome = self.go(&mut left, budget);
        Advance { generations: generations - left, outcome }
    }

    fn is_stale(&mut self, budget: &Budget) -> Result<bool, Stop> {
        self.plane.is_stale(budget)
    }
}

impl AutoEngine for Interior {
    /// A snapshot may be cut at the seams, and joined again.
    fn usage(&self) -> Usage {
        let Usage { engine, snapshot } = self.plane.usage();
        Usage { engine, snapshot: snapshot * if self.topology.wraps() { 4 } else { 1 } }
    }

    fn shrink_to(&mut self, budget: &Budget) {
        self.plane.shrink_to(budget);
    }

    fn occupied_squares(&self) -> UBig {
        self.plane.occupied_squares()
    }

    fn next_leap(&self) -> Option<UBig> {
        self.plane.next_leap()
    }

    fn ships_in_flight(&self) -> usize {
        self.plane.ships_in_flight()
    }

    fn is_at_rest(&self) -> bool {
        false
    }

    fn digest(&self) -> Option<u64> {
        self.plane.digest()
    }

    fn signature(&self) -> Option<u64> {
        self.plane.signature()
    }

    fn shift(&mut self, by: &Point) {
        self.plane.shift(by);
        self.clearance = 0;
    }
}
