//! A pass: every awake band goes up to a halo's width of generations on.
//!
//! Threads read one copy of the cells and write the other. Each has a queue of groups, and takes from
//! the back of the others' when its own is empty. What is left for one thread alone is a step for each
//! awake group, and to make and free the tiles at the edge of empty space.

use super::{
    agenda::{Agenda, GROUP},
    plane::Sighting,
    rows::Rows,
    store::{Tile, TileStore},
    worker::{PassWorker, Scratch, WakeCall},
};
use crate::{
    kernel::Kernel,
    platform::{
        CachePadded, ThreadPool, Threads,
        sync::{Mutex, lock},
    },
};

/// With fewer awake tiles, a thread loses more in meeting the others than it gains.
const TILES_PER_THREAD: usize = 48;

/// A group of tiles, and where their next cells go.
pub(super) struct Assignment<'p> {
    pub group: usize,
    pub next: &'p mut [Rows],
}

/// What the threads of a pass have in common.
pub(super) struct Pass<'p> {
    pub tiles: &'p [Tile],
    pub rows: &'p [Rows],
    pub agenda: &'p Agenda,
    pub next_agenda: &'p Agenda,
    pub kernel: &'p Kernel,
    pub generations: u32,
    pub seeks_ships: bool,
    pub is_alone: bool,
    /// The calling thread's is apart, so that a pass on one thread allocates nothing.
    first_queue: CachePadded<Mutex<Queue<'p>>>,
    other_queues: Vec<CachePadded<Mutex<Queue<'p>>>>,
}

/// Awake groups in rising order, and the slots from the first of them to the last.
struct Queue<'p> {
    groups: &'p [usize],
    next: &'p mut [Rows],
}

impl<'p> Queue<'p> {
    /// Takes so many groups off the front.
    fn split_off(&mut self, count: usize) -> Option<Self> {
        let first = *self.groups.first()?;
        let groups = self.groups.split_off(..count.min(self.groups.len()))?;
        let slots = self.groups.first().map_or(self.next.len(), |rest| (rest - first) * GROUP);
        Some(Self { groups, next: self.next.split_off_mut(..slots)? })
    }

    fn pop_front(&mut self) -> Option<Assignment<'p>> {
        self.split_off(1).map(|Self { groups, next }| Assignment { group: groups[0], next })
    }

    fn pop_back(&mut self) -> Option<Assignment<'p>> {
        let first = *self.groups.first()?;
        let group = *self.groups.split_off_last()?;
        Some(Assignment { group, next: self.next.split_off_mut((group - first) * GROUP..)? })
    }
}

impl<'p> Pass<'p> {
    /// `queue` starts as the thread's own, and moves on as queues are found empty.
    pub fn draw(&self, thread: usize, queue: &mut usize) -> Option<Assignment<'p>> {
        let count = 1 + self.other_queues.len();
        while *queue < thread + count {
            let other = (*queue % count).checked_sub(1).map(|other| &self.other_queues[other]);
            let mut groups = lock(&other.unwrap_or(&self.first_queue).0);
            match if *queue == thread { groups.pop_front() } else { groups.pop_back() } {
                None => *queue += 1,
                assignment => return assignment,
            }
        }
        None
    }
}

/// Runs passes.
pub(super) struct PassRunner {
    pool: ThreadPool,
    scratches: Vec<Scratch>,
    /// Kept for its capacity.
    groups: Vec<usize>,
}

impl PassRunner {
    pub fn new(threads: Threads) -> Self {
        Self { pool: ThreadPool::new(threads), scratches: Vec::new(), groups: Vec::new() }
    }

    /// With `sightings`, it adds the tiles that may hold a ship.
    pub fn pass(
        &mut self,
        store: &mut TileStore,
        kernel: &Kernel,
        generations: u32,
        keeps_empty_tiles: bool,
        sightings: Option<&mut Vec<Sighting>>,
    ) {
        let threads = self.pool.size_for(std::mem::take(&mut store.awake.tiles), TILES_PER_THREAD);
        self.scratches.resize_with(threads.max(self.scratches.len()), Scratch::new);
        let scratches = &mut self.scratches[..threads];
        self.groups.clear();
        std::mem::swap(&mut self.groups, &mut store.awake.groups);
        self.groups.sort_unstable();
        let Some(first) = self.groups.first() else { return };

        store.other_rows.reserve_exact(store.rows.capacity() - store.other_rows.len());
        store.other_rows.resize(store.rows.len(), Rows::EMPTY);
        let mut rest = Queue { groups: &self.groups, next: &mut store.other_rows[first * GROUP..] };
        let mut queue = |thread: usize| {
            let own = rest.split_off(rest.groups.len().div_ceil(threads - thread));
            CachePadded(Mutex::new(own.unwrap_or(Queue { groups: &[], next: &mut [] })))
        };
        let pass = Pass {
            tiles: &store.tiles,
            rows: &store.rows,
            agenda: &store.agenda,
            next_agenda: &store.other_agenda,
            kernel,
            generations,
            seeks_ships: sightings.is_some(),
            is_alone: threads == 1,
            first_queue: queue(0),
            other_queues: (1..threads).map(queue).collect(),
        };
        self.pool.share(scratches, |thread, scratch| {
            kernel.cpu.run(PassWorker { pass: &pass, thread, scratch })
        });
        drop(pass);

        std::mem::swap(&mut store.rows, &mut store.other_rows);
        std::mem::swap(&mut store.agenda, &mut store.other_agenda);
        for Scratch { results, .. } in scratches.iter_mut() {
            store.awake.groups.append(&mut results.awake.groups);
            store.awake.tiles += std::mem::take(&mut results.awake.tiles);
            for WakeCall { from, direction, bands } in results.calls.drain(..) {
                store.wake_neighbour(from, direction, bands);
            }
        }
        for Scratch { results, .. } in scratches.iter_mut() {
            results
                .empty
                .drain(..)
                .filter(|_| !keeps_empty_tiles)
                .for_each(|id| store.free_if_asleep(id));
        }
        if let Some(sightings) = sightings {
            scratches
                .iter_mut()
                .for_each(|scratch| sightings.append(&mut scratch.results.sightings));
        }
    }
}
