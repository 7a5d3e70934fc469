//! Files of any kind. One is replaced whole or not at all, and synced.

mod links;
#[cfg(unix)]
mod replacing;
mod spare;

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

pub(crate) use self::{
    links::{follow_links, is_same_file, is_stream},
    spare::save_spare,
};

/// The usual limit of 255 bytes, less what the name of a replacement adds.
const LONGEST_NAME: usize = 247;

/// A symbolic link is followed, and a device or a pipe is written to.
pub(crate) fn write_whole<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let Some(mut file) = open_replacement(path)? else { return fill(&mut open_stream(path)?) };
    let filled = fill(&mut file)?;
    #[cfg(unix)]
    replacing::commit(file, &follow_links(path))?;
    #[cfg(not(unix))]
    file.commit()?;
    Ok(filled)
}

/// Finds out, ahead of a long run, whether [`write_whole`] could write there. It changes nothing.
pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    match open_replacement(path)? {
        // A file with no name gets one through its descriptor there.
        Some(_) if cfg!(target_os = "linux") && !Path::new("/proc/self/fd").exists() => {
            Err(io::Error::other("/proc is not mounted"))
        }
        Some(file) => file.discard(),
        None => check_stream(path),
    }
}

/// Makes the name of a new file last. Only Unix can, and not on every file system.
pub(crate) fn sync_folder_of(path: &Path) {
    let path = std::path::absolute(follow_links(path)).unwrap_or_default();
    _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}

fn open_stream(path: &Path) -> io::Result<File> {
    File::options().write(true).append(path.is_file()).open(path)
}

fn check_stream(path: &Path) -> io::Result<()> {
    // To open a pipe would wait for its reader, and to close it would send the reader away.
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_fifo(&fs::metadata(path)?.file_type()) {
        let path = std::ffi::CString::new(path.as_os_str().as_encoded_bytes())?;
        // SAFETY: the path is a C string that outlives the call.
        let is_writable = unsafe { libc::access(path.as_ptr(), libc::W_OK) } == 0;
        return if is_writable { Ok(()) } else { Err(io::Error::last_os_error()) };
    }
    open_stream(path).map(drop)
}

/// `None` for a stream.
fn open_replacement(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(_) if is_stream(path) => return Ok(None),
        // A rename would get round a read-only file's protection.
        Ok(_) => drop(File::options().write(true).open(path)?),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(ErrorKind::IsADirectory.into());
        }
        Err(_) => {}
    }
    let path = follow_links(path);
    if path.file_name().is_some_and(|name| name.len() > LONGEST_NAME) {
        return Err(io::Error::new(ErrorKind::InvalidFilename, "the name is too long"));
    }
    let file = AtomicWriteFile::open(&path)?;
    #[cfg(unix)]
    if let Ok(old) = fs::metadata(&path) {
        replacing::check_replaceable(&path)?;
        replacing::copy_access(&path, &old, file.as_file())?;
    }
    Ok(Some(file))
}
