//! The files of `soups`, which `census` reads: a line for each seed, with the settings in every line.

mod fields;
mod line;
mod reader;
mod recipe;
mod summary;

pub use self::{
    line::{Layout, Line},
    reader::{Reader, cannot_read},
    recipe::Recipe,
    summary::Summary,
};
