//! Collects cells that arrive in any order and at any distance, as a list of coordinates gives them.

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{Block, CellSet, MAX_NODES, TooManyNodes};
use crate::geometry::{Point, Position};

/// Offsets of up to so many bits are kept in machine integers.
const NEAR_BITS: usize = 61;

#[derive(Default)]
pub(crate) struct Gatherer {
    /// The first anchor. All else is an offset from it.
    origin: Option<Point>,
    near: Vec<Block>,
    far: Vec<Point>,
    /// A far cell may need a node for each bit of its offset.
    far_nodes: usize,
}

/// A point that blocks are placed from.
pub(crate) enum Anchor {
    Near(Position),
    Far { offset: Point, bits: usize },
}

impl Gatherer {
    pub fn anchor(&mut self, point: &Point) -> Anchor {
        let offset = point.minus(self.origin.get_or_insert_with(|| point.clone()));
        let bits = ((&offset.x).unsigned_abs() | (&offset.y).unsigned_abs()).bit_len();
        match (i64::try_from(&offset.x), i64::try_from(&offset.y)) {
            (Ok(x), Ok(y)) if bits <= NEAR_BITS => Anchor::Near(Position { x, y }),
            _ => Anchor::Far { offset, bits },
        }
    }

    pub fn add_cell(&mut self, cell: &Point) -> Result<(), TooManyNodes> {
        let anchor = self.anchor(cell);
        self.add(&anchor, Block::cell(Position::default()))
    }

    pub fn add(&mut self, anchor: &Anchor, block: Block) -> Result<(), TooManyNodes> {
        match anchor {
            Anchor::Near(offset) => {
                for piece in block.moved(*offset).aligned() {
                    match self.near.last_mut() {
                        Some(last) if last.corner == piece.corner => last.bits |= piece.bits,
                        _ => self.near.push(piece),
                    }
                }
            }
            Anchor::Far { offset, bits } => {
                self.far.extend(block.cells().map(|cell| offset.plus(cell.x, cell.y)));
                self.far_nodes += bits * block.bits.count_ones() as usize;
            }
        }
        if self.far_nodes > MAX_NODES { Err(TooManyNodes) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<CellSet, TooManyNodes> {
        let mut cells = CellSet::from_aligned_blocks(&Point::default(), self.near);
        if !self.far.is_empty() {
            if cells.population() * NEAR_BITS > MAX_NODES.into() {
                return Err(TooManyNodes);
            }
            self.far.extend(cells.points());
            cells = CellSet::from_points(&self.far).ok_or(TooManyNodes)?;
        }
        Ok(cells.moved(&self.origin.unwrap_or_default()))
    }
}
