//! The formats, and their names.

use std::{fmt, path::Path};

/// A way of writing a pattern down.
///
/// ```
/// # use sparselife::format::Format;
/// assert_eq!(Format::for_path("gun.mc.gz"), Some(Format::Macrocell));
/// assert_eq!(Format::named("Life 1.06").map(Format::name), Some("life106"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, as Golly has it.
    Rle,
    /// Rows of `.` and `O`.
    Plaintext,
    /// Blocks of `.` and `*`, each with its position.
    Life105,
    /// A cell's coordinates on each line.
    Life106,
    /// Golly's quadtree format, which holds a regular pattern of any size.
    Macrocell,
    /// A config in YAML.
    Yaml,
    /// The same config in JSON.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Rle,
        Self::Plaintext,
        Self::Life105,
        Self::Life106,
        Self::Macrocell,
        Self::Yaml,
        Self::Json,
    ];

    /// One word for programs, such as `life106`.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// Whether it keeps all that a run needs to go on: position, rule, grid and generation.
    pub(crate) fn holds_a_run(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell | Self::Yaml | Self::Json)
    }

    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Rle => &["rle", "txt"],
            Self::Plaintext => &["plaintext", "cells"],
            Self::Life105 => &["life105", "lif105", "105", "lif", "life"],
            Self::Life106 => &["life106", "lif106", "106"],
            Self::Macrocell => &["macrocell", "mc"],
            Self::Yaml => &["yaml", "yml"],
            Self::Json => &["json"],
        }
    }

    /// The format with this name or extension. Letter case and punctuation do not matter.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.replace(['.', '-', '_', ' '], "").to_ascii_lowercase();
        Self::ALL.iter().copied().find(|format| format.spellings().contains(&name.as_str()))
    }

    /// The format that a path's extension names, before any `.gz`. With none, or `.txt`, it is RLE.
    pub fn for_path(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let path = if is_named_gzip(path) { path.file_stem()?.as_ref() } else { path };
        match path.extension().unwrap_or_default().to_str()? {
            "" => Some(Self::Rle),
            extension => Self::named(extension),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
            Self::Yaml => "YAML",
            Self::Json => "JSON",
        })
    }
}

pub(crate) fn is_named_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
