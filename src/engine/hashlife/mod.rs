//! The engine for regular patterns: Gosper's HashLife, on the plane.
//!
//! The pattern is a quadtree in which equal squares are one node. Nothing travels faster than a cell
//! a generation, so a node of side 2^k decides its middle half for 2^(k-2) generations. That *future*
//! is a node too, and is worked out once and remembered. A pattern that repeats in space and time has
//! few distinct nodes on each level, so the time grows with the digits of the generation.
//!
//! Leaves are 32×32 cells, and the vector kernel gives the future of four of them. The future of
//! empty space is empty, and one id stands for it on every level.
//!
//! Where the background alternates, nodes hold the cells that differ from it, and what is remembered starts in
//! even generations. From an odd one it leaps by one, which takes partial futures only.

mod collect;
mod exchange;
mod leaf;
mod leap;
mod memory;
mod node;
mod orders;
mod pace;
mod plan;
mod root;
mod store;
mod table;
mod worker;

use std::sync::OnceLock;

use self::{
    leap::Leap,
    node::Id,
    pace::{Pace, exponent_for},
    root::{Root, SnapshotSize},
    store::{Editor, MOST_BYTES, NodeStore},
};
use super::traits::{Advance, AutoEngine, CellQuery, Engine, EngineKind, Setup};
use crate::{
    base::{Background, BoundingBox, Budget, Point, Size, Stop, UBig, Usage, WrappedBox},
    kernel::Kernel,
    platform::ThreadPool,
    quadtree::{CellSet, Quadtree},
};

pub(crate) struct HashLife {
    store: NodeStore,
    kernel: Kernel,
    pool: ThreadPool,
    root: Root,
    /// The top left cell of the root's south-east quarter.
    centre: Point,
    pace: Pace,
    /// A leap from the root that a deadline broke off.
    unfinished: Option<Leap>,
    /// The length of leap that the store's partial futures belong to.
    partial_leap: UBig,
    /// The root's tree, kept because a report asks several things of it.
    exported: OnceLock<Quadtree<Id>>,
    /// What a snapshot of the root takes, and where that comes from.
    snapshot_bytes: u64,
    snapshot_size: SnapshotSize,
}

impl HashLife {
    pub fn load(setup: Setup, cells: &CellSet, budget: &Budget) -> Result<Self, Stop> {
        let (mut store, mut pool) = (NodeStore::new(), ThreadPool::new(setup.threads));
        let editor = &mut Editor { store: &mut store, pool: &mut pool };
        let beside_the_tree = budget.with_memory(budget.room_beside(cells.bytes()));
        let root = Root::import(editor, cells.tree(), &beside_the_tree)?;
        let mut snapshot_size = SnapshotSize::default();
        let snapshot_bytes = snapshot_size.estimate(root.node, &store, 0, budget);
        budget.afford(Usage { engine: store.bytes(), snapshot: snapshot_bytes })?;
        Ok(Self {
            store,
            kernel: setup.kernel(),
            pool,
            root,
            centre: cells.origin().plus(root.reach(), root.reach()),
            pace: Pace::new(),
            unfinished: None,
            partial_leap: UBig::ZERO,
            exported: OnceLock::new(),
            snapshot_bytes,
            snapshot_size,
        })
    }

    /// The leap, finished, and the root that it leads to. The pattern itself stays as it is.
    fn leap(&mut self, generations: &UBig, budget: &Budget) -> Result<(Leap, Root), Stop> {
        let resumed = self.unfinished.take_if(|leap| leap.generations() == generations);
        let mut leap = resumed.unwrap_or_else(|| self.begin(generations, budget));
        loop {
            let room = budget.room_to_save(self.snapshot_bytes).min(MOST_BYTES);
            let room = room.saturating_sub(leap.bytes());
            if self.store.bytes() > room {
                self.exported.take();
                self.snapshot_size.forget();
                let mut roots: Vec<_> = leap.roots().chain([&mut self.root.node]).collect();
                if let Err(stop) = self.store.collect(&mut roots, &budget.with_memory(room / 3 * 2))
                {
                    self.unfinished = Some(leap);
                    return Err(stop);
                }
                leap.collections += 1;
                if self.store.bytes() > room / 8 * 7 || Pace::is_thrashing(&leap) {
                    leap.abandon(&self.store);
                    return Err(Stop::OutOfMemory);
                }
            }
            let (budget, before) = (budget.with_memory(room), leap.work());
            if let Some(root) = leap.run(&mut self.store, &self.kernel, &mut self.pool, budget) {
                return Ok((leap, root));
            }
            // A pause waits until some work is done.
            let budget = if leap.work() > before { budget } else { budget.without_pause() };
            if let Err(stop) = budget.check() {
                self.unfinished = Some(leap);
                return Err(stop);
            }
        }
    }

