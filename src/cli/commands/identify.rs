//! `sparselife identify`.

use clap::Args;

use crate::{
    Error, Identifier,
    cli::{
        options::{FateOptions, Style, quantity},
        output::{
            Progress, identification_csv, identification_sections, last_of, printer,
            text_of_sections,
        },
    },
    error::Result,
    signals,
    strings::{brief, json},
};

/// Give the figures of a wiki entry: period, mod, speed, heat, volatility, range of rules and apgcode
///
/// It first finds the fate, as `fate` does. The figures are those of one period from where it settles.
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife identify glider
  sparselife identify pentadecathlon --json
  sparselife identify gosper-glider-gun
  sparselife identify my-pattern.rle --max-work 1e12 --timeout 1h")]
pub struct IdentifyArgs {
    #[command(flatten)]
    search: FateOptions,

    /// Leave the figures out if the population times the period is more [default: 1e9]
    #[arg(long, value_name = "N", value_parser = quantity::count_in::<u64>(0..=u64::MAX))]
    #[arg(allow_negative_numbers = true, help_heading = "Limits")]
    max_work: Option<u64>,

    #[command(flatten)]
    style: Style,
}

impl IdentifyArgs {
    pub fn execute(&self) -> Result<()> {
        let (pattern, finder) = self.search.load()?;
        let mut identifier = Identifier { finder, ..Identifier::default() };
        identifier.max_work = self.max_work.unwrap_or(identifier.max_work);

        signals::defer();
        let mut progress = Progress::open_ended(pattern.generation());
        let found = identifier.identify_with_progress(&pattern, |now| {
            progress.show_count(now, format!("generation {}", brief(now)));
        })?;
        drop(progress);

        let printed = printer::print_line(&match self.style {
            Style { json: true, .. } => json::to_string(&found.report(&pattern)),
            Style { csv: true, .. } => identification_csv(&found),
            _ => text_of_sections(identification_sections(&found, &pattern)),
        });
        let of_figures = found.stopped().map(Error::of_figures);
        let of_fate = found.fate.stopped.as_ref().and_then(Error::of_unknown_fate);
        last_of(of_fate.into_iter().chain(of_figures).chain(printed.err()))
    }
}
