//! The options that choose text, JSON or CSV.

use clap::Args;

use crate::search::RowFormat;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,

    /// Print CSV with a header
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

impl Style {
    pub fn row_format(&self) -> Option<RowFormat> {
        (self.json.then_some(RowFormat::Json)).or(self.csv.then_some(RowFormat::Csv))
    }
}
