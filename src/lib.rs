//! Conway's Game of Life and its two-state relatives, on a plane with no edge or on any of Golly's grids.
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
//! # More
//!
//! A [`Run`] stops at a [`Condition`], keeps the envelope, saves checkpoints and resumes, and a
//! [`PauseHandle`] pauses from another thread. An [`ObjectFinder`] says where every ship is. A
//! [`FateFinder`] says what becomes of a pattern, and [`search`] of many soups. An [`Identifier`] adds
//! the figures of a wiki entry, and a [`Collider`] finds every way that two objects meet. [`render`] draws, and
//! [`Pattern::read_cells`] and its kin move cells in bulk. A [`Report`] has the command's JSON fields.
//!
//! # Features
//!
//! `cli`, the default, builds the `sparselife` command, and turns on `pictures`, which writes PNG, SVG and
//! GIF files. Without them their crates are left out, and the rest of the API is the same.

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "for the command"))]

mod analysis;
mod apgcode;
mod base;
mod benchmark;
#[cfg(feature = "cli")]
mod cli;
mod cycle;
mod engine;
mod error;
pub mod format;
mod kernel;
#[cfg(feature = "python")]
mod parts;
mod pattern;
mod platform;
#[cfg(feature = "python")]
mod python;
mod quadtree;
#[allow(missing_docs, reason = "it is public only for the tests and benchmarks")]
mod raster;
pub mod render;
mod report;
mod run;
pub mod search;
mod selection;
#[cfg(feature = "cli")]
mod signals;
mod soup;
mod source;
mod strings;
mod universe;
#[doc(hidden)]
pub mod unstable;
#[cfg(feature = "cli")]
mod viewer;

#[doc(no_inline)]
pub use dashu_int::{IBig, UBig};

pub use crate::{
    analysis::{
        Angle, CollideError, Collider, Collision, Condition, ConditionError, Cutoff, Emission,
        Escape, Fate, FateFinder, FateKind, Finding, GrowthOrder, Guess, Identification,
        Identifier, MissingFigure, ObjectCount, ObjectFilter, ObjectFilterError, ObjectFinder,
        ObjectKind, PlacedObject, Speed, Stopped, Verdict,
    },
    apgcode::{Apgcode, ApgcodeError},
    base::{
        Axis, Background, BoundingBox, CancelToken, Limits, PauseHandle, Point, Rule, RuleError,
        Size, SizeError, Stop, Surface, Topology, WrappedBox,
    },
    engine::{Changes, EngineKind},
    error::{Error, ErrorKind},
    format::builtin::{Builtin, UnknownBuiltin},
    kernel::VectorPath,
    pattern::{Notes, Pattern, PatternError, Rotation},
    report::{FateReport, IdentificationReport, Report},
    run::{Run, RunOptions},
    selection::Settings,
    soup::{Density, HashSoup, Soup, SoupError, SoupRoot, SoupSymmetry},
    universe::{Universe, UniverseError},
};

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Manual;
