//! Sets single cells. Each edit copies one path from the root, so shared nodes stay as they are.

use dashu_int::{
    IBig, UBig,
    ops::{BitTest, UnsignedAbs},
};

use super::{CellSet, EMPTY, LEAF_LEVEL, Quadtree, append};
use crate::geometry::Point;

/// A cell, and what it becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Anywhere on the plane.
    pub cell: Point,
    /// Whether it is drawn, or erased.
    pub is_alive: bool,
}

impl CellSet {
    /// A later edit of a cell wins.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let (mut origin, mut tree) = (self.origin().clone(), self.tree().clone());
        for Edit { cell, is_alive } in edits {
            if tree.root == EMPTY {
                (origin, tree) = (cell.clone(), Quadtree::empty());
            }
            tree.grow_to_hold(cell, &mut origin);
            let Point { x, y } = cell.minus(&origin);
            tree.set(&x.unsigned_abs(), &y.unsigned_abs(), *is_alive);
        }
        Self::new(origin, tree)
    }
}

impl Quadtree {
    fn grow_to_hold(&mut self, cell: &Point, origin: &mut Point) {
        loop {
            let (side, Point { x, y }) = (IBig::ONE << self.level(), cell.minus(origin));
            if [&x, &y].into_iter().all(|at| (&IBig::ZERO..&side).contains(&at)) {
                return;
            }
            let (column, row) = (usize::from(x < IBig::ZERO), usize::from(y < IBig::ZERO));
            let (mut branches, mut branch) = (vec![[EMPTY; 4]], [EMPTY; 4]);
            branch[2 * row + column] = self.root;
            self.root = append(&mut branches, branch);
            self.levels.push(branches);
            *origin = origin.plus(-&side * column, -&side * row);
        }
    }

    fn set(&mut self, x: &UBig, y: &UBig, is_alive: bool) {
        let quarter = |height: usize| {
            2 * usize::from(y.bit(LEAF_LEVEL + height)) + usize::from(x.bit(LEAF_LEVEL + height))
        };
        let (mut node, mut path) = (self.root, Vec::new());
        for (height, level) in self.levels.iter().enumerate().rev() {
            path.push(level[node as usize]);
            node = level[node as usize][quarter(height)];
        }
        let (leaf, bit) = (self.leaves[node as usize], 1 << (8 * (y % 8u8) + x % 8u8));
        node = append(&mut self.leaves, if is_alive { leaf | bit } else { leaf & !bit });
        for (height, mut branch) in path.into_iter().rev().enumerate() {
            branch[quarter(height)] = node;
            node = append(&mut self.levels[height], branch);
        }
        self.root = node;
    }
}
