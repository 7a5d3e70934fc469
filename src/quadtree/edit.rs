//! Gets and sets single cells. An edit copies one path from the root, so shared nodes stay as they are.

use std::sync::Arc;

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::tree::{CellSet, EMPTY, LEAF_LEVEL, Quadtree, Room, append};
use crate::base::{IBig, Point, UBig};

/// Less garbage than this is not worth a copy.
const LEAST_GARBAGE: usize = 4096;

impl CellSet {
    pub fn get(&self, cell: &Point) -> bool {
        let (Point { x, y }, tree) = (cell.minus(&self.origin), self.tree());
        let within = |at: IBig| UBig::try_from(at).ok().filter(|at| at.bit_len() <= tree.level());
        let Some((x, y)) = within(x).zip(within(y)) else { return false };
        let levels = tree.levels.iter().enumerate().rev();
        let leaf = levels
            .fold(tree.root, |node, (height, level)| level[node as usize][quarter(&x, &y, height)]);
        tree.leaves[leaf as usize] & bit(&x, &y) != 0
    }

    pub fn set(&mut self, cell: &Point, is_alive: bool) {
        if self.get(cell) == is_alive {
            return;
        } else if self.tree.root == EMPTY {
            *self = Self::new(cell.clone(), Quadtree::empty());
        } else if self.garbage > LEAST_GARBAGE && self.garbage > self.tree.node_count() / 4 * 3 {
            let tree = self.tree_at(&self.origin, self.tree.level(), Room::ANY, u64::MAX);
            *self = Self::new(self.origin.clone(), tree.expect("any tree fits"));
        }
        let tree = Arc::make_mut(&mut self.tree);
        tree.grow_to_hold(cell, &mut self.origin);
        let Point { x, y } = cell.minus(&self.origin);
        tree.toggle(&x.unsigned_abs(), &y.unsigned_abs());
        self.garbage += tree.levels.len() + 1;
    }
}

/// Which child holds a cell, of a branch so far above the leaves' parents.
fn quarter(x: &UBig, y: &UBig, height: usize) -> usize {
    2 * usize::from(y.bit(LEAF_LEVEL + height)) + usize::from(x.bit(LEAF_LEVEL + height))
}

fn bit(x: &UBig, y: &UBig) -> u64 {
    1 << (8 * (y % 8u8) + x % 8u8)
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

    fn toggle(&mut self, x: &UBig, y: &UBig) {
        let (mut node, mut path) = (self.root, Vec::new());
        for (height, level) in self.levels.iter().enumerate().rev() {
            path.push(level[node as usize]);
            node = level[node as usize][quarter(x, y, height)];
        }
        let leaf = self.leaves[node as usize] ^ bit(x, y);
        node = append(&mut self.leaves, leaf);
        for (height, mut branch) in path.into_iter().rev().enumerate() {
            branch[quarter(x, y, height)] = node;
            node = append(&mut self.levels[height], branch);
        }
        self.root = node;
    }
}
