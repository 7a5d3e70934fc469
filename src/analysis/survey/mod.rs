//! Where the objects of one generation are, and which of them will meet.
//!
//! A *survey* is made from the cells alone. Its entries are active cells, and *streams* of objects that
//! repeat. Those of a regular pattern come from the tree's distinct nodes, so their number is no limit.

mod clashes;
mod core;
mod entry;
mod filter;
mod finder;
mod listing;
mod placed;
mod progression;
mod repeated;
mod stream;
mod take;
mod tile_tree;
mod traffic;
mod unrolling;

pub(crate) use self::{
    clashes::{ClashSearch, Horizon},
    core::core_box,
    entry::Entry,
    stream::Stream,
    take::{Survey, THOROUGH},
    traffic::Traffic,
};
pub use self::{
    filter::{ObjectFilter, ObjectFilterError},
    finder::ObjectFinder,
    placed::{ObjectKind, PlacedObject},
};
