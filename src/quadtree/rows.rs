//! Collects cells that arrive row by row, as a file or a soup gives them.

use super::{
    block::Block,
    builder::Builder,
    cell_set::CellSet,
    room::{Overflow, Room},
};
use crate::base::{Point, Position};

pub(crate) struct RowWriter {
    builder: Builder,
    /// The top row of the band of eight that is being filled.
    band: i64,
    rows: [Vec<Word>; 8],
}

struct Word {
    x: i64,
    bits: u64,
}

impl RowWriter {
    pub fn new(room: Room) -> Self {
        Self { builder: Builder::new(room), band: 0, rows: Default::default() }
    }

    /// Takes 64 cells of a row. `at.x` is a multiple of 64, and words come in reading order.
    pub fn push(&mut self, at: Position, bits: u64) {
        if bits == 0 {
            return;
        }
        if at.y & !7 != self.band {
            self.finish_band();
            self.band = at.y & !7;
        }
        let words = &mut self.rows[at.y as usize & 7];
        if words.len() < words.capacity() || self.builder.spend(size_of_val(words.as_slice())) {
            words.push(Word { x: at.x, bits });
        }
    }

    /// Whether [`RowWriter::finish`] is going to fail.
    pub fn is_full(&self) -> bool {
        self.builder.is_full()
    }

    fn finish_band(&mut self) {
        let mut rest = self.rows.each_ref().map(|words| words.as_slice());
        while let Some(x) = rest.iter().filter_map(|words| Some(words.first()?.x)).min() {
            let mut rows = [0; 8];
            for (row, words) in rows.iter_mut().zip(&mut rest) {
                while let Some((word, others)) = words.split_first().filter(|(word, _)| word.x == x)
                {
                    (*row, *words) = (*row | word.bits, others);
                }
            }
            Block::cut_band(Position { x, y: self.band }, &rows)
                .for_each(|block| self.builder.push(block));
        }
        self.rows.iter_mut().for_each(Vec::clear);
    }

    pub fn finish(mut self, origin: Point) -> Result<CellSet, Overflow> {
        self.finish_band();
        Ok(CellSet::new(origin, self.builder.finish()?))
    }
}
