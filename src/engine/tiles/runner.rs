//! Runs a pass on as many threads as it is worth.
//!
//! What is left for one thread alone is a step for each awake group, and to make and free the tiles at
//! the edge of empty space.

use crossbeam_utils::CachePadded;

use super::{
    agenda::GROUP,
    pass::{Pass, Queue},
    seams::Seams,
    store::TileStore,
    tile::{Rows, Sighting},
    worker::{PassWorker, Scratch, WakeCall},
};
use crate::{
    kernel::Kernel,
    platform::{ThreadPool, Threads, sync::Mutex},
};

/// With fewer awake tiles, a thread loses more in meeting the others than it gains.
const TILES_PER_THREAD: usize = 48;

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
        self.scratches.resize_with(threads.max(self.scratches.len()), Scratch::default);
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
            CachePadded::new(Mutex::new(own.unwrap_or(Queue { groups: &[], next: &mut [] })))
        };
        let pass = Pass {
            tiles: &store.tiles,
            rows: &store.rows,
            seams: Seams::of(&store.tiling, &store.ids, &store.rows),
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
