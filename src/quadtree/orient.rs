//! Moves, mirrors and turns cells.

use dashu_int::ops::RemEuclid;

use super::tree::{CellSet, Quadtree, Room};
use crate::base::{IBig, Point, Size, Topology};

/// With more, a tree is far smaller than a list of its blocks.
const SQUARES_PER_NODE: usize = 8;

impl CellSet {
    pub fn moved(&self, by: &Point) -> Self {
        Self { origin: self.origin.moved(by), ..self.clone() }
    }

    /// As [`CellSet::moved`], but round the seam of a torus.
    pub fn moved_on(&self, topology: Topology, by: &Point) -> Self {
        match topology {
            Topology::Torus(size) if *by != Point::default() => self.moved(by).wrapped(size),
            _ => self.moved(by),
        }
    }

    /// The cells modulo a torus that is no smaller than they are.
    pub fn wrapped(&self, size: Size) -> Self {
        let corner = self.bounding_box().map(|bounds| bounds.min).unwrap_or_default();
        let laps = |at: &IBig, side: u64| at - at.rem_euclid(IBig::from(side));
        let origin = Point::new(laps(&corner.x, size.width()), laps(&corner.y, size.height()));
        if self.occupied_squares() > (SQUARES_PER_NODE * self.tree().node_count()).into() {
            return self.moved(&Point::default().minus(&origin)).folded(size);
        }
        let blocks = self.blocks_from(&origin).flat_map(|block| block.wrapped(size));
        Self::from_blocks(&Point::default(), blocks)
    }

    /// The same for cells whose box starts on the grid, without listing them.
    fn folded(&self, size: Size) -> Self {
        let (width, height) = (size.width(), size.height());
        let grid = Self::new(Point::default(), Quadtree::rectangle(width, height));
        let mut pieces =
            [[0, 0], [width, 0], [0, height], [width, height]].into_iter().map(|[x, y]| {
                let moved = self.moved(&Point::default().minus(&Point::new(x, y)));
                moved.combined(grid.clone(), Room::ANY, |cells, grid| cells & grid)
            });
        let empty = Self::new(Point::default(), Quadtree::empty());
        pieces.try_fold(empty, |all, piece| all.union(piece?, Room::ANY)).expect("any tree fits")
    }

    /// Each (x, y) goes to (−x, y).
    pub fn mirrored(&self) -> Self {
        let Point { x, y } = self.origin();
        let origin = Point::new(1 - (x + (IBig::ONE << self.tree().level())), y.clone());
        let mirror = |bits: u64| bits.reverse_bits().swap_bytes();
        Self::new(origin, self.tree().permuted([1, 0, 3, 2], mirror))
    }

    /// A quarter turn clockwise: each (x, y) goes to (−y, x).
    pub fn turned(&self) -> Self {
        self.transposed().mirrored()
    }

    /// Each (x, y) goes to (y, x).
    pub fn transposed(&self) -> Self {
        let Point { x, y } = self.origin().clone();
        Self::new(Point::new(y, x), self.tree().permuted([0, 2, 1, 3], transposed))
    }
}

impl Quadtree {
    fn permuted(&self, quarters: [usize; 4], leaf: fn(u64) -> u64) -> Self {
        let mut tree = self.clone();
        tree.leaves.iter_mut().for_each(|bits| *bits = leaf(*bits));
        tree.levels.iter_mut().flatten().for_each(|branch| *branch = quarters.map(|at| branch[at]));
        tree
    }
}

/// Swaps the north-east and south-west quarters of each square of side 2, then 4, then 8.
fn transposed(mut bits: u64) -> u64 {
    for (half, north_east) in
        [(1, 0x00AA_00AA_00AA_00AA), (2, 0x0000_CCCC_0000_CCCC), (4, 0xF0F0_F0F0)]
    {
        let swapped = (bits ^ bits >> (7 * half)) & north_east;
        bits ^= swapped | swapped << (7 * half);
    }
    bits
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn folding_a_tree_wraps_each_cell() {
        for (width, height, x, y) in iproduct!([29, 32, 70], [24, 65], [0, 7, 28], [0, 23]) {
            let cells =
                Vec::from_iter(iproduct!(0..29, 0..24).filter(|(x, y)| (x * x + 3 * y) % 5 < 2));
            let set = |place: &dyn Fn(u64, u64) -> Point| {
                let points = Vec::from_iter(cells.iter().map(|&(dx, dy)| place(x + dx, y + dy)));
                CellSet::from_points(&points, Room::ANY).unwrap()
            };
            let folded = set(&Point::new).folded(Size::new(width, height).unwrap());
            assert!(folded == set(&|x, y| Point::new(x % width, y % height)));
        }
    }
}
