//! Soups: our own seeded rectangles, and Catagolue's hashes.

mod error;
mod hashed;
mod random;
mod words;

pub use self::{
    error::SoupError,
    hashed::{HashSoup, SoupRoot, SoupSymmetry},
    random::{Density, Soup},
};
pub(crate) use self::{random::SplitMix64, words::CellWord};
