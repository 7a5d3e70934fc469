//! `sparselife census`.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use clap::Args;

use crate::{
    cli::output::{Failure, Style, console, printer},
    platform::{check_writable, write_whole},
    search::{Input, RowFormat, SoupFate, SoupSettings, Summary},
};

const EXAMPLES: &str = "\
Examples:
  sparselife soups --seeds 0..100 --shard 1/2 -o one.csv
  sparselife soups --seeds 0..100 --shard 2/2 -o two.csv
  sparselife census one.csv two.csv -o all.csv
  sparselife census all.csv --json";

/// Merge the result files of `soups` into one table of objects
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CensusArgs {
    /// Files of one search, in CSV or JSON lines; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    style: Style,

    /// Also write the merged lines to this .csv or .jsonl file; `-` prints them instead of the table
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl CensusArgs {
    pub fn execute(&self) -> Result<(), Failure> {
        let layout = self.output.as_ref().map(|path| RowFormat::for_path(path, &self.style));
        let layout = layout.transpose()?;
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        if let Some(path) = path {
            check_writable(path).map_err(|error| Failure::cannot_write(path, error))?;
        }
        let inputs = self.files.iter().map(|path| Input::open(path));
        let inputs: Vec<_> = inputs.collect::<Result<_, _>>()?;
        let settings = one_recipe(&inputs)?;

        let mut merge = Merge { inputs, summary: Summary::default(), repeats: 0 };
        match (path, layout) {
            (_, None) => merge.run(|_| Ok(()))?,
            (None, Some(layout)) => {
                return merge.write(
                    layout,
                    settings.as_ref(),
                    &mut io::stdout(),
                    Failure::from_stdout,
                );
            }
            (Some(path), Some(layout)) => {
                let (mut merged, cannot_write) =
                    (Ok(()), |error| Failure::cannot_write(path, error));
                let written = write_whole(path, |file| {
                    merged = merge.write(layout, settings.as_ref(), file, cannot_write);
                    if merged.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
                });
                merged.and(written.map_err(cannot_write))?;
            }
        }
        printer::print(&merge.summary.report(&self.style, settings.as_ref()))
    }
}

fn one_recipe(inputs: &[Input]) -> Result<Option<SoupSettings>, Failure> {
    let mut recipes =
        inputs.iter().filter_map(|input| Some((&input.name, input.settings.as_ref()?)));
    let Some((first, settings)) = recipes.next() else { return Ok(None) };
    match recipes.find_map(|(name, other)| Some((name, other.difference(settings)?))) {
        None => Ok(Some(settings.clone())),
        Some((name, [setting, own, firsts])) => Err(Failure::Refused(format!(
            "{}: the settings are mixed: {setting} is {own} here, and {firsts} in {}",
            name.display(),
            first.display()
        ))),
    }
}

struct Merge {
    inputs: Vec<Input>,
    summary: Summary,
    repeats: u64,
}

impl Merge {
    fn write(
        &mut self,
        layout: RowFormat,
        settings: Option<&SoupSettings>,
        output: &mut dyn Write,
        failed: impl Fn(io::Error) -> Failure,
    ) -> Result<(), Failure> {
        let (mut output, writer) = (BufWriter::new(output), settings.map(|at| layout.writer(at)));
        let mut write = |text: String| output.write_all(text.as_bytes()).map_err(&failed);
        write(layout.header())?;
        self.run(|line| writer.iter().try_for_each(|text_of| write(text_of(line))))?;
        output.flush().map_err(failed)
    }

    /// Gives each seed's line once, in the order of the seeds.
    fn run(
        &mut self,
        mut take: impl FnMut(&SoupFate) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut heads = Vec::new();
        for input in &mut self.inputs {
            heads.push(input.line()?);
        }
        let key =
            |head: &Option<SoupFate>, index| head.as_ref().map(|line| Reverse((line.seed, index)));
        let mut queue: BinaryHeap<_> =
            heads.iter().zip(0..).filter_map(|(at, i)| key(at, i)).collect();
        let mut last: Option<(SoupFate, usize)> = None;
        while let Some(Reverse((_, index))) = queue.pop() {
            let next = self.inputs[index].line()?;
            queue.extend(key(&next, index));
            let Some(line) = std::mem::replace(&mut heads[index], next) else { continue };
            match &last {
                Some((same, _)) if *same == line => self.repeats += 1,
                Some((other, from)) if other.seed == line.seed => {
                    let [own, others] = [index, *from].map(|at| self.inputs[at].name.display());
                    return Err(Failure::Refused(format!(
                        "{own}: seed {} has one result here and another in {others}; \
                         `sparselife fate` shows which is right",
                        line.seed
                    )));
                }
                _ => {
                    take(&line)?;
                    self.summary.add(line.clone());
                    last = Some((line, index));
                }
            }
        }
        if self.repeats > 0 {
            console::note(format_args!("left out {} lines that repeat a seed", self.repeats));
        }
        Ok(())
    }
}
