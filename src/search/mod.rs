//! Finds the fates of many random soups, keeps them in files, and merges those.
//!
//! A file has a line for each seed, in CSV or JSON, with the settings in every line.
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
mod jobs;
mod merge;
mod parse;
mod reader;
mod row;
mod seeds;
mod settings;
mod soup_search;
mod summary;

pub(crate) use self::{appender::Appender, merge::Input, row::RowFormat, summary::FateCount};
pub use self::{
    merge::Merge,
    row::SoupFate,
    seeds::{SeedRange, Shard},
    settings::SoupSettings,
    soup_search::SoupSearch,
    summary::Summary,
};
