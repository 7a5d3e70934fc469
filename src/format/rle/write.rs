//! Writes RLE that Golly opens with every cell in its place.

use std::fmt::Write;

use dashu_int::{IBig, UBig};

use super::middle;
use crate::{
    format::{Limit, Rendered, Warning, printable},
    geometry::{BoundingBox, Point, Position},
    pattern::Pattern,
    quadtree::Run,
    rule::RuleString,
};

const LINE_LENGTH: usize = 70;

/// The longest side of a finite grid in Golly.
const GOLLY_SIDE: u64 = 2_000_000_000;

pub(in crate::format) fn write(pattern: &Pattern) -> Result<Rendered, Limit> {
    if pattern.population() > Limit::RLE_CELLS.into() {
        return Err(Limit::RleCells);
    }
    let centre = pattern.topology.size().map(middle).unwrap_or_default();
    let bounds = pattern.cells.moved(&Point::default().minus(&centre)).bounding_box();
    let mut lines = Lines { text: preamble(pattern, bounds.as_ref()), length: 0 };

    let mut cursor = Position::default();
    for Run { start, length } in pattern.cells.runs() {
        if start.y > cursor.y {
            lines.push(start.y - cursor.y, '$');
            cursor.x = 0;
        }
        lines.push(start.x - cursor.x, 'b');
        lines.push(length, 'o');
        cursor = Position { x: start.x + length, y: start.y };
        if lines.text.len() as u64 > Limit::FILE_BYTES - 3 {
            return Err(Limit::File);
        }
    }
    lines.push(1, '!');
    lines.text.push('\n');

    let fits_golly = |at: &IBig| i32::try_from(at).is_ok();
    let corners = bounds.iter().flat_map(|bounds| [&bounds.min, &bounds.max]);
    let golly_reads_it = corners.flat_map(|corner| [&corner.x, &corner.y]).all(fits_golly)
        && pattern.topology.size().is_none_or(|grid| grid.width().max(grid.height()) <= GOLLY_SIDE);
    let warnings = if golly_reads_it { Vec::new() } else { vec![Warning::TooLargeForGolly] };
    Ok(Rendered { text: lines.text, warnings })
}

fn preamble(pattern: &Pattern, bounds: Option<&BoundingBox>) -> String {
    let Point { x, y } = bounds.map(|bounds| bounds.min.clone()).unwrap_or_default();
    // Golly honours this line only at the very top.
    let mut text = format!("#CXRLE Pos={x},{y}");
    if pattern.generation > UBig::ZERO {
        text += &format!(" Gen={}", pattern.generation);
    }
    let notes = &pattern.notes;
    let tagged = (notes.name.iter().map(|name| ("#N", name)))
        .chain(notes.author.iter().map(|author| ("#O", author)))
        .chain(notes.comments.iter().map(|comment| ("#C", comment)));
    for (tag, note) in tagged {
        text += format!("\n{tag} {}", printable(note)).trim_end();
    }
    let (width, height) =
        bounds.map(|bounds| (bounds.width(), bounds.height())).unwrap_or_default();
    let rule = RuleString { rule: pattern.rule, topology: Some(pattern.topology) };
    text + &format!("\nx = {width}, y = {height}, rule = {rule}\n")
}

struct Lines {
    text: String,
    /// Of the last line.
    length: usize,
}

impl Lines {
    /// A count stays on the line of its letter.
    fn push(&mut self, count: i64, letter: char) {
        let width = match count {
            0 => return,
            1 => 1,
            _ => count.ilog10() as usize + 2,
        };
        if self.length + width > LINE_LENGTH {
            self.text.push('\n');
            self.length = 0;
        }
        match count {
            1 => {}
            2..10 => self.text.push(char::from(b'0' + count as u8)),
            _ => write!(self.text, "{count}").expect("a string takes any text"),
        }
        self.text.push(letter);
        self.length += width;
    }
}
