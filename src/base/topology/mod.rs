//! The shape of the world.

mod sides;
mod suffix;
mod surface;
mod value;

pub(crate) use self::{
    sides::Sides,
    surface::{GridCopy, Joining},
};
pub use self::{surface::Surface, value::Topology};
