//! A word of marks for each square of a grid, in trees that share their nodes. So a regular pattern of any
//! size has few.

use std::array;

use rustc_hash::FxHashMap;

use crate::{base::Position, quadtree::Distinct};

pub(super) type SquareMarks = u64;

/// 2^height squares on a side. At height 0 it is the marks themselves, and 0 has no mark at any height.
pub(super) type SquareNode = u64;

/// Holds the nodes of any number of trees of one height.
pub(super) struct SquareTrees {
    pub height: usize,
    branches: Distinct<[SquareNode; 4]>,
}

/// Where a quarter lies, in a node of this height.
pub(super) fn quarter_offset(height: usize, quarter: usize) -> Position {
    Position { x: quarter as i64 % 2, y: quarter as i64 / 2 }.times(1 << (height - 1))
}

impl SquareTrees {
    pub fn new(height: usize) -> Self {
        Self { height, branches: Distinct::new() }
    }

    pub fn node_count(&self) -> usize {
        self.branches.nodes().len()
    }

    pub fn branch(&mut self, children: [SquareNode; 4]) -> SquareNode {
        self.branches.id_of(children).into()
    }

    pub fn children(&self, node: SquareNode) -> [SquareNode; 4] {
        self.branches.nodes()[node as usize]
    }

    /// Outside the grid there are none.
    pub fn get(&self, root: SquareNode, Position { x, y }: Position) -> SquareMarks {
        let root = if (x | y) >> self.height == 0 { root } else { 0 };
        let quarter = |bit: usize| (x >> bit & 1 | (y >> bit & 1) << 1) as usize;
        (0..self.height).rev().fold(root, |node, bit| self.children(node)[quarter(bit)])
    }

    /// Up to so many of the squares that have a mark.
    pub fn marked(&self, root: SquareNode, most: usize) -> Vec<Position> {
        let (mut found, mut stack) = (Vec::new(), vec![(self.height, root, Position::default())]);
        while let Some((height, node, corner)) = stack.pop().filter(|_| found.len() < most) {
            match (node, height) {
                (0, _) => {}
                (_, 0) => found.push(corner),
                _ => stack.extend(self.children(node).into_iter().enumerate().rev().map(
                    |(at, child)| (height - 1, child, corner.moved(quarter_offset(height, at))),
                )),
            }
        }
        found
    }

    /// The different words that squares have, in order.
    pub fn distinct_marks(&self, root: SquareNode) -> Vec<SquareMarks> {
        let mut nodes = vec![root];
        for _ in 0..self.height {
            nodes = nodes.iter().flat_map(|&node| self.children(node)).collect();
            nodes.sort_unstable();
            nodes.dedup();
        }
        nodes.retain(|&marks| marks != 0);
        nodes
    }

    /// Square by square. Where neither has a mark, the result has none.
    pub fn combined(
        &mut self,
        roots: [SquareNode; 2],
        of_marks: impl Fn(SquareMarks, SquareMarks) -> SquareMarks,
    ) -> SquareNode {
        let quarter = |trees: &Self, nodes: [_; 2], at| nodes.map(|node| trees.children(node)[at]);
        let of_squares = |[a, b]: [SquareMarks; 2]| of_marks(a, b);
        self.made(self.height, roots, &quarter, &of_squares, &mut FxHashMap::default())
    }

    /// Square by square, in a way that depends on the middle of a region. The grid is 2^`levels` regions wide.
    pub fn mapped_by_region<F: Fn(SquareMarks) -> SquareMarks>(
        &mut self,
        root: SquareNode,
        levels: usize,
        of_middle: impl Fn(Position) -> F,
    ) -> SquareNode {
        let lowest = self.height.saturating_sub(levels);
        self.mapped_from(self.height, root, Position::default(), lowest, &of_middle)
    }

    fn mapped_from<F: Fn(SquareMarks) -> SquareMarks>(
        &mut self,
        height: usize,
        node: SquareNode,
        corner: Position,
        lowest: usize,
        of_middle: &impl Fn(Position) -> F,
    ) -> SquareNode {
        if node == 0 {
            return 0;
        } else if height == lowest {
            let half = 1 << height >> 1;
            let of_marks = of_middle(corner.plus(half, half));
            let quarter = |trees: &Self, [node]: [_; 1], at| [trees.children(node)[at]];
            return self.made(
                height,
                [node],
                &quarter,
                &|[at]| of_marks(at),
                &mut FxHashMap::default(),
            );
        }
        let children = array::from_fn(|at| {
            let (child, corner) =
                (self.children(node)[at], corner.moved(quarter_offset(height, at)));
            self.mapped_from(height - 1, child, corner, lowest, of_middle)
        });
        self.branch(children)
    }

    /// A mark where the marks pass a test.
    pub fn selected(
        &mut self,
        root: SquareNode,
        passes: impl Fn(SquareMarks) -> bool,
    ) -> SquareNode {
        self.combined([root, 0], |marks, _| passes(marks).into())
    }

    /// Each square with the marks of all those within `reach` of it.
    pub fn spread(&mut self, root: SquareNode, reach: i64) -> SquareNode {
        let along = |trees: &mut Self, root, bit: usize| {
            // A node comes with its two neighbours along the axis.
            let quarter = |trees: &Self, nodes: [_; 3], at: usize| {
                let [before, own, after] = nodes.map(|node| trees.children(node));
                match at & bit {
                    0 => [before[at | bit], own[at], own[at | bit]],
                    _ => [own[at ^ bit], own[at], after[at ^ bit]],
                }
            };
            let of_squares = |[before, own, after]: [SquareMarks; 3]| before | own | after;
            trees.made(trees.height, [0, root, 0], &quarter, &of_squares, &mut FxHashMap::default())
        };
        (0..2 * reach).fold(root, |root, pass| along(self, root, 1 << (pass % 2)))
    }

    /// The node that a few of one height give together.
    fn made<const N: usize>(
        &mut self,
        height: usize,
        nodes: [SquareNode; N],
        quarter: &impl Fn(&Self, [SquareNode; N], usize) -> [SquareNode; N],
        of_squares: &impl Fn([SquareMarks; N]) -> SquareMarks,
        known: &mut FxHashMap<(usize, [SquareNode; N]), SquareNode>,
    ) -> SquareNode {
        if nodes == [0; N] {
            return 0;
        } else if height == 0 {
            return of_squares(nodes);
        } else if let Some(&node) = known.get(&(height, nodes)) {
            return node;
        }
        let children = array::from_fn(|at| {
            self.made(height - 1, quarter(self, nodes, at), quarter, of_squares, known)
        });
        let node = self.branch(children);
        known.insert((height, nodes), node);
        node
    }
}
