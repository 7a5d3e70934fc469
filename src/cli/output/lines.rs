//! Pieces of a line of JSON, CSV or text.

use std::fmt::Display;

use dashu_int::UBig;

/// A name and its value.
pub type Field = (&'static str, String);

/// A line for each field, with the values in one column.
pub fn aligned(fields: &[Field]) -> String {
    let line = |(name, value): &Field| format!("{name:14}{value}").trim_end().to_owned();
    fields.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn or_null(json: Option<String>) -> String {
    json.unwrap_or_else(|| "null".to_owned())
}

/// The values are JSON already. `serde_json` would not keep integers of any length.
pub fn json_object(fields: impl IntoIterator<Item = (&'static str, impl Display)>) -> String {
    let fields: Vec<_> =
        fields.into_iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
    format!("{{{}}}", fields.join(","))
}

pub fn json_list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(","))
}

/// A heading and its rows. The first so many columns are numbers, and stand at the right.
pub fn table(heading: &[&str], numbers: usize, rows: impl Iterator<Item = Vec<String>>) -> String {
    let heading = heading.iter().map(|&name| name.to_owned()).collect();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (value, &width))| {
            if column < numbers { format!("{value:>width$}") } else { format!("{value:width$}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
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

/// In full up to nine digits, and then as `1.23e30`.
pub fn brief(number: &UBig) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=9 => digits,
        length => format!("{}.{}e{}", &digits[..1], &digits[1..3], length - 1),
    }
}

/// At most so many characters, and `...` for the rest.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
