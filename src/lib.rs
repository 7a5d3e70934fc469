//! Conway's Game of Life and its B/S relatives, on a plane with no edge or on a finite grid.
//!
//! A [`Pattern`] is a value: cells, rule, grid and generation. A [`Universe`] advances one, within
//! [`Limits`]. Generations, populations and coordinates are exact integers of any size, [`UBig`] and
//! [`IBig`]. An argument may be an integer of any type.
//!
//! # Run a glider for a very long time
//!
//! ```
//! use sparselife::{Pattern, UBig};
//!
//! let glider = Pattern::builtin("glider")?.advance(UBig::from(10u8).pow(30))?;
//! let corner = glider.bounding_box().unwrap().min;
//! assert_eq!(corner.x.to_string(), "250000000000000000000000000000");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Time a large pattern
//!
//! ```
//! use std::time::{Duration, Instant};
//! use sparselife::{Limits, Size, Soup, Universe};
//!
//! let mut universe = Universe::new(Soup::new(Size::new(1000, 1000)?, 1)?.pattern())?;
//! universe.set_limits(Limits::default().with_memory(1 << 30).with_timeout(Duration::from_secs(600)));
//! let started = Instant::now();
//! universe.advance_with_progress(1000, |now| eprintln!("generation {}", now.generation()))?;
//! println!("{} cells after {:?}", universe.population(), started.elapsed());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Ask for the bounding box
//!
//! ```
//! use sparselife::{Pattern, Rotation};
//!
//! let gun = Pattern::load("patterns/gosper-glider-gun.rle")?;
//! let ship = Pattern::builtin("lwss")?.rotate(Rotation::Half)?.shift(-20, 0)?;
//! let bounds = gun.union(&ship)?.advance(10_000)?.bounding_box().unwrap();
//! assert_eq!(bounds.to_string(), "(-5020, 0)..(2517, 2504)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! `cli`, the default, builds the `sparselife` command. With `default-features = false` the crates for
//! the command line, the terminal and pictures are left out, and the API is the same.

#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "some of it only the command uses"))]

mod analysis;
mod apgcode;
mod benchmark;
mod budget;
#[cfg(feature = "cli")]
mod cli;
mod cycle;
mod engine;
mod error;
mod footprint;
pub mod format;
mod geometry;
mod kernel;
mod limits;
mod pattern;
mod platform;
mod quadtree;
#[allow(missing_docs, reason = "it is public only for the tests and benchmarks")]
mod raster;
pub mod render;
mod report;
mod rule;
mod run;
pub mod search;
mod selection;
mod soup;
mod strings;
mod topology;
mod universe;
#[doc(hidden)]
pub mod unstable;
#[cfg(feature = "cli")]
mod viewer;

#[doc(no_inline)]
pub use dashu_int::{IBig, UBig};

pub use crate::{
    analysis::{Cutoff, Escape, Fate, FateFinder, FateKind, Finding, ObjectCount, Speed, Stopped},
    apgcode::{Apgcode, ApgcodeError},
    engine::{Changes, EngineKind},
    error::{Error, ErrorKind},
    format::builtin::{Builtin, UnknownBuiltin},
    geometry::{BoundingBox, Point, Size, SizeError, WrappedBox},
    kernel::VectorPath,
    limits::{CancelToken, Limits, PauseHandle, Stop},
    pattern::{Axis, Notes, Pattern, PatternError, Rotation},
    report::{FateReport, Report},
    rule::{Rule, RuleError},
    run::{Run, RunOptions},
    selection::Settings,
    soup::{Density, Soup, SoupError},
    topology::Topology,
    universe::{Universe, UniverseError},
};

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Manual;
