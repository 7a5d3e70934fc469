//! Keeps a result that cannot go where it was asked, under a name that no file has.

use std::{
    env,
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::links::is_stream;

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
