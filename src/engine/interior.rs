//! An engine of the plane, on a grid with edges.
//!
//! Cells spread by at most one a generation. So until light from the pattern's box could reach an edge, or meet
//! itself round a torus, the grid is as good as the plane. Then the box is measured again.

use dashu_int::ops::BitTest;

use super::traits::{Advance, AutoEngine, CellQuery, Engine, EngineKind, Setup};
use crate::{
    base::{
        BoundingBox, Budget, IBig, Point, Sides, Size, Stop, Topology, UBig, Usage, WrappedBox,
    },
    quadtree::CellSet,
};

/// With less room than for so many generations, measuring would take most of the time.
const LEAST_CLEARANCE: u64 = 512;

pub(crate) struct Interior {
    /// On a torus its cells may lie past the seam.
    plane: Box<dyn AutoEngine>,
    topology: Topology,
    /// The generations that it may go before it measures again. One more would be right too.
    clearance: u64,
}

impl Interior {
    /// Whether a pattern could ever have room.
    pub fn suits(setup: Setup) -> bool {
        setup.topology.sides().lengths().all(|side| side > 4 * LEAST_CLEARANCE)
            && setup.dynamics.is_void_calm()
    }

    /// It is out of range if the cells have too little room.
    pub fn load(
        setup: Setup,
        cells: &CellSet,
        load: impl FnOnce(Setup, &CellSet) -> Result<Box<dyn AutoEngine>, Stop>,
    ) -> Result<Self, Stop> {
        let (topology, plane) = (setup.topology, Setup { topology: Topology::Plane, ..setup });
        let across_the_seam = topology.torus().and_then(|torus| cells.wrapped_box(torus));
        let bounds = across_the_seam.map(WrappedBox::unrolled).or_else(|| cells.bounding_box());
        let clearance = clearance_of(bounds.as_ref(), topology)?;
        let plane = match bounds.filter(|bounds| !topology.sides().holds(bounds)) {
            Some(BoundingBox { min, .. }) => {
                load(plane, &cells.moved_on(topology, &Point::default().minus(&min)).moved(&min))
            }
            None => load(plane, cells),
        };
        Ok(Self { plane: plane?, topology, clearance })
    }

    fn go(&mut self, left: &mut UBig, budget: &Budget) -> Result<(), Stop> {
        while !left.is_zero() {
            if self.clearance == 0 {
                self.clearance = clearance_of(self.plane.bounding_box().as_ref(), self.topology)?;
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

    /// The torus, if the cells lie past its seam.
    fn torus_to_wrap(&self) -> Option<Size> {
        let is_past =
            |torus: &Size| self.plane.bounding_box().is_some_and(|bounds| !torus.holds(&bounds));
        self.topology.torus().filter(is_past)
    }
}

/// A power of two, which suits HashLife.
fn clearance_of(bounds: Option<&BoundingBox>, topology: Topology) -> Result<u64, Stop> {
    let Some(BoundingBox { min, max }) = bounds else { return Ok(1 << 62) };
    let room = |first: &IBig, last: &IBig, side: u64| {
        let (before, after) = (first.clone(), IBig::from(side) - 1u8 - last);
        if topology.torus().is_some() { (before + after) / 2u8 } else { before.min(after) }
    };
    let Sides { width, height } = topology.sides();
    let rooms = [
        width.map(|side| room(&min.x, &max.x, side)),
        height.map(|side| room(&min.y, &max.y, side)),
    ];
    let room = rooms.into_iter().flatten().min().expect("only the plane has no edge") - 1u8;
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
        if self.torus_to_wrap().is_some() {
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
        match self.torus_to_wrap() {
            Some(torus) => cells.wrapped(torus),
            None => cells,
        }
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
        Usage { engine, snapshot: snapshot * if self.topology.torus().is_some() { 4 } else { 1 } }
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
