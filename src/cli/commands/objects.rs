//! `sparselife objects`.

use clap::Args;

use crate::{
    BoundingBox, Error, ObjectFilter, ObjectFinder, Universe,
    cli::{
        options::{EngineOptions, PatternOptions, SpanOptions, Style, Timeout, rectangle},
        output::{Progress, console, note_on_apgcodes, print_objects},
    },
    error::Result,
    signals,
};

/// List the objects of a generation with their places, and the direction, lane and phase of each ship
///
/// A regular stream of ships is one line, which describes the leading ship.
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife objects r-pentomino -g 1103
  sparselife objects gosper-glider-gun -g 1e30 --only glider --json
  sparselife objects gosper-glider-gun -g 1e30 --each --within 1e20,1e20,100x100
  sparselife objects acorn -g 5206 --only oscillator --csv")]
pub struct ObjectsArgs {
    #[command(flatten)]
    source: PatternOptions,

    #[command(flatten, next_help_heading = "Advancing")]
    span: SpanOptions,

    #[command(flatten)]
    engine: EngineOptions,

    #[command(flatten)]
    timeout: Timeout,

    /// Give each ship of a stream its own line
    #[arg(long, help_heading = "Objects")]
    each: bool,

    /// Keep those with this name or apgcode, or of this kind: still_life, oscillator, spaceship or
    /// active; may be given several times
    #[arg(long, value_name = "WHAT", help_heading = "Objects")]
    only: Vec<ObjectFilter>,

    /// Keep those that touch this box
    #[arg(long, value_name = "X,Y,WxH", value_parser = rectangle, allow_hyphen_values = true)]
    #[arg(help_heading = "Objects")]
    within: Option<BoundingBox>,

    #[command(flatten)]
    style: Style,
}

impl ObjectsArgs {
    pub fn execute(&self) -> Result<()> {
        let limits = self.timeout.limits(&self.engine.machine);
        let pattern = self.source.load_to_run(&self.engine, &limits)?;
        let start = pattern.generation().clone();
        let end = self.span.end(&start)?.unwrap_or(start.clone());
        let mut universe = Universe::with_settings(pattern, self.engine.settings())?;
        universe.set_limits(limits.clone());

        signals::defer();
        let mut progress = Progress::new(&start, &end);
        let advanced = universe.advance_with_progress(&end - start, |now| progress.show(now));
        drop(progress);
        advanced.map_err(|stop| Error::stopped(stop, &universe))?;
        let pattern = universe.snapshot();
        drop(universe);

        let finder = ObjectFinder {
            only: self.only.clone(),
            within: self.within.clone(),
            each: self.each,
            limits,
        };
        let objects = finder.find(&pattern).map_err(Error::of_a_survey)?;
        note_on_apgcodes(pattern.rule())
            .iter()
            .for_each(|note| console::note(format_args!("of the apgcodes, {note}")));
        print_objects(objects, self.style.row_format(), &finder.limits)
    }
}
