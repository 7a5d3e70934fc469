//! One of the files that are merged: its lines in the order of their seeds, or its census.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    iter,
    path::{Path, PathBuf},
};

use super::{
    census_format::SavedCensus,
    reader::RowReader,
    row::{SearchFormat, SoupFate},
    settings::SoupSettings,
};
use crate::error::{Error, Result};

/// A file of lines that is in order is read twice, once to check it.
pub(crate) struct Input {
    pub name: PathBuf,
    /// `None` if it has no line.
    pub settings: Option<SoupSettings>,
    /// The file and the number of a last line that is not whole.
    pub cut_short: Option<String>,
    /// A file has this or lines.
    pub(super) census: Option<SavedCensus>,
    pub rows: Box<dyn Iterator<Item = Result<SoupFate>> + Send + Sync>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let cannot_read = |error| Error::cannot_read(path.display(), error);
        let metadata = fs::metadata(path).map_err(cannot_read)?;
        let mut whole = BufReader::new(File::open(path).map_err(cannot_read)?);
        if metadata.is_file() && !holds_a_census(&mut whole, path)? {
            // A search may be adding to it.
            let file = || Reopened { path: path.to_owned(), offset: 0, length: metadata.len() };
            let [mut first, second] =
                [(); 2].map(|()| RowReader::new(BufReader::new(file()), path));
            if itertools::process_results(&mut first, |rows| rows.is_sorted_by_key(|row| row.seed))?
            {
                return Ok(Self::new(path, &first, second));
            }
        }
        Self::held(whole, path)
    }

    pub fn is_census(&self) -> bool {
        self.census.is_some()
    }

    /// Reads all of it into memory.
    pub fn held(mut input: impl BufRead, name: &Path) -> Result<Self> {
        if holds_a_census(&mut input, name)? {
            let census = SavedCensus::read(input, name)?;
            let settings = census.as_ref().and_then(|census| census.summary.settings.clone());
            return Ok(Self {
                name: name.to_owned(),
                settings,
                cut_short: None,
                census,
                rows: Box::new(iter::empty()),
            });
        }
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
        Self { name, settings, cut_short, census: None, rows: Box::new(rows) }
    }
}

fn holds_a_census(input: &mut impl BufRead, name: &Path) -> Result<bool> {
    let start = input.fill_buf().map_err(|error| Error::cannot_read(name.display(), error))?;
    let is_named_so =
        SearchFormat::for_path(name, None).is_ok_and(|format| format == SearchFormat::Census);
    Ok(SavedCensus::starts(start) || is_named_so)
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
