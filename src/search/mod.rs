//! Searches of soups, and their files.

mod appender;
mod input;
mod jobs;
mod parse;
mod reader;
mod row;
pub(crate) mod seeds;
mod settings;
mod soup_search;
mod summary;

pub(crate) use self::{
    appender::Appender,
    input::Input,
    row::{RowFormat, SoupFate},
    seeds::{SeedRange, Shard},
    settings::SoupSettings,
    soup_search::SoupSearch,
    summary::Summary,
};
