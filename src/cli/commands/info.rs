//! `sparselife info`.

use std::{iter, mem};

use clap::Args;
use itertools::Itertools;

use crate::{
    Notes, Universe,
    cli::{
        options::{Memory, PatternOptions, Style},
        output::{aligned, cell_lines, generation_columns, generation_row, printer, world_lines},
    },
    error::Result,
    format::Format,
    report::FileReport,
    source::Found,
    strings::{json, printable},
};

/// Report what a file holds: format, name, comments, rule, cells and box
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife info gosper-glider-gun
  sparselife info my-pattern.rle --json
  sparselife info - < my-pattern.mc.gz")]
pub struct InfoArgs {
    #[command(flatten)]
    source: PatternOptions,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    memory: Memory,
}

impl InfoArgs {
    pub fn execute(&self) -> Result<()> {
        let Found { mut pattern, format, patterns } = self.source.load(&self.memory)?;
        let Notes { name, author, comments, .. } = &mem::take(&mut pattern.notes);
        // It takes no step, so the cells are not unpacked.
        let universe = &Universe::new(pattern)?;
        if self.style.json {
            let (report, format) = (universe.report(), format.map(Format::name));
            let report = FileReport { report, format, name, author, comments, patterns };
            return printer::print_line(&json::to_string(&report));
        } else if self.style.csv {
            let (columns, row) =
                (generation_columns().join(","), generation_row(universe).join(","));
            return printer::print_line(&format!("{columns}\n{row}"));
        }
        let text = |text: &String| printable(text);
        let mut lines = Vec::from_iter(format.map(|format| ("format", format.to_string())));
        lines.extend((patterns > 1).then(|| ("patterns", patterns.to_string())));
        lines.extend(name.iter().map(|name| ("name", text(name))));
        lines.extend(author.iter().map(|author| ("author", text(author))));
        lines.extend(world_lines(universe).chain(cell_lines(universe)));
        let names = ["comments"].into_iter().chain(iter::repeat(""));
        lines.extend(names.zip(comments.iter().map(text)));
        printer::print_line(&aligned(&lines))
    }
}
