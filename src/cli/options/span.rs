//! The options that say how far to advance.

use clap::Args;

use crate::{UBig, error::Result, run::not_before, strings::count};

#[derive(Args)]
pub struct SpanOptions {
    /// Generations to advance, counted from the pattern's own: 1000, 1_000, 1e6, 2^20
    #[arg(short, long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    pub generations: Option<UBig>,

    /// Advance up to this absolute generation, to resume a saved run
    #[arg(long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    #[arg(conflicts_with = "generations")]
    pub to_generation: Option<UBig>,
}

impl SpanOptions {
    pub fn is_given(&self) -> bool {
        self.generations.is_some() || self.to_generation.is_some()
    }

    /// The last generation, if an option names one.
    pub fn end(&self, start: &UBig) -> Result<Option<UBig>> {
        match (&self.to_generation, &self.generations) {
            (Some(end), _) => not_before(start, end).map(Some),
            (None, generations) => Ok(generations.as_ref().map(|generations| start + generations)),
        }
    }
}
