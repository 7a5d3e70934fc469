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
    appender::Ledger,
    input::Input,
    row::{Layout, Line},
    seeds::{Seeds, Shard},
    settings::Recipe,
    soup_search::Search,
    summary::Summary,
};
