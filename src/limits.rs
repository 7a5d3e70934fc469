//! What may end a run early, and why one ended.

use std::{sync::LazyLock, time::Instant};

use dashu_int::UBig;
use sysinfo::{MemoryRefreshKind, System};

use crate::geometry::Point;

/// The most digits that a generation or a coordinate may have in a file or an option.
pub const MAX_DIGITS: usize = 10_000;

/// Bounds on one call that advances a universe.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes an engine may hold. Default: three quarters of what the machine or its container has.
    pub memory: u64,
    /// When to return, finished or not. Default: never.
    pub deadline: Option<Instant>,
    /// When to give up unpacking the pattern into `cells` or `tiles`, before the first step. That work
    /// is then lost, which is why `deadline` leaves it alone. Default: never.
    pub load_deadline: Option<Instant>,
}

impl Default for Limits {
    fn default() -> Self {
        static MEMORY: LazyLock<u64> = LazyLock::new(|| machine_memory() / 4 * 3);
        Self::with_memory(*MEMORY)
    }
}

impl Limits {
    pub(crate) fn with_memory(memory: u64) -> Self {
        Self { memory, deadline: None, load_deadline: None }
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

fn machine_memory() -> u64 {
    const WHEN_UNKNOWN: u64 = 4 << 30;
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    match system.total_memory() {
        0 => WHEN_UNKNOWN,
        total => system.cgroup_limits().map_or(total, |group| group.total_memory.min(total)),
    }
}

/// Why a universe stopped advancing. It always stops on a whole generation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "the universe may have stopped short of the generation asked for"]
pub enum Stop {
    /// It is at the generation asked for.
    Reached,
    /// The next step would change no cell.
    Stale,
    /// It has repeated an earlier generation, and so will never go stale.
    Repeats(Repeat),
    /// A deadline of the [`Limits`] has passed. Another call goes on from here.
    Deadline,
    /// The next step needs more than [`Limits::memory`], or that keeps HashLife's steps so short that
    /// it would never arrive.
    OutOfMemory,
    /// The next step could reach a cell too far from the others for this engine.
    OutOfRange,
}

/// An earlier generation with the same cells as the present one, moved or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repeat {
    /// The earlier generation. The period divides the distance to it.
    pub generation: UBig,
    /// How far the cells have moved since.
    pub displacement: Point,
}
