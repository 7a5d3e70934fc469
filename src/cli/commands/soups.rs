//! `sparselife soups`.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use clap::Args;

use crate::{
    Density, ErrorKind, Size, SoupRoot, SoupSymmetry, Stop, Topology, UBig,
    base::RuleString,
    cli::{
        options::{EngineChoice, Machine, Style, Timeout, quantity},
        output::{LazyInvocation, Printer, Progress, console, last_of, print_summary, printer},
    },
    error::Result,
    search::{SearchFormat, SeedRange, Shard, SoupSearch, SoupSettings},
    signals,
    source::one_grid,
    strings::count,
};

/// Find the fates of many random soups, and count the objects that they leave
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife soups --seeds 0..1000
  sparselife soups --seeds 0..1000 -o life.csv
  sparselife soups --seeds 0..1000 --root k_abc --symmetry D2_+1 -o mirrored.census
  sparselife soups --seeds 0..200 --rule HighLife --torus 64x64 -o highlife.jsonl
  sparselife soups --seeds 0..1000 --shard 2/4 -o part-2.csv")]
pub struct SoupsArgs {
    /// The seeds: A is included and B is not, as in 0..1e6
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    seeds: SeedRange,

    /// Take only the Ith of N shares of the seeds, with I from 1 to N
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<Shard>,

    /// Search Catagolue's soups, whose ids are this text followed by the seed [default with --symmetry: empty]
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["size", "density"], help_heading = "Soup")]
    root: Option<SoupRoot>,

    /// Search Catagolue's soups of this symmetry or shape, such as C1, D2_+1, D8_4 or 8x32 [default with --root: C1]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["size", "density"], help_heading = "Soup")]
    symmetry: Option<SoupSymmetry>,

    /// The size of each soup
    #[arg(long, value_name = "WxH", default_value = "16x16", help_heading = "Soup")]
    size: Size,

    /// The share of live cells, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = "Soup")]
    density: Option<Density>,

    /// Use this rule, such as B36/S23, B3/S2-i34q or HighLife; a suffix like :T30,15 sets the grid too
    #[arg(long, help_heading = "Soup")]
    rule: Option<RuleString>,

    /// Run on a torus; with no size, on one that the soup fills
    #[arg(long, value_name = "WxH", group = "topology", help_heading = "Soup")]
    torus: Option<Option<Size>>,

    /// Run on a grid outside which every cell is dead; with no size, on one that the soup fills
    #[arg(long, value_name = "WxH", group = "topology", help_heading = "Soup")]
    bounded: Option<Option<Size>>,

    /// Run on one of Golly's grids, such as the tube T0,20, the Klein bottle 'K30*,20' or the sphere S30
    #[arg(long, value_name = "SUFFIX", group = "topology", help_heading = "Soup")]
    grid: Option<Topology>,

    /// A soup that has not settled after so many generations is unknown [default: 1,000,000]
    #[arg(short, long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    #[arg(help_heading = "Limits")]
    generations: Option<UBig>,

    /// Unless the grid is finite, so is one that grows past this many live cells [default: 30,000, or four times
    /// the soup's area]
    #[arg(long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    #[arg(help_heading = "Limits")]
    max_population: Option<UBig>,

    /// Stop the whole search after this long, as in 90s or 8h
    #[arg(long, value_name = "TIME", value_parser = quantity::duration, help_heading = "Limits")]
    timeout: Option<Duration>,

    #[command(flatten, next_help_heading = "Limits")]
    machine: Machine,

    #[command(flatten)]
    style: Style,

    /// Add a line for each seed to this .csv or .jsonl file, or keep only the summary in this .census file. The
    /// search goes on from the soups that the file has. Without one, --csv and --json print the lines in place of the census
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl SoupsArgs {
    pub fn execute(&self, invocation: LazyInvocation) -> Result<()> {
        let seeds = self.shard.map_or(self.seeds, |shard| self.seeds.with_shard(shard));
        let (soups, all, asked) = (self.soup_settings()?, seeds.count(), self.style.row_format());
        let mut search = SoupSearch::new(soups.clone(), seeds)?;
        let format = self.output.as_ref().map_or(Ok(asked.map(SearchFormat::Rows)), |at| {
            SearchFormat::for_path(at, asked).map(Some)
        })?;
        let lines = format.and_then(SearchFormat::rows);
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let mut file =
            path.zip(format).map(|(path, format)| search.open(path, format)).transpose()?;
        let (first, started) = (search.summary().soups(), Instant::now());
        match path.map(Path::display) {
            None => printer::print(
                &lines.map(|format| format.header(Some(&soups))).unwrap_or_default(),
            )?,
            Some(path) if first > 0 => {
                console::note(format!("{path} has {first} of the {all} soups already"))
            }
            Some(_) => {}
        }

        search.settings = self.machine.settings(EngineChoice::Auto);
        search.limits = Timeout { timeout: self.timeout }.limits(&self.machine);
        let mut printer = Printer::default();
        let mut progress = Progress::new(&UBig::ZERO, &all.into()).resumed_at(&first.into());
        signals::defer();
        let outcome = search.run_in_batches(lines, |batches, summary| {
            match &mut file {
                Some(file) => file.add(batches, summary)?,
                None => progress.hidden(|| {
                    batches
                        .iter()
                        .flat_map(|batch| batch.lines.lines())
                        .for_each(|line| printer.add(line));
                    printer.finish()
                })?,
            }
            let done = summary.soups();
            let rate = (done - first) as f64 / started.elapsed().as_secs_f64();
            progress.show_count(&done.into(), format!("{done} of {all} soups, {rate:.0} a second"));
            Ok(())
        });
        drop(progress);
        file.as_mut().map_or(Ok(()), |file| file.finish(search.summary()))?;
        let done = search.summary().soups();
        let stopped = match (outcome, path) {
            (Err(error), _)
                if !matches!(error.kind(), ErrorKind::Stopped(_) | ErrorKind::System) =>
            {
                return Err(error);
            }
            (Err(error), Some(path)) => {
                let is_short_of_memory = error.stopped_by() == Some(Stop::OutOfMemory);
                let advice = invocation().advice(is_short_of_memory.then_some(self.machine.memory));
                Some(error.with_note(format!(
                    "{} has {done} of the {all} soups; {advice}",
                    path.display()
                )))
            }
            (outcome, _) => outcome.err(),
        };
        let printed = (path.is_some() || format.is_none())
            .then(|| print_summary(search.summary(), &self.style));
        last_of(stopped.into_iter().chain(printed.and_then(Result::err)))
    }

    fn soup_settings(&self) -> Result<SoupSettings> {
        let usual = match (&self.root, self.symmetry) {
            (None, None) => SoupSettings::new(self.size),
            (root, symmetry) => {
                SoupSettings::hashed(root.clone().unwrap_or_default(), symmetry.unwrap_or_default())
            }
        };
        let size = |grid: Option<Size>| grid.unwrap_or(usual.size);
        let grid = (self.torus.map(size).map(Topology::Torus))
            .or(self.bounded.map(size).map(Topology::Bounded))
            .or(self.grid);
        Ok(SoupSettings {
            density: self.density.unwrap_or(usual.density),
            rule: self.rule.map_or(usual.rule, |rule| rule.rule),
            topology: one_grid(grid, self.rule)?.unwrap_or(usual.topology),
            generations: self.generations.clone().unwrap_or(usual.generations),
            max_population: self.max_population.clone().unwrap_or(usual.max_population),
            ..usual
        })
    }
}
