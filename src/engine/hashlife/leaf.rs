//! The smallest node: 32×32 cells. Four of them fill the kernel's window.

use std::{
    hash::BuildHasher,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rustc_hash::FxBuildHasher;

use super::table::{TableKey, TableNode};
use crate::{
    base::{Footprint, Position},
    kernel::Window,
};

/// A leaf is 2^5 cells wide.
pub(super) const LEVEL: usize = 5;

const LOW_HALF: u64 = u32::MAX as u64;

/// Word `y` holds row `y` in its low half and row `y + 16` in its high half, with x as the bit number.
#[derive(Clone, Copy, Default)]
pub(super) struct Leaf([u64; 16]);

#[derive(Default)]
pub(super) struct StoredLeaf([AtomicU64; 16]);

impl TableKey for Leaf {
    const EMPTY: Self = Self([0; 16]);

    #[inline]
    fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(self.0)
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |differences, (a, b)| differences | a ^ b) == 0
    }
}

impl TableNode for StoredLeaf {
    type Key = Leaf;

    #[inline(always)]
    fn key(&self) -> Leaf {
        let mut leaf = Leaf::EMPTY;
        leaf.0.iter_mut().zip(&self.0).for_each(|(word, stored)| *word = stored.load(Relaxed));
        leaf
    }

    #[inline(always)]
    fn reset(&self, leaf: &Leaf) {
        self.0.iter().zip(leaf.0).for_each(|(stored, word)| stored.store(word, Relaxed));
    }
}

impl Leaf {
    /// From 4×4 blocks of 8×8 cells, by rows.
    pub fn from_blocks(blocks: [[u64; 4]; 4]) -> Self {
        let row = |y: usize| blocks[y / 8].map(|block| block.to_le_bytes()[y % 8]);
        Self::from_rows(|y| u32::from_le_bytes(row(y)))
    }

    #[inline(always)]
    fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        let mut leaf = Self::EMPTY;
        for y in 0..16 {
            leaf.0[y] = u64::from(row(y)) | u64::from(row(y + 16)) << 32;
        }
        leaf
    }

    fn row(&self, y: usize) -> u32 {
        (self.0[y % 16] >> (y / 16 * 32)) as u32
    }

    pub fn blocks(&self) -> [[u64; 4]; 4] {
        let block =
            |x: usize, y: usize| std::array::from_fn(|row| self.row(8 * y + row).to_le_bytes()[x]);
        [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| u64::from_le_bytes(block(x, y))))
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn footprint(&self) -> Footprint {
        let rows: [u64; 32] = std::array::from_fn(|y| self.row(y).into());
        Footprint::of_rows(Position::default(), &rows)
    }

    /// The middle of a square of four.
    pub fn centre_of(square: [&StoredLeaf; 4]) -> Self {
        let mut window = Window::EMPTY;
        spread(square, &mut window);
        Self::middle_of(&window)
    }

    #[inline(always)]
    pub(crate) fn middle_of(window: &Window) -> Self {
        Self::from_rows(|y| (window.0[16 + y] >> 16) as u32)
    }
}

#[inline(always)]
pub(super) fn spread([nw, ne, sw, se]: [&StoredLeaf; 4], window: &mut Window) {
    for (top, west, east) in [(0, nw, ne), (32, sw, se)] {
        for y in 0..16 {
            let (west, east) = (west.0[y].load(Relaxed), east.0[y].load(Relaxed));
            window.0[top + y] = west & LOW_HALF | east << 32;
            window.0[top + y + 16] = west >> 32 | east & !LOW_HALF;
        }
    }
}
