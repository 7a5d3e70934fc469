//! `sparselife info`.

use std::time::Duration;

use clap::Args;

use crate::{
    cli::{
        options::{Found, Memory, PatternOptions},
        output::{
            Failure, Field, Report, Style, aligned, json_list, json_object, or_null, printer,
        },
    },
    format::Format,
    pattern::Notes,
    report::{Detail, Record},
    strings::{printable, quoted},
    universe::Universe,
};

const EXAMPLES: &str = "\
Examples:
  sparselife info gosper-glider-gun
  sparselife info my-pattern.rle --json
  sparselife info - < my-pattern.mc.gz";

/// Report what a file holds: format, name, comments, rule, cells and box
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct InfoArgs {
    #[command(flatten)]
    source: PatternOptions,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    memory: Memory,
}

impl InfoArgs {
    pub fn execute(&self) -> Result<(), Failure> {
        let Found { pattern, format, patterns } = self.source.load(&self.memory)?;
        let notes = pattern.notes().clone();
        // It takes no step, so the cells are not unpacked.
        let universe = Universe::new(pattern)?;
        let record = Record { universe: &universe, finding: None, elapsed: Duration::ZERO };
        let text = match self.style {
            Style { json: true, .. } => json(&record, format, patterns, &notes),
            Style { csv: true, .. } => {
                let mut report = Report::new(&self.style, Detail::Pattern);
                report.add(&record);
                return report.finish();
            }
            _ => text(&record, format, patterns, &notes),
        };
        printer::print(&(text + "\n"))
    }
}

fn json(record: &Record, format: Option<Format>, patterns: usize, notes: &Notes) -> String {
    let string = |text: Option<&str>| or_null(text.map(quoted));
    let own = [
        ("format", string(format.map(Format::name))),
        ("name", string(notes.name.as_deref())),
        ("author", string(notes.author.as_deref())),
        ("comments", json_list(notes.comments.iter().map(|comment| quoted(comment)))),
        ("patterns", patterns.to_string()),
    ];
    json_object(record.json_fields(Detail::Pattern).into_iter().chain(own))
}

pub(crate) fn text(
    record: &Record,
    format: Option<Format>,
    patterns: usize,
    notes: &Notes,
) -> String {
    let shown = |text: &String| printable(text).to_string();
    let mut lines: Vec<Field> = Vec::new();
    lines.extend(format.map(|format| ("format", format.to_string())));
    lines.extend((patterns > 1).then(|| ("patterns", patterns.to_string())));
    lines.extend(notes.name.iter().map(|name| ("name", shown(name))));
    lines.extend(notes.author.iter().map(|author| ("author", shown(author))));
    lines.extend(record.world_lines());
    lines.extend(record.text_lines(Detail::Pattern));
    let labels = ["comments"].into_iter().chain(std::iter::repeat(""));
    lines.extend(labels.zip(notes.comments.iter().map(shown)));
    aligned(&lines)
}
