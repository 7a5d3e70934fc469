//! `sparselife plot`.

use std::{cell::RefCell, iter, path::PathBuf};

use clap::Args;
use dashu_int::UBig;

use crate::{
    cli::{
        options::{EngineOptions, PatternOptions, SpanOptions, Timeout, quantity, stops},
        output::{Failure, brief, shortened},
        signals,
    },
    pattern::Pattern,
    render::{self, PictureFile, PictureKind, Reel, Sample, Sampler, Scale},
    topology::Topology,
};

const EXAMPLES: &str = "\
Examples:
  sparselife plot r-pentomino -g 1500 -o r-pentomino.png
  sparselife plot acorn -g 6000 --every 1 -o acorn.png
  sparselife plot gosper-glider-gun -g 1e30 --log -o gun.svg";

const MOST_PLOT_STEPS: u32 = 100_000;

/// Plot the population and the bounding box's width and height over time
#[derive(Args)]
#[command(after_help = EXAMPLES)]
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
    pub fn execute(&self) -> Result<(), Failure> {
        let limits = self.timeout.limits(&self.engine.machine);
        let file = PictureFile::check(&self.output, &[PictureKind::Png, PictureKind::Svg])?;
        let pattern = self.source.load_to_run(&self.engine, &limits)?;
        let start = pattern.generation();
        let Some(end) = self.span.end(start)? else {
            return Err(Failure::Usage("say how far: -g N or --to-generation N".into()));
        };
        let scale = if self.log { Scale::Logarithmic } else { Scale::Linear };
        let sampler = RefCell::new(match &self.every {
            Some(every) if &end - start > every * MOST_PLOT_STEPS => {
                let fault = "a plot is limited to 100,000 steps; raise --every or leave it out";
                return Err(Failure::Unwritten(fault.into()));
            }
            Some(every) => Sampler::at(stops(&UBig::ZERO, every, Some(&(&end - start))).collect()),
            None => Sampler::new(scale, &(&end - start)),
        });

        signals::defer();
        let reel = Reel::new(&pattern, &self.engine, limits)?.with_progress_to(&end);
        let time_label = match start.is_zero() {
            true => "generation".to_owned(),
            false => format!("generations after generation {}", brief(start)),
        };
        let ages = iter::from_fn(|| sampler.borrow_mut().next_age());
        let ending = reel.skim(ages.map(|age| start + age), |universe| {
            sampler.borrow_mut().add(Sample::of(universe, start));
        });
        let samples = sampler.into_inner().finish();
        let plot = render::Plot::new(samples, scale, &self.title(&pattern), &time_label);
        file.write(|output| match file.kind {
            PictureKind::Svg => plot.write_svg(output),
            _ => plot.write_png(output),
        })?;
        ending.outcome
    }

    fn title(&self, pattern: &Pattern) -> String {
        let name = pattern.notes().name.clone().unwrap_or_else(|| self.source.name());
        let grid = Some(pattern.topology()).filter(|&grid| grid != Topology::Plane);
        let grid = grid.map(|grid| format!(", {grid}")).unwrap_or_default();
        format!("{} ({}{grid})", shortened(&name, 40), pattern.rule())
    }
}
