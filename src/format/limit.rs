//! The sizes past which a file is neither read nor written.

use super::{Cause, Fault, Format};
use crate::limits::MAX_DIGITS;

/// A limit of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The bytes in any file.
    #[error(
        "a pattern file is limited to {} GiB, unpacked; use macrocell (.mc), or raise --max-memory",
        ((.bytes * 100) >> 30) as f64 / 100.0
    )]
    #[non_exhaustive]
    File {
        /// The most that are allowed.
        bytes: u64,
    },
    /// The live cells in a format that lists them.
    #[error(
        "{format} is limited to {} million live cells; use macrocell (.mc) for more",
        Self::most_cells(*.format) / 1_000_000
    )]
    #[non_exhaustive]
    Cells {
        /// The format whose limit it is.
        format: Format,
    },
    /// The cells of a pattern that is wider or taller than 2^59, in a format that lists them.
    #[error("too many cells lie more than 2^59 apart; use macrocell (.mc)")]
    Span,
    /// The nodes in a macrocell file, or in the patterns that a config places.
    #[error(
        "a pattern is limited to {} million macrocell nodes; raise --max-memory for more",
        .nodes / 1_000_000
    )]
    #[non_exhaustive]
    Nodes {
        /// The most that are allowed.
        nodes: usize,
    },
    /// The bytes in a YAML file.
    #[error("a YAML file is limited to 16 MiB; use RLE or macrocell (.mc) for more")]
    YamlSize,
    /// How deep lists and maps nest in YAML.
    #[error("YAML is limited to a depth of 32; a config needs no more than 4")]
    YamlDepth,
    /// How deep configs place other configs.
    #[error("configs may place one another to a depth of 32; convert an inner one to .mc")]
    PlacingDepth,
    /// The digits in a generation or a coordinate.
    #[error("a number is limited to {MAX_DIGITS} digits; use a smaller generation or position")]
    Digits,
    /// The lines of comments.
    #[error("a file is limited to a million lines of comments; keep them in a file of their own")]
    Comments,
}

impl Limit {
    pub(super) const YAML_BYTES: u64 = 16 << 20;
    pub(super) const DEPTH: usize = 32;
    pub(super) const COMMENTS: usize = 1_000_000;

    pub(super) const fn most_cells(format: Format) -> u64 {
        match format {
            Format::Rle | Format::Plaintext | Format::Life105 => 200_000_000,
            Format::Life106 => 50_000_000,
            Format::Yaml | Format::Json => 5_000_000,
            Format::Macrocell => u64::MAX,
        }
    }

    pub(super) fn at(self, place: &str) -> Fault<'_> {
        Cause::Limit(self).at(place)
    }
}

/// The limits that rise with the memory that the user allows.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub bytes: u64,
    pub nodes: usize,
}

impl Allowance {
    pub fn with(memory: Option<u64>) -> Self {
        const BYTES_A_NODE: u64 = 32;
        const MOST_NODES: u64 = 4_000_000_000;
        match memory.map(|memory| memory.min(1 << 50)).filter(|&memory| memory > 1 << 30) {
            Some(bytes) => Self { bytes, nodes: (bytes / BYTES_A_NODE).min(MOST_NODES) as usize },
            None => Self { bytes: 1 << 30, nodes: 32_000_000 },
        }
    }

    pub fn check_bytes(self, bytes: u64) -> Result<(), Limit> {
        if bytes > self.bytes { Err(Limit::File { bytes: self.bytes }) } else { Ok(()) }
    }

    pub fn too_many_nodes(self) -> Limit {
        Limit::Nodes { nodes: self.nodes }
    }
}
