//! One file's lines in the order of their seeds.
//!
//! A file that is in order is read twice, once to check it, and is never held in memory.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    vec,
};

use super::{
    reader::{RowReader, cannot_read},
    row::SoupFate,
    settings::SoupSettings,
};
use crate::cli::{Failure, output::console};

pub struct Input {
    pub name: PathBuf,
    /// `None` if it has no line.
    pub settings: Option<SoupSettings>,
    lines: RowSource,
}

enum RowSource {
    InFile(Box<AllRows<BufReader<Reopened>>>),
    InMemory(vec::IntoIter<SoupFate>),
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Self::sorted(io::stdin().lock(), Path::new("standard input"));
        }
        let metadata = fs::metadata(path).map_err(|error| cannot_read(path, error))?;
        if metadata.is_file() {
            // A search may be adding to it.
            let file = || Reopened { path: path.to_owned(), offset: 0, length: metadata.len() };
            let mut rows = AllRows::new(BufReader::new(file()), path);
            let (mut last, mut is_in_order) = (0, true);
            while is_in_order && let Some(line) = rows.line()? {
                (is_in_order, last) = (last <= line.seed, line.seed);
            }
            if is_in_order {
                let lines = RowSource::InFile(Box::new(AllRows::new(BufReader::new(file()), path)));
                return Ok(Self { name: path.to_owned(), settings: rows.finish(), lines });
            }
        }
        let file = File::open(path).map_err(|error| cannot_read(path, error))?;
        Self::sorted(BufReader::new(file), path)
    }

    fn sorted(input: impl BufRead, name: &Path) -> Result<Self, Failure> {
        let mut rows = AllRows::new(input, name);
        let lines = std::iter::from_fn(|| rows.line().transpose());
        let mut lines: Vec<_> = lines.collect::<Result<_, _>>()?;
        lines.sort_by_key(|line| line.seed);
        let lines = RowSource::InMemory(lines.into_iter());
        Ok(Self { name: name.to_owned(), settings: rows.finish(), lines })
    }

    pub fn line(&mut self) -> Result<Option<SoupFate>, Failure> {
        match &mut self.lines {
            RowSource::InFile(rows) => rows.line(),
            RowSource::InMemory(lines) => Ok(lines.next()),
        }
    }
}

/// Every line of a file, also a last one that is whole but has no end.
struct AllRows<R> {
    reader: RowReader<R>,
    has_ended: bool,
}

impl<R: BufRead> AllRows<R> {
    fn new(input: R, name: &Path) -> Self {
        Self { reader: RowReader::new(input, name), has_ended: false }
    }

    fn line(&mut self) -> Result<Option<SoupFate>, Failure> {
        if self.has_ended {
            return Ok(None);
        }
        let line = self.reader.line()?;
        self.has_ended = line.is_none();
        if self.has_ended { self.reader.last_line() } else { Ok(line) }
    }

    fn finish(self) -> Option<SoupSettings> {
        if !self.reader.rest().is_empty() {
            console::warning(format_args!("{} is cut short, and left out", self.reader.place()));
        }
        self.reader.settings().cloned()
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
