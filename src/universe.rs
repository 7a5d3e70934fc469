//! A pattern in motion: the public face of the engines.

use std::fmt;

use dashu_int::UBig;

use crate::{
    engine::{Changes, Engine, EngineKind, Survey},
    geometry::{BoundingBox, WrappedBox},
    kernel::{Cpu, VectorPath},
    limits::{Limits, Stop},
    pattern::{Notes, Pattern},
    quadtree::CellSet,
    rule::{Rule, RuleError},
    selection::{Auto, Decision, Settings, Setup},
    topology::Topology,
};

/// A pattern that can be advanced.
pub struct Universe {
    state: State,
    /// `None` for the automatic choice.
    named_engine: Option<EngineKind>,
    setup: Setup,
    generation: UBig,
    notes: Notes,
}

/// The engine is loaded for the first step, so a pattern that it cannot hold can still be reported.
enum State {
    Waiting(CellSet),
    Named(Box<dyn Engine>),
    Auto(Box<Auto>),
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
    /// The settings name an engine that does not run on a finite grid.
    #[error("the {0} engine runs on the plane only; for a finite grid use auto or tiles")]
    PlaneOnly(EngineKind),
}

impl Universe {
    /// Starts from a pattern, with the default settings.
    pub fn new(pattern: Pattern) -> Result<Self, UniverseError> {
        Self::with_settings(pattern, Settings::default())
    }

    /// Starts from a pattern, with a chosen engine or vector path.
    pub fn with_settings(pattern: Pattern, settings: Settings) -> Result<Self, UniverseError> {
        let Pattern { cells, rule, topology, generation, notes } = pattern;
        rule.check_on(topology)?;
        let path = settings.vector_path.unwrap_or_else(VectorPath::best);
        let cpu = Cpu::with(path).ok_or(UniverseError::VectorPath(path))?;
        let (named_engine, setup) = (settings.engine, Setup::new(rule, topology, cpu, settings));
        if let Some(engine) = named_engine.filter(|&engine| !setup.can_run(engine)) {
            return Err(UniverseError::PlaneOnly(engine));
        }
        Ok(Self { state: State::Waiting(cells), named_engine, setup, generation, notes })
    }

    /// Another universe with these settings, from cells that this one has had.
    pub(crate) fn restarted(&self, cells: &CellSet, generation: &UBig) -> Self {
        let (state, generation) = (State::Waiting(cells.clone()), generation.clone());
        Self { state, generation, notes: Notes::default(), ..*self }
    }

    /// Goes back to a generation that had the present cells.
    pub(crate) fn backdate(&mut self, generation: UBig) {
        if let State::Auto(auto) = &mut self.state {
            auto.backdate(&generation);
        }
        self.generation = generation;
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
        match &mut self.state {
            State::Waiting(_) => match self.load(limits) {
                Ok(()) => self.advance_to(generation, limits),
                Err(stop) => stop,
            },
            State::Named(engine) => {
                let advance = engine.advance(&(generation - &self.generation), limits);
                self.generation += advance.generations;
                advance.stop
            }
            State::Auto(auto) => {
                let stop = auto.advance_to(generation, limits);
                self.generation.clone_from(auto.generation());
                stop
            }
        }
    }

    /// Whether the next step would change no cell.
    pub(crate) fn is_stale(&mut self, limits: &Limits) -> Result<bool, Stop> {
        match &mut self.state {
            State::Waiting(_) => self.load(limits).and_then(|()| self.is_stale(limits)),
            State::Named(engine) => engine.is_stale(limits),
            State::Auto(auto) => auto.is_stale(limits),
        }
    }

    fn load(&mut self, limits: &Limits) -> Result<(), Stop> {
        let cells = self.cells().snapshot();
        self.state = match self.named_engine {
            Some(engine) => State::Named(self.setup.load(engine, &cells, limits)?),
            None => {
                State::Auto(Box::new(Auto::load(self.setup, &cells, &self.generation, limits)?))
            }
        };
        Ok(())
    }

    pub(crate) fn cells(&self) -> &dyn Survey {
        match &self.state {
            State::Waiting(cells) => cells,
            State::Named(engine) => engine.as_ref(),
            State::Auto(auto) => auto.engine(),
        }
    }

    /// The present generation, counted on from the pattern's own.
    pub fn generation(&self) -> &UBig {
        &self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> UBig {
        self.cells().population()
    }

    /// `None` when nothing lives. On a torus it is the plain minimum and maximum.
    pub fn bounding_box(&self) -> Option<BoundingBox> {
        self.cells().bounding_box()
    }

    /// The smallest box that may cross the seam. `None` when nothing lives, and off a torus.
    ///
    /// Also `None` for a macrocell pattern so intricate that the search meets 32 million more nodes
    /// than the pattern has.
    pub fn wrapped_box(&self) -> Option<WrappedBox> {
        let Topology::Torus(torus) = self.topology() else { return None };
        self.cells().wrapped_box(torus)
    }

    /// What the last step did. Only [`EngineKind::Cells`] knows, once it has been advanced.
    pub fn changes(&self) -> Option<Changes> {
        let State::Named(engine) = &self.state else { return None };
        engine.changes()
    }

    /// The present state, with the notes of the pattern that it started from.
    pub fn snapshot(&self) -> Pattern {
        Pattern {
            cells: self.cells().snapshot(),
            rule: self.rule(),
            topology: self.topology(),
            generation: self.generation.clone(),
            notes: self.notes.clone(),
        }
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.setup.rule
    }

    /// The grid that it lives on.
    pub fn topology(&self) -> Topology {
        self.setup.topology
    }

    /// The engine that holds the cells now. Under the automatic choice, that depends on timing.
    pub fn engine(&self) -> EngineKind {
        match &self.state {
            State::Waiting(_) => self.named_engine.unwrap_or(EngineKind::Tiles),
            State::Named(engine) => engine.kind(),
            State::Auto(auto) => auto.engine().kind(),
        }
    }

    /// What the automatic choice of engine has done since the last call, and why.
    pub fn take_decisions(&mut self) -> Vec<Decision> {
        let State::Auto(auto) = &mut self.state else { return Vec::new() };
        auto.take_decisions()
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("generation", &self.generation)
            .field("rule", &self.rule())
            .field("topology", &self.topology())
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}
