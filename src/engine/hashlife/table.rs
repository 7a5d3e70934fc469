//! A set of nodes that gives each one a number. Several threads may add to it at once.
//!
//! Nodes stand in pages in the order in which they were made, so those used together lie together.
//! An open-addressed index finds them. A slot is 32 bits: the node's number, and in the bits that
//! the number does not need, part of its hash, so that a probe seldom reads a wrong node.
//!
//! A thread writes a new node under a number of its own, and then publishes it by filling a vacant
//! slot. The index grows only while no thread is adding.

use std::{
    ops::{Index, Range},
    sync::{
        OnceLock,
        atomic::{AtomicU32, AtomicUsize, Ordering::*},
    },
};

use crate::{
    crew::{Apart, Crew},
    kernel::prefetch,
};

/// What the index takes for one node, at most: it doubles when five eighths full.
pub(super) const INDEX_BYTES: usize = 13;

const VACANT: u32 = 0;
const PAGE: usize = 512;

/// The numbers that a thread takes at a time when there are others.
pub(super) const ALLOTMENT: usize = 128;

/// What tells one node from another.
pub(super) trait Key: Copy {
    /// That of node 0, and of a number that was allotted and not used. It is never looked up.
    const EMPTY: Self;

    fn hash(&self) -> u64;

    fn is_same(&self, other: &Self) -> bool;
}

/// The default has the empty key.
pub(super) trait Node: Default + Send + Sync {
    type Key: Key;

    fn key(&self) -> Self::Key;

    /// Makes it a new node with this key.
    fn reset(&self, key: &Self::Key);
}

/// A thread's right to add nodes.
pub(super) struct Pen {
    numbers: Range<u32>,
    /// Alone, it is spared the locked instructions.
    pub is_alone: bool,
}

impl Pen {
    pub fn new() -> Self {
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
    /// Enough for every number that fits a slot.
    pages: Vec<OnceLock<Box<[T; PAGE]>>>,
    /// A power of two of them.
    slots: Vec<AtomicU32>,
    len: Apart<AtomicUsize>,
}

impl<T: Node> Table<T> {
    pub fn new() -> Self {
        let slots = vec![VACANT.into()];
        let table = Self { pages: vec![OnceLock::new()], slots, len: Apart(1.into()) };
        table.make_page_for(0);
        table
    }

    /// The numbers given out.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.0.load(Relaxed)
    }

