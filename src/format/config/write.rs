//! Writes a config with a cell a line. `serde_yaml` cannot put `[x, y]` on one.

use super::Key;
use crate::{
    format::{Limit, Rendered, Warning, printable, printable::is_control},
    geometry::Point,
    pattern::Pattern,
};

pub(in crate::format) fn write_yaml(pattern: &Pattern) -> Result<Rendered, Limit> {
    let mut text = String::new();
    let notes = &pattern.notes;
    let tagged = (notes.author.iter().map(|author| ("#O", author)))
        .chain(notes.comments.iter().map(|comment| ("#", comment)));
    for (tag, note) in tagged {
        text = text + format!("{tag} {}", printable(note)).trim_end() + "\n";
    }
    for Field { key, value } in fields(pattern, str::to_owned) {
        text += &format!("{}: {value}\n", key.name());
    }
    text += &format!("{}:", Key::Cells.name());
    for Point { x, y } in cells(pattern)? {
        text += &format!("\n  - [{x}, {y}]");
        if text.len() as u64 >= Limit::YAML_BYTES {
            return Err(Limit::YamlSize);
        }
    }
    text += if text.ends_with(':') { " []\n" } else { "\n" };
    if text.len() as u64 > Limit::YAML_BYTES {
        return Err(Limit::YamlSize);
    }
    Ok(Rendered { text, warnings: Vec::new() })
}

pub(in crate::format) fn write_json(pattern: &Pattern) -> Result<Rendered, Limit> {
    let mut text = "{\n".to_owned();
    for Field { key, value } in fields(pattern, quoted) {
        text += &format!("  \"{}\": {value},\n", key.name());
    }
    text += &format!("  \"{}\": [", Key::Cells.name());
    for Point { x, y } in cells(pattern)? {
        let comma = if text.ends_with('[') { "" } else { "," };
        text += &format!("{comma}\n    [{x}, {y}]");
        if text.len() as u64 > Limit::FILE_BYTES - 8 {
            return Err(Limit::File);
        }
    }
    text += if text.ends_with('[') { "]\n}\n" } else { "\n  ]\n}\n" };
    let has_comments = pattern.notes.author.is_some() || !pattern.notes.comments.is_empty();
    let warnings = if has_comments { vec![Warning::CommentsDropped] } else { Vec::new() };
    Ok(Rendered { text, warnings })
}

struct Field {
    key: Key,
    value: String,
}

/// `word` writes a value that holds only letters, digits and `/`.
fn fields(pattern: &Pattern, word: fn(&str) -> String) -> impl Iterator<Item = Field> {
    let grid = pattern.topology.size();
    let values = [
        (Key::Name, pattern.notes.name.as_deref().map(quoted)),
        (Key::Rule, Some(word(&pattern.rule.to_string()))),
        (Key::Topology, Some(word(pattern.topology.kind()))),
        (Key::Width, grid.map(|grid| grid.width().to_string())),
        (Key::Height, grid.map(|grid| grid.height().to_string())),
        (Key::Generation, Some(pattern.generation.to_string())),
    ];
    values.into_iter().filter_map(|(key, value)| Some(Field { key, value: value? }))
}

fn cells(pattern: &Pattern) -> Result<impl Iterator<Item = Point>, Limit> {
    if pattern.population() > Limit::CONFIG_CELLS.into() {
        return Err(Limit::ConfigCells);
    }
    Ok(pattern.cells())
}

/// A string that YAML and JSON read alike, and that is harmless on a terminal.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_control(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
