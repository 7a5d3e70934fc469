//! The pattern whose fate is sought, and the limits of that search.

use clap::Args;

use super::{
    engine::{EngineOptions, Timeout},
    pattern::PatternOptions,
    span::SpanOptions,
};
use crate::{FateFinder, Pattern, UBig, error::Result, search::SoupSettings, strings::count};

#[derive(Args)]
pub struct FateOptions {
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
}

impl FateOptions {
    pub fn load(&self) -> Result<(Pattern, FateFinder)> {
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
        Ok((pattern, finder))
    }
}
