//! The file of a search, whichever kind it is.

use std::path::Path;

use super::{
    appender::Appender, census_saver::CensusSaver, row::SearchFormat, seeds::SeedRange,
    summary::Summary, worker::SoupBatch,
};
use crate::error::Result;

pub(crate) enum SearchFile {
    Rows(Appender),
    Census(CensusSaver),
}

impl SearchFile {
    /// Makes the file, or puts what it has into an empty summary.
    pub(super) fn open(
        path: &Path,
        format: SearchFormat,
        seeds: SeedRange,
        summary: &mut Summary,
    ) -> Result<Self> {
        match format {
            SearchFormat::Rows(format) => {
                Appender::open(path, format, seeds, summary).map(Self::Rows)
            }
            SearchFormat::Census => CensusSaver::open(path, seeds, summary).map(Self::Census),
        }
    }

    /// The summary is of the soups before the batches.
    pub fn add(&mut self, batches: &[SoupBatch], summary: &Summary) -> Result<()> {
        match self {
            Self::Rows(file) => {
                file.add(&String::from_iter(batches.iter().map(|batch| &*batch.lines)))
            }
            Self::Census(file) => file.save_if_due(summary),
        }
    }

    pub fn finish(&mut self, summary: &Summary) -> Result<()> {
        match self {
            Self::Rows(file) => file.sync(),
            Self::Census(file) => file.save(summary),
        }
    }
}
