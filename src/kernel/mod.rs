//! The bit-sliced step, written once over a vector type and compiled for every vector path.

mod batch;
mod circuit;
mod cpu;
mod difference;
mod prefetch;
mod rules;
mod single;
mod vector;
mod window;

use std::ops::Range;

pub use self::cpu::VectorPath;
use self::{
    batch::BatchSteps, difference::DifferenceSteps, rules::AnyCircuit, single::SingleSteps,
};
pub(crate) use self::{
    cpu::Cpu,
    difference::LEG,
    prefetch::{prefetch, prefetch_all, prefetch_beyond},
    vector::{Job, Vector},
    window::{Window, column_mask},
};
use crate::base::Rule;

/// The most windows that are stepped side by side, on any path.
pub(crate) const MOST_LANES: usize = 8;

/// The step, set up for one rule and one CPU.
pub(crate) struct Kernel {
    circuit: AnyCircuit,
    pub cpu: Cpu,
}

impl Kernel {
    pub fn new(rule: Rule, cpu: Cpu) -> Self {
        Self { circuit: AnyCircuit::new(rule), cpu }
    }

    /// Steps one window. Cells outside `grid` stay dead.
    #[inline(never)]
    pub fn step(&self, window: &mut Window, generations: u32, grid: Option<&Window>) {
        self.circuit.apply(self.cpu, SingleSteps { window, generations, grid });
    }

    /// Steps a window's `difference` from a `background` of period 2, given in both its phases. There is an
    /// envelope for each [`LEG`], which gets the cells that differ before its last generation, and their
    /// neighbours. Nothing is spoilt while those stay off the rim.
    #[inline(never)]
    pub fn step_difference(
        &self,
        difference: &mut Window,
        background: &[Window; 2],
        envelopes: &mut [Window],
        generations: u32,
    ) {
        let steps = DifferenceSteps { difference, background, envelopes, generations };
        self.circuit.apply(self.cpu, steps);
    }

    /// Steps up to a register's lanes of windows, as far as it takes to know the `wanted` rows. Those
    /// start and end at multiples of 8, and lie at least `generations` from the rim.
    #[inline(never)]
    pub fn step_many(&self, windows: &mut [Window], wanted: Range<usize>, generations: u32) {
        // Side by side, each lane costs the same whether it holds a window or not.
        let rows_in_a_batch = self.cpu.lanes() * (wanted.len() + generations as usize);
        if windows.len() * 72 < rows_in_a_batch {
            windows.iter_mut().for_each(|window| self.step(window, generations, None));
        } else {
            self.circuit.apply(self.cpu, BatchSteps { windows, wanted, generations });
        }
    }
}

/// Steps one 64×64 window with no engine around it; `None` if the CPU lacks the path.
///
/// Each generation spoils one more ring of cells at the rim.
pub fn step_window(
    rows: &[u64; 64],
    rule: Rule,
    generations: u32,
    path: VectorPath,
) -> Option<[u64; 64]> {
    let mut window = Window(*rows);
    Kernel::new(rule, Cpu::with(path)?).step(&mut window, generations, None);
    Some(window.0)
}
