//! The engines. Each holds a pattern's cells in its own way, and all give the same cells.

mod blocks;
mod cells;
mod fleet;
mod hashlife;
mod interior;
mod moments;
mod replay;
mod ships;
mod stepping;
mod tiles;
mod trace;
mod traits;

pub use self::traits::{Changes, EngineKind};
pub(crate) use self::{
    cells::Cells,
    fleet::{Fleet, TileGround},
    hashlife::HashLife,
    interior::Interior,
    replay::Replay,
    stepping::Stepping,
    traits::{Advance, AutoEngine, CellQuery, Engine, Lifting, Setup},
};
