//! A hash of the live cells that does not depend on the tree that holds them.
//!
//! It is the sum of X^x × Y^y over the cells, modulo a prime, so a node's hash follows from its
//! children's. Checkpoints hold it: `docs/formats.md` defines it, and it must not change.

use std::sync::LazyLock;

use dashu_int::ops::RemEuclid;

use super::tree::{Branch, CellSet};
use crate::base::IBig;

const PRIME: u64 = (1 << 61) - 1;
/// X and Y. Each generates the whole group.
const BASES: [u64; 2] = [1_414_213_562_373_095_052, 1_732_050_807_568_877_294];

fn times(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    ((product as u64 & PRIME) + (product >> 61) as u64) % PRIME
}

fn power(base: u64, exponent: &IBig) -> u64 {
    let exponent = u64::try_from(exponent.rem_euclid(IBig::from(PRIME - 1))).unwrap_or_default();
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        times(times(power, power), if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

/// For each row of a leaf, the sum of every byte.
static ROWS: LazyLock<[[u64; 256]; 8]> = LazyLock::new(|| {
    let cell = |x: usize, y: usize| times(power(BASES[0], &x.into()), power(BASES[1], &y.into()));
    std::array::from_fn(|row| {
        let mut sums = [0; 256];
        for column in 0..8 {
            let (cell, bit) = (cell(column, row), 1 << column);
            (0..bit).for_each(|rest| sums[bit + rest] = (sums[rest] + cell) % PRIME);
        }
        sums
    })
});

impl CellSet {
    pub fn fingerprint(&self) -> u64 {
        let ([x, y], tree, rows) = (BASES, self.tree(), &*ROWS);
        let of_leaf = |leaf: &u64| {
            let sums =
                leaf.to_le_bytes().into_iter().zip(rows).map(|(row, sums)| sums[usize::from(row)]);
            sums.sum::<u64>() % PRIME
        };
        let mut hashes: Vec<u64> = tree.leaves.iter().map(of_leaf).collect();
        let [mut east, mut south] = BASES.map(|base| power(base, &8.into()));
        for level in &tree.levels {
            let of_branch = |branch: &Branch| {
                let [nw, ne, sw, se] = branch.map(|child| hashes[child as usize]);
                (nw + times(east, ne) + times(south, (sw + times(east, se)) % PRIME)) % PRIME
            };
            hashes = level.iter().map(of_branch).collect();
            (east, south) = (times(east, east), times(south, south));
        }
        let corner = times(power(x, &self.origin.x), power(y, &self.origin.y));
        times(corner, hashes[tree.root as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Point, quadtree::Room};

    #[test]
    fn a_fingerprint_is_the_sum_that_the_manual_gives() {
        let far = IBig::from(10).pow(30);
        let mut cells: Vec<_> =
            (0..200).map(|at| Point::new(at % 19 - 7, at * at % 1009 - 500)).collect();
        cells.push(Point::new(-&far, far));
        let term =
            |cell: &Point| u128::from(times(power(BASES[0], &cell.x), power(BASES[1], &cell.y)));
        let sum = cells.iter().map(term).sum::<u128>() % u128::from(PRIME);
        let fingerprint = CellSet::from_points(&cells, Room::ANY).unwrap().fingerprint();
        assert_eq!((u128::from(fingerprint), fingerprint), (sum, 436_691_617_377_758_325));
    }
}
