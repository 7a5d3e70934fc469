//! Life 1.06: `x y` on each line. Two columns of a spreadsheet are read as that too.

use std::io::Write;

use super::header::{OpenLifeFile, position_in};
use crate::{
    base::{BoundingBox, Point, Topology},
    format::common::{
        Draft, Format, Limit, Line, Loaded, Parsed, ReadOptions, Warning, bytes_in_lines, expected,
        keep_comment, losses, number, text, world,
    },
    pattern::Pattern,
};

/// A longer line that names x and y is a title.
const MOST_WORDS_IN_A_HEADING: usize = 4;

/// Those before any `#`.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | b'(' | b')');
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_separator(byte))?..];
        let length = rest.bytes().position(|byte| is_separator(byte) || byte == b'#');
        let field;
        (field, rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(field).filter(|field| !field.is_empty())
    })
}

/// Only separators, as a spreadsheet saves an empty row.
pub(super) fn is_empty_row(line: &str) -> bool {
    fields(line).next().is_none()
}

/// Whether the line is several numbers, whole or not.
pub(crate) fn is_coordinates(line: &str) -> bool {
    let is_number = |field: &str| {
        let digits = field.trim_start_matches(['-', '+', '\u{2212}']);
        digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.bytes().all(|byte| byte.is_ascii_digit() || b".eE+-^_".contains(&byte))
    };
    fields(line).all(is_number) && fields(line).nth(1).is_some()
}

/// Whether the line names the two columns, or holds other words just above coordinates.
pub(crate) fn is_heading(line: Line<'_>) -> bool {
    let is_word = |field: &str| field.starts_with(char::is_alphabetic);
    let mut below = text::content(line.onwards).skip(1).filter(|line| !is_empty_row(line.text));
    fields(line.text).take(2).filter(|field| is_word(field)).count() == 2
        && below.next().is_some_and(|next| is_coordinates(next.text) || is_only_names(line.text))
}

fn is_only_names(heading: &str) -> bool {
    let is_named = |name| fields(heading).any(|field| field.eq_ignore_ascii_case(name));
    is_named("x") && is_named("y") && fields(heading).nth(MOST_WORDS_IN_A_HEADING).is_none()
}

/// Whether a `#` line is no comment. Programs differ on whether `#P` moves these cells, and a
/// spreadsheet writes an error where a number was.
fn hides_cells(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    let line = line.trim_start_matches('"');
    position_in(line).is_some() || ERRORS.iter().any(|error| line.starts_with(error))
}

/// Which of the two columns a heading names first, if it names both.
fn has_rows_first(heading: &str) -> Option<bool> {
    let heading = heading.to_ascii_lowercase();
    let words = || heading.split(|c: char| !c.is_ascii_alphabetic());
    let place =
        |names: &[&str]| words().position(|word| names.contains(&word.trim_end_matches('s')));
    let is_first = place(&["y", "row"])? < place(&["x", "col", "column"])?;
    fields(&heading).nth(MOST_WORDS_IN_A_HEADING).is_none().then_some(is_first)
}

pub(super) fn point(line: &str) -> Parsed<'_, Point> {
    let mut fields = fields(line);
    match [(); 3].map(|()| fields.next()) {
        [Some(x), Some(y), None] => number::point(x, y),
        _ => Err(expected("two numbers, x and y", line)),
    }
}

pub(crate) fn read_coordinates<'a>(text: &'a str, options: &ReadOptions) -> Parsed<'a, Loaded> {
    let mut file = OpenLifeFile::read(text, Format::Life106, options)?;
    let (mut has_cells, mut are_rows_first) = (false, false);
    for line in text::lines(text) {
        if is_empty_row(line.text) && !hides_cells(line.text) {
            continue;
        } else if !has_cells && is_heading(line) {
            match has_rows_first(line.text) {
                Some(order) => are_rows_first = order,
                None => keep_comment(line.text, &mut file.notes)?,
            }
            continue;
        }
        let Point { x, y } = point(line.text)?;
        let cell = if are_rows_first { file.origin.plus(y, x) } else { file.origin.plus(x, y) };
        file.cells
            .add_cell(&cell)
            .map_err(|overflow| Limit::of_far_cells(overflow).at(line.text))?;
        world::check_cell(cell, file.world.topology).map_err(|cause| cause.at(line.text))?;
        has_cells = true;
    }
    file.finish()
}

/// With no `#` line but the first, since that is all that other programs expect.
pub(crate) fn draft_coordinates(pattern: &Pattern, bounds: Option<BoundingBox>) -> Draft<'_> {
    use Warning::{GenerationDropped, NotesDropped, RuleDropped, TopologyDropped};
    let mut warnings =
        losses(pattern, [RuleDropped, TopologyDropped, GenerationDropped, NotesDropped]);
    warnings.extend(world::golly_warning(bounds.as_ref(), Topology::Plane));
    Draft {
        head: "#Life 1.06\n".to_owned(),
        body: Box::new(|sink| {
            pattern.cells().try_for_each(|Point { x, y }| writeln!(sink, "{x} {y}"))
        }),
        most_bytes: bytes_in_lines(" \n", pattern, bounds.as_ref()),
        warnings,
    }
}
