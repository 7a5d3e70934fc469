//! The choice of engine.

use std::fmt;

use crate::{
    engine::{Cells, Engine, Stepping, Tiles},
    kernel::{Cpu, VectorPath},
    limits::{Limits, Stop},
    pattern::Pattern,
};

/// A way of holding and advancing cells. Every engine gives the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineKind {
    /// A hash set of live cells. It knows which were born, survived and died.
    Cells,
    /// A hash map of bit tiles, stepped by the vector kernel.
    Tiles,
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cells => "cells",
            Self::Tiles => "tiles",
        })
    }
}

/// How a universe does its work. Nothing here changes a result.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// `None` leaves the choice to the library.
    pub engine: Option<EngineKind>,
    /// `None` takes the fastest that the CPU has.
    pub vector_path: Option<VectorPath>,
}

/// Settings with every choice made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection {
    pub engine: EngineKind,
    cpu: Cpu,
}

impl Selection {
    /// Fails with the vector path that the CPU lacks.
    pub fn new(settings: Settings) -> Result<Self, VectorPath> {
        let path = settings.vector_path.unwrap_or_else(VectorPath::best);
        let engine = settings.engine.unwrap_or(EngineKind::Tiles);
        Ok(Self { engine, cpu: Cpu::with(path).ok_or(path)? })
    }

    pub fn load(self, pattern: &Pattern, limits: &Limits) -> Result<Box<dyn Engine>, Stop> {
        let (rule, topology) = (pattern.rule, pattern.topology);
        Ok(match self.engine {
            EngineKind::Cells => {
                Box::new(Stepping::load(Cells::new(rule, topology), pattern, limits)?)
            }
            EngineKind::Tiles => {
                Box::new(Stepping::load(Tiles::new(rule, topology, self.cpu), pattern, limits)?)
            }
        })
    }
}
