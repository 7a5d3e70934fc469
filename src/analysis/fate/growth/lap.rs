//! Two generations that are one lap apart, on a grid of squares.

use dashu_int::ops::BitTest;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::squares::{SquareNode, SquareTrees, quarter_offset};
use crate::{
    analysis::{
        fate::{answer::Cutoff, timeline::Timeline},
        objects::Effort,
        period::divisors,
    },
    base::{Area, IBig, Point, Position},
    pattern::Pattern,
    quadtree::{
        BLANK, Block, CellSet, EMPTY, LEAF_LEVEL, NEAR_SPAN, NodeId, Overflow, Quad, Quadtree,
        Room, ShiftedTree,
    },
};

/// A lap of light crosses at least so many squares.
const SQUARES_PER_LAP: u64 = 4;

/// The grid has room for the earlier generation wherever a lap may take it, and so many cells more.
const LEAST_MARGIN: u64 = 64;

/// A knot's own cells lie within so many laps of light of its track.
const KNOT_WIDTH: i64 = 8;

const MOST_BLOCKS: usize = 1 << 18;

/// From this level up, no two nodes are compared twice.
const REMEMBERED_LEVEL: usize = 6;

/// Positions count from a corner that depends on the cells alone.
#[derive(Clone)]
pub(super) struct Lap {
    pub length: i64,
    pub earlier: CellSet,
    /// Its root is the grid.
    pub later: CellSet,
    /// A square is 2^this cells wide.
    square_level: usize,
    /// The box that the pattern began in, and how long before the later generation.
    start: Area,
    age_in_laps: i64,
    /// That of the dynamics.
    stride: i64,
}

impl Lap {
    /// `None` if there are no cells, or they are too many or lie too far apart.
    pub fn of(
        length: u64,
        earlier: &Pattern,
        later: &Pattern,
        timeline: &Timeline,
    ) -> Result<Option<Self>, Cutoff> {
        let both = earlier.bounding_box().zip(later.bounding_box());
        let bounds = both.map(|(a, b)| a.joined(b).widened(2 * length + LEAST_MARGIN));
        let Some(bounds) = bounds.filter(|bounds| bounds.longer_side() < NEAR_SPAN.into()) else {
            return Ok(None);
        };
        let age_in_laps =
            (timeline.age_at(&later.generation) / length).try_into().unwrap_or(i64::MAX);
        let near = |at: IBig| i64::try_from(at).unwrap_or_default().clamp(-(1 << 60), 1 << 60);
        let start = timeline.start.bounding_box().unwrap_or(bounds.clone());
        let [min, max] = [start.min, start.max].map(|corner| {
            let Point { x, y } = corner.minus(&bounds.min);
            Position { x: near(x), y: near(y) }
        });
        let (level, room) = (bounds.longer_side().bit_len(), timeline.runner.share_of_memory());
        let later = match later.cells.tree_at(&bounds.min, level, Room::of_bytes(room), u64::MAX) {
            Ok(tree) => CellSet::new(bounds.min, tree),
            Err(Overflow::Memory) => return Err(Cutoff::Memory),
            Err(Overflow::Nodes) => return Ok(None),
        };
        let lap = Self {
            length: length as i64,
            earlier: earlier.cells.clone(),
            later,
            square_level: 0,
            start: Area { min, max },
            age_in_laps,
            stride: timeline.start.dynamics().stride() as i64,
        };
        Ok(Some(lap.with_squares_of(length / SQUARES_PER_LAP)))
    }

    /// Of the next lower power of two, from a leaf up to the whole grid.
    pub fn with_squares_of(&self, side: u64) -> Self {
        let square_level =
            (side.max(1).ilog2() as usize).clamp(LEAF_LEVEL, self.later.tree().level());
        Self { square_level, ..self.clone() }
    }

    /// Those of its length that may be periods, the least first, without the length itself.
    pub fn divisors(&self) -> impl Iterator<Item = i64> + use<> {
        let stride = self.stride;
        divisors((self.length / stride) as u64).map(move |at| at as i64 * stride).dropping_back(1)
    }

    /// As far as light goes in it.
    pub fn any_step(&self) -> Area {
        Area::of(Position::default()).widened(self.length)
    }

    /// What each lap has gone, on the way from the middle of where the pattern began.
    pub fn mean_step_to(&self, cell: Position) -> Position {
        cell.moved(self.start.min.moved(self.start.max).divided(-2)).divided(self.age_in_laps)
    }

    /// Those of a knot that is near a cell: it has come from about where the pattern began.
    pub fn likely_steps(&self, cell: Position) -> Area {
        let Area { min, max } = self.start.widened(KNOT_WIDTH * self.length);
        let step = |from: Position, error: i64| {
            let Position { x, y } = cell.moved(from.negated()).divided(self.age_in_laps);
            let [x, y] = [x, y].map(|at| (at + error).clamp(-self.length, self.length));
            Position { x, y }
        };
        Area { min: step(max, -1), max: step(min, 1) }
    }

    pub fn square_side(&self) -> i64 {
        1 << self.square_level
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
        let side = self.square_side();
        Area { min: min.times(side), max: max.times(side).plus(side - 1, side - 1) }
    }

    /// How many squares a step may cross.
    pub fn squares_in(&self, step: Position) -> i64 {
        (step.x.abs().max(step.y.abs()) as u64).div_ceil(1 << self.square_level) as i64
    }

    /// The cell is in the grid.
    pub fn position_of(&self, cell: &Point) -> Position {
        Position::of(&cell.minus(self.corner()))
    }

    /// The cells of any generation in an area.
    pub fn within(&self, cells: &CellSet, area: Area) -> CellSet {
        cells.cropped(&area.placed_at(self.corner()))
    }

    /// The cells in the marked squares, of a tree whose root is the grid. `None` if they are too many.
    pub fn blocks_in(
        &self,
        tree: &Quadtree,
        trees: &SquareTrees,
        marked: SquareNode,
    ) -> Option<Vec<Block>> {
        let (mut blocks, mut stack) =
            (Vec::new(), vec![(tree.level(), tree.root, marked, Position::default())]);
        while let Some((level, node, marked, corner)) = stack.pop() {
            if node == EMPTY || marked == 0 {
                continue;
            } else if level == LEAF_LEVEL {
                blocks.push(Block { corner, bits: tree.leaves[node as usize] });
                (blocks.len() <= MOST_BLOCKS).then_some(())?;
                continue;
            }
            let marks =
                if level > self.square_level { trees.children(marked) } else { [marked; 4] };
            for (at, child) in tree.children(level, node).into_iter().enumerate() {
                stack.push((level - 1, child, marks[at], corner.moved(quarter_offset(level, at))));
            }
        }
        Some(blocks)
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