    #[inline(always)]
    pub fn has_room_for(&self, more: usize) -> bool {
        (self.len() + more) * 8 <= self.slots.len() * 5
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    pub fn prefetch_node(&self, number: u32) {
        prefetch(&self[number]);
    }

    /// The first step of a look-up.
    #[inline(always)]
    pub fn aim(&self, key: &T::Key) -> Probe {
        let hash = key.hash();
        let at = hash as u32 & self.mask();
        prefetch(&self.slots[at as usize]);
        Probe { at, tag: (hash >> 32) as u32 & !self.mask() }
    }

    /// The second, which may be left out: on to the first slot that is vacant or has the tag.
    #[inline(always)]
    pub fn approach(&self, probe: &mut Probe) {
        let mask = self.mask();
        while let slot @ 1.. = self.slots[probe.at as usize].load(Acquire) {
            if slot ^ probe.tag <= mask {
                return self.prefetch_node(slot & mask);
            }
            probe.at = probe.at.wrapping_add(1) & mask;
        }
    }

    /// The last: the number of the node with this key, which is added if there is none.
    #[inline(always)]
    pub fn intern(&self, key: &T::Key, Probe { mut at, tag }: Probe, pen: &mut Pen) -> u32 {
        let mask = self.mask();
        loop {
            let slot = self.slots[at as usize].load(Acquire);
            if slot == VACANT {
                if pen.numbers.is_empty() {
                    self.allot(pen);
                }
                let number = pen.numbers.start;
                self[number].reset(key);
                if self.fill(at, tag | number, pen.is_alone) {
                    pen.numbers.start += 1;
                    return number;
                }
                self[number].reset(&T::Key::EMPTY);
            } else if slot ^ tag <= mask && self[slot & mask].key().is_same(key) {
                return slot & mask;
            } else {
                at = at.wrapping_add(1) & mask;
            }
        }
    }

    /// Fails if another thread has filled the vacant slot first.
    #[inline(always)]
    fn fill(&self, at: u32, value: u32, is_alone: bool) -> bool {
        let slot = &self.slots[at as usize];
        if is_alone {
            slot.store(value, Relaxed);
        }
        is_alone || slot.compare_exchange(VACANT, value, Release, Relaxed).is_ok()
    }

    #[inline(always)]
    fn allot(&self, pen: &mut Pen) {
        let (first, count) = if pen.is_alone {
            let first = self.len();
            self.len.0.store(first + 1, Relaxed);
            (first, 1)
        } else {
            let first = self.len.0.fetch_add(ALLOTMENT, Relaxed);
            self.make_page_for(first + ALLOTMENT - 1);
            (first, ALLOTMENT)
        };
        self.make_page_for(first);
        pen.numbers = first as u32..(first + count) as u32;
    }

    #[inline(always)]
    fn make_page_for(&self, number: usize) {
        self.pages[number / PAGE].get_or_init(|| {
            let nodes: Box<[T]> = std::iter::repeat_with(T::default).take(PAGE).collect();
            nodes.try_into().unwrap_or_else(|_| unreachable!("it has a page's length"))
        });
    }

    /// Frees the index until [`Table::make_room`], which leaves room for a collection's marks.
    pub fn drop_index(&mut self) {
        self.slots = Vec::new();
    }

    /// Forgets the nodes from this number on. The index must have been dropped.
    pub fn truncate(&mut self, len: usize) {
        self.pages.truncate(len.div_ceil(PAGE));
        (len..self.pages.len() * PAGE).for_each(|spare| self[spare as u32].reset(&T::Key::EMPTY));
        *self.len.0.get_mut() = len;
    }

    #[inline]
    pub fn make_room(&mut self, more: usize, crew: &mut Crew) {
        if !self.has_room_for(more) {
            self.rebuild_index(more, crew);
        }
    }

    #[inline(never)]
    fn rebuild_index(&mut self, more: usize, crew: &mut Crew) {
        const LEAST_PAGES: usize = 32;
        self.drop_index();
        let count = ((self.len() + more) * 8 / 5 + 1).next_power_of_two();
        self.slots = std::iter::repeat_with(AtomicU32::default).take(count).collect();
        self.pages.resize_with(count.div_ceil(PAGE), OnceLock::new);

        let (next, pages) = (AtomicUsize::new(0), self.len().div_ceil(PAGE));
        let threads = crew.size_for(pages, LEAST_PAGES);
        crew.share(&mut vec![(); threads], |_, ()| {
            while let page = next.fetch_add(1, Relaxed)
                && page < pages
            {
                self.index(
                    (page * PAGE) as u32..self.len().min((page + 1) * PAGE) as u32,
                    threads == 1,
                );
            }
        });
    }

    /// Puts at most a page of nodes in the index.
    fn index(&self, numbers: Range<u32>, is_alone: bool) {
        let mut probes = [None; PAGE];
        for (probe, number) in probes.iter_mut().zip(numbers.clone()) {
            let key = self[number].key();
            *probe = (!key.is_same(&T::Key::EMPTY)).then(|| self.aim(&key));
        }
        for (&probe, number) in probes.iter().zip(numbers) {
            let Some(Probe { mut at, tag }) = probe else { continue };
            while self.slots[at as usize].load(Relaxed) != VACANT
                || !self.fill(at, tag | number, is_alone)
            {
                at = at.wrapping_add(1) & self.mask();
            }
        }
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        let page = self.pages[number as usize / PAGE].get();
        &page.expect("a number is given out with its page")[number as usize % PAGE]
    }
}
