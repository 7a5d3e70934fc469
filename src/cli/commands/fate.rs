//! `sparselife fate`.

use clap::Args;

use crate::{
    Error,
    cli::{
        options::{FateOptions, Style},
        output::{Progress, fate_csv, fate_sections, last_of, printer, text_of_sections},
    },
    error::Result,
    signals,
    strings::json,
};

/// Find what becomes of a pattern: when it settles, what is left, and what flies away
///
/// The fate is unknown if the pattern has not settled after -g generations, 1,000,000 by default.
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife fate r-pentomino
  sparselife fate xq4_6frc --json
  sparselife fate glider --torus 30x15
  sparselife fate soup:16x16 --seed 7
  sparselife fate my-pattern.rle -g 1e9 --timeout 90s")]
pub struct FateArgs {
    #[command(flatten)]
    search: FateOptions,

    #[command(flatten)]
    style: Style,
}

impl FateArgs {
    pub fn execute(&self) -> Result<()> {
        let (pattern, mut finder) = self.search.load()?;
        let start = pattern.generation();

        signals::defer();
        let mut progress = Progress::new(start, &(start + &finder.generations));
        let fate = finder.find_with_progress(&pattern, |universe| progress.show(universe))?;
        drop(progress);

        let printed = printer::print_line(&match self.style {
            Style { json: true, .. } => json::to_string(&fate.report(&pattern)),
            Style { csv: true, .. } => fate_csv(&fate),
            _ => text_of_sections(fate_sections(&fate, &pattern)),
        });
        let stopped = fate.stopped.as_ref().and_then(Error::of_unknown_fate);
        last_of(stopped.into_iter().chain(printed.err()))
    }
}
