//! The keys of a config.

use crate::{
    format::common::Cause,
    strings::{excerpt, spelling},
};

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Key {
    Width,
    Height,
    #[strum(serialize = "initialLiveCells")]
    Cells,
    Patterns,
    Rule,
    Topology,
    Generation,
    Name,
    Author,
    Comments,
    Pattern,
    At,
    Rotate,
    Flip,
    Index,
}

impl Key {
    pub const OF_A_CONFIG: &[Self] = &[
        Self::Width,
        Self::Height,
        Self::Cells,
        Self::Patterns,
        Self::Rule,
        Self::Topology,
        Self::Generation,
        Self::Name,
        Self::Author,
        Self::Comments,
    ];

    pub const OF_A_PLACEMENT: &[Self] =
        &[Self::Pattern, Self::At, Self::Rotate, Self::Flip, Self::Index];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_spelt(self, typed: &str) -> bool {
        let letters = typed.bytes().filter(|byte| !b"_- ".contains(byte));
        let lower = |byte: u8| byte.to_ascii_lowercase();
        letters.map(lower).eq(self.name().bytes().map(lower))
    }

    pub fn named(typed: &str, keys: &[Self]) -> Result<Self, Cause> {
        keys.iter().copied().find(|key| key.is_spelt(typed)).ok_or_else(|| {
            let names: Vec<_> = keys.iter().map(|key| key.name()).collect();
            match spelling::nearest(&typed.replace(['_', '-'], ""), names.iter().copied()) {
                Some(nearest) => Cause::MistypedKey(excerpt(typed), nearest),
                None => Cause::UnknownKey(excerpt(typed), names.join(", ")),
            }
        })
    }
}

/// Whether the line starts with a key that no title would have.
pub(crate) fn starts_with_a_key(line: &str) -> bool {
    let Some((typed, _)) = line.split_once(':') else { return false };
    let is_note = |key| matches!(key, Key::Name | Key::Author | Key::Comments);
    Key::OF_A_CONFIG
        .iter()
        .any(|&key| key.is_spelt(typed.trim_matches(['"', '\''])) && !is_note(key))
}

/// Whether the line has the key of the cells or of the patterns, in brackets or not.
pub(super) fn may_list_cells(line: &str) -> bool {
    line.split([':', '{', ',', '?'])
        .map(|typed| typed.trim().trim_matches(['"', '\'']))
        .any(|typed| Key::Cells.is_spelt(typed) || Key::Patterns.is_spelt(typed))
}

pub(crate) fn may_be_yaml(line: &str) -> bool {
    let line = line.strip_prefix("--- ").map_or(line, str::trim_start);
    let is_word = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "_-\"' ".contains(c));
    let is_entry = line.split_once(':').is_some_and(|(key, _)| is_word(key));
    line.starts_with('{') || is_entry && !line.contains('=')
}

/// Whether the line cannot be meant as YAML, even with its colon left out.
pub(crate) fn is_prose(line: &str) -> bool {
    let first_word = line.split([' ', '\t', '=']).next().unwrap_or(line);
    let is_no_entry = |(key, value): (&str, &str)| key.contains(' ') && !value.starts_with(' ');
    !line.starts_with(['-', '%', '['])
        && !starts_with_a_key(line)
        && !Key::OF_A_CONFIG.iter().any(|key| key.is_spelt(first_word))
        && line.split_once(':').is_none_or(is_no_entry)
}
