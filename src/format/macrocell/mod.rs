//! Golly's macrocell format: a quadtree, a node a line. It is read and written without expanding it.

mod nodes;
mod reader;
mod root;
mod write;

pub(crate) use self::{
    reader::{read, read_plain},
    root::SIGNATURE,
    write::draft,
};
