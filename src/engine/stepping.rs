//! What the engines that pass through every generation share: an origin, limits, and the loop.

use super::traits::{Advance, CellQuery, Changes, Engine, EngineKind, Setup};
use crate::{
    base::{
        BoundingBox, Budget, Footprint, IBig, Point, Position, Size, Stop, Topology, UBig, Usage,
        WrappedBox, footprint,
    },
    quadtree::{Block, Branch, CellSet},
};

/// How far from its origin a stepper follows cells on the plane.
const RANGE: i64 = 4_000_000_000_000_000_000;

/// Half a tile, less the half block that aligning adds on average.
const INSET: u8 = 20;

/// The most generations that are stepped in one piece.
pub(super) const LONGEST_PASS: i64 = 8;

/// Every period with which a stepper rests divides it.
pub(super) const REST: u16 = 3360;

/// Cells or tiles stepped between two looks at the clock.
const WORK_PER_CLOCK_READ: usize = 4096;

/// Blocks loaded between two looks at the limits.
const BLOCKS_PER_CHECK: usize = 256;

/// What a stepper needs at least for each occupied square of 64×64, of which a tile overlaps four.
const LEAST_BYTES_PER_SQUARE: u64 = 200;

/// An engine's core. It works in `i64` offsets from an origin that it never sees.
pub(crate) trait Stepper: Send + Sync {
    const KIND: EngineKind;

    fn new(setup: Setup) -> Self;

    /// Sets memory aside for cells in so many squares of 64×64, but no more than `bytes`.
    fn reserve(&mut self, _squares: u64, _bytes: u64) {}

    /// Adds cells, before the first step.
    fn add(&mut self, blocks: &[Block]);

    /// Makes ready for a B0 rule, under which every cell of the grid may change.
    fn cover(&mut self, grid: Size, budget: &Budget) -> Result<(), Stop>;

    /// Advances at least one generation and at most `most`, and says how many. It stays within
    /// the budget, or else leaves the cells as they were.
    fn leap(&mut self, most: u64, budget: &Budget) -> Result<u64, Stop>;

    /// Skips a multiple of [`REST`] generations.
    fn rest(&mut self, _generations: &UBig, _budget: &Budget) -> Result<(), Stop> {
        Ok(())
    }

    fn statistics(&self) -> Statistics;

    fn is_stale(&self) -> bool;

    fn population(&self) -> u64;

    fn footprints(&self) -> impl Iterator<Item = Footprint>;

    fn bounding_box(&self, origin: &Point) -> Option<BoundingBox> {
        footprint::bounding_box(origin, self.footprints())
    }

    fn wrapped_box(&self, torus: Size) -> Option<WrappedBox> {
        footprint::wrapped_box(torus, self.footprints())
    }

    fn snapshot(&self, origin: &Point) -> CellSet;

    /// The cells in no order, if that is quicker than a snapshot.
    fn blocks(&self) -> Option<Vec<Block>> {
        None
    }

    fn changes(&self, _origin: &Point) -> Option<Changes> {
        None
    }
}

pub(crate) struct Statistics {
    /// The cells or tiles that may change.
    pub awake: usize,
    /// Whether [`Stepper::rest`] may be called.
    pub can_rest: bool,
    /// About what the next leap needs.
    pub usage: Usage,
    /// The furthest that any cell has been from the origin, along either axis.
    pub reach: i64,
}

pub(crate) struct Stepping<S> {
    pub(super) stepper: S,
    pub(super) origin: Point,
    topology: Topology,
}

impl<S: Stepper> Stepping<S> {
    pub fn load(setup: Setup, cells: &CellSet, budget: &Budget) -> Result<Self, Stop> {
        let (mut stepper, topology) = (S::new(setup), setup.topology);
        let origin = origin_for(cells, topology)?;
        let squares = cells.occupied_squares().try_into().unwrap_or(u64::MAX);
        if squares > budget.memory / LEAST_BYTES_PER_SQUARE {
            return Err(Stop::OutOfMemory);
        }
        stepper.reserve(squares, budget.memory);
        if let Some(grid) = topology.size().filter(|_| !setup.dynamics.is_void_calm()) {
            stepper.cover(grid, budget)?;
        }
        let room = budget.room_beside(cells.bytes());
        let mut add = |blocks: &mut Vec<Block>| {
            stepper.add(blocks);
            blocks.clear();
            match stepper.statistics().usage {
                usage if usage.engine > room => Err(Stop::OutOfMemory),
                usage => budget.afford(usage).and_then(|()| budget.check()),
            }
        };
        let mut blocks = Vec::new();
        cells.blocks_from(&origin).try_for_each(|block| {
            blocks.push(block);
            if blocks.len() == BLOCKS_PER_CHECK { add(&mut blocks) } else { Ok(()) }
        })?;
        add(&mut blocks)?;
        Ok(Self { stepper, origin, topology })
    }

