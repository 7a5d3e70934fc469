//! Reads and writes patterns as RLE, plaintext, Life 1.05, Life 1.06, macrocell, YAML and JSON,
//! gzipped or not.
//!
//! [`Pattern::load`](crate::Pattern::load) and [`Pattern::save`](crate::Pattern::save) are the short ways.
//! A reader tells the format from the content. `docs/formats.md` says what each one accepts.
//!
//! ```
//! use sparselife::format::{self, Format, ReadOptions, WriteOptions};
//!
//! let blinker = format::read("3o!".as_bytes(), &ReadOptions::default())?.pattern;
//! let mut yaml = Vec::new();
//! format::write(&blinker, &WriteOptions::new(Format::Yaml), &mut yaml)?;
//! assert!(yaml.ends_with(b"  - [2, 0]\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod builtin;
mod cause;
mod choice;
mod config;
mod detect;
mod draft;
mod error;
pub(crate) mod file;
mod gzip;
mod kind;
mod lettering;
mod life10x;
mod limit;
mod macrocell;
pub(crate) mod naming;
mod notes;
mod number;
mod picture;
mod plaintext;
pub(crate) mod printable;
mod reading;
mod rle;
mod saving;
mod script;
mod sections;
pub(crate) mod snippet;
mod text;
mod warning;
mod world;
mod wrapping;

use self::{cause::Cause, error::Fault, printable::printable, snippet::Snippet};
pub use self::{
    draft::WriteOptions,
    error::{ReadError, WriteError},
    kind::Format,
    limit::Limit,
    reading::{Loaded, ReadOptions, load, read},
    saving::{save, write},
    warning::Warning,
};
