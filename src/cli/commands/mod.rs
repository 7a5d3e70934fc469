//! A file for each command.

mod bbox;
mod bench;
mod census;
mod completions;
mod convert;
pub(crate) mod fate;
mod info;
mod man;
mod patterns;
mod plot;
mod render;
mod run;
mod soups;
mod watch;

pub(crate) use self::{
    bbox::Bbox, bench::Bench, census::Census, completions::Completions, convert::Convert,
    fate::Fate, info::Info, man::Man, patterns::Patterns, plot::Plot, render::Render, run::Run,
    soups::Soups, watch::Watch,
};
