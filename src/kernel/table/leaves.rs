//! The ends of a tree of gates. Each is one of the 16 functions of two inputs.
//!
//! All 16 are stored for each vector of cells, so a leaf costs one load, whichever the rule has chosen.

use super::{fit::terms_for, functions::Functions, square::SquareCircuit};
use crate::{base::RuleTable, kernel::vector::Vector};

/// Which function each of `N` leaves is.
#[derive(Clone, Copy)]
pub(super) struct Leaves<const N: usize> {
    /// Each is an index below 16 times the lanes of a vector, as that is what an address can be scaled by.
    offsets: [u8; N],
    lanes: usize,
}

impl<const N: usize> Leaves<N> {
    /// Those with which a circuit gives the table, for vectors of so many lanes.
    pub fn fitting<C: SquareCircuit>(
        table: RuleTable,
        lanes: usize,
        circuit: impl Fn(Self) -> C,
    ) -> C {
        let terms = terms_for(table, 4 * N, |term| {
            let mut offsets = [0; N];
            offsets[term / 4] = 1 << (term % 4);
            circuit(Self { offsets, lanes: 1 })
        });
        let index = |leaf: usize| {
            (0..4).map(|bit| usize::from(terms[4 * leaf + bit]) << bit).sum::<usize>()
        };
        let offset =
            |leaf| u8::try_from(index(leaf) * lanes).expect("a vector has at most 8 lanes");
        circuit(Self { offsets: std::array::from_fn(offset), lanes })
    }

    #[inline(always)]
    pub fn get<V: Vector>(&self, leaf: usize, functions: &Functions<V>) -> V {
        assert!(self.lanes == V::LANES && size_of::<V>() == 8 * V::LANES);
        // SAFETY: the offset is an index below 16 times the lanes, so this is the start of one of the functions.
        unsafe { *functions.0.as_ptr().byte_add(8 * usize::from(self.offsets[leaf])) }
    }
}
