//! Writes RLE that Golly opens with every cell in its place.

use std::fmt::Write;

use dashu_int::{IBig, UBig};

use crate::{
    format::{
        Limit, Rendered, Warning,
        notes::note_lines,
        world::{golly_has_grid, golly_origin},
    },
    geometry::{BoundingBox, Point},
    pattern::Pattern,
    quadtree::Run,
    rule::RuleString,
};

const LINE_LENGTH: usize = 70;

pub(in crate::format) fn write(pattern: &Pattern) -> Result<Rendered, Limit> {
    if pattern.population() > Limit::RLE_CELLS.into() {
        return Err(Limit::RleCells);
    }
    let centre = golly_origin(pattern.topology);
    let bounds = pattern.cells.moved(&Point::default().minus(&centre)).bounding_box();
    let mut lines = Lines { text: preamble(pattern, bounds.as_ref()), length: 0 };

    let corner = bounds.as_ref().map(|bounds| bounds.min.moved(&centre)).unwrap_or_default();
    let mut cursor = corner.clone();
    for Run { start, length } in pattern.cells.runs() {
        if start.y > cursor.y {
            lines.push_any(&start.y - &cursor.y, '$');
            cursor.x.clone_from(&corner.x);
        }
        lines.push_any(&start.x - &cursor.x, 'b');
        lines.push(length, 'o');
        cursor = Point { x: start.x + length, y: start.y };
        if lines.text.len() as u64 > Limit::FILE_BYTES - 3 {
            return Err(Limit::File);
        }
    }
    lines.push(1, '!');
    lines.text.push('\n');

    let fits_golly = |at: &IBig| i32::try_from(at).is_ok();
    let corners = bounds.iter().flat_map(|bounds| [&bounds.min, &bounds.max]);
    let golly_reads_it = corners.flat_map(|corner| [&corner.x, &corner.y]).all(fits_golly)
        && golly_has_grid(pattern.topology);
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
    text = text + "\n" + &note_lines(&pattern.notes);
    let (width, height) =
        bounds.map(|bounds| (bounds.width(), bounds.height())).unwrap_or_default();
    let rule = RuleString { rule: pattern.rule, topology: Some(pattern.topology) };
    text + &format!("x = {width}, y = {height}, rule = {rule}\n")
}

struct Lines {
    text: String,
    /// Of the last line.
    length: usize,
}

impl Lines {
    fn push(&mut self, count: u64, letter: char) {
        match count {
            0 => return,
            1 => self.make_room(1),
            2..10 => {
                self.make_room(2);
                self.text.push(char::from(b'0' + count as u8));
            }
            _ => {
                self.make_room(count.ilog10() as usize + 2);
                write!(self.text, "{count}").expect("a string takes any text");
            }
        }
        self.text.push(letter);
    }

    fn push_any(&mut self, count: IBig, letter: char) {
        if let Ok(count) = u64::try_from(&count) {
            self.push(count, letter);
        } else {
            let run = format!("{count}{letter}");
            self.make_room(run.len());
            self.text += &run;
        }
    }

    /// A count stays on the line of its letter, even one that is longer than a line.
    fn make_room(&mut self, width: usize) {
        if self.length > 0 && self.length + width > LINE_LENGTH {
            self.text.push('\n');
            self.length = 0;
        }
        self.length += width;
    }
}
