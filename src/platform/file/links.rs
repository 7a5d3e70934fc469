//! Where a path leads.

use std::{
    fs,
    path::{Path, PathBuf},
};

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
