//! Writes patterns to streams and files.

use std::{io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};

use super::{
    common::{Draft, Format, Warning, WriteError, WriteOptions},
    gzip,
};
use crate::{pattern::Pattern, platform::write_whole};

/// Writes a pattern, and says what the format could not keep.
///
/// A pattern that [`read`](super::read) would refuse is refused here, before the first byte.
pub fn write(
    pattern: &Pattern,
    options: &WriteOptions,
    mut output: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    Ok(Draft::of(pattern, options)?.write(&mut output)?)
}

/// Writes a pattern file, and says what the format could not keep.
///
/// A path that ends in `.gz` is gzipped. A failure leaves an old file as it was. A symbolic link is
/// followed, and a device or a pipe is written to.
pub fn save(
    pattern: &Pattern,
    options: &WriteOptions,
    path: impl AsRef<Path>,
) -> Result<Vec<Warning>, WriteError> {
    let (draft, path) = (Draft::of(pattern, options)?, path.as_ref());
    Ok(write_whole(path, |file| {
        if !gzip::is_named_gzip(path) {
            return draft.write(file);
        }
        let mut packer = GzEncoder::new(file, Compression::default());
        let warnings = draft.write(&mut packer)?;
        packer.finish().map(|_| warnings)
    })?)
}

impl Pattern {
    /// Writes a pattern file in the format that the extension names, whole or not at all.
    /// [`format::save`](save) also says what a format such as plaintext could not keep.
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("acorn.mc.gz");
    /// let acorn = Pattern::builtin("acorn")?.advance(1000)?;
    /// acorn.save(&path)?;
    /// assert_eq!(Pattern::load(&path)?, acorn);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), WriteError> {
        let format = Format::for_path(&path).ok_or(WriteError::UnknownExtension)?;
        save(self, &WriteOptions::new(format), path).map(drop)
    }
}
