//! The options that say how the work is done. None of them changes a result.

use std::num::NonZeroUsize;

use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use sparselife::{EngineKind, Limits, Settings, VectorPath};

use super::quantity;

#[derive(Args)]
pub struct Engine {
    /// Every engine gives the same cells; only auto jumps ahead when the pattern repeats
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,

    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Args)]
pub struct Machine {
    /// The kernel's instruction set [default: the fastest that the CPU has]
    #[arg(long, value_name = "PATH", value_parser = vector_paths(), hide_short_help = true)]
    pub vector_path: Option<VectorPath>,

    /// The most threads to use; the result never depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = quantity::threads, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,

    #[command(flatten)]
    pub memory: Memory,
}

#[derive(Args, Clone, Copy)]
pub struct Memory {
    /// Stop when an engine needs more, as in 500M or 4G; above 1G, files may be as large [default:
    /// 3/4 of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = quantity::memory)]
    pub max_memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum EngineChoice {
    #[default]
    Auto,
    Cells,
    Tiles,
    Hashlife,
}

impl EngineChoice {
    fn kind(self) -> Option<EngineKind> {
        match self {
            Self::Auto => None,
            Self::Cells => Some(EngineKind::Cells),
            Self::Tiles => Some(EngineKind::Tiles),
            Self::Hashlife => Some(EngineKind::HashLife),
        }
    }

    pub fn name(self) -> String {
        self.kind().map_or("auto".to_owned(), |kind| kind.to_string())
    }
}

impl Engine {
    pub fn settings(&self) -> Settings {
        self.machine.settings(self.engine)
    }
}

impl Machine {
    pub fn settings(&self, engine: EngineChoice) -> Settings {
        let mut settings = Settings::default();
        settings.engine = engine.kind();
        settings.vector_path = self.vector_path;
        settings.threads = self.threads;
        settings
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.memory = self.memory.max_memory.unwrap_or(limits.memory);
        limits
    }
}

fn vector_paths() -> impl TypedValueParser<Value = VectorPath> {
    let names = PossibleValuesParser::new(VectorPath::ALL.iter().map(|path| path.name()));
    names.try_map(|name| {
        VectorPath::available().find(|path| path.name() == name).ok_or("this CPU cannot run it")
    })
}
