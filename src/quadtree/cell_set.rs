//! A set of live cells: a tree, and where its corner lies.

use std::{convert::Infallible, iter, sync::Arc};

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{
    block::Block,
    builder::Builder,
    list::CellRun,
    room::{MAX_NODES, Overflow, Room},
    scatter::FarBlock,
    tree::{LEAF_LEVEL, Quadtree},
};
use crate::base::{BoundingBox, IBig, Point, Position, Size, Topology, UBig};

/// How far apart cells may lie for their offsets to fit an `i64` with room to spare.
pub(crate) const MAX_SPAN: i64 = 9_000_000_000_000_000_000;

/// Cells that lie closer together than this are always built into a tree with machine integers.
pub(crate) const NEAR_SPAN: u64 = 1 << 59;

/// Cheap to clone and to move.
#[derive(Clone, Debug)]
pub(crate) struct CellSet {
    pub(super) origin: Point,
    pub(super) tree: Arc<Quadtree>,
    /// The nodes that edits have added to the tree. Most of them it no longer uses.
    pub(super) garbage: usize,
}

impl CellSet {
    pub fn new(origin: Point, tree: Quadtree) -> Self {
        Self { origin, tree: Arc::new(tree), garbage: 0 }
    }

    /// The root's top left corner.
    pub fn origin(&self) -> &Point {
        &self.origin
    }

    pub fn tree(&self) -> &Quadtree {
        &self.tree
    }

    pub fn bytes(&self) -> u64 {
        self.tree.bytes()
    }

    /// Takes blocks at any offsets from `origin`, in any order.
    pub fn from_blocks(origin: &Point, blocks: impl Iterator<Item = Block>) -> Self {
        let strays = blocks.flat_map(Block::aligned).collect();
        Self::build(origin, None, iter::empty(), strays, Room::ANY).expect("any tree fits")
    }

    /// Takes aligned blocks in reading order, none of them above or to the left of `corner`, and
    /// aligned `strays` in any order.
    pub fn build(
        origin: &Point,
        corner: Option<Position>,
        blocks: impl Iterator<Item = Block>,
        mut strays: Vec<Block>,
        room: Room,
    ) -> Result<Self, Overflow> {
        strays.sort_unstable_by_key(|block| block.corner);
        strays.dedup_by(|next, kept| {
            let is_same = next.corner == kept.corner;
            kept.bits |= if is_same { next.bits } else { 0 };
            is_same
        });
        strays.shrink_to_fit();
        let corners = strays.iter().map(|block| block.corner).chain(corner);
        let corner = corners.reduce(Position::top_left).unwrap_or_default();
        let (mut builder, mut strays) = (Builder::new(room), strays.into_iter().peekable());
        let mut push = |block: Block| builder.push(block.moved(corner.negated()));
        blocks.for_each(|mut block| {
            while let Some(stray) = strays.next_if(|stray| stray.corner <= block.corner) {
                if stray.corner == block.corner { block.bits |= stray.bits } else { push(stray) }
            }
            push(block);
        });
        strays.for_each(push);
        Ok(Self::new(origin.plus(corner.x, corner.y), builder.finish()?))
    }

    /// The room is for cells that lie too far apart for machine integers.
    pub fn from_points(points: &[Point], room: Room) -> Result<Self, Overflow> {
        let origin = BoundingBox::around(points).map(|bounds| bounds.min).unwrap_or_default();
        let offsets = points.iter().map(|point| point.minus(&origin));
        let narrow = |at: IBig| i64::try_from(at).ok().filter(|&at| at < MAX_SPAN);
        let near = |Point { x, y }| Some(Block::cell(Position { x: narrow(x)?, y: narrow(y)? }));
        if let Some(cells) = offsets.clone().map(near).collect::<Option<Vec<_>>>() {
            return Ok(Self::from_blocks(&origin, cells.into_iter()));
        }
        let far = |Point { x, y }| FarBlock::cell(x.unsigned_abs(), y.unsigned_abs());
        Self::from_far_blocks(origin.clone(), offsets.map(far).collect(), room)
    }

    /// Whether [`CellSet::from_far_blocks`] is sure to take such cells, or is not needed for them.
    pub fn can_be_rebuilt_from_a_list(bounds: &BoundingBox, population: &UBig) -> bool {
        let side = bounds.longer_side();
        side < NEAR_SPAN.into() || population * side.bit_len() <= MAX_NODES.into()
    }

    pub fn population(&self) -> UBig {
        self.tree.sum(|leaf| leaf.count_ones())
    }

    /// How many of the tree's 64×64 squares hold a live cell: about as many as there would be tiles.
    pub fn occupied_squares(&self) -> UBig {
        self.tree.occupied(6 - LEAF_LEVEL)
    }

    pub fn bounding_box(&self) -> Option<BoundingBox> {
        self.tree.bounds(&self.origin, LEAF_LEVEL, Block::footprint_of)
    }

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
        let laps = |at: &IBig, side: u64| at - at % IBig::from(side);
        let origin = Point::new(laps(&corner.x, size.width()), laps(&corner.y, size.height()));
        let blocks = self.blocks_from(&origin).flat_map(|block| block.wrapped(size));
        Self::from_blocks(&Point::default(), blocks)
    }

    /// A point near `point`, from which the blocks lie at multiples of 8.
    pub fn align(&self, point: &Point) -> Point {
        let offset = point.minus(&self.origin);
        self.origin.plus(offset.x >> 3 << 3, offset.y >> 3 << 3)
    }

    /// No fewer than the runs.
    pub fn most_runs(&self) -> UBig {
        self.tree.sum(|&leaf| Block::run_starts(leaf).count_ones())
    }

    /// The live cells in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.runs().flat_map(|CellRun { start, length }| (0..length).map(move |x| start.plus(x, 0)))
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        let Ok(is_equal) = self.equals(other, || Ok::<(), Infallible>(()));
        is_equal
    }
}

impl Eq for CellSet {}
