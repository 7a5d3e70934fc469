//! Patterns on disk. A file is replaced whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::{
    Cause, Format, Limit, Loaded, ReadError, ReadOptions, Rendered, Warning, WriteError, gzip, rle,
};
use crate::pattern::Pattern;

/// Reads a pattern file in any supported format.
pub fn load(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let path = path.as_ref();
    read(path, options).map_err(|error| error.in_file(path))
}

fn read(path: &Path, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let metadata = fs::metadata(path).map_err(Cause::Io)?;
    if metadata.is_dir() {
        return Err(Cause::Folder.into());
    } else if metadata.len() > Limit::FILE_BYTES {
        return Err(Cause::from(Limit::File).into());
    }
    let mut file = File::open(path).map_err(Cause::Io)?;
    if metadata.is_file() && metadata.len() > rle::PIECE as u64 {
        if let Some(loaded) = rle::read_plain((&file).take(Limit::FILE_BYTES), options) {
            return Ok(loaded);
        }
        file.rewind().map_err(Cause::Io)?;
    }
    super::read(file, options)
}

/// Writes a pattern file, and says what the format could not keep.
///
/// A path that ends in `.gz` is gzipped. A failure leaves an old file as it was. A symbolic link is
/// followed, and a device or a pipe is written to.
pub fn save(
    pattern: &Pattern,
    format: Format,
    path: impl AsRef<Path>,
) -> Result<Vec<Warning>, WriteError> {
    let Rendered { text, warnings } = super::render(pattern, format)?;
    let bytes =
        if gzip::is_named_gzip(path.as_ref()) { gzip::pack(text.as_bytes())? } else { text.into() };
    match open_replacement(path.as_ref())? {
        Some(mut file) => {
            file.write_all(&bytes)?;
            file.commit()?;
        }
        None => File::options().write(true).open(path)?.write_all(&bytes)?,
    }
    Ok(warnings)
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
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}
