//! The sizes past which a file is neither read nor written.

use crate::limits::MAX_DIGITS;

/// A limit of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The bytes in any file.
    #[error("a pattern file is limited to 1 GiB")]
    File,
    /// The live cells in an RLE file.
    #[error("an RLE file is limited to 200 million live cells; use macrocell (.mc) for more")]
    RleCells,
    /// The cells of a pattern that is wider or taller than 2^59, in a format that lists them.
    #[error("too many cells lie more than 2^59 apart; use macrocell (.mc)")]
    Span,
    /// The nodes in a macrocell file.
    #[error("a macrocell file is limited to 32 million nodes")]
    Nodes,
    /// The live cells in a config.
    #[error("a config is limited to 5 million cells; use RLE or macrocell for more")]
    ConfigCells,
    /// The bytes in a YAML file.
    #[error("a YAML file is limited to 16 MiB; use RLE for more")]
    YamlSize,
    /// How deep brackets nest in YAML.
    #[error("YAML is limited to a depth of 32; a config needs 3")]
    YamlDepth,
    /// The digits in a generation or a coordinate.
    #[error("a number is limited to {MAX_DIGITS} digits")]
    Digits,
}

impl Limit {
    pub(super) const FILE_BYTES: u64 = 1 << 30;
    pub(super) const RLE_CELLS: u64 = 200_000_000;
    pub(super) const CONFIG_CELLS: usize = 5_000_000;
    pub(super) const YAML_BYTES: u64 = 16 << 20;
    pub(super) const YAML_DEPTH: usize = 32;
}
