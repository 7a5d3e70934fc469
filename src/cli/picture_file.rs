//! Where a picture is saved.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::failure::Failure;
use crate::{format, format::file::write_whole};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Png,
    Svg,
    Gif,
}

impl PictureKind {
    fn extension(&self) -> &'static str {
        match self {
            Self::Png => ".png",
            Self::Svg => ".svg",
            Self::Gif => ".gif",
        }
    }
}

pub struct PictureFile {
    path: PathBuf,
    pub kind: PictureKind,
}

impl PictureFile {
    /// Refuses, before the work, what would fail after it.
    pub fn check(path: &Path, kinds: &[PictureKind]) -> Result<Self, Failure> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        let Some(&kind) = kinds.iter().find(|kind| name.ends_with(kind.extension())) else {
            let known = kinds.iter().map(PictureKind::extension).collect::<Vec<_>>().join(" or ");
            return Err(Failure::Usage(format!(
                "{}: the extension must be {known}",
                path.display()
            )));
        };
        format::file::check_writable(path).map_err(|error| Failure::cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), kind })
    }

    /// An old file is replaced whole or not at all.
    pub fn write<T>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T, Failure> {
        let buffered = |file: &mut dyn Write| {
            let mut output = BufWriter::new(file);
            let filled = fill(&mut output)?;
            output.flush().map(|()| filled)
        };
        write_whole(&self.path, buffered).map_err(|error| Failure::cannot_write(&self.path, error))
    }
}
