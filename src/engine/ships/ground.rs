//! What holds the cells that are not in flight.

use super::flights::Flights;
use crate::{
    base::{Budget, Footprint, Point, Stop, Usage},
    engine::{moments::Moments, traits::Setup},
    quadtree::{Block, CellSet},
};

/// It lifts ships, lands them in time, and keeps the obstacles up to date. Its cells leave out every
/// ship that the flights have.
pub(crate) trait Ground: Send + Sync + Sized {
    fn new(setup: Setup) -> Self;

    /// With no ship yet.
    fn flights(setup: Setup) -> Flights;

    /// Sets memory aside for cells in so many squares of 64×64, but no more than `bytes`.
    fn reserve(&mut self, _squares: u64, _bytes: u64) {}

    /// Adds cells, before the first step.
    fn add(&mut self, blocks: &[Block]);

    /// Makes ready for a B0 rule, if it can run one.
    fn cover(&mut self, _budget: &Budget) -> Result<(), Stop> {
        Ok(())
    }

    /// Advances at least one generation from `now` and at most `most`, and says how many. With no `flights`,
    /// nothing will ever meet them. So much else is `held`.
    fn advance(
        &mut self,
        flights: Option<&mut Flights>,
        now: i64,
        most: u64,
        budget: &Budget,
        held: Usage,
    ) -> Result<u64, Stop>;

    /// The generations after which it repeats, if that is known and it watches no ship.
    fn period(&self) -> Option<u64>;

    /// The pieces that a pass works on.
    fn awake_count(&self) -> usize;

    /// About how many squares of 64×64 it has.
    fn square_count(&self) -> usize;

    fn usage(&self) -> Usage;

    /// The furthest that a cell has been from the origin, along either axis.
    fn reach(&self) -> i64;

    fn is_stale(&self) -> bool;

    fn population(&self) -> u64;

    /// They lie on one lattice.
    fn footprints(&self) -> impl Iterator<Item = Footprint>;

    /// Aligned, and in no order.
    fn blocks(&self) -> impl Iterator<Item = Block>;

    /// With other cells, in aligned blocks.
    fn snapshot(&self, origin: &Point, others: Vec<Block>) -> CellSet;

    /// A hash of its cells and those of the `ships`, if that is cheap.
    fn digest(&self, _ships: impl Iterator<Item = Block>) -> Option<u64> {
        None
    }

    /// `None` unless they are very cheap.
    fn moments(&self) -> Option<Moments> {
        None
    }
}
