//! The engines. Each holds a pattern's cells in its own way, and all give the same cells.

mod cells;
mod fleet;
mod hashlife;
mod stepping;
mod tiles;
mod traits;

pub use self::traits::{Changes, EngineKind};
pub(crate) use self::{
    cells::Cells,
    fleet::Fleet,
    hashlife::HashLife,
    stepping::Stepping,
    traits::{Advance, AutoEngine, CellQuery, Engine, Lifting, Setup},
};
