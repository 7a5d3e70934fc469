//! Writes a config with a cell a line. `serde_yaml` cannot put `[x, y]` on one.

use std::io::Write;

use super::document::Key;
use crate::{
    base::{BoundingBox, Point, Topology},
    format::common::{Draft, HASH_TAGS, Limit, Tags, bytes_in_lines, note_lines},
    pattern::{Notes, Pattern},
    strings::json,
};

pub(crate) fn draft_yaml(
    pattern: &Pattern,
    bounds: Option<BoundingBox>,
) -> Result<Draft<'_>, Limit> {
    let comments = Notes { comments: pattern.notes.comments.clone(), ..Notes::default() };
    let mut head = note_lines(&comments, &Tags { comment: "#", ..HASH_TAGS })?;
    for KeyValue { key, value } in fields(pattern, str::to_owned) {
        head += &format!("{}: {value}\n", key.name());
    }
    head += &format!("{}:{}\n", Key::Cells.name(), if bounds.is_none() { " []" } else { "" });
    Ok(Draft {
        head,
        body: Box::new(|sink| {
            pattern.cells().try_for_each(|Point { x, y }| writeln!(sink, "  - [{x}, {y}]"))
        }),
        most_bytes: bytes_in_lines("  - [, ]\n", pattern, bounds.as_ref()),
        warnings: Vec::new(),
    })
}

pub(crate) fn draft_json(pattern: &Pattern, bounds: Option<BoundingBox>) -> Draft<'_> {
    let lines: Vec<_> = pattern.notes.comments.iter().map(json::to_string).collect();
    let list = format!("[\n    {}\n  ]", lines.join(",\n    "));
    let comments = (!lines.is_empty()).then_some(KeyValue { key: Key::Comments, value: list });
    let mut head = "{\n".to_owned();
    for KeyValue { key, value } in comments.into_iter().chain(fields(pattern, json::to_string)) {
        head += &format!("  \"{}\": {value},\n", key.name());
    }
    head += &format!("  \"{}\": [", Key::Cells.name());
    let end = if bounds.is_none() { "]\n}\n" } else { "\n  ]\n}\n" };
    Draft {
        head,
        body: Box::new(|sink| {
            for (index, Point { x, y }) in pattern.cells().enumerate() {
                write!(sink, "{}\n    [{x}, {y}]", if index == 0 { "" } else { "," })?;
            }
            sink.write_all(end.as_bytes())
        }),
        most_bytes: bytes_in_lines(",\n    [, ]", pattern, bounds.as_ref()) + end.len(),
        warnings: Vec::new(),
    }
}

struct KeyValue {
    key: Key,
    value: String,
}

/// `word` writes a value that holds only letters, digits, `+`, `-` and `/`.
fn fields(pattern: &Pattern, word: fn(&str) -> String) -> impl Iterator<Item = KeyValue> {
    let (kind, grid) = match pattern.topology {
        other @ Topology::Other(_) => (json::to_string(&other.to_string()), None),
        plain => (word(plain.kind()), plain.size()),
    };
    let values = [
        (Key::Name, pattern.notes.name.as_deref().map(json::to_string)),
        (Key::Author, pattern.notes.author.as_deref().map(json::to_string)),
        (Key::Rule, Some(word(&pattern.rule.to_string()))),
        (Key::Topology, Some(kind)),
        (Key::Width, grid.map(|grid| grid.width().to_string())),
        (Key::Height, grid.map(|grid| grid.height().to_string())),
        (Key::Generation, Some(pattern.generation.to_string())),
    ];
    values.into_iter().filter_map(|(key, value)| Some(KeyValue { key, value: value? }))
}
