//! The cells of a universe, in an engine or waiting for one.

use std::{fmt, sync::Arc};

use crate::{
    base::{
        Background, BoundingBox, Budget, Dynamics, Limits, PauseHandle, Rule, RuleError, Stop,
        Topology, UBig, WrappedBox,
    },
    cycle::Present,
    engine::{CellQuery, Changes, Engine, EngineKind, Setup},
    kernel::{Cpu, Kernel, VectorPath},
    pattern::{Notes, Pattern},
    quadtree::CellSet,
    selection::{Auto, Decision, Settings},
};

/// A pattern in motion. It keeps what its engine has learnt from one advance to the next.
///
/// ```
/// use sparselife::{Pattern, Universe};
///
/// let mut universe = Universe::new(Pattern::builtin("diehard")?)?;
/// while universe.bounding_box().is_some() {
///     universe.advance(1)?;
/// }
/// assert_eq!(universe.generation().to_string(), "130");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Universe {
    state: State,
    /// `None` for the automatic choice.
    named_engine: Option<EngineKind>,
    /// What [`Universe::engine`] says while none is loaded.
    last_engine: EngineKind,
    /// The pattern's own, which under B0 need not be the one that the held cells follow.
    rule: Rule,
    setup: Setup,
    generation: UBig,
    notes: Notes,
    pub(crate) limits: Limits,
    /// Whether it has looked like one to its maker. That only guides the choice of engine.
    pub(crate) is_a_gun: bool,
    pub(super) pause: Option<PauseHandle>,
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
    /// It is never given: every rule works on every grid.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The settings name a vector path that this CPU lacks.
    #[error("this CPU cannot run the {0} vector path")]
    VectorPath(VectorPath),
    /// The settings name an engine that runs on the plane only.
    #[error("the {0} engine runs on the plane only; for any other grid use auto or tiles")]
    PlaneOnly(EngineKind),
    /// It stopped short of the generation asked for.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Universe {
    /// Starts from a pattern, with the default settings.
    pub fn new(pattern: Pattern) -> Result<Self, UniverseError> {
        Self::with_settings(pattern, Settings::default())
    }

    /// Starts from a pattern, with a chosen engine or vector path.
    pub fn with_settings(pattern: Pattern, settings: Settings) -> Result<Self, UniverseError> {
        let Pattern { cells, rule, topology, generation, notes } = pattern;
        let path = settings.chosen_vector_path();
        let cpu = Cpu::with(path).ok_or(UniverseError::VectorPath(path))?;
        let (named_engine, setup) = (settings.engine, Setup::new(rule, topology, cpu, settings));
        if let Some(engine) = named_engine.filter(|&engine| !setup.can_run(engine)) {
            return Err(UniverseError::PlaneOnly(engine));
        }
        let (state, limits) = (State::Waiting(cells), Limits::default());
        let last_engine = named_engine.unwrap_or(EngineKind::Tiles);
        Ok(Self {
            state,
            named_engine,
            last_engine,
            rule,
            setup,
            generation,
            notes,
            limits,
            is_a_gun: false,
            pause: None,
        })
    }

    /// Bounds every later advance. Until then it has the default [`Limits`].
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// A handle with which another thread can pause this universe.
    pub fn pause_handle(&mut self) -> PauseHandle {
        self.pause.get_or_insert_with(|| PauseHandle(Arc::default())).clone()
    }

    /// Another universe with these settings, from a generation that this one has had.
    pub(crate) fn restarted(&self, from: &Pattern) -> Self {
        let (state, generation) = (State::Waiting(from.cells.clone()), from.generation.clone());
        let (notes, limits) = Default::default();
        Self { state, generation, notes, limits, pause: None, ..*self }
    }

    /// Goes to another generation of this run, most often an earlier one. The next step loads the engine again.
    pub(crate) fn rewind(&mut self, to: &Pattern) {
        self.last_engine = self.engine();
        (self.state, self.generation) = (State::Waiting(to.cells.clone()), to.generation.clone());
    }

    /// A generation that is not ahead counts as reached.
    pub(crate) fn reach(&mut self, generation: &UBig, budget: &Budget) -> Result<(), Stop> {
        if *generation <= self.generation {
            return Ok(());
        }
        match &mut self.state {
            State::Waiting(_) => self.load(budget).and_then(|()| self.reach(generation, budget)),
            State::Named(engine) => {
                let advance = engine.advance(&(generation - &self.generation), budget);
                self.generation += advance.generations;
                advance.outcome
            }
            State::Auto(auto) => {
                let outcome = auto.reach(generation, budget);
                self.generation.clone_from(auto.generation());
                outcome
            }
        }
    }

    /// Whether the next step would change no cell. Where the background alternates, whether no step would change
    /// a held one.
    pub(crate) fn is_stale(&mut self, budget: &Budget) -> Result<bool, Stop> {
        if self.setup.dynamics.alternates() {
            return self.is_stale_in_both_phases(budget);
        }
        match &mut self.state {
            State::Waiting(_) => self.load(budget).and_then(|()| self.is_stale(budget)),
            State::Named(engine) => engine.is_stale(budget),
            State::Auto(auto) => auto.is_stale(budget),
        }
    }

    fn is_stale_in_both_phases(&self, budget: &Budget) -> Result<bool, Stop> {
        let now = self.bare_snapshot();
        for rule in self.rule.alternating_rules() {
            let setup = Setup { dynamics: Dynamics { rule, background: None }, ..self.setup };
            if !(Self { rule, setup, ..self.restarted(&now) }).is_stale(budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn load(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (cells, budget) = (self.cells().snapshot(), &budget.without_pause());
        self.state = match self.named_engine {
            Some(engine) => {
                State::Named(self.setup.at(&self.generation).load(engine, &cells, budget)?)
            }
            None => State::Auto(Box::new(Auto::load(
                self.setup,
                &cells,
                &self.generation,
                self.is_a_gun,
                budget,
            )?)),
        };
        Ok(())
    }

    pub(crate) fn cells(&self) -> &dyn CellQuery {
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
        self.cells().wrapped_box(self.topology().torus()?)
    }

    /// What the last step did. Only [`EngineKind::Cells`] knows, once it has been advanced.
    ///
    /// ```
    /// # use sparselife::{EngineKind, Pattern, Point, Settings, Universe};
    /// let mut settings = Settings::default();
    /// settings.engine = Some(EngineKind::Cells);
    /// let mut blinker = Universe::with_settings("3o!".parse()?, settings)?;
    /// blinker.advance(1)?;
    /// assert_eq!(blinker.changes().unwrap().survived, [Point::new(1, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn changes(&self) -> Option<Changes> {
        let State::Named(engine) = &self.state else { return None };
        engine.changes()
    }

    /// The present state, with the notes of the pattern that it started from.
    pub fn snapshot(&self) -> Pattern {
        self.bare_snapshot().with_notes(self.notes.clone())
    }

    /// Without the notes, which may be long.
    pub(crate) fn bare_snapshot(&self) -> Pattern {
        let (rule, topology, generation) = (self.rule, self.topology(), self.generation.clone());
        Pattern { rule, topology, generation, ..Pattern::of(self.cells().snapshot()) }
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.setup.at(&self.generation).kernel()
    }

    pub(crate) fn present(&self) -> Present<'_> {
        Present::of(self.cells(), &self.generation, self.setup.dynamics, self.topology())
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// From the present generation.
    pub(crate) fn dynamics(&self) -> Dynamics {
        self.setup.at(&self.generation).dynamics
    }

    /// As [`Pattern::background`].
    pub fn background(&self) -> Background {
        self.rule.background(self.topology(), &self.generation).unwrap_or(Background::Dead)
    }

    /// The grid that it lives on.
    pub fn topology(&self) -> Topology {
        self.setup.topology
    }

    /// The engine that holds the cells now. Under the automatic choice, that depends on timing.
    pub fn engine(&self) -> EngineKind {
        match &self.state {
            State::Waiting(_) => self.last_engine,
            State::Named(engine) => engine.kind(),
            State::Auto(auto) => auto.engine().kind(),
        }
    }

    /// What the automatic choice of engine has done since the last call, and why.
    pub(crate) fn take_decisions(&mut self) -> Vec<Decision> {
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