    /// Counts `left` down to 0. Ends early, with no reason to stop, once the stepper can rest.
    fn leap_while_awake(&mut self, left: &mut u64, budget: &Budget) -> Result<(), Stop> {
        let (mut work, in_a_leap) = (0, budget.without_pause());
        while *left > 0 {
            let Statistics { awake, can_rest, usage, reach } = self.stepper.statistics();
            if can_rest && *left >= REST.into() {
                break;
            }
            budget.afford(usage)?;
            if reach > RANGE && self.topology.size().is_none() {
                return Err(Stop::OutOfRange);
            } else if work >= WORK_PER_CLOCK_READ {
                budget.check()?;
                work = 0;
            }
            *left -= self.stepper.leap(*left, &in_a_leap)?;
            work += awake + 1;
        }
        Ok(())
    }
}

/// The corner of a finite grid. On the plane it puts a pattern's middle in the middle of a tile, so that
/// a small one needs no others, and so it does along a tube or a strip.
fn origin_for(cells: &CellSet, topology: Topology) -> Result<Point, Stop> {
    let (None, Some(bounds)) = (topology.size(), cells.bounding_box()) else {
        return Ok(Point::default());
    };
    let span = bounds.max.minus(&bounds.min);
    if span.x.clone().max(span.y.clone()) > IBig::from(2 * RANGE) {
        return Err(Stop::OutOfRange);
    }
    let middle = cells.align(&bounds.min.plus(span.x / 2 - INSET, span.y / 2 - INSET));
    Ok(topology.sides().endless_part(middle))
}

/// The distance for [`Statistics::reach`].
pub(super) fn reach_of(position: Position) -> i64 {
    position.x.abs().max(position.y.abs())
}

/// What the branches above a part of 2^`level` cells a side take in a snapshot, on average and at worst.
/// So many parts lie within `reach` of the origin, and on the highest levels they must share branches.
#[inline]
pub(super) fn bytes_above(level: u32, parts: usize, reach: i64) -> u64 {
    let levels = (reach | 1).ilog2() + 3;
    size_of::<Branch>() as u64 * u64::from(levels.saturating_sub(level + (parts | 1).ilog2() / 2))
}

impl<S: Stepper> Engine for Stepping<S> {
    fn kind(&self) -> EngineKind {
        S::KIND
    }

    fn advance(&mut self, generations: &UBig, budget: &Budget) -> Advance {
        let mut left = generations.clone();
        let mut outcome = Ok(());
        while outcome.is_ok() && left > UBig::ZERO {
            if self.stepper.statistics().can_rest {
                let odd = UBig::from(&left % REST);
                if let outcome @ Err(_) = self.stepper.rest(&(&left - &odd), budget) {
                    return Advance { generations: generations - left, outcome };
                }
                left = odd;
            }
            let asked = u64::try_from(&left).unwrap_or(u64::MAX);
            let mut not_done = asked;
            outcome = self.leap_while_awake(&mut not_done, budget);
            left -= asked - not_done;
        }
        Advance { generations: generations - left, outcome }
    }

    fn is_stale(&mut self, _budget: &Budget) -> Result<bool, Stop> {
        Ok(self.stepper.is_stale())
    }

    fn changes(&self) -> Option<Changes> {
        self.stepper.changes(&self.origin)
    }
}

impl<S: Stepper> CellQuery for Stepping<S> {
    fn population(&self) -> UBig {
        self.stepper.population().into()
    }

    fn bounding_box(&self) -> Option<BoundingBox> {
        self.stepper.bounding_box(&self.origin)
    }

    fn wrapped_box(&self, torus: Size) -> Option<WrappedBox> {
        self.stepper.wrapped_box(torus)
    }

    fn snapshot(&self) -> CellSet {
        self.stepper.snapshot(&self.origin)
    }

    fn blocks(&self, origin: &Point) -> Vec<Block> {
        let Point { x, y } = self.origin.minus(origin);
        let (Ok(x), Ok(y), Some(mut blocks)) = (x.try_into(), y.try_into(), self.stepper.blocks())
        else {
            return self.snapshot().blocks_from(origin).collect();
        };
        blocks.iter_mut().for_each(|block| *block = block.moved(Position { x, y }));
        blocks
    }
}
