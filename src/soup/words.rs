//! The cells of a soup, as they are drawn.

use crate::{
    base::{Point, Position},
    pattern::Pattern,
    quadtree::{Overflow, Room, RowWriter},
};

/// 64 cells of a row, with x as the bit number.
#[derive(Clone, Copy)]
pub(crate) struct CellWord {
    pub at: Position,
    pub bits: u64,
}

/// The words are in reading order.
pub(super) fn pattern_of(
    mut words: impl Iterator<Item = CellWord>,
    room: Room,
) -> Result<Pattern, Overflow> {
    let mut rows = RowWriter::new(room);
    _ = words.any(|CellWord { at, bits }| {
        rows.push(at, bits);
        rows.is_full()
    });
    rows.finish(Point::default()).map(Pattern::of)
}
