//! Rules as Boolean circuits. Every bit of a vector is a cell, so one gate serves 512 cells.

use super::Vector;
use crate::rule::Rule;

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

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub low: V,
    pub high: V,
}

#[inline(always)]
pub(super) fn add<V: Vector>(a: V, b: V, c: V) -> Sum<V> {
    Sum { low: gate!(a, b, c => a ^ b ^ c), high: gate!(a, b, c => (a & b) | ((a ^ b) & c)) }
}

#[inline(always)]
fn choose<V: Vector>(condition: V, yes: V, no: V) -> V {
    gate!(condition, yes, no => no ^ (condition & (yes ^ no)))
}

/// The live cells in each 3×3 square, centre included: `ones + 2 (twos + carry) + 4 fours`.
#[derive(Clone, Copy)]
pub(crate) struct Total<V> {
    ones: V,
    carry: V,
    twos: V,
    fours: V,
}

impl<V: Vector> Total<V> {
    /// Adds the sums of three rows. Two calls with the same `a` and `b` share four gates.
    #[inline(always)]
    pub(super) fn of(a: Sum<V>, b: Sum<V>, c: Sum<V>) -> Self {
        let (low, high) = (add(a.low, b.low, c.low), add(a.high, b.high, c.high));
        Self { ones: low.low, carry: low.high, twos: high.low, fours: high.high }
    }
}

/// Decides the next state of every cell in a vector.
pub(crate) trait Circuit {
    fn next<V: Vector>(&self, alive: V, total: Total<V>) -> V;
}

/// B3/S23: a cell lives on a total of 3, and stays alive on a total of 4.
pub(crate) struct Life;

impl Circuit for Life {
    // Found by exhaustive search over circuits of three gates; the tests try every input.
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, total: Total<V>) -> V {
        let Total { ones, carry, twos, fours } = total;
        let first = gate!(carry, twos, fours => (carry ^ twos) | (carry & fours));
        let second = gate!(ones, alive, first => (ones | alive) & !first);
        gate!(ones, fours, second => (ones ^ second) & !(ones & fours))
    }
}

/// Any B/S rule, as a tree of multiplexers over its truth table.
pub(crate) struct Table {
    /// By total: all ones where a dead cell is born.
    born: [u64; 10],
    /// By total: all ones where a live cell's next state differs from a dead one's.
    differs: [u64; 10],
}

impl Table {
    pub fn new(rule: Rule) -> Self {
        let mask = |bit: bool| if bit { u64::MAX } else { 0 };
        // A total of 0 means a dead cell, and a total of 9 a live one.
        let of_dead = |total: usize| mask(rule.next_state(total == 9, total.min(8)));
        let of_live = |total: usize| mask(rule.next_state(total > 0, total.saturating_sub(1)));
        Self {
            born: std::array::from_fn(of_dead),
            differs: std::array::from_fn(|total| of_dead(total) ^ of_live(total)),
        }
    }

    #[inline(always)]
    fn at<V: Vector>(&self, total: usize, alive: V) -> V {
        let born = V::splat(alive.token(), self.born[total]);
        if total == 0 || total == 9 {
            return born;
        }
        let differs = V::splat(alive.token(), self.differs[total]);
        gate!(born, alive, differs => born ^ (alive & differs))
    }

    #[inline(always)]
    fn at_pair<V: Vector>(&self, even: usize, alive: V, ones: V) -> V {
        choose(ones, self.at(even + 1, alive), self.at(even, alive))
    }
}

impl Circuit for Table {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, total: Total<V>) -> V {
        let Total { ones, carry, twos, fours } = total;
        let (one_two, at_four) = (carry ^ twos, self.at_pair(4, alive, ones));
        let without_four = choose(carry, at_four, self.at_pair(0, alive, ones));
        let without_four = choose(one_two, self.at_pair(2, alive, ones), without_four);
        let with_four = choose(carry, self.at_pair(8, alive, ones), at_four);
        let with_four = choose(one_two, self.at_pair(6, alive, ones), with_four);
        choose(fours, with_four, without_four)
    }
}

/// The fastest circuit for a rule.
pub(crate) enum AnyCircuit {
    Life(Life),
    Table(Table),
}

impl AnyCircuit {
    pub fn new(rule: Rule) -> Self {
        if rule == Rule::LIFE { Self::Life(Life) } else { Self::Table(Table::new(rule)) }
    }
}
