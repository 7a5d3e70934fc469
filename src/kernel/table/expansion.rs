//! Any table at all, as a polynomial modulo 2 in the cells that it reads.

use super::{
    functions::Functions,
    leaves::Leaves,
    square::{SquareCircuit, Trios},
};
use crate::{
    base::RuleTable,
    kernel::{circuit::add_product, vector::Vector},
};

/// It has a leaf for each state of the cells that it reads, but for the centre and the one above.
pub(super) struct Expansion<const LEAVES: usize>(Leaves<LEAVES>);

/// The centre and the row above, as for Wolfram's rules.
pub(super) const FROM_ABOVE: usize = 4;
pub(super) const VON_NEUMANN: usize = 8;
pub(super) const HEXAGONAL: usize = 32;
pub(super) const MOORE: usize = 128;

impl<const LEAVES: usize> Expansion<LEAVES> {
    pub fn new(table: RuleTable, lanes: usize) -> Self {
        Leaves::fitting(table, lanes, Self)
    }
}

impl<const LEAVES: usize> SquareCircuit for Expansion<LEAVES> {
    #[inline(always)]
    fn output_with<V: Vector>(
        &self,
        [top, middle, bottom]: Trios<V>,
        functions: &mut Functions<V>,
    ) -> V {
        functions.set(middle.own, top.own);
        macro_rules! tree {
            ($leaf:expr;) => {
                self.0.get($leaf, functions)
            };
            ($leaf:expr; $cell:expr, $($rest:expr,)*) => {
                add_product(tree!(2 * $leaf; $($rest,)*), $cell, tree!(2 * $leaf + 1; $($rest,)*))
            };
        }
        let (first, west, east, south) = (0, middle.west, middle.east, bottom.own);
        match LEAVES {
            FROM_ABOVE => tree!(first; top.west, top.east,),
            VON_NEUMANN => tree!(first; west, east, south,),
            HEXAGONAL => tree!(first; top.west, bottom.east, west, east, south,),
            _ => tree!(first; top.east, bottom.west, top.west, bottom.east, west, east, south,),
        }
    }
}
