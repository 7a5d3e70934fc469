//! The engine for chaos: a hash map of bit tiles, stepped by the vector kernel.
//!
//! A tile is 48×48 cells. With a halo of 8 cells from its neighbours it fills the kernel's 64×64
//! window, which is enough to work out its next 8 generations in one *pass*.
//!
//! ```text
//!   +--+------------+--+
//!   |  |    halo    |  |  8
//!   +--+------------+--+
//!   |  |    tile    |  |  48
//!   +--+------------+--+
//!   |  |    halo    |  |  8
//!   +--+------------+--+
//! ```
//!
//! **Sleep.** A tile is six *bands* of eight rows. If nothing within 8 cells of a band has changed over
//! a pass, the band repeats with the length of that pass as its period. The next pass may then skip it,
//! if its length is a multiple of that one's. So a change wakes the bands that see it, in its own tile
//! and the neighbours, and a pass of any other length wakes all. Periods 1, 2, 4 and 8 sleep.
//!
//! **Absence.** A missing tile is an empty one that sleeps. It is made when it is woken, and an empty
//! tile is freed when it falls asleep. Under B0 on a finite grid empty space is not calm, so every tile is
//! made at the start and kept.
//!
//! **Memory.** A pass never makes more tiles than it is allowed. One that is left out is still empty, so
//! the cells are right, and the next pass begins by waking all, or not at all.
//!
//! The hash map is used only to make and free tiles. A pass follows the ids that tiles keep of their
//! neighbours.

mod agenda;
mod engine;
mod halo;
mod pass;
mod plane;
mod runner;
mod seams;
mod store;
mod tile;
mod tiling;
mod worker;

pub(crate) use self::{engine::Tiles, plane::TileView, tile::Sighting};
