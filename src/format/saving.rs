//! Writes patterns to streams and files. A file is replaced whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use flate2::{Compression, write::GzEncoder};

use super::{Warning, WriteError, WriteOptions, draft::Draft, gzip};
use crate::pattern::Pattern;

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

/// Fills a file of any kind as [`save`] does.
pub fn write_whole<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let Some(mut file) = open_replacement(path)? else {
        return fill(&mut File::options().write(true).open(path)?);
    };
    let filled = fill(&mut file)?;
    file.commit()?;
    Ok(filled)
}

/// Finds out, ahead of a long run, whether [`save`] could write there. It changes nothing.
pub fn check_writable(path: impl AsRef<Path>) -> io::Result<()> {
    open_replacement(path.as_ref())?.map_or(Ok(()), AtomicWriteFile::discard)
}

/// `None` for a device or a pipe, which must not be replaced.
fn open_replacement(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        // A rename would get round a read-only file's protection.
        Ok(_) => drop(File::options().write(true).open(path)?),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Err(_) => {}
    }
    AtomicWriteFile::open(follow_links(path)).map(Some)
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}
