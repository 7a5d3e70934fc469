//! `sparselife census`.

use std::{
    io,
    path::{Path, PathBuf},
};

use clap::Args;

use crate::{
    Error,
    cli::{
        options::Style,
        output::{console, print_summary},
    },
    error::Result,
    platform::check_writable,
    search::{Input, Merge, SearchFormat},
};

/// Merge the result files of `soups` into one table of objects
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife soups --seeds 0..100 --shard 1/2 -o one.csv
  sparselife soups --seeds 0..100 --shard 2/2 -o two.csv
  sparselife census one.csv two.csv -o all.csv
  sparselife census all.csv --json")]
pub struct CensusArgs {
    /// Files of one search: CSV, JSON lines or .census; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    style: Style,

    /// Also write the merged lines to this .csv or .jsonl file, or the summary to this .census file; `-` prints the lines instead of the table
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl CensusArgs {
    pub fn execute(&self) -> Result<()> {
        let format = self
            .output
            .as_ref()
            .map(|path| SearchFormat::for_path(path, self.style.row_format()))
            .transpose()?;
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        if let Some(path) = path {
            check_writable(path).map_err(|error| Error::cannot_write(path, error))?;
        }
        let inputs: Vec<_> = self.files.iter().map(|path| open(path)).collect::<Result<_, _>>()?;
        let kind = if inputs.iter().any(Input::is_census) { "soups" } else { "lines" };
        let mut merge = Merge::of(inputs)?;
        match (path.zip(format), format.and_then(SearchFormat::rows)) {
            (Some((path, format)), _) => merge.write_file(path, format)?,
            (None, Some(format)) => {
                merge.write_rows(format, &mut io::stdout(), Error::from_stdout)?
            }
            (None, None) => merge.add_up()?,
        }
        if merge.repeats > 0 {
            console::note(format_args!("left out {} {kind} that repeat a seed", merge.repeats));
        }
        if path.is_none() && format.is_some() {
            Ok(())
        } else {
            print_summary(&merge.summary, &self.style)
        }
    }
}

fn open(path: &Path) -> Result<Input> {
    let input = match path == Path::new("-") {
        true => Input::held(io::stdin().lock(), Path::new("standard input"))?,
        false => Input::open(path)?,
    };
    input
        .cut_short
        .iter()
        .for_each(|line| console::warning(format!("{line} is cut short, and left out")));
    Ok(input)
}
