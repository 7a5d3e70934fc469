//! A branch of the tree, and the ids that name nodes.

use std::{
    hash::Hasher,
    sync::atomic::{AtomicU64, Ordering::*},
};

use rustc_hash::FxHasher;

use super::table::{TableKey, TableNode};
use crate::platform::sync::atomic::AtomicU32;

/// A branch's number, or a leaf's with the top bit set. Equal squares have equal ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

impl Id {
    /// The empty square of any size, leaves included.
    pub const EMPTY: Self = Self(0);
    /// A future that is not worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// A future that a thread is working out.
    pub const CLAIMED: Self = Self(u32::MAX - 1);

    const LEAF: u32 = 1 << 31;

    #[inline(always)]
    pub fn branch(number: u32) -> Self {
        Self(number)
    }

    #[inline(always)]
    pub fn leaf(number: u32) -> Self {
        Self(Self::LEAF | number)
    }

    #[inline(always)]
    pub fn is_node(self) -> bool {
        self.0 < Self::CLAIMED.0
    }

    #[inline(always)]
    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// Its place in its table.
    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 & !Self::LEAF
    }

    /// A node of the same table.
    pub fn renumbered(self, number: u32) -> Self {
        Self(self.0 & Self::LEAF | number)
    }
}

/// North-west, north-east, south-west, south-east.
pub(super) type Square = [Id; 4];

/// A square in two words: its northern half and its southern.
#[derive(Clone, Copy, Default)]
pub(super) struct Halves([u64; 2]);

impl Halves {
    #[inline(always)]
    pub fn of([nw, ne, sw, se]: Square) -> Self {
        let pair = |west: Id, east: Id| u64::from(west.0) | u64::from(east.0) << 32;
        Self([pair(nw, ne), pair(sw, se)])
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        let [north, south] = self.0;
        [Id(north as u32), Id((north >> 32) as u32), Id(south as u32), Id((south >> 32) as u32)]
    }
}

impl TableKey for Halves {
    const EMPTY: Self = Self([0; 2]);

    #[inline(always)]
    fn hash(&self) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write(&(u128::from(self.0[0]) | u128::from(self.0[1]) << 64).to_le_bytes());
        hasher.finish()
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        (self.0[0] ^ other.0[0]) | (self.0[1] ^ other.0[1]) == 0
    }
}

/// How far ahead a future lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// A quarter of the node's width: as far as its cells decide its middle.
    Full,
    /// The node's share of the present leap, which is less.
    Partial,
}

/// The default is the empty square, whose future is empty.
#[derive(Default)]
pub(super) struct StoredBranch {
    children: [AtomicU64; 2],
    /// The middle half of the node, by [`Step`].
    futures: [AtomicU32; 2],
}

impl StoredBranch {
    #[inline(always)]
    pub fn future(&self, step: Step) -> Id {
        Id(self.futures[step as usize].load(Acquire))
    }

    #[inline(always)]
    pub fn set_future(&self, step: Step, future: Id) {
        self.futures[step as usize].store(future.0, Release);
    }

    /// Takes on an unknown future, unless another thread does so first.
    #[inline(always)]
    pub fn claim(&self, step: Step, is_alone: bool) -> bool {
        if is_alone {
            self.set_future(step, Id::CLAIMED);
        }
        let future = &self.futures[step as usize];
        is_alone || future.compare_exchange(Id::UNKNOWN.0, Id::CLAIMED.0, Relaxed, Relaxed).is_ok()
    }
}

impl TableNode for StoredBranch {
    type Key = Halves;

    #[inline(always)]
    fn key(&self) -> Halves {
        Halves([self.children[0].load(Relaxed), self.children[1].load(Relaxed)])
    }

    #[inline(always)]
    fn reset(&self, key: &Halves) {
        for half in 0..2 {
            self.children[half].store(key.0[half], Relaxed);
            self.futures[half].store(Id::UNKNOWN.0, Relaxed);
        }
    }
}
