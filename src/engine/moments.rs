//! Sums over cells that tell shapes apart wherever they lie, and can be kept up as cells come and go.

use std::{
    hash::BuildHasher,
    iter::Sum,
    num::Wrapping,
    ops::{Add, Sub},
};

use rustc_hash::FxBuildHasher;

use crate::{base::Position, quadtree::Block};

/// The sums of 1, x, y, x², y² and xy, modulo 2^64.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments([Wrapping<i64>; 6]);

impl Moments {
    pub fn of_cell(Position { x, y }: Position) -> Self {
        let (x, y) = (Wrapping(x), Wrapping(y));
        Self([Wrapping(1), x, y, x * x, y * y, x * y])
    }

    pub fn of_block(block: Block) -> Self {
        block.cells().map(Self::of_cell).sum()
    }

    pub fn population(self) -> u64 {
        self.0[0].0 as u64
    }

    /// Of a copy of these cells at each of the `places`.
    pub fn copied_to(self, places: Self) -> Self {
        let ([n, x, y, xx, yy, xy], [m, u, v, uu, vv, uv]) = (self.0, places.0);
        Self([
            n * m,
            x * m + n * u,
            y * m + n * v,
            xx * m + x * u + x * u + n * uu,
            yy * m + y * v + y * v + n * vv,
            xy * m + x * v + y * u + n * uv,
        ])
    }

    /// A hash that stays the same when all the cells are moved.
    pub fn signature(self) -> u64 {
        let [n, x, y, xx, yy, xy] = self.0;
        FxBuildHasher.hash_one([n, n * xx - x * x, n * yy - y * y, n * xy - x * y])
    }
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Sub for Moments {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] - other.0[index]))
    }
}

impl Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_tells_shapes_apart_and_not_places() {
        let at = |x, y, bits| Moments::of_block(Block { corner: Position { x, y }, bits });
        let (glider, mirrored, far) = (0x07_04_02, 0x07_01_02, Position { x: -(1 << 60), y: 77 });
        let pair = |bits| at(0, 0, glider) + at(40, 9, bits);
        let places = Moments::of_cell(far) + Moments::of_cell(far.plus(40, 9));
        assert_eq!(pair(glider).signature(), at(0, 0, glider).copied_to(places).signature());
        assert_ne!(pair(glider).signature(), pair(mirrored).signature());
    }
}
