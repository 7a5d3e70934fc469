//! The tests of the public API and the command, in one binary so that they link once.

#[cfg(feature = "cli")]
mod cli;
mod config;
mod conformance;
mod cycles;
mod far;
mod fleets;
mod kernel;
mod known_results;
mod large_rle;
mod limits;
mod macrocell;
mod naive;
mod patterns;
mod rle;
mod round_trip;
mod rules;
mod soup;
mod stale;
mod support;
mod text;
mod worlds;
