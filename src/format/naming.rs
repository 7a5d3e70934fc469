//! What a name stands for: a file, an apgcode or a built-in pattern.

use std::path::{Path, PathBuf};

use super::{
    builtin::Builtin,
    common::{Cause, ReadError, ReadOptions},
};
use crate::{apgcode::Apgcode, pattern::Pattern};

/// The object with this apgcode, unless the name is not meant as one or a file in the folder has it.
pub(crate) fn object(name: &Path, options: &ReadOptions) -> Option<Result<Pattern, ReadError>> {
    let path = options.folder.as_ref().map(|folder| folder.join(name));
    let is_file = path.is_some_and(|at| at.exists() && !at.is_dir());
    let code = name.to_str().filter(|code| !is_file && Apgcode::is_meant(code))?;
    let pattern = code.parse().and_then(|code: Apgcode| code.pattern()).map_err(Cause::Apgcode);
    let pattern = options.check_index(1).and(pattern);
    Some(pattern.map_err(|cause| ReadError::from(cause).in_file(name)))
}

pub(super) enum Source {
    File(PathBuf),
    Builtin(Builtin),
}

impl Source {
    /// A file in the folder wins over a built-in name.
    pub fn of(name: &Path, folder: Option<&Path>) -> Result<Self, ReadError> {
        let path = folder.map(|folder| folder.join(name));
        let path = path.filter(|path| path.try_exists().unwrap_or(true));
        match (path, Builtin::find(&name.to_string_lossy())) {
            (Some(path), Ok(_)) if path.exists() && !path.is_dir() => Ok(Self::File(path)),
            (_, Ok(builtin)) => Ok(Self::Builtin(builtin)),
            (Some(path), Err(_)) => Ok(Self::File(path)),
            (None, Err(_)) => {
                let stem = name.file_stem().unwrap_or_default().to_string_lossy();
                let nearest = Builtin::find(&stem).map_or_else(|unknown| unknown.nearest, Some);
                let cause =
                    nearest.map(Builtin::name).map_or(Cause::UnknownName, Cause::MistypedName);
                Err(ReadError::from(cause).in_file(name))
            }
        }
    }
}
