//! The ways to read a pattern: from a file, a stream, a text or a name.

use std::{io::Read, path::Path, str::FromStr};

use super::{
    builtin::{Builtin, UnknownBuiltin},
    common::{Loaded, ReadError, ReadOptions},
    loader::{Loader, Source},
    parse::read_with,
};
use crate::pattern::Pattern;

/// Reads a pattern in any supported format.
pub fn read(input: impl Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_with(input, options, &mut Loader::default())
}

/// Reads a pattern file in any supported format. A config's paths start from its own folder.
///
/// ```
/// use sparselife::format::{self, Format, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.rule = Some("HighLife".parse()?);
/// let loaded = format::load("patterns/glider.rle", &options)?;
/// assert_eq!((loaded.format, loaded.warnings.len()), (Format::Rle, 0));
/// assert_eq!(loaded.pattern.rule().to_string(), "B36/S23");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    Loader::default().load(path.as_ref(), options)
}

impl Pattern {
    /// Reads a pattern file in any supported format. [`format::load`](load) also takes options, and
    /// gives warnings.
    ///
    /// ```
    /// let gun = sparselife::Pattern::load("patterns/gosper-glider-gun.rle")?;
    /// assert_eq!(gun.population(), 36u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Ok(load(path, &ReadOptions::default())?.pattern)
    }

    /// The [`Builtin`] pattern of this name, such as `glider`, `lwss`, `acorn` or `gosper-glider-gun`.
    ///
    /// ```
    /// let pulsar = sparselife::Pattern::builtin("pulsar")?;
    /// assert_eq!(pulsar.population(), 48u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn builtin(name: &str) -> Result<Self, UnknownBuiltin> {
        Builtin::find(name).map(Builtin::pattern)
    }
}

/// Reads the text of a pattern file in any supported format. It opens no file.
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read(text.as_bytes(), &ReadOptions::default())?.pattern)
    }
}

impl Builtin {
    /// Its cells, rule, grid and notes.
    pub fn pattern(self) -> Pattern {
        let loaded = Loader::default().read_builtin(self, &ReadOptions::default());
        loaded.expect("a test reads every built-in pattern").pattern
    }
}

/// Reads a pattern file or, if there is none or the options have no folder, the [`Builtin`] of that name.
pub(crate) fn find_named(
    name: impl AsRef<Path>,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let name = name.as_ref();
    match Source::of(name, options.folder.as_deref())? {
        Source::File(path) => load(path, options),
        Source::Builtin(builtin) => {
            Loader::default().read_builtin(builtin, options).map_err(|error| error.in_file(name))
        }
    }
}
