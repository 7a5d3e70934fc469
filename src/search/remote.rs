//! Lets other processes work out the soups of a search, some seeds in a row each.

use std::path::Path;

use super::{
    census_format::{SavedCensus, write_census},
    row::RowFormat,
    search_file::SearchFile,
    soup_search::SoupSearch,
    worker::SoupBatch,
};
use crate::error::{Error, Result};

/// What a process sends back.
pub(crate) struct RemoteBatch {
    /// As a `.census` file has it.
    pub census: Vec<u8>,
    pub lines: String,
}

impl SoupSearch {
    /// Works out so many of its seeds, from the one with this index on.
    pub(crate) fn work_out(
        &self,
        first: u64,
        count: u64,
        format: Option<RowFormat>,
    ) -> Result<RemoteBatch> {
        let mut search = Self::new(self.soups.clone(), self.seeds.slice(first, count))?;
        (search.settings, search.limits) = (self.settings, self.limits.clone());
        let (mut census, mut lines) = (Vec::new(), String::new());
        search.run_in_batches(format, |batches, _| {
            lines.extend(batches.iter().map(|batch| &*batch.lines));
            Ok(())
        })?;
        let seeds = search.seeds.first_few(search.summary.soups());
        write_census(&seeds, &search.summary, &mut census).expect("memory takes any write");
        Ok(RemoteBatch { census, lines })
    }

    /// Takes the batch of the seeds that come next, and refuses any other.
    pub(crate) fn add_remote(
        &mut self,
        RemoteBatch { census, lines }: RemoteBatch,
        file: Option<&mut SearchFile>,
    ) -> Result<()> {
        let name = Path::new("the answer of a worker");
        let is_next = |SavedCensus { seeds, summary }: &SavedCensus| {
            let (first, count) = (self.summary.soups(), summary.soups());
            summary.settings == self.summary.settings
                && *seeds == self.seeds.slice(first, count).first_few(count)
        };
        let summary = SavedCensus::read(census.as_slice(), name)?
            .filter(is_next)
            .ok_or_else(|| Error::cannot_read(name.display(), "it is of other soups"))?
            .summary;
        let batch = [SoupBatch { summary, lines, fates: Vec::new() }];
        file.map_or(Ok(()), |file| file.add(&batch, &self.summary))?;
        self.summary.add_all(&batch[0].summary);
        Ok(())
    }
}
