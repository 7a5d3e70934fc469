//! The engines. Each holds a pattern's cells in its own way, and all give the same cells.

mod blocks;
mod cells;
mod circuits;
mod fleet;
mod hashlife;
mod interior;
mod moments;
mod ships;
mod stepping;
mod tiles;
mod trace;
mod traits;

pub use self::traits::{Changes, EngineKind};
pub(crate) use self::{
    cells::Cells,
    circuits::Circuits,
    fleet::{Fleet, TileGround},
    hashlife::HashLife,
    interior::Interior,
    stepping::Stepping,
    traits::{Advance, AutoEngine, CellQuery, Engine, Lifting, Setup},
};
