//! `sparselife soups`.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use dashu_int::UBig;

use crate::{
    analysis::FateFinder,
    benchmark::usual_max_population,
    cli::{
        options::{Machine, one_grid, quantity},
        output::{Failure, LazyInvocation, Printer, Style, printer},
    },
    geometry::Size,
    rule::RuleString,
    search::{Appender, RowFormat, SeedRange, Shard, SoupSearch, SoupSettings, Summary, seeds},
    soup::Density,
    strings::count,
    topology::Topology,
};

const EXAMPLES: &str = "\
Examples:
  sparselife soups --seeds 0..1000
  sparselife soups --seeds 0..1000 -o life.csv
  sparselife soups --seeds 0..200 --rule HighLife --torus 64x64 -o highlife.jsonl
  sparselife soups --seeds 0..1000 --shard 2/4 -o part-2.csv";

/// Find the fates of many random soups, and count the objects that they leave
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SoupsArgs {
    /// The seeds: A is included and B is not, as in 0..1e6
    #[arg(long, value_name = "A..B", value_parser = seeds::range, allow_hyphen_values = true)]
    seeds: Range<u128>,

    /// Take only the Ith of N shares of the seeds, with I from 1 to N
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<Shard>,

    /// The size of each soup
    #[arg(long, value_name = "WxH", default_value = "16x16", help_heading = "Soup")]
    size: Size,

    /// The share of live cells, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = "Soup")]
    density: Option<Density>,

    /// Use this rule, such as B36/S23 or HighLife; a suffix like :T30,15 sets the grid too
    #[arg(long, help_heading = "Soup")]
    rule: Option<RuleString>,

    /// Run on a torus; with no size, on one that the soup fills
    #[arg(long, value_name = "WxH", group = "grid", help_heading = "Soup")]
    torus: Option<Option<Size>>,

    /// Run on a grid outside which every cell is dead; with no size, on one that the soup fills
    #[arg(long, value_name = "WxH", group = "grid", help_heading = "Soup")]
    bounded: Option<Option<Size>>,

    /// A soup that has not settled after so many generations is unknown [default: 1,000,000]
    #[arg(short, long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    #[arg(help_heading = "Limits")]
    generations: Option<UBig>,

    /// On the plane, so is one that grows past this many live cells [default: 30,000, or four times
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

    /// Add a line for each seed to this .csv or .jsonl file, going on from those that it has. Without
    /// it, --csv and --json print the lines in place of the census
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl SoupsArgs {
    pub fn execute(&self, invocation: LazyInvocation) -> Result<(), Failure> {
        let (settings, seeds) = (self.settings()?, SeedRange::new(&self.seeds, self.shard));
        let mut summary = Summary::default();
        let layout = match &self.output {
            Some(path) => Some(RowFormat::for_path(path, &self.style)?),
            None => RowFormat::asked_by(&self.style),
        };
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let mut appender = match (path, layout) {
            (Some(path), Some(layout)) => {
                Some(Appender::open(path, layout, &settings, seeds, &mut summary)?)
            }
            (_, layout) => {
                printer::print(&layout.map(RowFormat::header).unwrap_or_default()).map(|()| None)?
            }
        };

        let writer = layout.map(|layout| layout.writer(&settings));
        let search = SoupSearch {
            settings: &settings,
            seeds,
            machine: &self.machine,
            timeout: self.timeout,
        };
        let mut printer = Printer::default();
        let searched = search.run(&mut summary, |lines| {
            let text: String = writer.iter().flat_map(|write| lines.iter().map(write)).collect();
            match &mut appender {
                Some(appender) => appender.add(&text),
                None => {
                    text.lines().for_each(|line| printer.add(line));
                    printer.finish()
                }
            }
        });
        appender.as_mut().map_or(Ok(()), Appender::sync)?;
        if !matches!(
            searched,
            Ok(()) | Err(Failure::Limit(_) | Failure::Memory(_) | Failure::Signalled(_))
        ) {
            return searched;
        }
        let searched = searched.map_err(|failure| {
            let Some(path) = path else { return failure };
            let is_short_of_memory = matches!(failure, Failure::Memory(_));
            let advice = invocation().advice(is_short_of_memory.then_some(self.machine.memory));
            let (path, done, all) = (path.display(), summary.soups(), seeds.count);
            failure.with_note(format!("{path} has {done} of the {all} soups; {advice}"))
        });
        let has_the_output = path.is_some() || layout.is_none();
        let report = has_the_output.then(|| summary.report(&self.style, Some(&settings)));
        Failure::last_of([searched, report.map_or(Ok(()), |text| printer::print(&text))])
    }

    fn settings(&self) -> Result<SoupSettings, Failure> {
        let size = |grid: Option<Size>| grid.unwrap_or(self.size);
        let grid = (self.torus.map(size).map(Topology::Torus))
            .or(self.bounded.map(size).map(Topology::Bounded));
        let settings = SoupSettings {
            size: self.size,
            density: self.density.unwrap_or_default(),
            rule: self.rule.map(|rule| rule.rule).unwrap_or_default(),
            topology: one_grid(grid, self.rule)?.unwrap_or_default(),
            generations: self.generations.clone().unwrap_or(FateFinder::default().generations),
            max_population: self.max_population.clone().unwrap_or(usual_max_population(self.size)),
        };
        settings.check().map(|()| settings)
    }
}
