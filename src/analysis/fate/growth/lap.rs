//! Two generations that are one lap apart, on a grid of squares.

use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;

use super::squares::{SquareNode, SquareTrees};
use crate::{
    analysis::objects::{Effort, listed},
    base::{Area, Point, Position},
    quadtree::{
        BLANK, CellSet, EMPTY, LEAF_LEVEL, NEAR_SPAN, NodeId, Overflow, Quad, Quadtree, Room,
        ShiftedTree,
    },
};

/// A lap of light crosses at least so many squares.
const SQUARES_PER_LAP: i64 = 4;

const MOST_LISTED: u32 = 1 << 20;

/// From this level up, no two nodes are compared twice.
const REMEMBERED_LEVEL: usize = 6;

/// Positions count from a corner that depends on the cells alone.
pub(super) struct Lap {
    pub length: i64,
    pub earlier: CellSet,
    /// Its root is the grid.
    pub later: CellSet,
    /// A square is 2^this cells wide.
    square_level: usize,
}

impl Lap {
    /// `None` if there are no cells, or they lie too far apart.
    pub fn new(
        length: i64,
        earlier: CellSet,
        later: &CellSet,
        room: Room,
    ) -> Result<Option<Self>, Overflow> {
        let Some((a, b)) = earlier.bounding_box().zip(later.bounding_box()) else {
            return Ok(None);
        };
        let bounds = a.joined(b).widened(2 * length + 8);
        if bounds.longer_side() >= NEAR_SPAN.into() {
            return Ok(None);
        }
        let tree = later.tree_at(&bounds.min, bounds.longer_side().bit_len(), room, u64::MAX)?;
        let square_level = (length / SQUARES_PER_LAP).max(1 << LEAF_LEVEL).ilog2() as usize;
        Ok(Some(Self { length, earlier, later: CellSet::new(bounds.min, tree), square_level }))
    }

    pub fn corner(&self) -> &Point {
        self.later.origin()
    }

    pub fn square_trees(&self) -> SquareTrees {
        SquareTrees::new(self.later.tree().level() - self.square_level)
    }

    pub fn square_of(&self, cell: Position) -> Position {
        Position { x: cell.x >> self.square_level, y: cell.y >> self.square_level }
    }

    /// The cells of some squares.
    pub fn cells_of(&self, Area { min, max }: Area) -> Area {
        let side = 1 << self.square_level;
        Area { min: min.times(side), max: max.times(side).plus(side - 1, side - 1) }
    }

    /// How many squares a step may cross.
    pub fn squares_in(&self, step: Position) -> i64 {
        (step.x.abs().max(step.y.abs()) as u64).div_ceil(1 << self.square_level) as i64
    }

    /// Those of any generation within an area. `None` if they are too many.
    pub fn listed(&self, cells: &CellSet, area: Area) -> Option<Vec<Position>> {
        let kept = cells.cropped(&area.placed_at(self.corner()));
        (kept.population() <= MOST_LISTED.into()).then(|| listed(&kept, self.corner()))
    }

    /// A mark on each square that has a live cell in the later generation. `None` at a limit.
    pub fn occupied(&self, trees: &mut SquareTrees, effort: &mut Effort) -> Option<SquareNode> {
        let nothing = CellSet::new(self.corner().clone(), Quadtree::empty());
        self.differences(&nothing, Position::default(), trees, effort)
    }

    /// A mark on each square in which the later generation differs from another, moved by so much. That
    /// is no more than a lap from it. `None` at a limit.
    pub fn differences(
        &self,
        other: &CellSet,
        by: Position,
        trees: &mut SquareTrees,
        effort: &mut Effort,
    ) -> Option<SquareNode> {
        let (own, corner) = (self.later.tree(), self.corner().minus(other.origin()));
        let (other, quad) = ShiftedTree::new(other.tree(), &corner.plus(-by.x, -by.y), own.level());
        let known = FxHashMap::default();
        TreeComparison { own, other, square_level: self.square_level, trees, known }.of(
            own.level(),
            own.root,
            quad,
            effort,
        )
    }
}

struct TreeComparison<'a> {
    own: &'a Quadtree,
    other: ShiftedTree<'a>,
    square_level: usize,
    trees: &'a mut SquareTrees,
    known: FxHashMap<(u8, NodeId, Quad), SquareNode>,
}

impl TreeComparison<'_> {
    fn of(
        &mut self,
        level: usize,
        node: NodeId,
        quad: Quad,
        effort: &mut Effort,
    ) -> Option<SquareNode> {
        let key = (level >= REMEMBERED_LEVEL).then_some((level as u8, node, quad));
        if node == EMPTY && quad == BLANK {
            return Some(0);
        } else if level == LEAF_LEVEL {
            return Some((self.other.leaf(quad) != self.own.leaves[node as usize]).into());
        } else if let Some(&known) = key.and_then(|key| self.known.get(&key)) {
            return Some(known);
        }
        effort.heed_limits(4)?;
        let (own, others) = (self.own.children(level, node), self.other.quarters(level, quad));
        let (is_in_a_square, mut children) = (level <= self.square_level, [0; 4]);
        for at in 0..4 {
            children[at] = self.of(level - 1, own[at], others[at], effort)?;
            if is_in_a_square && children[at] != 0 {
                break;
            }
        }
        let result = match is_in_a_square {
            true => (children != [0; 4]).into(),
            false => self.trees.branch(children),
        };
        self.known.extend(key.map(|key| (key, result)));
        Some(result)
    }
}
