//! Cells as objects: groups that repeat on their own, moved or not.
//!
//! Cells are gathered into *bodies*, each of which follows an *orbit* when it is alone, and touches no
//! other body of its velocity. All the bodies are the *ash*, which gives the cells of any generation by
//! arithmetic. It is the pattern's future if no two bodies ever clash. For a census, an orbit is
//! parted into the smallest objects that it holds.
//!
//! Every list of cells here is in reading order.

mod ash;
mod body;
mod cells;
mod effort;
mod gathering;
mod nearby;
mod object_type;
mod orbit;
mod parting;
mod partition;
mod runs;
mod separation;

pub(crate) use self::{
    ash::Ash,
    body::{Body, Glide, TOUCH, Velocity},
    cells::{connected, is_moved, listed, next_word, step},
    effort::Effort,
    gathering::{Gathering, Scope, Unsettled},
    object_type::{Instance, ObjectType},
    orbit::{Catalogue, Object, Orbit, OrbitBounds},
    runs::RowRun,
    separation::{Separation, Separator},
};
