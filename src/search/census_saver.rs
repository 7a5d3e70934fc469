//! Keeps the census of a search in a file, which is replaced whole every few seconds.

use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{
    appender::{KEPT, open_alone, other_settings},
    census_format::{SavedCensus, write_census},
    seeds::SeedRange,
    summary::Summary,
};
use crate::{
    error::{Error, Result},
    platform::{check_writable, is_stream, write_whole},
};

/// The wait is longer for a census that takes long to write, so that the search is seldom held up.
const SHORTEST_WAIT: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(40);
const WAIT_PER_WRITE: u32 = 50;

pub struct CensusSaver {
    path: PathBuf,
    seeds: SeedRange,
    /// It holds the lock. A device or a pipe has none, and is written only at the end.
    file: Option<File>,
    /// How many soups the file has.
    saved: Option<u64>,
    due: Instant,
}

impl CensusSaver {
    /// Makes the file, or takes the summary that it has. That must be of the first seeds.
    pub(super) fn open(path: &Path, seeds: SeedRange, summary: &mut Summary) -> Result<Self> {
        check_writable(path).map_err(|error| Error::cannot_write(path, error))?;
        let file = (!is_stream(path)).then(|| open_alone(path)).transpose()?;
        let found = file.as_ref().map(|file| SavedCensus::read(BufReader::new(file), path));
        let found = found.transpose().map_err(|error| error.with_note(KEPT.to_owned()))?.flatten();
        let found = found.filter(|found| found.summary.settings.is_some());
        let saved = found.as_ref().map(|found| found.summary.soups());
        if let Some(SavedCensus { seeds: counted, summary: found }) = found {
            let refuse =
                |cause: String| Error::cannot_read(path.display(), format!("{cause}; {KEPT}"));
            if let Some(cause) = other_settings(found.settings.as_ref(), summary) {
                return Err(refuse(cause));
            } else if counted.count() > seeds.count() || counted != seeds.first_few(found.soups()) {
                let Summary { first_seed, last_seed, .. } = found;
                let own =
                    format!("its {} seeds, from {first_seed} to {last_seed},", counted.count());
                return Err(refuse(format!("{own} are not the first of this search")));
            }
            *summary = found;
        }
        let mut saver = Self { path: path.to_owned(), seeds, file, saved, due: Instant::now() };
        saver.save_if_due(summary).map(|()| saver)
    }

    pub fn save_if_due(&mut self, summary: &Summary) -> Result<()> {
        if self.file.is_some() && Instant::now() >= self.due { self.save(summary) } else { Ok(()) }
    }

    pub fn save(&mut self, summary: &Summary) -> Result<()> {
        let (soups, started) = (summary.soups(), Instant::now());
        if self.saved != Some(soups) {
            write_whole(&self.path, |file| {
                write_census(&self.seeds.first_few(soups), summary, file)
            })
            .map_err(|error| Error::cannot_write(&self.path, error))?;
            self.saved = Some(soups);
            // The lock stayed with the file that was replaced.
            self.file = self.file.take().map(|_| open_alone(&self.path)).transpose()?;
        }
        self.due =
            started + (started.elapsed() * WAIT_PER_WRITE).clamp(SHORTEST_WAIT, LONGEST_WAIT);
        Ok(())
    }
}
