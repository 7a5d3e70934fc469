//! What a rule is to the kernel: a Boolean circuit. Every bit of a vector is a cell.

use super::vector::{EightLanes, Vector};
use crate::base::{Neighbourhood, Rule};

/// A gate of three inputs: one `vpternlog` on AVX-512, and the expression itself elsewhere.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $formula:expr) => {{
        const TRUTH_TABLE: i32 = {
            let ($a, $b, $c) = (0xF0, 0xCC, 0xAA);
            $formula & 0xFF
        };
        match V::ternary_logic::<TRUTH_TABLE>([$a, $b, $c]) {
            Some(output) => output,
            None => $formula,
        }
    }};
}
pub(super) use gate;

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub low: V,
    pub high: V,
}

impl<V: Vector> Sum<V> {
    #[inline(always)]
    fn of(a: V, b: V, c: V) -> Self {
        Self { low: gate!(a, b, c => a ^ b ^ c), high: gate!(a, b, c => (a & b) | ((a ^ b) & c)) }
    }

    /// Each cell and the two beside it.
    #[inline(always)]
    pub fn along(row: V) -> Self {
        Self::of(row << 1, row >> 1, row)
    }
}

/// The live cells in each 3×3 square, centre included: `ones + 2 (twos + carry) + 4 fours`.
#[derive(Clone, Copy)]
pub(super) struct Total<V> {
    pub ones: V,
    pub carry: V,
    pub twos: V,
    pub fours: V,
}

impl<V: Vector> Total<V> {
    #[inline(always)]
    pub fn of([a, b, c]: [Sum<V>; 3]) -> Self {
        let (low, high) = (Sum::of(a.low, b.low, c.low), Sum::of(a.high, b.high, c.high));
        Self { ones: low.low, carry: low.high, twos: high.low, fours: high.high }
    }
}

/// Decides the next state of every cell in a vector.
pub(super) trait Circuit {
    /// The sums are those along three rows. The cell's own is one of the first two, so two rows are
    /// stepped with the same pair, and share the gates that read nothing else.
    fn next<V: Vector>(&self, alive: V, sums: [Sum<V>; 3]) -> V;
}

/// Any totalistic rule, as a polynomial modulo 2 in the cell's state and the bits of its total.
#[derive(Clone, Copy)]
pub(super) struct Polynomial {
    /// All ones or 0. Bit 0 of the index stands for the state, and the rest for bits of the total.
    coefficients: [u64; 20],
}

impl Polynomial {
    pub fn new(rule: &Rule) -> Self {
        let next = |index: usize| {
            let (total, is_alive) = (index / 2, index % 2 == 1);
            // A total of 0 means a dead cell, and a total of 9 a live one.
            let is_alive = total == 9 || (is_alive && total > 0);
            rule.table().next(Neighbourhood::Moore.example(is_alive, total - usize::from(is_alive)))
        };
        let coefficient = |term: usize| {
            let within = (0..=term).filter(|&index| index & !term == 0 && next(index));
            if within.count() % 2 == 1 { u64::MAX } else { 0 }
        };
        Self { coefficients: std::array::from_fn(coefficient) }
    }

    /// The terms from this one on that differ only in the state and the ones.
    #[inline(always)]
    fn four_terms<V: Vector>(&self, first: usize, alive: V, ones: V) -> V {
        let (token, terms) = (alive.token(), &self.coefficients[first..]);
        let even = add_product(V::splat(token, terms[0]), alive, V::splat(token, terms[1]));
        let odd = add_product(V::splat(token, terms[2]), alive, V::splat(token, terms[3]));
        add_product(even, ones, odd)
    }
}

#[inline(always)]
pub(super) fn add_product<V: Vector>(sum: V, a: V, b: V) -> V {
    gate!(sum, a, b => sum ^ (a & b))
}

impl Circuit for Polynomial {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, sums: [Sum<V>; 3]) -> V {
        let Total { ones, carry, twos, fours } = Total::of(sums);
        let (two, four) = (carry ^ twos, add_product(fours, carry, twos));
        let eight = gate!(fours, carry, twos => fours & (carry & twos));
        let low =
            add_product(self.four_terms(0, alive, ones), two, self.four_terms(4, alive, ones));
        let high =
            add_product(self.four_terms(8, alive, ones), two, self.four_terms(12, alive, ones));
        add_product(add_product(low, four, high), eight, self.four_terms(16, alive, ones))
    }
}

/// Work for the kernel, compiled for each circuit on each vector path. See [`Job`](super::Job).
pub(super) trait CircuitJob {
    fn run<V: Vector, W: EightLanes<Token = V::Token>>(
        self,
        token: V::Token,
        circuit: &impl Circuit,
    );
}
