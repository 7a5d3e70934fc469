//! Golly's macrocell format: a quadtree, a node a line. It is read and written without expanding it.

mod nodes;
mod reader;
mod write;

pub(crate) use self::{
    nodes::SIGNATURE,
    reader::{read, read_plain},
    write::draft,
};
