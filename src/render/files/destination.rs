//! Where a picture is saved.

use std::{
    cell::RefCell,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use itertools::Itertools;

use crate::{
    base::Stop,
    error::{Error, ErrorKind, Result},
    platform::{MemoryFile, check_writable, save_spare, write_whole},
};

/// A picture up to this size is also held in memory, in case its file fails.
const MOST_HELD: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum PictureKind {
    Png,
    Svg,
    Gif,
}

impl PictureKind {
    pub const ALL: &[Self] = &[Self::Png, Self::Svg, Self::Gif];
    pub const OF_ONE_FRAME: &[Self] = &[Self::Png, Self::Svg];
}

pub struct PictureFile {
    path: PathBuf,
    pub kind: PictureKind,
    /// In place of the path.
    buffer: Option<RefCell<MemoryFile>>,
}

impl PictureFile {
    pub fn in_memory(kind: PictureKind, most_bytes: u64) -> Self {
        let buffer = Some(MemoryFile::new(most_bytes).into());
        Self { path: PathBuf::new(), kind, buffer }
    }

    /// Empty unless a whole picture was written to memory.
    pub fn into_bytes(self) -> Vec<u8> {
        self.buffer.map(|buffer| buffer.into_inner().bytes).unwrap_or_default()
    }

    /// Refuses, before the work, what would fail after it.
    pub fn check(path: &Path, kinds: &[PictureKind]) -> Result<Self> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        let Some(&kind) = kinds.iter().find(|kind| name.ends_with(&format!(".{kind}"))) else {
            let known = kinds.iter().format(" or .");
            return Err(Error::usage(format!(
                "{}: the extension must be .{known}",
                path.display()
            )));
        };
        check_writable(path).map_err(|error| Error::cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), kind, buffer: None })
    }

    /// An old file is replaced whole or not at all. If that fails, the picture goes to a spare file.
    pub fn write<T>(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        if let Some(mut buffer) = self.buffer.as_ref().map(RefCell::borrow_mut) {
            return fill(&mut *buffer).map_err(|error| {
                buffer.bytes.clear();
                match error.kind() {
                    io::ErrorKind::OutOfMemory => Error::stop(Stop::OutOfMemory, "the picture"),
                    _ => Error::new(ErrorKind::Write, error),
                }
            });
        }
        let (mut fill, mut drawn) = (Some(fill), None);
        let mut draw = |file: &mut dyn Write| {
            let Some(fill) = fill.take() else { return Ok(()) };
            let mut output = BufWriter::new(Copying { file, held: Some(Vec::new()), fault: None });
            let filled = fill(&mut output)?;
            let Copying { held, fault, .. } = output.into_inner()?;
            drawn = Some((filled, held));
            fault.map_or(Ok(()), Err)
        };
        let written = write_whole(&self.path, &mut draw);
        if written.is_err() {
            // It has not been drawn if the file could not even be opened.
            _ = draw(&mut io::sink());
        }
        let (filled, held) = drawn.unzip();
        written.and_then(|()| filled.ok_or(io::ErrorKind::Other.into())).map_err(|error| {
            let held = held.flatten().filter(|_| error.kind() != io::ErrorKind::BrokenPipe);
            let spare = held.and_then(|bytes| {
                let save = |spare: &Path| write_whole(spare, |file| file.write_all(&bytes)).is_ok();
                save_spare(&self.path, &self.kind.to_string(), save)
            });
            Error::cannot_write(&self.path, error).kept_in(spare.as_deref())
        })
    }
}

/// Writes to a file, and goes on after a fault for as long as it holds a whole copy.
struct Copying<'a> {
    file: &'a mut dyn Write,
    held: Option<Vec<u8>>,
    fault: Option<io::Error>,
}

impl Write for Copying<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.take_if(|held| held.len() + bytes.len() > MOST_HELD);
        self.held.iter_mut().for_each(|held| held.extend_from_slice(bytes));
        if self.fault.is_none() {
            self.fault = self.file.write_all(bytes).err();
        }
        let is_final =
            |at: &mut io::Error| self.held.is_none() || at.kind() == io::ErrorKind::BrokenPipe;
        self.fault.take_if(is_final).map_or(Ok(bytes.len()), Err)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
