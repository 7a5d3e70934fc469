//! Reads and writes patterns as RLE, macrocell, YAML and JSON, gzipped or not.
//!
//! A reader tells the format from the content. `docs/formats.md` says what each one accepts.
//!
//! ```
//! use sparselife::format::{self, Format, ReadOptions};
//!
//! let blinker = format::read("3o!".as_bytes(), &ReadOptions::default())?.pattern;
//! let mut yaml = Vec::new();
//! format::write(&blinker, Format::Yaml, &mut yaml)?;
//! assert!(yaml.ends_with(b"  - [2, 0]\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
mod detect;
mod error;
mod file;
mod gzip;
mod limit;
mod macrocell;
mod notes;
mod number;
mod printable;
mod rle;
mod text;
mod warning;
mod world;

use std::{
    fmt,
    io::{Read, Write},
    path::Path,
};

use self::error::Cause;
pub use self::{
    error::{ReadError, WriteError},
    file::{check_writable, load, save},
    limit::Limit,
    printable::printable,
    warning::Warning,
};
use crate::{pattern::Pattern, rule::Rule};

/// A way of writing a pattern down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, as Golly has it.
    Rle,
    /// A config in YAML.
    Yaml,
    /// The same config in JSON.
    Json,
    /// Golly's quadtree format, which holds a regular pattern of any size.
    Macrocell,
}

impl Format {
    /// The format that a path's extension names, before any `.gz`. With none, or `.txt`, it is RLE.
    pub fn for_path(path: &Path) -> Option<Self> {
        let path = if gzip::is_named_gzip(path) { path.file_stem()?.as_ref() } else { path };
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str()? {
            "rle" | "txt" | "" => Some(Self::Rle),
            "yaml" | "yml" => Some(Self::Yaml),
            "mc" => Some(Self::Macrocell),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "RLE",
            Self::Yaml => "YAML",
            Self::Json => "JSON",
            Self::Macrocell => "macrocell",
        })
    }
}

/// What a reader takes from its caller instead of the file.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Replaces the file's rule, which then need not be a supported one.
    pub rule: Option<Rule>,
    /// Puts the cells on the plane, for a caller that goes on to [`Pattern::with_topology`].
    pub ignore_grid: bool,
}

/// A pattern that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What the file holds.
    pub pattern: Pattern,
    /// What the user should be told.
    pub warnings: Vec<Warning>,
}

/// Reads a pattern in any supported format.
pub fn read(input: impl Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let text = text::decode(gzip::read_unpacked(input)?)?;
    match detect::format_of(&text)? {
        Format::Rle => rle::read(&text, options),
        Format::Macrocell => macrocell::read(&text, options),
        Format::Yaml => config::read_yaml(&text, options),
        Format::Json => config::read_json(&text, options),
    }
}

/// Writes a pattern, and says what the format could not keep.
///
/// A pattern that [`read`] would refuse is refused here, before the first byte.
pub fn write(
    pattern: &Pattern,
    format: Format,
    mut output: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    let Rendered { text, warnings } = render(pattern, format)?;
    output.write_all(text.as_bytes())?;
    output.flush()?;
    Ok(warnings)
}

struct Rendered {
    text: String,
    warnings: Vec<Warning>,
}

fn render(pattern: &Pattern, format: Format) -> Result<Rendered, Limit> {
    number::check_digits(pattern)?;
    if format != Format::Macrocell && !pattern.cells.can_be_rebuilt_from_a_list() {
        return Err(Limit::Span);
    }
    match format {
        Format::Rle => rle::write(pattern),
        Format::Macrocell => macrocell::write(pattern),
        Format::Yaml => config::write_yaml(pattern),
        Format::Json => config::write_json(pattern),
    }
}
