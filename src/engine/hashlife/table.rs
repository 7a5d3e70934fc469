//! A set of nodes that gives each one a number. Several threads may add to it at once.
//!
//! Nodes stand in the order in which they were made, so those used together lie together.
//! An open-addressed index finds them. A slot is 32 bits: the node's number, and in the bits that
//! the number does not need, part of its hash, so that a probe seldom reads a wrong node.
//!
//! A thread writes a new node under a number of its own, and then publishes it by filling a vacant
//! slot. The table grows only while no thread is adding.

use std::{
    hint::select_unpredictable,
    ops::{Index, Range},
};

use crossbeam_utils::CachePadded;

use super::memory;
use crate::{
    kernel::{prefetch, prefetch_all},
    platform::{
        ThreadPool,
        sync::atomic::{AtomicU32, AtomicUsize, Ordering::*},
    },
};

/// What the index takes for one node, at most: it doubles when five eighths full.
pub(super) const INDEX_BYTES: usize = 13;

const VACANT: u32 = 0;

/// The nodes that are put in a new index together.
const RUN: usize = 256;
const RUNS_PER_TURN: usize = 16;

/// Nearly all nodes lie within so many slots of where their hash points.
const SLOTS_PER_GUESS: usize = 4;

/// The numbers that a thread takes at a time when there are others.
pub(super) const ALLOTMENT: usize = 128;

/// What tells one node from another.
pub(super) trait TableKey: Copy {
    /// That of node 0, and of a number that was allotted and not used. It is never looked up.
    const EMPTY: Self;

    fn hash(&self) -> u64;

    fn is_same(&self, other: &Self) -> bool;
}

/// The default has the empty key.
pub(super) trait TableNode: Default + Send + Sync {
    type Key: TableKey;

    fn key(&self) -> Self::Key;

    /// Makes it a new node with this key.
    fn reset(&self, key: &Self::Key);
}

/// A thread's right to add nodes.
pub(super) struct Allotment {
    numbers: Range<u32>,
    /// Alone, it is spared the locked instructions.
    pub is_alone: bool,
}

impl Default for Allotment {
    fn default() -> Self {
        Self { numbers: 0..0, is_alone: true }
    }
}

/// A look-up under way. Its steps are apart so that the cache misses of many can overlap.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    at: u32,
    tag: u32,
}

pub(super) struct Table<T> {
    /// From `len` on they are blank.
    nodes: Vec<T>,
    /// A power of two of them.
    slots: Vec<AtomicU32>,
    len: CachePadded<AtomicUsize>,
    /// The length for which both the nodes and the index have room.
    room: usize,
}

/// A table, as inner loops keep it in registers.
pub(super) struct TableView<'a, T> {
    pub nodes: &'a [T],
    slots: &'a [AtomicU32],
    len: &'a AtomicUsize,
}

impl<T: TableNode> Table<T> {
    pub fn new() -> Self {
        let len = CachePadded::new(1.into());
        Self { nodes: vec![T::default()], slots: Vec::new(), len, room: 0 }
    }

    /// The numbers given out.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    #[inline(always)]
    pub fn has_room_for(&self, more: usize) -> bool {
        self.len() + more <= self.room
    }

    #[inline(always)]
    pub fn view(&self) -> TableView<'_, T> {
        TableView { nodes: &self.nodes, slots: &self.slots, len: &self.len }
    }

    #[inline(always)]
    pub fn prefetch_node(&self, number: u32) {
        prefetch_all(&self[number]);
    }

    /// Frees the index until [`Table::make_room`], which leaves room for a collection's marks.
    pub fn drop_index(&mut self) {
        (self.slots, self.room) = (Vec::new(), 0);
    }

    /// Forgets the nodes from this number on. The index must have been dropped.
    pub fn truncate(&mut self, len: usize) {
        self.nodes.truncate(len);
        self.nodes.shrink_to_fit();
        *self.len.get_mut() = len;
    }

    /// A large index takes seconds to build. Once `is_stopped`, that is given up and there is no room.
    #[inline]
    pub fn make_room(
        &mut self,
        more: usize,
        pool: &mut ThreadPool,
        is_stopped: &(impl Fn() -> bool + Sync),
    ) {
        if !self.has_room_for(more) {
            self.grow(self.len() + more, pool, is_stopped);
        }
    }

    #[inline(never)]
    fn grow(&mut self, len: usize, pool: &mut ThreadPool, is_stopped: &(dyn Fn() -> bool + Sync)) {
        if len * 8 > self.slots.len() * 5 {
            self.drop_index();
            self.slots = memory::for_random_access((len * 8 / 5 + 1).next_power_of_two(), pool);
            let (table, len, turn) = (self.view(), self.len(), RUN * RUNS_PER_TURN);
            pool.for_each((0..len).step_by(turn), |start, is_alone| {
                let end = if is_stopped() { start } else { len.min(start + turn) };
                for first in (start..end).step_by(RUN) {
                    table.index(first as u32..len.min(first + RUN) as u32, is_alone);
                }
            });
            if is_stopped() {
                return self.drop_index();
            }
        }
        if len > self.nodes.len() {
            memory::lengthen(&mut self.nodes, len + len / 32 + RUN, pool);
        }
        self.room = self.nodes.len().min(self.slots.len() * 5 / 8);
    }
}

