//! Merges the files of one search.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{
    reader::RowReader,
    row::{RowFormat, SoupFate},
    settings::SoupSettings,
    summary::Summary,
};
use crate::{
    error::{Error, Result},
    platform::write_whole,
};

/// The files of one search, such as its shards. A line that several of them have counts once. However
/// long they are, only those that are out of order are held in memory.
pub struct Merge {
    inputs: Vec<Input>,
    pub(crate) summary: Summary,
    /// The lines that were left out, as they repeat a seed.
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
        self.run(|_| Ok(())).map(|()| self.summary)
    }

    /// As [`Merge::summarise`], and writes the lines to a `.csv` or `.jsonl` file, whole or not at all.
    pub fn save(mut self, path: impl AsRef<Path>) -> Result<Summary> {
        let format = RowFormat::for_path(path.as_ref(), None)?;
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

    pub(crate) fn write_file(&mut self, path: &Path, format: RowFormat) -> Result<()> {
        let (mut merged, cannot_write) = (Ok(()), |error| Error::cannot_write(path, error));
        let written = write_whole(path, |file| {
            merged = self.write(format, file, cannot_write);
            if merged.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
        });
        merged.and(written.map_err(cannot_write))
    }

    pub(crate) fn write(
        &mut self,
        format: RowFormat,
        output: &mut dyn Write,
        failed: impl Fn(io::Error) -> Error,
    ) -> Result<()> {
        let line_of = self.summary.settings.clone().map(|settings| format.writer(settings));
        let mut output = BufWriter::new(output);
        let mut write = |text: String| output.write_all(text.as_bytes()).map_err(&failed);
        write(format.header())?;
        self.run(|row| line_of.iter().try_for_each(|line_of| write(line_of(row))))?;
        output.flush().map_err(failed)
    }

    /// Gives each seed's line once, in the order of the seeds.
    pub(crate) fn run(&mut self, mut take: impl FnMut(&SoupFate) -> Result<()>) -> Result<()> {
        let rows = self.inputs.iter_mut().enumerate().map(|(index, Input { name, rows, .. })| {
            let name = &*name;
            rows.map(move |row| ((row.as_ref().ok().map(|row| row.seed), index), name, row))
        });
        let mut last: Option<(SoupFate, &PathBuf)> = None;
        for (_, name, row) in rows.kmerge_by(|a, b| a.0 < b.0) {
            match (row?, &last) {
                (row, Some((same, _))) if *same == row => self.repeats += 1,
                (SoupFate { seed, .. }, Some((other, from))) if other.seed == seed => {
                    let (from, advice) = (from.display(), "`sparselife fate` shows which is right");
                    let cause =
                        format!("seed {seed} has one result here and another in {from}; {advice}");
                    return Err(Error::cannot_read(name.display(), cause));
                }
                (row, _) => {
                    take(&row)?;
                    self.summary.add(&row);
                    last = Some((row, name));
                }
            }
        }
        Ok(())
    }
}

/// One file's lines in the order of their seeds. A file that is in order is read twice, once to check it.
pub(crate) struct Input {
    pub name: PathBuf,
    /// `None` if it has no line.
    pub settings: Option<SoupSettings>,
    /// The file and the number of a last line that is not whole.
    pub cut_short: Option<String>,
    pub rows: Box<dyn Iterator<Item = Result<SoupFate>> + Send + Sync>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let cannot_read = |error| Error::cannot_read(path.display(), error);
        let metadata = fs::metadata(path).map_err(cannot_read)?;
        if metadata.is_file() {
            // A search may be adding to it.
            let file = || Reopened { path: path.to_owned(), offset: 0, length: metadata.len() };
            let [mut first, second] =
                [(); 2].map(|()| RowReader::new(BufReader::new(file()), path));
            if itertools::process_results(&mut first, |rows| rows.is_sorted_by_key(|row| row.seed))?
            {
                return Ok(Self::new(path, &first, second));
            }
        }
        Self::sorted(BufReader::new(File::open(path).map_err(cannot_read)?), path)
    }

    pub fn sorted(input: impl BufRead, name: &Path) -> Result<Self> {
        let mut reader = RowReader::new(input, name);
        let mut rows: Vec<_> = reader.by_ref().collect::<Result<_, _>>()?;
        rows.sort_by_key(|row| row.seed);
        Ok(Self::new(name, &reader, rows.into_iter().map(Ok)))
    }

    fn new(
        name: &Path,
        read: &RowReader<impl BufRead>,
        rows: impl Iterator<Item = Result<SoupFate>> + Send + Sync + 'static,
    ) -> Self {
        let cut_short = (!read.rest().is_empty()).then(|| read.place());
        let (name, settings) = (name.to_owned(), read.settings().cloned());
        Self { name, settings, cut_short, rows: Box::new(rows) }
    }
}

/// A file that is open only while it is read, since shards may outnumber the files a process may open.
struct Reopened {
    path: PathBuf,
    offset: u64,
    length: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let read = file.take(self.length - self.offset).read(buffer)?;
        self.offset += read as u64;
        Ok(read)
    }
}
