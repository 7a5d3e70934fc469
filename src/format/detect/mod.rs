//! Finds the patterns in a text, and tells their formats.

pub(crate) mod choice;
pub(crate) mod content;
pub(crate) mod sections;
pub(crate) mod wrapping;

pub(crate) use self::{choice::Choice, content::Detected};
