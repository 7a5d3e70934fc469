//! Lines of text and of CSV.

use std::{array, fmt::Display, mem};

use itertools::Itertools;
use serde::Serialize;

use crate::{
    BoundingBox, Rule,
    base::RuleFamily,
    report::{BOX_FIELDS, box_values},
    strings::printable,
};

/// A name and its value.
pub type Field = (&'static str, String);

/// A part of an answer, for a terminal or a page to lay out.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Fields(Vec<Field>),
    /// Its first column is of numbers.
    Counts {
        heading: [&'static str; 4],
        rows: Vec<Vec<String>>,
    },
}

pub fn text_of_sections(sections: Vec<Section>) -> String {
    let text = |section| match section {
        Section::Fields(fields) => aligned(&fields),
        Section::Counts { heading, rows } => table(&heading, 1, rows.into_iter()),
    };
    sections.into_iter().map(text).join("\n\n")
}

/// A line for each field, with the values in one column.
pub fn aligned(fields: &[Field]) -> String {
    let line = |(name, value): &Field| format!("{name:14}{value}").trim_end().to_owned();
    fields.iter().map(line).join("\n")
}

/// A heading and its rows. The first so many columns are numbers, and stand at the right.
pub fn table(heading: &[&str], numbers: usize, rows: impl Iterator<Item = Vec<String>>) -> String {
    let heading = heading.iter().map(|&name| name.to_owned()).collect();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let mut cells = row.iter().zip(&widths).enumerate().map(|(column, (value, &width))| {
            if column < numbers { format!("{value:>width$}") } else { format!("{value:width$}") }
        });
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}

pub fn csv_line(values: impl IntoIterator<Item = String>) -> String {
    values.into_iter().map(|value| csv_text(&printable(&value))).join(",")
}

pub fn shown(value: &Option<impl Display>) -> Option<String> {
    value.as_ref().map(ToString::to_string)
}

/// Quoted if need be, and marked as text where a spreadsheet would see a formula.
pub fn csv_text(text: &str) -> String {
    let mark = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', '"']) {
        format!("\"{mark}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{mark}{text}")
    }
}

/// If they do not mean what they usually do.
pub fn note_on_apgcodes(rule: Rule) -> Option<&'static str> {
    (rule.family() == RuleFamily::Oriented)
        .then_some("each holds its object as it lies, since this rule tells orientations apart")
}

pub fn text_box(bounds: &Option<BoundingBox>) -> Option<String> {
    bounds.as_ref().map(|bounds| format!("{bounds}, {}x{}", bounds.width(), bounds.height()))
}

/// A header and one row, from names and values that are already fit for CSV.
pub fn csv_of_columns(columns: impl Iterator<Item = (String, String)>) -> String {
    let (names, values): (Vec<_>, Vec<_>) = columns.unzip();
    format!("{}\n{}", names.join(","), values.join(","))
}

/// The names and the values of a box in CSV. The values are empty if there is none.
pub fn box_columns(prefix: &str, bounds: Option<&BoundingBox>) -> [(String, String); 6] {
    let mut values = bounds.map(box_values).unwrap_or_default();
    array::from_fn(|at| (format!("{prefix}{}", BOX_FIELDS[at]), mem::take(&mut values[at])))
}
