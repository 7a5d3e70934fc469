//! How a universe is to work, and the loading of an engine to match.

use std::num::NonZeroUsize;

use crate::{
    base::{Budget, Dynamics, Rule, Stop, Topology, UBig},
    engine::{
        AutoEngine, Cells, Engine, EngineKind, Fleet, HashLife, Interior, Lifting, Replay, Setup,
        Stepping, TileGround,
    },
    kernel::{Cpu, VectorPath},
    platform::{Threads, cores},
    quadtree::CellSet,
};

/// How a universe does its work. Nothing here changes a result.
///
/// ```
/// use sparselife::{EngineKind, Pattern, Settings, Universe};
///
/// let mut settings = Settings::default();
/// settings.engine = Some(EngineKind::HashLife);
/// settings.threads = std::num::NonZero::new(1);
/// let mut gun = Universe::with_settings(Pattern::builtin("gosper-glider-gun")?, settings)?;
/// gun.advance(30_000)?;
/// assert_eq!((gun.engine(), gun.population()), (EngineKind::HashLife, 5036u32.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// A named engine does all the work itself. `None` leaves it to the library, which changes engine
    /// by measured progress, does not step ships that fly free, and jumps ahead once the whole pattern
    /// repeats.
    pub engine: Option<EngineKind>,
    /// `None` takes the fastest that the CPU has.
    pub vector_path: Option<VectorPath>,
    /// The most threads to use. `None` takes one for each core. Small work stays on the calling thread.
    pub threads: Option<NonZeroUsize>,
    pub(crate) is_always_sharing: bool,
    pub(crate) lifting: Lifting,
}

impl Settings {
    pub(crate) fn chosen_vector_path(&self) -> VectorPath {
        self.vector_path.unwrap_or_else(VectorPath::best)
    }

    pub(crate) fn wanted_threads(&self) -> usize {
        self.threads.map_or_else(cores, NonZeroUsize::get)
    }
}

/// Settings under which threads share the smallest job, whether that pays or not.
pub fn always_sharing(settings: Settings) -> Settings {
    Settings { is_always_sharing: true, ..settings }
}

/// Settings under which `tiles` lifts ships as it does for the automatic choice, or else at every chance.
pub fn lifting_ships(settings: Settings, at_every_chance: bool) -> Settings {
    let lifting = if at_every_chance { Lifting::AtEveryChance } else { Lifting::WhenItPays };
    Settings { lifting, ..settings }
}

/// Settings under which `replay` does all the work, whatever the pattern.
pub fn replaying(settings: Settings) -> Settings {
    Settings { engine: Some(EngineKind::Tiles), lifting: Lifting::WithReplay, ..settings }
}

type Boxed<E> = Result<Box<E>, Stop>;

impl Setup {
    pub fn new(rule: Rule, topology: Topology, cpu: Cpu, settings: Settings) -> Self {
        let threads = Threads { wanted: settings.threads, is_eager: settings.is_always_sharing };
        let dynamics = Dynamics::new(rule, topology, &UBig::ZERO);
        let lifting = match settings.engine {
            _ if !dynamics.is_void_calm() => Lifting::Never,
            None => Lifting::WhenItPays,
            Some(_) => settings.lifting,
        };
        Self { dynamics, topology, cpu, threads, lifting }
    }

    /// When it is named.
    pub fn can_run(self, engine: EngineKind) -> bool {
        engine != EngineKind::HashLife || self.topology == Topology::Plane
    }

    /// Whether the automatic choice has any other method than `tiles`.
    pub fn has_a_choice(self) -> bool {
        self.topology == Topology::Plane || Interior::suits(self)
    }

    pub fn load(self, kind: EngineKind, cells: &CellSet, budget: &Budget) -> Boxed<dyn Engine> {
        Ok(match kind {
            EngineKind::Cells => Box::new(Stepping::<Cells>::load(self, cells, budget)?),
            EngineKind::Tiles
                if self.lifting == Lifting::WithReplay && !self.dynamics.alternates() =>
            {
                self.load_auto(Method::Replay, cells, budget)?
            }
            EngineKind::Tiles => self.load_auto(Method::Tiles, cells, budget)?,
            EngineKind::HashLife => self.load_auto(Method::HashLife, cells, budget)?,
        })
    }

    pub(super) fn load_auto(
        self,
        method: Method,
        cells: &CellSet,
        budget: &Budget,
    ) -> Boxed<dyn AutoEngine> {
        Ok(match (method, self.topology) {
            (Method::Tiles, _) => {
                Box::new(Stepping::<Fleet<TileGround>>::load(self, cells, budget)?)
            }
            // What it remembers would hold for every other generation only.
            (Method::Replay, _) if self.dynamics.alternates() => return Err(Stop::OutOfRange),
            (Method::Replay, Topology::Plane) => {
                Box::new(Stepping::<Fleet<Replay>>::load(self, cells, budget)?)
            }
            (Method::HashLife, Topology::Plane) => Box::new(HashLife::load(self, cells, budget)?),
            _ => Box::new(Interior::load(self, cells, |plane, cells| {
                plane.load_auto(method, cells, budget)
            })?),
        })
    }
}

/// The ways in which the automatic choice holds cells. `cells` is never the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Method {
    Tiles,
    /// It cannot be named, and is reported as `tiles`.
    Replay,
    HashLife,
}

impl Method {
    /// Those that may take over when it meets a limit, the likeliest first.
    pub fn successors(self) -> &'static [Self] {
        match self {
            Self::Tiles => &[Self::HashLife],
            Self::Replay => &[Self::HashLife, Self::Tiles],
            Self::HashLife => &[Self::Tiles],
        }
    }
}
