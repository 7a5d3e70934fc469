//! The options that say how far to advance.

use clap::Args;
use dashu_int::UBig;

use crate::{cli::output::Failure, strings::count};

#[derive(Args)]
pub struct SpanOptions {
    /// Generations to advance, counted from the pattern's own: 1000, 1_000, 1e6, 2^20
    #[arg(short, long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    generations: Option<UBig>,

    /// Advance up to this absolute generation, to resume a saved run
    #[arg(long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    #[arg(conflicts_with = "generations")]
    to_generation: Option<UBig>,
}

impl SpanOptions {
    pub fn is_given(&self) -> bool {
        self.generations.is_some() || self.to_generation.is_some()
    }

    /// The last generation, if an option names one.
    pub fn end(&self, start: &UBig) -> Result<Option<UBig>, Failure> {
        match (&self.to_generation, &self.generations) {
            (Some(end), _) if end < start => Err(Failure::Usage(format!(
                "--to-generation {end} is in the past: the pattern is at generation {start}"
            ))),
            (Some(end), _) => Ok(Some(end.clone())),
            (None, generations) => Ok(generations.as_ref().map(|generations| start + generations)),
        }
    }
}

/// The start, each so many generations, and exactly the end.
pub fn stops(start: &UBig, every: &UBig, end: Option<&UBig>) -> impl Iterator<Item = UBig> + use<> {
    let (every, end) = (every.clone(), end.cloned());
    std::iter::successors(Some(start.clone()), move |now| match &end {
        Some(end) => (now < end).then(|| (now + &every).min(end.clone())),
        None => Some(now + &every),
    })
}
