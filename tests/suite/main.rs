//! The tests of the public API and the command, in one binary so that they link once.

mod any_analyses;
mod any_engines;
mod any_worlds;
mod architecture;
mod bulk;
#[cfg(feature = "cli")]
mod cli;
mod collide;
mod config;
mod conformance;
mod cycles;
mod editing;
mod events;
mod far;
mod fate;
mod fate_naively;
mod file_limits;
mod fleets;
mod fuzz;
mod growth;
mod identify;
mod kernel;
mod known_results;
mod large_rle;
mod life10x;
mod limits;
mod machines;
mod macrocell;
mod naive;
mod naive_tables;
mod objects;
mod patterns;
mod pictures_in_text;
mod placing;
mod plaintext;
#[cfg(feature = "cli")]
mod quantities;
mod quick_fates;
mod quick_steps;
#[cfg(feature = "cli")]
mod rasters;
mod rle;
mod round_trip;
mod rules;
mod runs;
mod scenes;
mod searches;
mod several;
mod soup;
mod stale;
mod support;
mod surveys;
mod text;
#[cfg(feature = "pictures")]
mod thread_safety;
mod timing;
mod worlds;
