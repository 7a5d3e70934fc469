//! Merges the files of one search.

use std::{
    cmp::Reverse,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{
    census_format::{SavedCensus, write_census},
    input::Input,
    row::{RowFormat, RowWriting, SearchFormat, SoupFate},
    seed_set::{MOST_RUNS, SeedSet},
    summary::Summary,
};
use crate::{
    error::{Error, Result},
    platform::write_whole,
};

/// The files of one search, such as its shards. A seed that several of them have counts once, but
/// censuses that share only some of their seeds are refused. Of the files of lines, only those that are out of order
/// are held in memory.
pub struct Merge {
    inputs: Vec<Input>,
    pub(crate) summary: Summary,
    /// The soups that were left out, as they repeat a seed.
    pub(crate) repeats: u64,
}

impl Merge {
    /// Reads and checks the files. Those of different settings are refused.
    pub fn open(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Self::of(files.into_iter().map(|file| Input::open(file.as_ref())).try_collect()?)
    }

    /// The files whose last line is not whole, as after a kill. That line is left out.
    pub fn cut_short(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter(|input| input.cut_short.is_some()).map(|input| &*input.name)
    }

    /// Adds the lines up. Two that differ for one seed are refused.
    pub fn summarise(mut self) -> Result<Summary> {
        self.add_up().map(|()| self.summary)
    }

    /// As [`Merge::summarise`], and writes the lines to a `.csv` or `.jsonl` file, or the summary to a `.census` file,
    /// whole or not at all.
    pub fn save(mut self, path: impl AsRef<Path>) -> Result<Summary> {
        let format = SearchFormat::for_path(path.as_ref(), None)?;
        self.write_file(path.as_ref(), format).map(|()| self.summary)
    }

    pub(crate) fn of(inputs: Vec<Input>) -> Result<Self> {
        let mut all =
            inputs.iter().filter_map(|at| Some((at.name.display(), at.settings.as_ref()?)));
        let first = all.next();
        if let Some((first, settings)) = &first
            && let Some((name, [setting, own, firsts])) =
                all.find_map(|(name, own)| Some((name, own.difference(settings)?)))
        {
            let cause =
                format!("the settings are mixed: {setting} is {own} here, and {firsts} in {first}");
            return Err(Error::cannot_read(name, cause));
        }
        Ok(Self { summary: Summary::of(first.map(|first| first.1)), inputs, repeats: 0 })
    }

    pub(crate) fn add_up(&mut self) -> Result<()> {
        let counted = self.add_censuses()?;
        self.add_rows(&counted, |_, _| Ok(()))
    }

    pub(crate) fn write_file(&mut self, path: &Path, format: SearchFormat) -> Result<()> {
        let (mut merged, cannot_write) = (Ok(()), |error| Error::cannot_write(path, error));
        let written = write_whole(path, |file| {
            merged = match format {
                SearchFormat::Rows(format) => self.write_rows(format, file, cannot_write),
                SearchFormat::Census => self.add_up_with_the_seeds(path).and_then(|seeds| {
                    write_census(&seeds, &self.summary, file).map_err(cannot_write)
                }),
            };
            if merged.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
        });
        merged.and(written.map_err(cannot_write))
    }

    pub(crate) fn write_rows(
        &mut self,
        format: RowFormat,
        output: &mut dyn Write,
        failed: impl Fn(io::Error) -> Error,
    ) -> Result<()> {
        if let Some(input) = self.inputs.iter().find(|input| input.is_census()) {
            let name = input.name.display();
            return Err(Error::usage(format!(
                "{name} has no line for each soup, so it merges only into a .census file"
            )));
        }
        let writing =
            self.summary.settings.as_ref().map(|settings| RowWriting::new(format, settings));
        let (mut output, mut text) =
            (BufWriter::new(output), format.header(self.summary.settings.as_ref()));
        output.write_all(text.as_bytes()).map_err(&failed)?;
        self.add_rows(&SeedSet::default(), |row, _| {
            text.clear();
            writing.iter().for_each(|writing| writing.add(row, &mut text));
            output.write_all(text.as_bytes()).map_err(&failed)
        })?;
        output.flush().map_err(failed)
    }

    /// The seeds of each file are kept apart, as those of a shard are one run.
    fn add_up_with_the_seeds(&mut self, output: &Path) -> Result<SeedSet> {
        let (mut all, mut own) =
            (self.add_censuses()?, vec![SeedSet::default(); self.inputs.len()]);
        self.add_rows(&all, |row, input| {
            own[input].push(row.seed);
            Ok(())
        })?;
        own.into_iter().for_each(|seeds| all.add_all(seeds));
        let too_many = || {
            Error::cannot_write(
                output,
                format!("the seeds have gaps that make more than {MOST_RUNS} runs"),
            )
        };
        Some(all.joined()).filter(|all| all.runs() <= MOST_RUNS).ok_or_else(too_many)
    }

    /// The largest first, so that an earlier copy of one is left out. Gives their seeds.
    fn add_censuses(&mut self) -> Result<SeedSet> {
        let all = self
            .inputs
            .iter()
            .filter_map(|input| Some((input.name.display(), input.census.as_ref()?)));
        let all = Vec::from_iter(all.sorted_by_key(|(_, census)| Reverse(census.seeds.count())));
        let mut counted = SeedSet::default();
        for (index, (name, SavedCensus { seeds, summary })) in all.iter().enumerate() {
            let shared = counted.shared_with(seeds);
            let Some((from, other)) = all[..index]
                .iter()
                .find(|(_, other)| shared > 0 && other.seeds.shared_with(seeds) > 0)
            else {
                counted.add_all(seeds.clone());
                self.summary.add_all(summary);
                continue;
            };
            if shared < seeds.count() {
                let cause = format!(
                    "some of its seeds are in {from} too, and a census cannot leave those out"
                );
                return Err(Error::cannot_read(name, cause));
            } else if *seeds == other.seeds && *summary != other.summary {
                return Err(Error::cannot_read(
                    name,
                    format!("the same seeds have another census in {from}"),
                ));
            }
            self.repeats = self.repeats.saturating_add(summary.soups());
        }
        Ok(counted.joined())
    }

    /// Gives each line that is not `counted` once, in the order of the seeds, with the number of its file.
    fn add_rows(
        &mut self,
        counted: &SeedSet,
        mut take: impl FnMut(&SoupFate, usize) -> Result<()>,
    ) -> Result<()> {
        let rows = self.inputs.iter_mut().enumerate().map(|(index, Input { name, rows, .. })| {
            let name = &*name;
            rows.map(move |row| ((row.as_ref().ok().map(|row| row.seed), index), name, row))
        });
        let mut last: Option<(SoupFate, &PathBuf)> = None;
        for ((_, input), name, row) in rows.kmerge_by(|a, b| a.0 < b.0) {
            match (row?, &last) {
                (row, _) if counted.contains(row.seed) => self.repeats += 1,
                (row, Some((same, _))) if *same == row => self.repeats += 1,
                (SoupFate { seed, .. }, Some((other, from))) if other.seed == seed => {
                    let (from, advice) = (from.display(), "`sparselife fate` shows which is right");
                    let cause =
                        format!("seed {seed} has one result here and another in {from}; {advice}");
                    return Err(Error::cannot_read(name.display(), cause));
                }
                (row, _) => {
                    take(&row, input)?;
                    self.summary.add(&row);
                    last = Some((row, name));
                }
            }
        }
        Ok(())
    }
}
