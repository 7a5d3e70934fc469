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
pub(crate) mod common;
mod config;
mod detect;
mod gzip;
mod large_rle;
mod life10x;
mod loader;
mod macrocell;
mod parse;
mod plaintext;
mod reading;
mod rle;
mod saving;

#[cfg(feature = "python")]
pub(crate) use self::saving::save_unless_cancelled;
pub(crate) use self::{
    builtin::Builtin, loader::object, reading::find_named, saving::write_unless_cancelled,
};
pub use self::{
    common::{Format, Limit, Loaded, ReadError, ReadOptions, Warning},
    reading::{load, read},
    saving::{WriteError, WriteOptions, save, write},
};
