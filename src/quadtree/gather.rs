//! Collects cells that arrive in any order and at any distance, as a list of coordinates gives them.

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{
    block::Block,
    tree::{CellSet, Overflow, Room},
};
use crate::base::{Point, Position};

/// Offsets of up to so many bits are kept in machine integers.
const NEAR_BITS: usize = 61;

pub(crate) struct Gatherer {
    /// The first anchor. All else is an offset from it.
    origin: Option<Point>,
    near: Vec<Block>,
    far: Vec<Point>,
    /// A far cell may need a node for each bit of its offset.
    far_nodes: usize,
    room: Room,
}

/// A point that blocks are placed from.
pub(crate) enum Anchor {
    Near(Position),
    Far { offset: Point, bits: usize },
}

impl Gatherer {
    pub fn new(room: Room) -> Self {
        Self { origin: None, near: Vec::new(), far: Vec::new(), far_nodes: 0, room }
    }

    pub fn anchor(&mut self, point: &Point) -> Anchor {
        let offset = point.minus(self.origin.get_or_insert_with(|| point.clone()));
        let bits = ((&offset.x).unsigned_abs() | (&offset.y).unsigned_abs()).bit_len();
        match (i64::try_from(&offset.x), i64::try_from(&offset.y)) {
            (Ok(x), Ok(y)) if bits <= NEAR_BITS => Anchor::Near(Position { x, y }),
            _ => Anchor::Far { offset, bits },
        }
    }

    pub fn add_cell(&mut self, cell: &Point) -> Result<(), Overflow> {
        let anchor = self.anchor(cell);
        self.add(&anchor, Block::cell(Position::default()))
    }

    pub fn add(&mut self, anchor: &Anchor, block: Block) -> Result<(), Overflow> {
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
        self.room.hold_bytes(size_of_val(self.near.as_slice()) as u64)?;
        self.room.hold_nodes(self.far_nodes)
    }

    pub fn finish(mut self) -> Result<CellSet, Overflow> {
        let mut cells =
            CellSet::build(&Point::default(), None, std::iter::empty(), self.near, self.room)?;
        if !self.far.is_empty() {
            let nodes = (cells.population() * NEAR_BITS).try_into().unwrap_or(usize::MAX);
            self.room.hold_nodes(nodes)?;
            self.far.extend(cells.points());
            cells = CellSet::from_points(&self.far, self.room)?;
        }
        Ok(cells.moved(&self.origin.unwrap_or_default()))
    }
}
