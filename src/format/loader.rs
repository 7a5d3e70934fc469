//! The files that configs place, within one load. Each is read once, however often it is placed.

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;

use super::{
    common::{Cause, Limit, ReadError, Warning},
    naming::{Source, object},
    reading::{Loaded, ReadOptions, load_with},
};
use crate::{pattern::Pattern, rule::Rule};

#[derive(Default)]
pub(in crate::format) struct Loader {
    /// The files that are being read, the outermost first.
    open: Vec<PathBuf>,
    patterns: FxHashMap<(Identity, Option<Rule>, Option<NonZeroUsize>), Pattern>,
    /// Those of all the patterns placed so far, each as often as it was placed.
    pub(super) nodes: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    File(PathBuf),
    Builtin(&'static str),
}

/// The same for every path to a file.
fn canonical(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

impl Loader {
    pub fn while_open(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self) -> Result<Loaded, ReadError>,
    ) -> Result<Loaded, ReadError> {
        let path = canonical(path);
        if self.open.contains(&path) {
            return Err(Cause::IncludesItself.into());
        } else if self.open.len() > Limit::DEPTH {
            return Err(Cause::Limit(Limit::PlacingDepth).into());
        }
        self.open.push(path);
        let loaded = read(self);
        self.open.pop();
        loaded
    }

    /// Only the first reading of a pattern gives warnings.
    pub(super) fn take(
        &mut self,
        name: &Path,
        options: &ReadOptions,
        warnings: &mut Vec<Warning>,
    ) -> Result<Pattern, ReadError> {
        if let Some(object) = object(name, options) {
            return object;
        }
        let source = Source::of(name, options.folder.as_deref())?;
        let identity = match &source {
            Source::File(path) => Identity::File(canonical(path)),
            Source::Builtin(builtin) => Identity::Builtin(builtin.name()),
        };
        let key = (identity, options.rule, options.index);
        if let Some(pattern) = self.patterns.get(&key) {
            return Ok(pattern.clone());
        }
        let Loaded { pattern, warnings: mut own, .. } = match source {
            // Reading one might never end.
            Source::File(path) if path.exists() && !path.is_file() && !path.is_dir() => {
                return Err(ReadError::from(Cause::Foreign("a device or a pipe")).in_file(&path));
            }
            Source::File(path) => load_with(&path, options, self)?,
            Source::Builtin(builtin) => {
                builtin.read(options).map_err(|error| error.in_file(name))?
            }
        };
        if options.rule.is_none() && pattern.rule != Rule::LIFE {
            own.push(Warning::RuleReplaced(pattern.rule));
        }
        let placed = |warning| Warning::Placed { pattern: name.into(), warning: Box::new(warning) };
        warnings.extend(own.into_iter().map(placed));
        self.patterns.insert(key, pattern.clone());
        Ok(pattern)
    }
}
