//! Collects cells that arrive row by row, as a file or a soup gives them.

use super::{Block, CellSet, builder::Builder};
use crate::geometry::{Point, Position};

pub(crate) struct RowWriter {
    builder: Builder,
    /// The top row of the band of eight that is being filled.
    band: i64,
    words: Vec<Word>,
}

struct Word {
    x: i64,
    row: usize,
    bits: u64,
}

impl RowWriter {
    pub fn new() -> Self {
        Self { builder: Builder::new(), band: 0, words: Vec::new() }
    }

    /// Takes 64 cells of a row. `at.x` is a multiple of 64, and `at.y` never decreases.
    pub fn push(&mut self, at: Position, bits: u64) {
        if bits == 0 {
            return;
        }
        if at.y & !7 != self.band {
            self.finish_band();
            self.band = at.y & !7;
        }
        self.words.push(Word { x: at.x, row: at.y as usize & 7, bits });
    }

    fn finish_band(&mut self) {
        self.words.sort_by_key(|word| word.x);
        for column in self.words.chunk_by(|a, b| a.x == b.x) {
            let mut rows = [0; 8];
            column.iter().for_each(|word| rows[word.row] |= word.bits);
            for block in Block::cut_band(Position { x: column[0].x, y: self.band }, &rows) {
                self.builder.push(block);
            }
        }
        self.words.clear();
    }

    pub fn finish(mut self, origin: Point) -> CellSet {
        self.finish_band();
        CellSet::new(origin, self.builder.finish())
    }
}
