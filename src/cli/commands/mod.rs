//! A file for each command.

mod bbox;
mod bench;
mod census;
mod collide;
mod completions;
mod convert;
mod fate;
mod identify;
mod info;
mod man;
mod objects;
mod patterns;
mod plot;
mod render;
mod run;
mod soups;
mod view;
mod watch;

pub(crate) use self::{
    bbox::BboxArgs, bench::BenchArgs, census::CensusArgs, collide::CollideArgs,
    completions::CompletionsArgs, convert::ConvertArgs, fate::FateArgs, identify::IdentifyArgs,
    info::InfoArgs, man::ManArgs, objects::ObjectsArgs, patterns::PatternsArgs, plot::PlotArgs,
    render::RenderArgs, run::RunArgs, soups::SoupsArgs, view::ViewArgs, watch::WatchArgs,
};
