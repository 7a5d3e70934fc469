//! The runs of an RLE file, read into words of 64 cells.
//!
//! In a soup the next character cannot be predicted, so the inner loops do not branch on it. The first
//! takes two bytes at a time from a table. The second takes longer counts too, and treats digits, dead
//! runs and live runs alike, by masks. What both leave is read character by character.

use std::ops::Range;

use dashu_int::ops::BitTest;

use super::{
    alphabet::{self, Alphabet, Kinds},
    far::FarCells,
};
use crate::{
    base::{IBig, Point, Position, Topology, UBig},
    format::common::{Cause, Fault, Format, Limit, Parsed, check_cell, keep_note, text},
    pattern::Notes,
    quadtree::{CellSet, MAX_SPAN, NEAR_SPAN, Quadtree, Room, RowWriter, Union},
    strings::MAX_DIGITS,
};

/// A count from here up leaves the inner loop, and is kept as a big integer.
const LONG_COUNT: u64 = NEAR_SPAN;

/// A live run from this length up gets a tree of its own, whose size is the logarithm of that.
const BAR: u64 = 1 << 14;

const MOST_RLE_CELLS: u64 = Limit::most_cells(Format::Rle);
const TOO_MANY_CELLS: Cause = Cause::Limit(Limit::Cells { format: Format::Rle });

/// How the runs ended: with the mark `!`, or without.
pub(crate) enum Ending<'a> {
    Mark { rest: &'a str },
    EndOfText { rows: u64, end: &'a str },
}

/// What a byte does in the inner loop. Each mask is all ones or 0.
#[derive(Clone, Copy, Default)]
struct Class {
    digit: i8,
    live: i8,
    value: u8,
    is_known: bool,
}

pub(crate) struct BodyReader<'a> {
    classes: [Class; 256],
    kinds: Kinds,
    alphabet: Alphabet,
    origin: Point,
    topology: Topology,
    /// The offsets from the origin that are near, and inside the grid.
    columns: Range<i64>,
    rows: Range<i64>,
    notes: &'a mut Notes,
    cells: RowWriter,
    far: FarCells,
    bars: Union,
    population: u64,
    /// Where the word that is being filled starts, its cells, and how many of them are read.
    word: Position,
    bits: u64,
    filled: u64,
    /// The digits read so far; 0 for none.
    count: u64,
    /// The count in full, once `count` has stopped at [`LONG_COUNT`].
    long_count: UBig,
}

impl<'a> BodyReader<'a> {
    pub fn new(
        origin: Point,
        topology: Topology,
        alphabet: Alphabet,
        notes: &'a mut Notes,
        room: Room,
    ) -> Self {
        let mut classes = [Class::default(); 256];
        let known = Class { is_known: true, ..Class::default() };
        (0..10).for_each(|value| {
            classes[usize::from(b'0' + value)] = Class { digit: -1, value, ..known }
        });
        alphabet.dead().iter().for_each(|&byte| classes[usize::from(byte)] = known);
        alphabet
            .live()
            .iter()
            .for_each(|&byte| classes[usize::from(byte)] = Class { live: -1, ..known });

        let offsets = |start: &IBig, side: Option<u64>| {
            let clamp =
                |at: IBig| i64::try_from(at.clamp(IBig::ZERO, MAX_SPAN.into())).unwrap_or(0);
            side.map_or(0..MAX_SPAN, |side| clamp(-start)..clamp(side - start))
        };
        Self {
            classes,
            kinds: Kinds::new(alphabet),
            alphabet,
            columns: offsets(&origin.x, topology.sides().width),
            rows: offsets(&origin.y, topology.sides().height),
            origin,
            topology,
            notes,
            cells: RowWriter::new(room),
            far: FarCells::new(room),
            bars: Union::new(room),
            population: 0,
            word: Position::default(),
            bits: 0,
            filled: 0,
            count: 0,
            long_count: UBig::ZERO,
        }
    }

