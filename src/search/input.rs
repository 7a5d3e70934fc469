//! One file's lines in the order of their seeds.
//!
//! A file that is in order is read twice, once to check it, and is never held in memory.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use super::{reader::RowReader, row::SoupFate, settings::SoupSettings};
use crate::error::Error;

pub(crate) struct Input {
    pub name: PathBuf,
    /// `None` if it has no line.
    pub settings: Option<SoupSettings>,
    /// The file and the number of a last line that is not whole.
    pub cut_short: Option<String>,
    pub rows: Box<dyn Iterator<Item = Result<SoupFate, Error>> + Send + Sync>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Error> {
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

    pub fn sorted(input: impl BufRead, name: &Path) -> Result<Self, Error> {
        let mut reader = RowReader::new(input, name);
        let mut rows: Vec<_> = reader.by_ref().collect::<Result<_, _>>()?;
        rows.sort_by_key(|row| row.seed);
        Ok(Self::new(name, &reader, rows.into_iter().map(Ok)))
    }

    fn new(
        name: &Path,
        read: &RowReader<impl BufRead>,
        rows: impl Iterator<Item = Result<SoupFate, Error>> + Send + Sync + 'static,
    ) -> Self {
        let cut_short = (!read.rest().is_empty()).then(|| read.place());
        Self {
            name: name.to_owned(),
            settings: read.settings().cloned(),
            cut_short,
            rows: Box::new(rows),
        }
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
