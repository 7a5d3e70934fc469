//! `sparselife fate`.

use clap::Args;

use crate::{
    Error, FateFinder, UBig,
    cli::{
        options::{EngineOptions, PatternOptions, SpanOptions, Style, Timeout},
        output::{Progress, fate_csv, fate_text, last_of, printer},
    },
    error::Result,
    search::SoupSettings,
    signals,
    strings::{count, json},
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
    source: PatternOptions,

    #[command(flatten, next_help_heading = "Limits")]
    span: SpanOptions,

    #[command(flatten)]
    timeout: Timeout,
    /// Give up on the plane past this many live cells [default: for a soup as in `soups`, unless
    /// --timeout or --max-memory is given]
    #[arg(long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    max_population: Option<UBig>,

    #[command(flatten, next_help_heading = "Advancing")]
    engine: EngineOptions,

    #[command(flatten)]
    style: Style,
}

impl FateArgs {
    pub fn execute(&self) -> Result<()> {
        let machine = &self.engine.machine;
        let limits = self.timeout.limits(machine);
        let pattern = self.source.load_to_run(&self.engine, &limits)?;
        let start = pattern.generation();

        let mut finder = FateFinder::default();
        if let Some(end) = self.span.end(start)? {
            finder.generations = end - start;
        }
        // So that a line of `soups` comes out the same here.
        let has_other_end = self.timeout.timeout.is_some() || machine.memory.max_memory.is_some();
        let usual = self
            .source
            .soup_size()
            .filter(|_| !has_other_end)
            .map(|size| SoupSettings::new(size).max_population);
        finder.max_population = self.max_population.clone().or(usual);
        (finder.settings, finder.limits) = (self.engine.settings(), limits);

        signals::defer();
        let mut progress = Progress::new(start, &(start + &finder.generations));
        let fate = finder.find_with_progress(&pattern, |universe| progress.show(universe))?;
        drop(progress);

        let printed = printer::print_line(&match self.style {
            Style { json: true, .. } => json::to_string(&fate.report(&pattern)),
            Style { csv: true, .. } => fate_csv(&fate),
            _ => fate_text(&fate, &pattern),
        });
        let stopped = fate.stopped.as_ref().and_then(Error::of_unknown_fate);
        last_of(stopped.into_iter().chain(printed.err()))
    }
}
