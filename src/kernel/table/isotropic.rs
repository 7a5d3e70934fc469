//! One circuit for every isotropic rule.
//!
//! It mirrors each square until its live edge cells are at the top and on the left. What is left to tell apart is
//! the centre, 6 ways for the edges, and 12 for the corners: a tree with 36 leaves, where any table takes 128.

use super::{
    functions::Functions,
    leaves::Leaves,
    square::{SquareCircuit, Trios},
};
use crate::{
    base::RuleTable,
    kernel::{circuit::add_product, vector::Vector},
};

pub(super) struct Isotropic(Leaves<36>);

impl Isotropic {
    pub fn new(table: RuleTable, lanes: usize) -> Self {
        Leaves::fitting(table, lanes, Self)
    }
}

impl SquareCircuit for Isotropic {
    #[inline(always)]
    fn output_with<V: Vector>(
        &self,
        [top, middle, bottom]: Trios<V>,
        functions: &mut Functions<V>,
    ) -> V {
        let (north, south, east) = (top.own, bottom.own, middle.east);
        let (odd_down, odd_across) = (north ^ south, middle.odd);
        let (both_down, both_across) = (north & south, middle.both);
        let (one_or_three, adjacent) = (odd_down ^ odd_across, odd_down & odd_across);
        let (opposite, all) = (both_down | both_across, both_down & both_across);

        let upper = add_product(top.west, east, top.odd);
        let lower = add_product(bottom.west, east, bottom.odd);
        let (odd_left, odd_corners) = (upper ^ lower, top.odd ^ bottom.odd);
        let near = add_product(upper, south, odd_left);
        let odd_top = add_product(top.odd, south, odd_corners);

        // The corners make two pairs. The near one goes with its mirror image in the edges' axis, or if those are
        // adjacent, with the one across from it.
        let is_upright = odd_down | (north & !odd_across);
        let is_lying = odd_across | !is_upright;
        let odd_near = add_product(
            add_product(odd_top & is_upright, odd_left, is_lying),
            odd_corners,
            adjacent,
        );
        let odd_far = odd_corners ^ odd_near;
        // From the near corner to one of the other pair.
        let to_far = add_product(odd_top, !adjacent, odd_left ^ odd_corners);
        let both_far = (near ^ to_far) & !odd_far;
        // With one live corner in each pair, all that counts is whether they lie on a diagonal.
        let near = add_product(near, odd_near & odd_far & !adjacent, near ^ to_far);

        functions.set(near, odd_near);
        macro_rules! tree {
            ($edges:expr) => {
                add_product(tree!($edges, 0), middle.own, tree!($edges, 3))
            };
            ($edges:expr, $first:expr) => {{
                let first = 6 * $edges + $first;
                let one = add_product(
                    self.0.get(first, functions),
                    odd_far,
                    self.0.get(first + 1, functions),
                );
                add_product(one, both_far, self.0.get(first + 2, functions))
            }};
        }
        let few = add_product(add_product(tree!(0), one_or_three, tree!(1)), adjacent, tree!(2));
        let many = add_product(add_product(tree!(3), one_or_three, tree!(4)), all, tree!(5));
        add_product(few, opposite, many)
    }
}