impl<T: TableNode> TableView<'_, T> {
    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    fn slot(&self, at: u32) -> &AtomicU32 {
        &self.slots[at as usize & (self.slots.len() - 1)]
    }

    /// The first step of a look-up.
    #[inline(always)]
    pub fn aim(&self, key: &T::Key) -> Probe {
        let hash = key.hash();
        prefetch(self.slot(hash as u32));
        Probe { at: hash as u32, tag: (hash >> 32) as u32 & !self.mask() }
    }

    /// The second, which may be left out: the number that the node most likely has, or 0.
    #[inline(always)]
    pub fn guess(&self, Probe { at, tag }: Probe) -> u32 {
        let mut nearest = u32::MAX;
        for step in 0..SLOTS_PER_GUESS as u32 {
            nearest = nearest.min(self.slot(at.wrapping_add(step)).load(Acquire) ^ tag);
        }
        let number = select_unpredictable(nearest <= self.mask(), nearest, 0);
        prefetch_all(&self.nodes[number as usize]);
        number
    }

    /// The last: the number of the node with this key, which is added if there is none.
    #[inline(always)]
    pub fn intern(
        &self,
        key: &T::Key,
        Probe { mut at, tag }: Probe,
        allotment: &mut Allotment,
    ) -> u32 {
        let mask = self.mask();
        loop {
            let slot = self.slot(at).load(Acquire);
            if slot == VACANT {
                if allotment.numbers.is_empty() {
                    self.allot(allotment);
                }
                let (number, node) =
                    (allotment.numbers.start, &self.nodes[allotment.numbers.start as usize]);
                node.reset(key);
                if self.fill(at, tag | number, allotment.is_alone) {
                    allotment.numbers.start += 1;
                    return number;
                }
                node.reset(&T::Key::EMPTY);
            } else if slot ^ tag <= mask && self.nodes[(slot & mask) as usize].key().is_same(key) {
                return slot & mask;
            } else {
                at = at.wrapping_add(1);
            }
        }
    }

    /// Fails if another thread has filled the vacant slot first.
    #[inline(always)]
    fn fill(&self, at: u32, value: u32, is_alone: bool) -> bool {
        let slot = self.slot(at);
        if is_alone {
            slot.store(value, Relaxed);
        }
        is_alone || slot.compare_exchange(VACANT, value, Release, Relaxed).is_ok()
    }

    #[inline(always)]
    fn allot(&self, allotment: &mut Allotment) {
        let (first, count) = if allotment.is_alone {
            let first = self.len.load(Relaxed);
            self.len.store(first + 1, Relaxed);
            (first, 1)
        } else {
            (self.len.fetch_add(ALLOTMENT, Relaxed), ALLOTMENT)
        };
        allotment.numbers = first as u32..(first + count) as u32;
    }

    /// Puts at most a run of nodes in the index.
    fn index(&self, numbers: Range<u32>, is_alone: bool) {
        let mut probes = [None; RUN];
        for (probe, number) in probes.iter_mut().zip(numbers.clone()) {
            let key = self.nodes[number as usize].key();
            *probe = (!key.is_same(&T::Key::EMPTY)).then(|| self.aim(&key));
        }
        for (&probe, number) in probes.iter().zip(numbers) {
            let Some(Probe { mut at, tag }) = probe else { continue };
            while self.slot(at).load(Relaxed) != VACANT || !self.fill(at, tag | number, is_alone) {
                at = at.wrapping_add(1);
            }
        }
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        &self.nodes[number as usize]
    }
}
