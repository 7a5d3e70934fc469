//! `sparselife run`.

use std::path::PathBuf;

use clap::Args;

use crate::{
    cli::{
        options::{AdvanceOptions, PatternOptions},
        output::{Failure, LazyInvocation, Report, Style},
    },
    report::Detail,
    run::{Output, Target},
};

const EXAMPLES: &str = "\
Examples:
  sparselife run gosper-glider-gun -g 10000
  sparselife run acorn -g 1e30 -v -o far.mc
  sparselife run diehard --until-stale
  sparselife run acorn -g 5206 --every 1000 --csv
  sparselife run soup:256x256 --seed 7 --rule HighLife --torus 256x256 -g 1e4 --json
  sparselife run soup:500x500 -g 1e4 --checkpoint soup.mc --timeout 8h
  sparselife run r-pentomino -g 500 -o saved.rle
  sparselife run saved.rle --to-generation 1103";

/// Advance a pattern, then report its generation, population and bounding box
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct RunArgs {
    #[command(flatten)]
    source: PatternOptions,

    #[command(flatten)]
    advance: AdvanceOptions,

    #[command(flatten)]
    style: Style,

    /// Save the result as .rle, .cells, .lif, .mc, .yaml or .json, gzipped if .gz follows; `-` prints RLE instead of the report
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl RunArgs {
    pub fn execute(&self, invocation: LazyInvocation) -> Result<(), Failure> {
        if !self.advance.has_an_end() {
            return Err(Failure::Usage(
                "say how far: -g N, --to-generation N or --until-stale".into(),
            ));
        }
        let memory = self.advance.memory();
        let output =
            self.output.as_ref().map(|path| Output::check(path, None, memory)).transpose()?;
        let mut report = Report::new(&self.style, Detail::PatternAndRun);
        match output.as_ref().map(|output| &output.target) {
            Some(Target::Stdout)
                if self.style.json || self.style.csv || self.advance.reports_on_the_way() =>
            {
                let message = "-o - needs standard output, and so do --json, --csv and --every";
                return Err(Failure::Usage(message.into()));
            }
            Some(Target::Stdout) => report.silence(),
            Some(Target::File(_)) => report.outlive_the_reader(),
            None => {}
        }

        self.advance.run(&self.source, output.as_ref(), &mut report, invocation)
    }
}