    /// Reads the runs, or the last piece of them.
    pub fn read(mut self, data: &str) -> Parsed<'_, (CellSet, Ending<'_>)> {
        let ending = match self.read_piece(data.trim_end())? {
            Some(rest) => Ending::Mark { rest },
            None => {
                let rows =
                    self.end_without_a_mark().map_err(|cause| blame(cause, data.trim_end()))?;
                Ending::EndOfText { rows, end: text::end_of(data) }
            }
        };
        let cells = self.cells.finish(self.origin).and_then(|near| self.far.join(near));
        cells.and_then(|cells| self.bars.add(cells)).map_err(Limit::of_far_cells)?;
        Ok((self.bars.finish().map_err(Limit::of_far_cells)?, ending))
    }

    /// Gives what follows the `!`, if there is one.
    pub fn read_piece<'t>(&mut self, data: &'t str) -> Parsed<'t, Option<&'t str>> {
        let (mut at, mut is_dense) = (0, true);
        loop {
            if is_dense {
                at += self.read_pairs(&data.as_bytes()[at..]);
            }
            at += self.read_within_word(&data.as_bytes()[at..]);
            let Some(character) = data[at..].chars().next() else { return Ok(None) };
            let start = at;
            at += character.len_utf8();
            is_dense = self.count <= 9;
            let outcome = match character {
                '\n' => self.check_word(),
                '$' => self.end_row(),
                '!' => self.push_word(),
                '#' => {
                    let comment = data[start..].lines().next().unwrap_or_default();
                    keep_note(comment.trim_end(), self.notes)?;
                    at = start + comment.len();
                    Ok(())
                }
                '0' if self.count == 0 => Err(Cause::ZeroCount),
                '0'..='9' => self.add_digit(character as u8 - b'0').map_err(Cause::Limit),
                _ if character.is_whitespace() => Ok(()),
                _ => match self.classes.get(character as usize).filter(|class| class.is_known) {
                    Some(class) => self.add_long_run(class.live != 0),
                    None if self.alphabet.has_a_prefix(&data[start..]) => Ok(()),
                    None => return Err(self.alphabet.fault(&data[start..at])),
                },
            };
            outcome.map_err(|cause| blame(cause, data[..at].trim_end()))?;
            if character == '!' {
                return Ok(Some(&data[at..]));
            }
        }
    }

    /// Says how many rows there were.
    fn end_without_a_mark(&mut self) -> Result<u64, Cause> {
        if self.count != 0 {
            return Err(Cause::EndsInCount);
        }
        let row_has_begun = self.word.x > 0 || self.filled > 0 || !self.far.x.is_zero();
        self.push_word()?;
        let rows = &self.far.y + self.word.y as u64 + u8::from(row_has_begun);
        Ok(rows.try_into().unwrap_or(u64::MAX))
    }

    /// Reads as far as counts have one digit and no cell can be at fault, and says how many bytes that was.
    #[inline(never)]
    fn read_pairs(&mut self, bytes: &[u8]) -> usize {
        let is_safe = self.rows.contains(&self.word.y)
            && self.columns.contains(&self.word.x)
            && !self.far.is_in_use();
        if !is_safe || self.count > 9 {
            return 0;
        }
        let room = (self.columns.end - self.word.x) as u64;
        let cells = room.min(MOST_RLE_CELLS - self.population).saturating_sub(self.filled);
        let pairs = bytes.as_chunks().0;
        let mut rest = &pairs[..pairs.len().min((cells / alphabet::LONGEST_PAIR) as usize)];
        let offered = rest.len();

        let (mut bits, mut filled, mut before) = (self.bits, self.filled, b'0' + self.count as u8);
        while let [next, later @ ..] = rest {
            let pair = self.kinds.pair(before, *next);
            let end = filled + u64::from(pair.length);
            bits |= u64::from(pair.bits) << filled;
            if end < 64 {
                filled = end;
            } else if pair.is_rare() {
                break;
            } else {
                self.population += u64::from(bits.count_ones());
                self.cells.push(self.word, bits);
                bits = u64::from(pair.bits) >> (64 - filled);
                (self.word.x, filled) = (self.word.x + 64, end - 64);
            }
            (before, rest) = (next[1], later);
        }
        let count = char::from(before).to_digit(10).unwrap_or(0);
        (self.bits, self.filled, self.count) = (bits, filled, count.into());
        2 * (offered - rest.len())
    }

    /// Reads as far as the word has room and nothing rare comes, and says how many bytes that was.
    #[inline(never)]
    fn read_within_word(&mut self, bytes: &[u8]) -> usize {
        let (mut bits, mut filled, mut count) = (self.bits, self.filled, self.count);
        if count >= LONG_COUNT {
            return 0;
        }
        let mut read = 0;
        while let Some(&byte) = bytes.get(read) {
            let class = self.classes[usize::from(byte)];
            let (digit, live) = (class.digit as u64, class.live as u64);
            let length = count.max(1) & !digit;
            let next_count = (count * 10 + u64::from(class.value)) & digit;
            // Exactly one of the two is 0, but for a count that starts with 0.
            if !class.is_known
                || filled + length >= 64
                || !(1..LONG_COUNT).contains(&(next_count | length))
            {
                break;
            }
            bits |= ((1 << (filled + length)) - (1 << filled)) & live;
            (filled, count, read) = (filled + length, next_count, read + 1);
        }
        (self.bits, self.filled, self.count) = (bits, filled, count);
        read
    }

    fn add_digit(&mut self, digit: u8) -> Result<(), Limit> {
        let count = self.take_count() * 10u8 + digit;
        // The bits spare most counts the logarithm.
        if count.bit_len() > 3 * MAX_DIGITS && count.ilog(&10u8.into()) > MAX_DIGITS {
            return Err(Limit::Digits);
        }
        self.count = u64::try_from(&count).map_or(LONG_COUNT, |count| count.min(LONG_COUNT));
        self.long_count = count;
        Ok(())
    }

    fn take_count(&mut self) -> UBig {
        match std::mem::take(&mut self.count) {
            LONG_COUNT => std::mem::take(&mut self.long_count),
            count => count.into(),
        }
    }

    /// The count that was read, or 1, if so many more cells or rows are still near.
    fn take_near_count(&mut self, so_far: i64) -> Option<u64> {
        let is_near = self.count < LONG_COUNT && so_far + (self.count as i64) < MAX_SPAN / 2;
        is_near.then(|| std::mem::take(&mut self.count).max(1))
    }

    /// Adds a run that reaches the end of the word.
    fn add_long_run(&mut self, is_live: bool) -> Result<(), Cause> {
        if is_live && self.population + self.count > MOST_RLE_CELLS {
            return Err(TOO_MANY_CELLS);
        } else if is_live && self.count >= BAR {
            self.add_bar()?;
            return self.add_long_run(false);
        }
        let length = match self.take_near_count(self.word.x) {
            Some(length) => length,
            None if is_live => std::mem::take(&mut self.count).max(1),
            None => {
                self.push_word()?;
                let length = self.take_count().max(UBig::ONE);
                self.far.x += &length >> 6 << 6;
                length % 64u64
            }
        };
        let mut end = self.filled + length;
        while is_live && end >= 64 {
            self.bits |= u64::MAX << self.filled;
            self.push_word()?;
            (self.word.x, self.filled, end) = (self.word.x + 64, 0, end - 64);
        }
        if self.bits != 0 {
            self.push_word()?;
        }
        self.word.x += (end & !63) as i64;
        self.filled = end & 63;
        self.bits = if is_live { (1 << self.filled) - 1 } else { 0 };
        Ok(())
    }

    /// Adds the cells of the run whose count was read, and leaves the place where it is.
    fn add_bar(&mut self) -> Result<(), Cause> {
        let start = self.cell_at(self.word.x + self.filled as i64);
        for cell in [start.clone(), start.plus(self.count - 1, 0)] {
            check_cell(cell, self.topology)?;
        }
        self.population += self.count;
        let bar = CellSet::new(start, Quadtree::rectangle(self.count, 1));
        self.bars.add(bar).map_err(|overflow| Limit::of_far_cells(overflow).into())
    }

    fn cell_at(&self, x: i64) -> Point {
        self.origin.plus(x, self.word.y).plus(self.far.x.clone(), self.far.y.clone())
    }

    fn end_row(&mut self) -> Result<(), Cause> {
        self.push_word()?;
        match self.take_near_count(self.word.y) {
            Some(rows) => self.word.y += rows as i64,
            None => self.far.y = self.take_count().max(UBig::ONE) + &self.far.y,
        }
        (self.word.x, self.far.x, self.filled) = (0, UBig::ZERO, 0);
        Ok(())
    }

    fn push_word(&mut self) -> Result<(), Cause> {
        self.check_word()?;
        self.population += u64::from(self.bits.count_ones());
        if self.population > MOST_RLE_CELLS {
            return Err(TOO_MANY_CELLS);
        }
        match std::mem::take(&mut self.bits) {
            0 => {}
            bits if self.far.is_in_use() => {
                self.far.push(self.word, bits).map_err(Limit::of_far_cells)?
            }
            bits => self.cells.push(self.word, bits),
        }
        Ok(())
    }

    #[inline(always)]
    fn check_word(&self) -> Result<(), Cause> {
        if self.bits == 0 || self.topology == Topology::Plane {
            Ok(())
        } else {
            self.check_word_on_grid()
        }
    }

    fn check_word_on_grid(&self) -> Result<(), Cause> {
        for bit in [self.bits.trailing_zeros(), self.bits.ilog2()] {
            let (x, y) = (self.word.x + i64::from(bit), self.word.y);
            if self.far.is_in_use() || !self.columns.contains(&x) || !self.rows.contains(&y) {
                check_cell(self.cell_at(x), self.topology)?;
            }
        }
        Ok(())
    }
}

/// Places a fault that showed at the last character that was `read`.
#[cold]
fn blame(cause: Cause, read: &str) -> Fault<'_> {
    let before = read.char_indices().rev().skip(1);
    let run = if let Cause::OutsideGrid(..) = cause {
        // Cells are checked a word at a time, so any run of that word may be the one.
        before.take(64).take_while(|at| !matches!(at.1, '$' | '\n')).last()
    } else {
        before.take_while(|at| at.1.is_ascii_digit()).last()
    };
    let start = run.or(read.char_indices().next_back()).map_or(0, |at| at.0);
    cause.at(&read[start..])
}
