//! `sparselife patterns`.

use clap::Args;
use serde_json::{Value, json};
use sparselife::Builtin;

use super::{
    failure::Failure,
    lines::csv_text,
    report::{self, Style},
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
pub struct Patterns {
    #[command(flatten)]
    style: Style,
}

impl Patterns {
    pub fn execute(&self) -> Result<(), Failure> {
        let rows = Builtin::all().map(row);
        let lines = if self.style.json {
            rows.map(json_line).collect()
        } else {
            let plain =
                |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let rows =
                [COLUMNS.map(str::to_owned)].into_iter().chain(rows.map(|row| row.map(plain)));
            if self.style.csv {
                rows.map(csv_line).collect()
            } else {
                table(&rows.collect::<Vec<_>>())
            }
        };
        report::print(&(lines.join("\n") + "\n"))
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

fn table(rows: &[Row<String>]) -> Vec<String> {
    let widths: Row<usize> =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |row: &Row<String>| {
        let cells = row.iter().zip(widths).map(|(value, width)| format!("{value:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
