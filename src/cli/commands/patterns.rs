//! `sparselife patterns`.

use clap::Args;
use serde_json::{Value, json};

use crate::{
    cli::output::{Failure, Style, csv_text, printer, table},
    format::Builtin,
};

const EXAMPLES: &str = "\
Examples:
  sparselife patterns
  sparselife patterns --json
  sparselife run pulsar -g 0 -o pulsar.rle";

const COLUMNS: [&str; 5] = ["name", "description", "population", "rule", "discoverer"];

type Row<T> = [T; COLUMNS.len()];

/// List the built-in patterns
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PatternsArgs {
    #[command(flatten)]
    style: Style,
}

impl PatternsArgs {
    pub fn execute(&self) -> Result<(), Failure> {
        let rows = Builtin::all().map(row);
        let plain = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let text = match self.style {
            Style { json: true, .. } => rows.map(json_line).collect::<Vec<_>>().join("\n"),
            Style { csv: true, .. } => {
                let rows =
                    [COLUMNS.map(str::to_owned)].into_iter().chain(rows.map(|row| row.map(plain)));
                rows.map(csv_line).collect::<Vec<_>>().join("\n")
            }
            _ => table(&COLUMNS, 0, rows.map(|row| row.map(plain).into())),
        };
        printer::print(&(text + "\n"))
    }
}

fn row(builtin: Builtin) -> Row<Value> {
    let pattern = builtin.pattern();
    [
        json!(builtin.name()),
        json!(builtin.description()),
        json!(pattern.cells().count()),
        json!(pattern.rule().to_string()),
        json!(pattern.notes().author),
    ]
}

fn json_line(row: Row<Value>) -> String {
    Value::from_iter(COLUMNS.into_iter().zip(row)).to_string()
}

fn csv_line(row: Row<String>) -> String {
    row.map(|value| csv_text(&value)).join(",")
}
