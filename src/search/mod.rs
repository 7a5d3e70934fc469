//! Finds the fates of many random soups, keeps them in files, and merges those.
//!
//! A file has a line for each seed, in CSV or JSON, with the settings in every line. A `.census` file keeps
//! only the summary, and so does not grow with the soups.
//!
//! ```
//! use sparselife::search::{Merge, SeedRange, SoupSearch, SoupSettings};
//! # let folder = tempfile::tempdir()?;
//! # let [even, odd, all] = ["even.csv", "odd.csv", "all.csv"].map(|name| folder.path().join(name));
//!
//! let soups = SoupSettings::new("16x16".parse()?);
//! for (shard, file) in [("1/2", &even), ("2/2", &odd)] {
//!     let seeds = SeedRange::from(0..40).with_shard(shard.parse()?);
//!     // If the file is there already, the search goes on from its last line.
//!     SoupSearch::new(soups.clone(), seeds)?.run_to_file(file)?;
//! }
//! let summary = Merge::open([even, odd])?.save(all)?;
//! assert_eq!(summary.soups(), 40);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appender;
mod census_format;
mod census_saver;
mod input;
mod jobs;
mod merge;
mod parse;
mod rare;
mod reader;
#[cfg(feature = "python")]
mod remote;
mod row;
mod search_file;
mod seed_set;
mod seeds;
mod settings;
mod soup_search;
mod summary;
mod tally;
mod worker;

pub(crate) use self::{
    input::Input,
    rare::RareFind,
    row::{RowFormat, SearchFormat},
    summary::SampledObject,
    tally::Tally,
};
pub use self::{
    merge::Merge,
    row::SoupFate,
    seeds::{SeedRange, Shard},
    settings::{SoupIds, SoupSettings},
    soup_search::SoupSearch,
    summary::Summary,
};
#[cfg(feature = "python")]
pub(crate) use self::{remote::RemoteBatch, search_file::SearchFile};
