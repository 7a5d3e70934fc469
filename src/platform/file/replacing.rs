//! What it takes on Unix for a new file to stand in for an old one.

use std::{
    fs::{self, File, Metadata, Permissions},
    io::{self, ErrorKind},
    os::unix::fs::{MetadataExt, PermissionsExt, fchown},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

/// Refuses a file that may be written to, but onto which no other can be renamed.
pub(super) fn check_replaceable(path: &Path) -> io::Result<()> {
    if is_mount_point(path) {
        let cause = "it is a mount point, which cannot be replaced; mount its folder instead";
        return Err(io::Error::new(ErrorKind::ResourceBusy, cause));
    }
    // This never removes a file, but Linux first asks whether the name may be removed.
    if fs::remove_dir(path).is_err_and(|error| error.raw_os_error() == Some(libc::EPERM)) {
        let cause = "its folder does not let this user replace it, as with another's file in /tmp";
        return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn is_mount_point(path: &Path) -> bool {
    use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
    statx(CWD, path, AtFlags::empty(), StatxFlags::empty())
        .is_ok_and(|found| found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}

#[cfg(not(target_os = "linux"))]
fn is_mount_point(_: &Path) -> bool {
    false
}

/// The new file has the mode already, and the owner and group if this user may give it both.
pub(super) fn copy_access(path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    copy_attributes(path, new);
    if new.metadata()?.gid() != old.gid() && fchown(new, None, Some(old.gid())).is_err() {
        // Another group must not gain what the old one had.
        let (mode, of_others) = (old.mode() & 0o777, (old.mode() & 0o007) << 3);
        _ = new.set_permissions(Permissions::from_mode(mode & (0o707 | of_others)));
    }
    Ok(())
}

/// The access list and the user's own attributes, as far as the file system has them.
#[cfg(target_os = "linux")]
fn copy_attributes(path: &Path, new: &File) {
    use rustix::fs::{XattrFlags, fsetxattr, getxattr, listxattr};
    const LONGEST_ATTRIBUTE: usize = 64 << 10;
    let (mut names, mut value) = (vec![0u8; LONGEST_ATTRIBUTE], vec![0u8; LONGEST_ATTRIBUTE]);
    let length = listxattr(path, &mut names[..]).unwrap_or(0);
    let is_copied =
        |name: &&[u8]| name.starts_with(b"user.") || *name == b"system.posix_acl_access";
    for name in names[..length].split(|&byte| byte == 0).filter(is_copied) {
        if let Ok(length) = getxattr(path, name, &mut value[..]) {
            _ = fsetxattr(new, name, &value[..length], XattrFlags::empty());
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn copy_attributes(_: &Path, _: &File) {}

/// If the rename fails, this removes the hidden file that `atomic-write-file` would leave.
pub(super) fn commit(file: AtomicWriteFile, path: &Path) -> io::Result<()> {
    let (identity, own) = (|at: Metadata| (at.dev(), at.ino()), file.as_file().metadata()?);
    // While it is open, no other file can get its number.
    let _open = file.as_file().try_clone()?;
    file.commit().inspect_err(|_| {
        let hidden = format!(".{}.", path.file_name().unwrap_or_default().to_string_lossy());
        let folder = std::path::absolute(path).ok().and_then(|at| at.parent()?.read_dir().ok());
        for entry in folder.into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&hidden)
                && entry.metadata().is_ok_and(|found| identity(found) == identity(own.clone()))
            {
                _ = fs::remove_file(entry.path());
            }
        }
    })
}
