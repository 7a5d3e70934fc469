//! The same cells under a root in another place: as a new tree, or compared with one.
//!
//! Both go depth first and remember only what may recur, so they need little memory beside the trees.

use std::{convert::Infallible, hash::Hash};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    shifted::{BLANK, Quad, ShiftedTree},
    tree::{Branch, CellSet, EMPTY, LEAF_LEVEL, NodeId, Overflow, Quadtree, Room, append},
};
use crate::base::Point;

/// From this level up no square is worked out twice, so that a shared tree is never expanded.
const ALWAYS_REMEMBERED: usize = 6;
/// With the slack of a table that has just doubled while the old one is still held.
const BYTES_PER_ENTRY: u64 = 80;
const STEPS_PER_CHECK: usize = 1 << 14;

/// A branch whose children are being made.
struct OpenBranch {
    square: Quad,
    quarters: [Quad; 4],
    children: Branch,
    done: usize,
}

struct Reframer<'a> {
    windows: ShiftedTree<'a>,
    tree: Quadtree,
    nodes: usize,
    leaves: FxHashMap<u64, NodeId>,
    /// By height above the leaves' parents.
    branches: Vec<FxHashMap<Branch, NodeId>>,
    /// By height above the leaves' parents: the node that each square has become.
    made: Vec<FxHashMap<Quad, NodeId>>,
    /// How many more entries the tables may take, of those that only save time or nodes.
    spare_entries: u64,
}

impl CellSet {
    /// The tree of a square that holds every live cell. It has no node twice, as far as tables of
    /// `cache_bytes` can tell.
    pub fn tree_at(
        &self,
        corner: &Point,
        level: usize,
        room: Room,
        cache_bytes: u64,
    ) -> Result<Quadtree, Overflow> {
        if self.tree.root == EMPTY {
            return Ok(Quadtree::empty());
        }
        let (windows, square) = ShiftedTree::new(&self.tree, &corner.minus(&self.origin), level);
        let height = level - LEAF_LEVEL;
        let reframer = Reframer {
            windows,
            tree: Quadtree { levels: vec![vec![[EMPTY; 4]]; height], ..Quadtree::empty() },
            nodes: 0,
            leaves: FxHashMap::default(),
            branches: vec![FxHashMap::default(); height],
            made: vec![FxHashMap::default(); height],
            spare_entries: cache_bytes / BYTES_PER_ENTRY,
        };
        reframer.run(level, square, room)
    }

    /// As `==`, unless `check` ends it first. That is asked now and then.
    pub fn equals<E>(&self, other: &Self, check: impl Fn() -> Result<(), E>) -> Result<bool, E> {
        let (bounds, others) = (self.bounding_box(), other.bounding_box());
        if bounds.is_none() || bounds != others {
            return Ok(bounds == others);
        }
        let (corner, seen, other) = (self.origin.minus(&other.origin), other.tree(), self.tree());
        let (windows, square) = ShiftedTree::new(seen, &corner, other.level());
        let (mut stack, mut seen) =
            (vec![(other.level(), square, other.root)], FxHashSet::default());
        let mut steps = 0usize;
        while let Some(pair @ (level, square, node)) = stack.pop() {
            steps += 1;
            if steps.is_multiple_of(STEPS_PER_CHECK) {
                check()?;
            }
            if square == BLANK || level == LEAF_LEVEL {
                let leaf = if square == BLANK { 0 } else { windows.leaf(square) };
                let is_same =
                    if leaf == 0 { node == EMPTY } else { other.leaves[node as usize] == leaf };
                if !is_same {
                    return Ok(false);
                }
            } else if level < ALWAYS_REMEMBERED
                || !windows.may_recur(level, square)
                || seen.insert(pair)
            {
                let pairs =
                    windows.quarters(level, square).into_iter().zip(other.children(level, node));
                stack.extend(pairs.map(|(square, node)| (level - 1, square, node)));
            }
        }
        Ok(true)
    }
}

impl Reframer<'_> {
    fn run(mut self, mut level: usize, mut square: Quad, room: Room) -> Result<Quadtree, Overflow> {
        let mut stack: Vec<OpenBranch> = Vec::new();
        loop {
            let Some(mut node) = self.known(level, square) else {
                let quarters = self.windows.quarters(level, square);
                stack.push(OpenBranch { square, quarters, children: [EMPTY; 4], done: 0 });
                (level, square) = (level - 1, quarters[0]);
                continue;
            };
            loop {
                let Some(frame) = stack.last_mut() else {
                    return Ok(Quadtree { root: node, ..self.tree });
                };
                frame.children[frame.done] = node;
                frame.done += 1;
                if let Some(&next) = frame.quarters.get(frame.done) {
                    square = next;
                    break;
                }
                level += 1;
                node = self.branch(level, frame);
                stack.pop();
                room.hold_nodes(self.nodes)?;
            }
        }
    }

    /// The node of a square, if that needs no descent.
    fn known(&mut self, level: usize, square: Quad) -> Option<NodeId> {
        if square == BLANK {
            Some(EMPTY)
        } else if level == LEAF_LEVEL {
            let (leaf, before) = (self.windows.leaf(square), self.tree.leaves.len());
            let node =
                intern(leaf, &mut self.tree.leaves, &mut self.leaves, &mut self.spare_entries);
            self.nodes += self.tree.leaves.len() - before;
            Some(node)
        } else {
            self.made[level - LEAF_LEVEL - 1].get(&square).copied()
        }
    }

    fn branch(&mut self, level: usize, frame: &OpenBranch) -> NodeId {
        let height = level - LEAF_LEVEL - 1;
        let (nodes, spare) = (&mut self.tree.levels[height], &mut self.spare_entries);
        let before = nodes.len();
        let node = intern(frame.children, nodes, &mut self.branches[height], spare);
        let is_required = level >= ALWAYS_REMEMBERED;
        if self.windows.may_recur(level, frame.square) && (is_required || *spare > 0) {
            self.made[height].insert(frame.square, node);
            *spare = spare.saturating_sub(1);
        }
        // Squares can multiply though the nodes that they give do not.
        self.nodes += usize::from(is_required || nodes.len() > before);
        node
    }
}

fn intern<T: Copy + Default + Eq + Hash>(
    node: T,
    nodes: &mut Vec<T>,
    ids: &mut FxHashMap<T, NodeId>,
    spare_entries: &mut u64,
) -> NodeId {
    if node == T::default() {
        EMPTY
    } else if *spare_entries == 0 {
        ids.get(&node).copied().unwrap_or_else(|| append(nodes, node))
    } else {
        *ids.entry(node).or_insert_with(|| {
            *spare_entries -= 1;
            append(nodes, node)
        })
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        let Ok(is_equal) = self.equals(other, || Ok::<(), Infallible>(()));
        is_equal
    }
}

impl Eq for CellSet {}