    fn begin(&mut self, generations: &UBig, budget: &Budget) -> Leap {
        self.abandon_leap();
        if *generations != self.partial_leap || (self.kernel.alternates() && generations.is_one()) {
            self.store.forget_partial_futures();
            self.partial_leap = generations.clone();
        }
        // The result is twice as wide as the fitted root, which leaves room to grow at light speed.
        let editor = &mut Editor { store: &mut self.store, pool: &mut self.pool };
        let fitted = self.root.fitted(editor, exponent_for(generations) + 1);
        let start = fitted.padded(editor).padded(editor);
        Leap::new(&self.store, start, generations.clone(), budget.memory)
    }

    fn abandon_leap(&mut self) {
        if let Some(leap) = self.unfinished.take() {
            leap.abandon(&self.store);
        }
    }

    /// Takes a new root, unless that would leave no room to save it.
    fn land(&mut self, mut root: Root, work: u64, budget: &Budget) -> Result<(), Stop> {
        self.exported.take();
        let mut snapshot = self.snapshot_size.estimate(root.node, &self.store, work, budget);
        let room = budget.room_to_save(snapshot);
        if self.store.bytes() > room {
            self.snapshot_size.forget();
            let roots = &mut [&mut root.node, &mut self.root.node];
            self.store.collect(roots, &budget.with_memory(room / 3 * 2))?;
            snapshot = self.snapshot_size.estimate(root.node, &self.store, 0, budget);
            budget.afford(Usage { engine: self.store.bytes(), snapshot })?;
        }
        (self.root, self.snapshot_bytes) = (root, snapshot);
        Ok(())
    }

    fn next_leap_length(&self) -> UBig {
        if self.kernel.background() == Some(Background::Live) {
            UBig::ONE
        } else {
            self.pace.leap()
        }
    }

    /// Counts `left` down to 0.
    fn leap_through(&mut self, left: &mut UBig, budget: &Budget) -> Result<(), Stop> {
        while *left > UBig::ZERO {
            let generations = self.next_leap_length().min(left.clone());
            let leap = self.leap(&generations, budget);
            match leap.and_then(|(leap, root)| self.land(root, leap.work(), budget).map(|()| leap))
            {
                Ok(leap) => {
                    self.pace.landed(&leap);
                    self.kernel.go_on(u64::from(&generations % 2u8));
                    *left -= generations;
                }
                Err(Stop::OutOfMemory) if self.pace.shorten(&generations) => {}
                Err(stop) => return Err(stop),
            }
            if self.pace.gives_up(left) {
                return Err(Stop::OutOfMemory);
            } else if *left > UBig::ZERO {
                budget.check()?;
            }
        }
        Ok(())
    }

    fn tree(&self) -> &Quadtree<Id> {
        self.exported.get_or_init(|| self.root.export(&self.store))
    }

    fn origin(&self) -> Point {
        self.centre.plus(-self.root.reach(), -self.root.reach())
    }
}

impl CellQuery for HashLife {
    fn population(&self) -> UBig {
        self.tree().sum(|&leaf| self.store.leaf(leaf).population())
    }

    fn bounding_box(&self) -> Option<BoundingBox> {
        self.tree().bounds(&self.origin(), leaf::LEVEL, |&leaf| self.store.leaf(leaf).footprint())
    }

    fn wrapped_box(&self, torus: Size) -> Option<WrappedBox> {
        self.snapshot().wrapped_box(torus)
    }

    fn snapshot(&self) -> CellSet {
        root::cell_set(&self.store, self.tree(), self.origin())
    }
}

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn advance(&mut self, generations: &UBig, budget: &Budget) -> Advance {
        let mut left = generations.clone();
        let outcome = self.leap_through(&mut left, budget);
        Advance { generations: generations - left, outcome }
    }

    fn is_stale(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let (_, next) = self.leap(&UBig::ONE, budget)?;
        let editor = &mut Editor { store: &mut self.store, pool: &mut self.pool };
        Ok(self.root.fitted(editor, next.level).node == next.node)
    }
}

impl AutoEngine for HashLife {
    fn usage(&self) -> Usage {
        Usage { engine: self.store.bytes(), snapshot: self.snapshot_bytes }
    }

    fn shrink_to(&mut self, budget: &Budget) {
        if self.store.bytes() > budget.memory {
            self.abandon_leap();
            self.exported.take();
            self.snapshot_size.forget();
            // If the time is up, the next step says so.
            _ = self.store.collect(&mut [&mut self.root.node], budget);
        }
    }

    fn occupied_squares(&self) -> UBig {
        self.tree().occupied(1)
    }

    fn next_leap(&self) -> Option<UBig> {
        Some(self.next_leap_length())
    }

    fn ships_in_flight(&self) -> usize {
        0
    }

    fn is_at_rest(&self) -> bool {
        false
    }

    fn digest(&self) -> Option<u64> {
        None
    }

    fn shift(&mut self, by: &Point) {
        self.centre = self.centre.moved(by);
    }
}
