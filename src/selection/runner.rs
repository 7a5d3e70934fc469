//! An engine under the automatic choice, with its generation, its speed and its search for a cycle.

use std::time::Instant;

use dashu_int::UBig;

use super::{
    Setup,
    policy::Extent,
    rival_of,
    speedometer::{Lap, Speedometer, roughly},
};
use crate::{
    cycle::{Cycle, CycleFinder, Jump},
    engine::{Advance, Contender, EngineKind},
    geometry::Point,
    limits::{Limits, Stop},
    quadtree::CellSet,
    topology::Topology,
};

/// For each occupied square of 64×64 cells, when it is dense.
const COPY_BYTES_PER_SQUARE: u64 = 600;
const TILE_BYTES_PER_SQUARE: u64 = 2000;

pub(super) struct Runner {
    pub engine: Box<dyn Contender>,
    pub generation: UBig,
    pub progress: Speedometer,
    setup: Setup,
    /// `None` while there is no search.
    finder: Option<CycleFinder>,
}

/// What came of a piece of work.
pub(super) struct Piece {
    pub stop: Stop,
    /// The lap that it ended.
    pub lap: Option<Lap>,
    pub cycle: Option<Cycle>,
}

impl Runner {
    pub fn load(
        setup: Setup,
        kind: EngineKind,
        cells: &CellSet,
        generation: &UBig,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let engine = setup.load_contender(kind, cells, limits)?;
        let (generation, progress) = (generation.clone(), Speedometer::default());
        Ok(Self { engine, generation, progress, setup, finder: None })
    }

    pub fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    pub fn squares(&self) -> u32 {
        self.engine.occupied_squares().try_into().unwrap_or(u32::MAX)
    }

    pub fn extent(&self) -> Extent {
        let side = self.engine.bounding_box().map(|bounds| bounds.longer_side());
        Extent { squares: self.squares(), side: roughly(&side.unwrap_or_default()) }
    }

    /// The present cells in the other engine, if the two engines and the copy between them fit in
    /// `memory`. The size is judged first, so that too large a pattern is never unpacked.
    pub fn rival(&mut self, memory: u64) -> Option<Self> {
        let (rival, squares) = (rival_of(self.kind()), u64::from(self.squares()));
        let for_engines = memory.checked_sub(squares * COPY_BYTES_PER_SQUARE)?;
        if rival == EngineKind::Tiles {
            self.engine.shrink_to(for_engines.checked_sub(squares * TILE_BYTES_PER_SQUARE)?);
        }
        let limits = Limits::with_memory(for_engines.checked_sub(self.engine.bytes())?);
        Self::load(self.setup, rival, &self.engine.snapshot(), &self.generation, &limits).ok()
    }

    /// Goes towards `end` by one leap, or as far as the next look for a cycle.
    pub fn run_a_piece(&mut self, end: &UBig, seeks_a_cycle: bool, limits: &Limits) -> Piece {
        let Setup { rule, topology, .. } = self.setup;
        let new_finder = || CycleFinder::new(&self.generation, rule, topology);
        // A landmark for HashLife is a copy of its tree, which needs room.
        let has_room = self.kind() == EngineKind::Tiles || self.engine.bytes() <= limits.memory / 2;
        self.finder = (seeks_a_cycle && has_room && !self.engine.is_at_rest())
            .then(|| self.finder.take().unwrap_or_else(new_finder));
        let next_look = self.finder.as_ref().map_or(end, CycleFinder::next_look);
        let piece = self.engine.next_leap().unwrap_or_else(|| next_look - &self.generation);

        let began = Instant::now();
        let Advance { generations, stop } =
            self.engine.advance(&piece.min(end - &self.generation), limits);
        let lap = self.progress.add(&generations, began.elapsed());
        self.generation += generations;

        let (engine, time) = (self.engine.as_ref(), self.progress.time);
        let cycle = self.finder.as_mut().and_then(|at| at.look(engine, &self.generation, time));
        Piece { stop, lap, cycle }
    }

    pub fn jump(&mut self, jump: Jump, limits: &Limits) -> Result<(), Stop> {
        let topology = self.setup.topology;
        if topology == Topology::Plane {
            self.engine.shift(&jump.displacement);
        } else if jump.displacement != Point::default() {
            let cells = self.engine.snapshot().moved_on(topology, &jump.displacement);
            let limits = Limits::with_memory(limits.memory);
            self.engine = self.setup.load_contender(self.kind(), &cells, &limits)?;
        }
        self.set_generation(&self.generation + jump.generations);
        Ok(())
    }

    /// Its search for a cycle starts afresh.
    pub fn set_generation(&mut self, generation: UBig) {
        (self.generation, self.finder) = (generation, None);
    }
}
