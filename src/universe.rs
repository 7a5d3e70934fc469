//! A pattern in motion: the public face of the engines.

use std::fmt;

use dashu_int::UBig;

use crate::{
    engine::{Changes, Engine},
    footprint,
    geometry::{BoundingBox, Point, WrappedBox},
    kernel::VectorPath,
    limits::{Limits, Stop},
    pattern::{Notes, Pattern},
    quadtree::{Block, CellSet},
    rule::{Rule, RuleError},
    selection::{EngineKind, Selection, Settings},
    topology::Topology,
};

/// A pattern that can be advanced.
pub struct Universe {
    state: State,
    selection: Selection,
    rule: Rule,
    topology: Topology,
    generation: UBig,
    notes: Notes,
}

/// The engine is loaded for the first step, so a pattern that it cannot hold can still be reported.
enum State {
    Waiting(CellSet),
    Running(Box<dyn Engine>),
}

/// Why a pattern cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UniverseError {
    /// The rule does not work on the pattern's grid.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The settings name a vector path that this CPU lacks.
    #[error("this CPU cannot run the {0} vector path")]
    VectorPath(VectorPath),
}

impl Universe {
    /// Starts from a pattern, with the default settings.
    pub fn new(pattern: Pattern) -> Result<Self, UniverseError> {
        Self::with_settings(pattern, Settings::default())
    }

    /// Starts from a pattern, with a chosen engine or vector path.
    pub fn with_settings(pattern: Pattern, settings: Settings) -> Result<Self, UniverseError> {
        pattern.rule.check_on(pattern.topology)?;
        Ok(Self::start(pattern, Selection::new(settings).map_err(UniverseError::VectorPath)?))
    }

    fn start(pattern: Pattern, selection: Selection) -> Self {
        let Pattern { cells, rule, topology, generation, notes } = pattern;
        Self { state: State::Waiting(cells), selection, rule, topology, generation, notes }
    }

    /// Another universe with these settings, from one of this one's snapshots.
    pub(crate) fn restarted(&self, snapshot: Pattern) -> Self {
        Self::start(snapshot, self.selection)
    }

    /// Advances by so many generations, under the default [`Limits`].
    pub fn advance(&mut self, generations: impl Into<UBig>) -> Stop {
        self.advance_to(&(&self.generation + generations.into()), &Limits::default())
    }

    /// Advances up to an absolute generation. One that is not ahead counts as reached.
    pub fn advance_to(&mut self, generation: &UBig, limits: &Limits) -> Stop {
        if *generation <= self.generation {
            return Stop::Reached;
        }
        let generations = generation - &self.generation;
        match self.with_engine(limits, |engine| engine.advance(&generations, limits)) {
            Ok(advance) => {
                self.generation += advance.generations;
                advance.stop
            }
            Err(stop) => stop,
        }
    }

    /// Whether the next step would change no cell.
    pub(crate) fn is_stale(&mut self, limits: &Limits) -> Result<bool, Stop> {
        self.with_engine(limits, |engine| engine.is_stale())
    }

    fn with_engine<T>(
        &mut self,
        limits: &Limits,
        work: impl FnOnce(&mut dyn Engine) -> T,
    ) -> Result<T, Stop> {
        match &mut self.state {
            State::Running(engine) => Ok(work(engine.as_mut())),
            State::Waiting(_) => {
                self.state = State::Running(self.selection.load(&self.snapshot(), limits)?);
                self.with_engine(limits, work)
            }
        }
    }

    /// The present generation, counted on from the pattern's own.
    pub fn generation(&self) -> &UBig {
        &self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> UBig {
        match &self.state {
            State::Waiting(cells) => cells.population(),
            State::Running(engine) => engine.population(),
        }
    }

    /// `None` when nothing lives. On a torus it is the plain minimum and maximum.
    pub fn bounding_box(&self) -> Option<BoundingBox> {
        match &self.state {
            State::Waiting(cells) => cells.bounding_box(),
            State::Running(engine) => engine.bounding_box(),
        }
    }

    /// The smallest box that may cross the seam. `None` when nothing lives, and off a torus.
    pub fn wrapped_box(&self) -> Option<WrappedBox> {
        let Topology::Torus(torus) = self.topology else { return None };
        match &self.state {
            State::Waiting(cells) => {
                let blocks = cells.blocks_from(&Point::default());
                footprint::wrapped_box(torus, blocks.map(Block::footprint))
            }
            State::Running(engine) => engine.wrapped_box(torus),
        }
    }

    /// What the last step did. Only [`EngineKind::Cells`] knows, once it has been advanced.
    pub fn changes(&self) -> Option<Changes> {
        match &self.state {
            State::Waiting(_) => None,
            State::Running(engine) => engine.changes(),
        }
    }

    /// The present state, with the notes of the pattern that it started from.
    pub fn snapshot(&self) -> Pattern {
        Pattern {
            cells: match &self.state {
                State::Waiting(cells) => cells.clone(),
                State::Running(engine) => engine.snapshot(),
            },
            rule: self.rule,
            topology: self.topology,
            generation: self.generation.clone(),
            notes: self.notes.clone(),
        }
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The grid that it lives on.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The engine that does the work.
    pub fn engine(&self) -> EngineKind {
        self.selection.engine
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("generation", &self.generation)
            .field("rule", &self.rule)
            .field("topology", &self.topology)
            .field("engine", &self.selection.engine)
            .finish_non_exhaustive()
    }
}
