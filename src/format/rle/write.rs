//! Writes RLE that Golly opens with every cell in its place.

use std::io::{self, Write};

use crate::{
    base::{BoundingBox, IBig, Point, RuleString, UBig},
    format::common::{Draft, HASH_TAGS, Limit, Sink, digits, note_lines, world},
    pattern::Pattern,
    quadtree::{CellRun, CellSet},
    strings::MAX_DIGITS,
};

const LINE_LENGTH: usize = 70;

pub(crate) fn draft(pattern: &Pattern, bounds: Option<BoundingBox>) -> Result<Draft<'_>, Limit> {
    let (cells, bounds) = world::as_golly_places(pattern, bounds);
    let (corner, width, height) = (bounds.as_ref())
        .map(|bounds| (bounds.min.clone(), bounds.width(), bounds.height()))
        .unwrap_or_default();
    if digits(&width).max(digits(&height)) > MAX_DIGITS {
        return Err(Limit::Digits);
    }

    // Golly honours this line only at the very top.
    let mut head = format!("#CXRLE Pos={},{}", corner.x, corner.y);
    if pattern.generation > UBig::ZERO {
        head += &format!(" Gen={}", pattern.generation);
    }
    let rule = RuleString { rule: pattern.rule, topology: Some(pattern.topology) };
    head = head + "\n" + &note_lines(&pattern.notes, &HASH_TAGS)?;
    head += &format!("x = {width}, y = {height}, rule = {rule}\n");

    // A live run has no more characters than cells, and any two lines have more than one holds.
    let runs = cells.most_runs();
    let rows = runs.clone().min(height.clone());
    let characters =
        cells.population() + runs * (digits(&width) + 1) + rows * (digits(&height) + 1);
    Ok(Draft {
        head,
        most_bytes: &characters + &characters / (LINE_LENGTH / 2) + "\n!\n".len(),
        body: Box::new(move |sink| write_runs(&cells, corner, LineWrapper { sink, length: 0 })),
        warnings: world::golly_warning(bounds.as_ref(), pattern.topology).into_iter().collect(),
    })
}

fn write_runs(cells: &CellSet, corner: Point, mut lines: LineWrapper) -> io::Result<()> {
    let mut cursor = corner.clone();
    for CellRun { start, length } in cells.runs() {
        if start.y > cursor.y {
            lines.push_any(&start.y - &cursor.y, b'$')?;
            cursor.x.clone_from(&corner.x);
        }
        lines.push_any(&start.x - &cursor.x, b'b')?;
        lines.push(length, b'o')?;
        cursor = Point { x: start.x + length, y: start.y };
    }
    lines.push(1, b'!')?;
    lines.sink.write_all(b"\n")
}

struct LineWrapper<'s, 'a> {
    sink: &'s mut Sink<'a>,
    /// Of the last line.
    length: usize,
}

impl LineWrapper<'_, '_> {
    fn push(&mut self, count: u64, letter: u8) -> io::Result<()> {
        match count {
            0 => Ok(()),
            1 => self.put(&[letter]),
            2..10 => self.put(&[b'0' + count as u8, letter]),
            _ => {
                self.make_room(count.ilog10() as usize + 2)?;
                write!(self.sink, "{count}{}", char::from(letter))
            }
        }
    }

    fn push_any(&mut self, count: IBig, letter: u8) -> io::Result<()> {
        match u64::try_from(&count) {
            Ok(count) => self.push(count, letter),
            Err(_) => self.put(format!("{count}{}", char::from(letter)).as_bytes()),
        }
    }

    #[inline]
    fn put(&mut self, run: &[u8]) -> io::Result<()> {
        self.make_room(run.len())?;
        self.sink.write_all(run)
    }

    /// A count stays on the line of its letter, even one that is longer than a line.
    fn make_room(&mut self, width: usize) -> io::Result<()> {
        if self.length > 0 && self.length + width > LINE_LENGTH {
            self.sink.write_all(b"\n")?;
            self.length = 0;
        }
        self.length += width;
        Ok(())
    }
}
