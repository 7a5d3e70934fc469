//! A set of live cells: a tree, and where its corner lies.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::{Block, Quadtree, builder::Builder};
use crate::geometry::{BoundingBox, Point, Position, Size};

/// How far cells may lie from a set's origin, so that offsets fit an `i64` with room to spare.
pub(crate) const MAX_SPAN: i64 = 9_000_000_000_000_000_000;

/// Cheap to clone and to move.
#[derive(Clone, Debug)]
pub(crate) struct CellSet {
    origin: Point,
    tree: Arc<Quadtree>,
}

/// Live cells side by side, with a dead one at each end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: Position,
    pub length: i64,
}

impl CellSet {
    pub(super) fn new(origin: Point, tree: Quadtree) -> Self {
        Self { origin, tree: Arc::new(tree) }
    }

    /// Takes blocks at any offsets from `origin`, in any order.
    pub fn from_blocks(origin: &Point, blocks: impl Iterator<Item = Block>) -> Self {
        let mut blocks: Vec<Block> = blocks.flat_map(Block::aligned).collect();
        blocks.sort_unstable_by_key(|block| (block.corner.y, block.corner.x));
        let left = blocks.iter().map(|block| block.corner.x).min().unwrap_or(0);
        let top = blocks.first().map_or(0, |block| block.corner.y);
        let mut builder = Builder::new();
        for same in blocks.chunk_by(|a, b| a.corner == b.corner) {
            let bits = same.iter().fold(0, |bits, block| bits | block.bits);
            builder.push(Block { bits, ..same[0].moved(Position { x: -left, y: -top }) });
        }
        Self::new(origin.plus(left, top), builder.finish())
    }

    /// `None` if the points lie more than [`MAX_SPAN`] apart.
    pub fn from_points(points: &[Point]) -> Option<Self> {
        let origin = BoundingBox::around(points).map(|bounds| bounds.min).unwrap_or_default();
        let offset = |at: IBig| i64::try_from(at).ok().filter(|&at| at < MAX_SPAN);
        let cells = points.iter().map(|point| {
            let Point { x, y } = point.minus(&origin);
            Some(Block::cell(Position { x: offset(x)?, y: offset(y)? }))
        });
        Some(Self::from_blocks(&origin, cells.collect::<Option<Vec<_>>>()?.into_iter()))
    }

    pub fn population(&self) -> UBig {
        self.tree.population()
    }

    pub fn bounding_box(&self) -> Option<BoundingBox> {
        let BoundingBox { min, max } = self.tree.bounds()?;
        Some(BoundingBox {
            min: self.origin.plus(min.x, min.y),
            max: self.origin.plus(max.x, max.y),
        })
    }

    pub fn moved(&self, by: &Point) -> Self {
        let origin = self.origin.plus(by.x.clone(), by.y.clone());
        Self { origin, tree: Arc::clone(&self.tree) }
    }

    /// The cells modulo a torus.
    pub fn wrapped(&self, size: Size) -> Self {
        let within = |at: &IBig, side: u64| {
            i64::try_from(at % IBig::from(side)).expect("a remainder is smaller than a side")
        };
        let (width, height) = (size.width() as i64, size.height() as i64);
        let (x, y) = (within(&self.origin.x, size.width()), within(&self.origin.y, size.height()));
        let blocks = self.tree.leaf_rows().flatten().flat_map(|block| {
            let corner = Position { x: block.corner.x % width + x, y: block.corner.y % height + y };
            Block { corner, ..block }.wrapped(size)
        });
        Self::from_blocks(&Point::default(), blocks)
    }

    /// A point near `point`, from which the blocks lie at multiples of 8.
    pub fn align(&self, point: &Point) -> Point {
        let offset = point.minus(&self.origin);
        self.origin.plus(offset.x >> 3 << 3, offset.y >> 3 << 3)
    }

    /// The blocks in reading order, as offsets from `origin`: a point within the bounding box, or
    /// the corner of a finite grid that holds the cells.
    pub fn blocks_from(&self, origin: &Point) -> impl Iterator<Item = Block> + use<'_> {
        self.leaf_rows_from(origin).flatten()
    }

    fn leaf_rows_from(&self, origin: &Point) -> impl Iterator<Item = Vec<Block>> + use<'_> {
        let Point { x, y } = self.origin.minus(origin);
        self.tree.leaf_rows().map(move |row| {
            let offset = |at| i64::try_from(at).expect("the origin is within MAX_SPAN of the tree");
            let by = Position { x: offset(&x), y: offset(&y) };
            row.into_iter().map(|block| block.moved(by)).collect()
        })
    }

    /// The runs in reading order, as offsets from the top left of the bounding box.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let corner = self.bounding_box().map(|bounds| bounds.min).unwrap_or_default();
        self.leaf_rows_from(&corner).flat_map(|blocks| runs_in_band(&blocks))
    }

    /// The live cells in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let corner = self.bounding_box().map(|bounds| bounds.min).unwrap_or_default();
        let cells = self.runs().flat_map(|Run { start, length }| {
            (start.x..start.x + length).map(move |x| Position { x, ..start })
        });
        cells.map(move |cell| corner.plus(cell.x, cell.y))
    }

    /// Whether the two differ by no more than a move.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.runs().eq(other.runs())
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.bounding_box() == other.bounding_box() && self.has_shape_of(other)
    }
}

impl Eq for CellSet {}

fn runs_in_band(blocks: &[Block]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for row in 0..8 {
        for block in blocks {
            let mut bits = u32::from(block.rows()[row]);
            while bits != 0 {
                let column = bits.trailing_zeros();
                let length = (bits >> column).trailing_ones();
                bits &= u32::MAX << (column + length);
                let (x, y) = (block.corner.x + i64::from(column), block.corner.y + row as i64);
                match runs.last_mut() {
                    Some(run) if run.start.y == y && run.start.x + run.length == x => {
                        run.length += i64::from(length);
                    }
                    _ => runs.push(Run { start: Position { x, y }, length: length.into() }),
                }
            }
        }
    }
    runs
}
