//! Pieces of a line of JSON, CSV or text.

use std::fmt::Display;

use sparselife::UBig;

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
