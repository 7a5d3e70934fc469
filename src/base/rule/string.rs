//! A rule with its grid, as Golly writes the two.

use std::str::FromStr;

use super::value::Rule;
use crate::base::{rule_error::RuleError, topology::Topology};

/// A rule with its optional grid suffix, as in `B3/S23:T30,15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{rule}{}", suffix(topology.unwrap_or_default()))]
pub struct RuleString {
    /// The part before `:`.
    pub rule: Rule,
    /// The grid that the suffix names, if there is a suffix.
    pub topology: Option<Topology>,
}

impl FromStr for RuleString {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Ok(Self { rule: split_suffix(text).0.parse()?, topology: parse_grid_of(text)? })
    }
}

pub(crate) fn split_suffix(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(rule, suffix)| (rule, Some(suffix)))
}

/// Reads the `T30,15` of `B3/S23:T30,15`, whatever the rule.
pub(crate) fn parse_grid_of(text: &str) -> Result<Option<Topology>, RuleError> {
    let (rule, suffix) = split_suffix(text);
    suffix.map(Topology::from_suffix).transpose().map_err(|error| error.behind(rule).behind(":"))
}

/// The `:T30,15` of `B3/S23:T30,15`, or nothing for the plane.
pub(crate) fn suffix(topology: Topology) -> String {
    topology.surface().map(|surface| format!(":{surface}")).unwrap_or_default()
}
