//! Cells drawn row by row, a character each, as plaintext, Life 1.05 and macrocell leaves have them.

use std::io::{self, Read, Write};

use super::{
    draft::Sink,
    error::{Cause, Parsed, expected},
};
use crate::{
    base::Point,
    quadtree::{CellRun, CellSet},
};

/// Without branches, since the next cell of a soup cannot be predicted.
fn is_live(byte: u8) -> bool {
    (byte | 0x20 == b'o') | (byte | 0x20 == b'x') | (byte == b'*')
}

fn is_cell(byte: u8) -> bool {
    is_live(byte) | (byte == b'.')
}

fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t')
}

pub(crate) fn is_row(line: &str) -> bool {
    line.bytes().all(|byte| is_cell(byte) | is_space(byte))
}

/// What the white space in a picture means.
#[derive(Clone, Copy)]
pub(crate) enum Spacing<'a> {
    /// Nothing, since the dead cells are dots.
    Idle,
    /// Past this indentation, each space is a dead cell.
    Dead { indent: &'a str },
}

impl<'a> Spacing<'a> {
    /// Takes the rows that are not blank, with their indentation.
    pub fn of(rows: impl Iterator<Item = &'a str> + Clone) -> Parsed<'a, Self> {
        if !rows.clone().any(|row| row.bytes().fold(false, |any, byte| any | is_space(byte))) {
            return Ok(Self::Idle);
        }
        let indent_of = |row: &'a str| &row[..row.len() - row.trim_start().len()];
        let least =
            rows.clone().map(indent_of).min_by_key(|indent| indent.len()).unwrap_or_default();
        if !rows.clone().any(|row| row.contains('.')) {
            return Ok(Self::Dead { indent: least });
        }
        let cells = rows.clone().map(str::trim_start);
        let gap_in = |row: &'a str| row.find(' ').or(row.find('\t')).map(|at| &row[at..=at]);
        // A space between every two cells only makes them look square.
        let is_spread = |row: &str| row.split_whitespace().all(|word| word.len() == 1);
        let gap = cells.clone().filter(|row| is_row(row)).find_map(gap_in);
        let gap = gap.filter(|_| !cells.clone().all(is_spread));
        // Rows of one length are whole, however they are indented.
        let width = cells.clone().next().map(str::len);
        let step = rows.map(indent_of).find(|&indent| indent != least);
        let step = step.filter(|_| cells.clone().any(|row| Some(row.len()) != width));
        gap.or(step).map_or(Ok(Self::Idle), |space| Err(Cause::UnclearSpace.at(space)))
    }

    /// Gives a row's cells in words of 64, each with its column.
    pub fn read_row(
        self,
        row: &'a str,
        mut take: impl FnMut(i64, u64) -> Parsed<'a, ()>,
    ) -> Parsed<'a, ()> {
        let (row, are_spaces_dead) = match self {
            Self::Idle => (row.trim_start(), false),
            Self::Dead { indent } => (row.strip_prefix(indent).unwrap_or(row), true),
        };
        let (mut bits, mut column) = (0, 0);
        for (at, byte) in row.bytes().enumerate() {
            if !is_cell(byte) {
                match (byte, are_spaces_dead) {
                    (b' ', true) => {}
                    (b' ' | b'\t', false) => continue,
                    (b'\t', true) => return Err(Cause::UnclearSpace.at(&row[at..=at])),
                    _ => {
                        let found = row[at..].split_inclusive(|_| true).next().unwrap_or_default();
                        return Err(expected(
                            "`.` for a dead cell, or `O` or `*` for a live one",
                            found,
                        ));
                    }
                }
            }
            bits |= u64::from(is_live(byte)) << (column % 64);
            column += 1;
            if column % 64 == 0 {
                take(column - 64, std::mem::take(&mut bits))?;
            }
        }
        take(column & !63, bits)
    }
}

/// How a picture is drawn.
#[derive(Clone, Copy)]
pub(crate) struct RowStyle {
    pub live: u8,
    /// Shorter rows are filled up with dots. At least 1, so that no line is empty.
    pub least_width: u64,
}

impl RowStyle {
    /// Draws cells that lie within machine integers of their top left `corner`.
    pub fn draw(self, cells: &CellSet, corner: &Point, sink: &mut Sink) -> io::Result<()> {
        let (mut column, mut row) = (0, 0);
        for CellRun { start, length } in cells.runs() {
            let Point { x, y } = start.minus(corner);
            let [x, y] = [x, y].map(|at| u64::try_from(at).expect("the file's size is checked"));
            for _ in row..y {
                self.end_row(std::mem::take(&mut column), sink)?;
            }
            repeat(b'.', x - column, sink)?;
            repeat(self.live, length, sink)?;
            (column, row) = (x + length, y);
        }
        self.end_row(column, sink)
    }

    fn end_row(self, column: u64, sink: &mut Sink) -> io::Result<()> {
        repeat(b'.', self.least_width.saturating_sub(column), sink)?;
        sink.write_all(b"\n")
    }
}

fn repeat(byte: u8, count: u64, sink: &mut Sink) -> io::Result<()> {
    if count < 64 {
        return sink.write_all(&[byte; 64][..count as usize]);
    }
    io::copy(&mut io::repeat(byte).take(count), sink).map(drop)
}

/// The rows of 8×8 cells down to the last live one, each as far as its last live cell.
pub(crate) fn leaf_rows(leaf: u64) -> impl Iterator<Item = impl ExactSizeIterator<Item = u8>> {
    let rows = leaf.to_le_bytes().into_iter().take(leaf.ilog2() as usize / 8 + 1);
    rows.map(|row| {
        (0..8 - row.leading_zeros()).map(move |x| if row >> x & 1 == 1 { b'*' } else { b'.' })
    })
}
