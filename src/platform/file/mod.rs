//! Files of any kind. One is replaced whole or not at all, and synced.

mod in_memory;
#[cfg(unix)]
mod replacing;

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

pub(crate) use self::in_memory::MemoryFile;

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

/// Whether the path is written to as it is, and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` may lead to a plain file, but that is the caller's, who has it open.
    let is_descriptor = |link: PathBuf| {
        let folder = link.parent().and_then(|folder| folder.canonicalize().ok());
        folder.is_some_and(|at| {
            at.ends_with("fd") && (at.starts_with("/proc") || at.starts_with("/dev"))
        })
    };
    fs::metadata(path)
        .is_ok_and(|found| !found.is_dir() && (!found.is_file() || links(path).any(is_descriptor)))
}

/// Whether writing one would replace the other. Neither need exist.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    let [a, b] = [a, b].map(|path| {
        let path = std::path::absolute(follow_links(path)).ok()?;
        path.canonicalize()
            .ok()
            .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    });
    a.is_some() && a == b
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// Keeps a result that cannot go where it was asked, under a name that no file has.
///
/// Tries the folder of the `asked` path, the working folder, and that for temporary files, until
/// `save` succeeds on a new, empty file there.
pub(crate) fn save_spare(
    asked: &Path,
    extension: &str,
    save: impl Fn(&Path) -> bool,
) -> Option<PathBuf> {
    const LONGEST_STEM: usize = 50;
    let is_file = !is_stream(asked) && asked != Path::new("-");
    let stem = asked
        .file_stem()
        .filter(|_| is_file)
        .map_or("sparselife".into(), |stem| stem.to_string_lossy());
    let stem: String = stem.chars().take(LONGEST_STEM).collect();
    let own = asked.parent().filter(|folder| is_file && !folder.as_os_str().is_empty());
    let folders = own.map(Path::to_owned).into_iter().chain([PathBuf::new(), env::temp_dir()]);
    let claim = |folder: PathBuf| {
        let numbers = [String::new()].into_iter().chain((2..).map(|number| format!(".{number}")));
        let names = numbers.map(|number| folder.join(format!("{stem}{number}.{extension}")));
        names.filter(|name| name != asked).find_map(|name| match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => None,
            made => Some(made.ok().map(|_| name)),
        })?
    };
    let is_saved = |spare: &PathBuf| {
        let is_saved = save(spare);
        if !is_saved {
            _ = fs::remove_file(spare);
        }
        is_saved
    };
    folders.filter_map(claim).find(is_saved)
}
