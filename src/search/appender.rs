//! The file that a search adds its lines to. It grows by whole lines, so a search can go on from it.

use std::{
    fs::{File, TryLockError},
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{
    reader::RowReader, row::RowFormat, seeds::SeedRange, settings::SoupSettings, summary::Summary,
};
use crate::{
    error::{Error, Result},
    platform::{is_stream, sync_folder_of},
};

const SYNC_EVERY: Duration = Duration::from_secs(10);

pub(super) const KEPT: &str = "the file is left as it is: name another, or remove it";

/// Why a search cannot go on from a file that has these.
pub(super) fn other_settings(found: Option<&SoupSettings>, search: &Summary) -> Option<String> {
    let [name, found, asked] = found?.difference(search.settings.as_ref()?)?;
    Some(format!("{name} is {found} here, not {asked}"))
}

/// Makes the file if need be. It is this search's alone for as long as it is open.
pub(super) fn open_alone(path: &Path) -> Result<File> {
    let file = File::options().read(true).append(true).create(true).open(path);
    let file = file.map_err(|error| Error::cannot_write(path, error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Error::cannot_write(path, "another search is writing to it"))
        }
        // Some file systems have no locks.
        _ => Ok(file),
    }
}

pub struct Appender {
    file: File,
    path: PathBuf,
    /// That of its whole lines. `None` for a device or a pipe.
    length: Option<u64>,
    synced: Instant,
}

impl Appender {
    /// Makes the file, or adds the lines that it has to the summary. Those must be the first seeds.
    pub(super) fn open(
        path: &Path,
        format: RowFormat,
        seeds: SeedRange,
        summary: &mut Summary,
    ) -> Result<Self> {
        let cannot_write = |error| Error::cannot_write(path, error);
        let is_plain = !is_stream(path);
        let file = match is_plain {
            true => open_alone(path)?,
            false => File::options().append(true).open(path).map_err(cannot_write)?,
        };
        let mut appender =
            Self { file, path: path.to_owned(), length: None, synced: Instant::now() };
        if is_plain {
            let length = appender.resume(format, seeds, summary)?;
            appender.file.set_len(length).map_err(cannot_write)?;
            appender.length = Some(length);
            sync_folder_of(path);
        }
        if appender.length.unwrap_or(0) == 0 {
            appender.add(&format.header(summary.settings.as_ref()))?;
        }
        Ok(appender)
    }

    /// Gives the length to keep.
    fn resume(&self, format: RowFormat, seeds: SeedRange, summary: &mut Summary) -> Result<u64> {
        let mut reader = RowReader::new(BufReader::new(&self.file), &self.path);
        while let Some(line) = reader.line()? {
            if let Some(cause) = other_settings(reader.settings(), summary) {
                return Err(reader.refuse(format!("{cause}; {KEPT}")));
            }
            match seeds.get(summary.soups()) {
                Some(seed) if seed == line.seed => summary.add(&line),
                expected => {
                    let expected =
                        expected.map_or("has ended".into(), |seed| format!("has {seed}"));
                    let cause = format!("the seed is {}, where this search {expected}", line.seed);
                    return Err(reader.refuse(format!("{cause}; {KEPT}")));
                }
            }
        }
        let is_empty = reader.is_blank();
        if !reader.can_take(format, summary.settings.as_ref())
            || (is_empty && !RowFormat::could_start_with(reader.rest()))
        {
            let cause = format!("its lines are not laid out as this search writes them; {KEPT}");
            return Err(Error::cannot_read(self.path.display(), cause));
        }

        Ok(if is_empty { 0 } else { reader.whole_bytes() })
    }

    /// A write that fails leaves no part of a line.
    pub fn add(&mut self, lines: &str) -> Result<()> {
        if let Err(error) = self.file.write_all(lines.as_bytes()) {
            // If this fails too, the next start drops the torn line.
            let _ = self.length.map(|length| self.file.set_len(length));
            return Err(match error.kind() {
                io::ErrorKind::BrokenPipe => Error::from_stdout(error),
                _ => Error::cannot_write(&self.path, error),
            });
        }
        self.length = self.length.map(|length| length + lines.len() as u64);
        if self.synced.elapsed() > SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        let synced = self.length.map_or(Ok(()), |_| self.file.sync_data());
        synced.map_err(|error| Error::cannot_write(&self.path, error))
    }
}
