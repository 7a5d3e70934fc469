//! A set of nodes that gives each one a number.
//!
//! Nodes stand in an array in the order in which they were made, so those used together lie together.
//! An open-addressed index finds them. A slot is 32 bits: the node's number, and in the bits that
//! the number does not need, part of its hash, so that a probe seldom reads a wrong node.

use std::ops::{Index, IndexMut};

/// What the index takes for one node, at most: it doubles when five eighths full.
pub(super) const INDEX_BYTES: usize = 13;

const FEWEST_SLOTS: usize = 16;
const VACANT: u32 = 0;

pub(super) trait Node: Copy {
    /// Node 0, which is never looked up.
    const EMPTY: Self;

    fn hash(&self) -> u64;

    fn is_same(&self, other: &Self) -> bool;
}

pub(super) struct Table<T> {
    nodes: Vec<T>,
    /// A power of two of them.
    slots: Vec<u32>,
}

impl<T: Node> Table<T> {
    pub fn new() -> Self {
        Self { nodes: vec![T::EMPTY], slots: vec![VACANT; FEWEST_SLOTS] }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// The first of two steps that bring a look-up's memory near.
    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(self.slots.as_ptr().wrapping_add((hash as u32 & self.mask()) as usize));
    }

    /// The second step.
    #[inline(always)]
    pub fn prefetch_match(&self, hash: u64) {
        let found = self.slots[(hash as u32 & self.mask()) as usize] ^ tag(hash, self.mask());
        self.prefetch_node(if found <= self.mask() { found } else { 0 });
    }

    #[inline(always)]
    pub fn prefetch_node(&self, number: u32) {
        prefetch(self.nodes.as_ptr().wrapping_add(number as usize));
    }

    /// The number of the node that is the same as this one, which is added if there is none.
    #[inline(always)]
    pub fn intern(&mut self, node: &T, hash: u64) -> u32 {
        let (mask, tag) = (self.mask(), tag(hash, self.mask()));
        let mut at = hash as u32 & mask;
        while let slot @ 1.. = self.slots[at as usize] {
            if slot ^ tag <= mask && self[slot ^ tag].is_same(node) {
                return slot ^ tag;
            }
            at = at.wrapping_add(1) & mask;
        }
        let number = self.nodes.len() as u32;
        self.nodes.push(*node);
        self.slots[at as usize] = tag | number;
        if self.nodes.len() * 8 > self.slots.len() * 5 {
            self.rebuild_index();
        }
        number
    }

    /// Frees the index until [`Table::rewrite`], which makes room for a collection's marks.
    pub fn drop_index(&mut self) {
        self.slots = Vec::new();
    }

    /// Keeps the nodes for which `keep`, which may change them, says so. They stay in order.
    pub fn rewrite(&mut self, mut keep: impl FnMut(usize, &mut T) -> bool) {
        let mut numbers = 0..;
        self.nodes.retain_mut(|node| numbers.next().is_some_and(|number| keep(number, node)));
        self.nodes.shrink_to_fit();
        self.rebuild_index();
    }

    #[inline(never)]
    fn rebuild_index(&mut self) {
        const BATCH: usize = 32;
        self.drop_index();
        let count = (self.nodes.len() * 8 / 5 + 1).next_power_of_two();
        self.slots = vec![VACANT; count.max(FEWEST_SLOTS)];
        let mask = self.mask();
        let mut hashes = [0; BATCH];
        for (batch, first) in self.nodes[1..].chunks(BATCH).zip((1..).step_by(BATCH)) {
            for (hash, node) in hashes.iter_mut().zip(batch) {
                *hash = node.hash();
                self.prefetch_slot(*hash);
            }
            for (&hash, number) in hashes[..batch.len()].iter().zip(first..) {
                let mut at = hash as u32 & mask;
                while self.slots[at as usize] != VACANT {
                    at = at.wrapping_add(1) & mask;
                }
                self.slots[at as usize] = tag(hash, mask) | number;
            }
        }
    }
}

#[inline(always)]
fn tag(hash: u64, mask: u32) -> u32 {
    (hash >> 32) as u32 & !mask
}

#[inline(always)]
fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    for line in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch is only a hint, and never faults. Every x86-64 has the instruction.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast::<i8>().wrapping_add(line)) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        &self.nodes[number as usize]
    }
}

impl<T> IndexMut<u32> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.nodes[number as usize]
    }
}
