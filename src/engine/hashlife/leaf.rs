//! The smallest node: 32×32 cells. Four of them fill the kernel's window.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::table::Node;
use crate::{
    footprint::Footprint,
    geometry::Position,
    kernel::{AnyCircuit, Circuit, Cpu, Job, Vector, step_rows},
};

/// A leaf is 2^5 cells wide.
pub(super) const LEVEL: usize = 5;

/// Rows from the top, with x as the bit number.
#[derive(Clone, Copy)]
pub(super) struct Leaf([u32; 32]);

impl Node for Leaf {
    const EMPTY: Self = Self([0; 32]);

    #[inline]
    fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(self.0)
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |differences, (a, b)| differences | a ^ b) == 0
    }
}

impl Leaf {
    /// From 4×4 blocks of 8×8 cells, by rows.
    pub fn from_blocks(blocks: [[u64; 4]; 4]) -> Self {
        let row = |y: usize| blocks[y / 8].map(|block| block.to_le_bytes()[y % 8]);
        Self(std::array::from_fn(|y| u32::from_le_bytes(row(y))))
    }

    pub fn blocks(&self) -> [[u64; 4]; 4] {
        let block =
            |x: usize, y: usize| std::array::from_fn(|row| self.0[8 * y + row].to_le_bytes()[x]);
        [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| u64::from_le_bytes(block(x, y))))
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn footprint(&self) -> Footprint {
        Footprint::of_rows(Position::default(), &self.0.map(u64::from))
    }

    /// The middle of a square of four.
    pub fn centre_of(square: [&Self; 4]) -> Self {
        Self::middle_of(&window_of(square))
    }

    #[inline(always)]
    fn middle_of(window: &[u64; 64]) -> Self {
        let mut leaf = Self::EMPTY;
        for y in 0..32 {
            leaf.0[y] = (window[16 + y] >> 16) as u32;
        }
        leaf
    }
}

#[inline(always)]
fn window_of([nw, ne, sw, se]: [&Leaf; 4]) -> [u64; 64] {
    let mut rows = [0; 64];
    for y in 0..32 {
        rows[y] = u64::from(nw.0[y]) | u64::from(ne.0[y]) << 32;
        rows[32 + y] = u64::from(sw.0[y]) | u64::from(se.0[y]) << 32;
    }
    rows
}

/// The kernel, set up for one rule and one CPU.
pub(super) struct LeafStepper {
    pub circuit: AnyCircuit,
    pub cpu: Cpu,
}

impl LeafStepper {
    /// The middle of a square of four, up to 16 generations on.
    #[inline]
    pub fn future_of(&self, square: [&Leaf; 4], generations: u32) -> Leaf {
        match &self.circuit {
            AnyCircuit::Life(circuit) => self.cpu.run(Future { square, circuit, generations }),
            AnyCircuit::Table(circuit) => self.cpu.run(Future { square, circuit, generations }),
        }
    }
}

struct Future<'a, C> {
    square: [&'a Leaf; 4],
    circuit: &'a C,
    generations: u32,
}

impl<C: Circuit> Job for Future<'_, C> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) -> Leaf {
        let window = window_of(self.square);
        Leaf::middle_of(&step_rows::<V>(token, &window, self.circuit, self.generations))
    }
}
