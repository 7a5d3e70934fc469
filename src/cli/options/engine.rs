//! The options that say how the work is done. None of them changes a result.

use std::{num::NonZeroUsize, time::Duration};

use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};

use super::quantity;
use crate::{EngineKind, Limits, Settings, VectorPath, platform::memory, signals};

#[derive(Args)]
pub struct EngineOptions {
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
    #[arg(long, value_name = "N", value_parser = quantity::positive_usize, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,

    #[command(flatten)]
    pub memory: Memory,
}

#[derive(Args, Clone, Copy)]
pub struct Memory {
    /// Stop when the work needs more, as in 500M or 4G; above 1G, files may be as large [default:
    /// 3/4 of what the system allows]
    #[arg(long, value_name = "SIZE", value_parser = quantity::memory)]
    pub max_memory: Option<u64>,
}

#[derive(Args, Clone, Copy)]
pub struct Timeout {
    /// Stop after this long, as in 90s, 5m or 8h
    #[arg(long, value_name = "TIME", value_parser = quantity::duration, allow_hyphen_values = true)]
    pub timeout: Option<Duration>,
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
    pub fn kind(self) -> Option<EngineKind> {
        match self {
            Self::Auto => None,
            Self::Cells => Some(EngineKind::Cells),
            Self::Tiles => Some(EngineKind::Tiles),
            Self::Hashlife => Some(EngineKind::HashLife),
        }
    }
}

impl EngineOptions {
    pub fn settings(&self) -> Settings {
        self.machine.settings(self.engine)
    }
}

impl Machine {
    pub fn settings(&self, engine: EngineChoice) -> Settings {
        let Self { vector_path, threads, .. } = *self;
        Settings { engine: engine.kind(), vector_path, threads, ..Settings::default() }
    }

    /// A signal cancels them, once it is deferred.
    pub fn limits(&self) -> Limits {
        Limits::default().with_memory(self.memory.bytes()).with_cancel_token(signals::token())
    }
}

impl Memory {
    pub fn bytes(self) -> u64 {
        self.max_memory.unwrap_or_else(memory::usual_memory)
    }
}

impl Timeout {
    /// The time counts from now.
    pub fn limits(self, machine: &Machine) -> Limits {
        machine.limits().with_timeout(self.timeout.unwrap_or(Duration::MAX))
    }
}

fn vector_paths() -> impl TypedValueParser<Value = VectorPath> {
    let names = PossibleValuesParser::new(VectorPath::ALL.iter().map(|path| path.name()));
    names.try_map(|name| {
        VectorPath::available().find(|path| path.name() == name).ok_or("this CPU cannot run it")
    })
}
