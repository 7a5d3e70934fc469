//! `sparselife convert`.

use std::path::PathBuf;

use clap::Args;

use crate::{
    cli::{
        options::{Memory, PatternOptions},
        output::console,
    },
    error::Result,
    format::Format,
    run::Destination,
};

/// Write a pattern in another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife convert gun.rle gun.cells
  sparselife convert huge.rle huge.mc.gz
  sparselife convert experiment.yaml - --to rle
  sparselife convert glider glider.lif --to life106")]
pub struct ConvertArgs {
    #[command(flatten)]
    source: PatternOptions,

    /// A .rle, .cells, .lif, .mc, .yaml or .json file, gzipped if .gz follows, or `-` for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// rle, plaintext, life105, life106, macrocell, yaml or json [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT", value_parser = format_named, help_heading = "Output")]
    to: Option<Format>,

    #[command(flatten)]
    memory: Memory,
}

impl ConvertArgs {
    pub fn execute(&self) -> Result<()> {
        let output = Destination::check(&self.output, self.to, self.memory.max_memory)?;
        let warnings = output.save(&self.source.load(&self.memory)?.pattern);
        warnings.map(|warnings| console::warnings(output.name(), &warnings))
    }
}

fn format_named(name: &str) -> Result<Format, String> {
    Format::named(name).ok_or_else(|| {
        let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
        format!("the formats are {}", names.join(", "))
    })
}
