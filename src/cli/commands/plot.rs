//! `sparselife plot`.

use std::path::PathBuf;

use clap::Args;

use crate::{
    Error, UBig,
    cli::{
        options::{EngineOptions, PatternOptions, SpanOptions, Timeout, quantity},
        output::Progress,
    },
    error::Result,
    render::{PictureFile, PictureKind, RenderOptions, Scale, save_plot},
    signals,
};

/// Plot the population and the bounding box's width and height over time
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife plot r-pentomino -g 1500 -o r-pentomino.png
  sparselife plot acorn -g 6000 --every 1 -o acorn.png
  sparselife plot gosper-glider-gun -g 1e30 --log -o gun.svg")]
pub struct PlotArgs {
    #[command(flatten)]
    source: PatternOptions,

    /// Write .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Space the samples and both axes logarithmically
    #[arg(long)]
    log: bool,

    #[command(flatten, next_help_heading = "Advancing")]
    span: SpanOptions,

    /// Sample only at the start, each K generations, and at the end [default: enough to show the
    /// range of each value]
    #[arg(long, value_name = "K", value_parser = quantity::positive_count, allow_hyphen_values = true)]
    #[arg(conflicts_with = "log")]
    every: Option<UBig>,

    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    timeout: Timeout,
}

impl PlotArgs {
    pub fn execute(&self) -> Result<()> {
        let limits = self.timeout.limits(&self.engine.machine);
        let file = PictureFile::check(&self.output, PictureKind::OF_ONE_FRAME)?;
        let mut pattern = self.source.load_to_run(&self.engine, &limits)?;
        pattern.notes.name.get_or_insert_with(|| self.source.name());
        let Some(end) = self.span.end(pattern.generation())? else {
            return Err(Error::usage("say how far: -g N or --to-generation N"));
        };
        let (generations, every) = (&end - pattern.generation(), self.every.clone());
        let settings = self.engine.settings();
        let options = RenderOptions { generations, every, settings, limits, ..Default::default() };
        let scale = if self.log { Scale::Logarithmic } else { Scale::Linear };
        let mut progress = Progress::new(pattern.generation(), &end);
        signals::defer();
        save_plot(&pattern, &options, scale, &file, &mut |now| progress.show(now))
    }
}
