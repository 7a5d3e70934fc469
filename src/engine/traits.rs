//! What every engine is given, and can do.

use crate::{
    base::{BoundingBox, Budget, Dynamics, Point, Size, Stop, Topology, UBig, Usage, WrappedBox},
    kernel::{Cpu, Kernel},
    platform::Threads,
    quadtree::{Block, CellSet},
};

/// A way of holding and advancing cells. Every engine gives the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum EngineKind {
    /// A hash set of live cells. It knows which were born, survived and died.
    Cells,
    /// A hash map of bit tiles, stepped by the vector kernel.
    Tiles,
    /// A quadtree that remembers the future of each distinct square. It runs on the plane only.
    HashLife,
}

/// What can be asked of live cells, however they are held.
pub(crate) trait CellQuery {
    fn population(&self) -> UBig;

    fn bounding_box(&self) -> Option<BoundingBox>;

    fn wrapped_box(&self, torus: Size) -> Option<WrappedBox>;

    fn snapshot(&self) -> CellSet;

    /// The cells in no order, as offsets from `origin` that must fit an `i64`.
    fn blocks(&self, origin: &Point) -> Vec<Block> {
        self.snapshot().blocks_from(origin).collect()
    }
}

impl CellQuery for CellSet {
    fn population(&self) -> UBig {
        self.population()
    }

    fn bounding_box(&self) -> Option<BoundingBox> {
        self.bounding_box()
    }

    fn wrapped_box(&self, torus: Size) -> Option<WrappedBox> {
        self.wrapped_box(torus)
    }

    fn snapshot(&self) -> CellSet {
        self.clone()
    }
}

pub(crate) trait Engine: CellQuery + Send + Sync {
    fn kind(&self) -> EngineKind;

    /// Always ends on a whole generation.
    fn advance(&mut self, generations: &UBig, budget: &Budget) -> Advance;

    /// Whether the next step would change no cell.
    fn is_stale(&mut self, budget: &Budget) -> Result<bool, Stop>;

    /// `None` from an engine that does not keep them.
    fn changes(&self) -> Option<Changes> {
        None
    }
}

/// What the automatic choice needs of an engine besides.
pub(crate) trait AutoEngine: Engine {
    /// The memory that it holds, and that a snapshot would take.
    fn usage(&self) -> Usage;

    /// Gives up what it can do without, until it holds no more than the budget.
    fn shrink_to(&mut self, _budget: &Budget) {}

    /// About how many squares of 64×64 hold a live cell.
    fn occupied_squares(&self) -> UBig;

    /// How far it would go in one piece, if it matters where it stops.
    fn next_leap(&self) -> Option<UBig>;

    /// The ships that it does not step, less one for each thing that keeps it busy.
    fn ships_in_flight(&self) -> usize;

    /// Whether it goes any number of generations at once.
    fn is_at_rest(&self) -> bool;

    /// A hash of the cells and their places, if that is cheap. It holds within this engine only.
    fn digest(&self) -> Option<u64>;

    /// The generations from now that it would skip in one piece.
    fn calm(&self) -> u64 {
        0
    }

    /// A hash of the cells wherever they lie, if that is very cheap.
    fn signature(&self) -> Option<u64> {
        None
    }

    /// Moves a pattern on the plane.
    fn shift(&mut self, by: &Point);
}

pub(crate) struct Advance {
    pub generations: UBig,
    pub outcome: Result<(), Stop>,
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

/// All that an engine needs but the cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    /// From the generation that is loaded.
    pub dynamics: Dynamics,
    pub topology: Topology,
    pub cpu: Cpu,
    pub threads: Threads,
    pub lifting: Lifting,
}

impl Setup {
    /// For the cells of this generation.
    pub fn at(self, generation: &UBig) -> Self {
        Self { dynamics: Dynamics::new(self.dynamics.rule, self.topology, generation), ..self }
    }

    pub fn kernel(&self) -> Kernel {
        Kernel::new(&self.dynamics, self.cpu)
    }
}

/// Whether ships are lifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lifting {
    #[default]
    Never,
    WhenItPays,
    AtEveryChance,
    WithReplay,
}
