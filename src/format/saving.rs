//! Writes patterns to streams and files.

use std::{
    io::{self, Write},
    path::Path,
};

use flate2::{Compression, write::GzEncoder};

use super::{
    common::{Allowance, Draft, Format, Limit, Warning, is_named_gzip, number, world},
    config, life10x, macrocell, plaintext, rle,
};
use crate::{
    base::{BoundingBox, CancelToken, RuleError, Stop, budget},
    pattern::Pattern,
    platform::write_whole,
    quadtree::CellSet,
};

/// How a pattern is to be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The format to write.
    pub format: Format,
    /// As [`ReadOptions::memory`](super::ReadOptions::memory), which the reader will then need.
    pub memory: Option<u64>,
    /// Lifts the limits on a file's bytes and nodes.
    pub(crate) any_size: bool,
}

impl WriteOptions {
    /// This format, under the default limits.
    pub fn new(format: Format) -> Self {
        Self { format, memory: None, any_size: false }
    }
}

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format cannot hold the pattern. Nothing was written.
    #[error(transparent)]
    TooLarge(#[from] Limit),
    /// [`Pattern::save`](crate::Pattern::save) knows no format by the path's extension.
    #[error(
        "the extension must be .rle, .cells, .lif, .life106, .mc, .yaml or .json, with or without .gz"
    )]
    UnknownExtension,
    /// It is never given: every rule works on every grid.
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// Writes a pattern, and says what the format could not keep.
///
/// A pattern that [`read`](super::read) would refuse is refused here, before the first byte.
pub fn write(
    pattern: &Pattern,
    options: &WriteOptions,
    mut output: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    Ok(draft(pattern, options)?.write(&mut output)?)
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
    save_unless_cancelled(pattern, options, path.as_ref(), &CancelToken::new())
}

/// A cancellation is a failure like any other.
pub(crate) fn save_unless_cancelled(
    pattern: &Pattern,
    options: &WriteOptions,
    path: &Path,
    token: &CancelToken,
) -> Result<Vec<Warning>, WriteError> {
    let draft = draft(pattern, options)?;
    Ok(write_whole(path, |file| {
        write_draft(draft, is_named_gzip(path), Cancellable { file, token })
    })?)
}

/// The same to a stream.
pub(crate) fn write_unless_cancelled(
    pattern: &Pattern,
    options: &WriteOptions,
    is_gzipped: bool,
    file: &mut dyn Write,
    token: &CancelToken,
) -> Result<Vec<Warning>, WriteError> {
    Ok(write_draft(draft(pattern, options)?, is_gzipped, Cancellable { file, token })?)
}

fn write_draft(draft: Draft, is_gzipped: bool, mut file: Cancellable) -> io::Result<Vec<Warning>> {
    if !is_gzipped {
        return draft.write(&mut file);
    }
    let mut packer = GzEncoder::new(file, Compression::default());
    let warnings = draft.write(&mut packer)?;
    packer.finish().map(|_| warnings)
}

struct Cancellable<'a> {
    file: &'a mut dyn Write,
    token: &'a CancelToken,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.token.is_cancelled() {
            true => Err(io::Error::other(Stop::Cancelled)),
            false => self.file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Pattern {
    /// Writes a pattern file in the format that the extension names, whole or not at all.
    /// [`format::save`](save) also says what a format such as plaintext could not keep.
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("acorn.mc.gz");
    /// let acorn = Pattern::builtin("acorn")?.advance(1000)?;
    /// acorn.save(&path)?;
    /// assert_eq!(Pattern::load(&path)?, acorn);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), WriteError> {
        let format = Format::for_path(&path).ok_or(WriteError::UnknownExtension)?;
        save(self, &WriteOptions::new(format), path).map(drop)
    }
}

/// Checks the limits before the first byte.
fn draft<'a>(pattern: &'a Pattern, options: &WriteOptions) -> Result<Draft<'a>, WriteError> {
    let (format, allowance) = (options.format, Allowance::with(options.memory, options.any_size));
    let bounds = pattern.bounding_box();
    number::check_digits(bounds.as_ref(), &pattern.generation)?;
    if format != Format::Macrocell {
        check_list(pattern, bounds.as_ref(), format)?;
        check_memory(&pattern.cells, allowance)?;
    }
    let mut draft = match format {
        Format::Rle => rle::draft(pattern, bounds),
        Format::Plaintext => plaintext::draft(pattern, bounds),
        Format::Life105 => life10x::draft_blocks(pattern, bounds),
        Format::Life106 => Ok(life10x::draft_coordinates(pattern, bounds)),
        Format::Macrocell => macrocell::draft(pattern, bounds, allowance),
        Format::Yaml => config::draft_yaml(pattern, bounds),
        Format::Json => Ok(config::draft_json(pattern, bounds)),
    }?;
    if matches!(format, Format::Rle | Format::Life105 | Format::Macrocell) {
        draft.warnings.extend(world::difference_under_b0(pattern));
    }
    let bytes = (&draft.most_bytes + draft.head.len()).try_into().unwrap_or(u64::MAX);
    if format == Format::Yaml && bytes > Limit::YAML_BYTES {
        return Err(Limit::YamlSize.into());
    }
    allowance.check_bytes(bytes)?;
    Ok(draft)
}

/// Whether a reader would take the cells one by one.
fn check_list(
    pattern: &Pattern,
    bounds: Option<&BoundingBox>,
    format: Format,
) -> Result<(), Limit> {
    let population = pattern.population();
    if population > Limit::most_cells(format).into() {
        Err(Limit::Cells { format })
    } else if bounds.is_some_and(|bounds| !CellSet::can_be_rebuilt_from_a_list(bounds, &population))
    {
        Err(Limit::Span)
    } else {
        Ok(())
    }
}

/// A tree that is not shared has room beside it for its widest band.
fn check_memory(cells: &CellSet, allowance: Allowance) -> Result<(), Limit> {
    let room = allowance.spare_memory().saturating_sub(cells.bytes()) / 2
        + budget::cache_bytes(allowance.memory);
    if cells.bytes_to_list() > room.max(3 * cells.bytes()) { Err(Limit::Memory) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Point, benchmark::workload};

    #[test]
    fn no_file_is_larger_than_its_draft_says() {
        let of = |cells: &[[i64; 2]]| {
            Pattern::from_cells(cells.iter().map(|&[x, y]| Point::new(x, y))).unwrap()
        };
        let checkers: Vec<_> =
            (0..6400).map(|at| [at % 80 - 99, at / 80]).filter(|[x, y]| (x + y) % 2 == 0).collect();
        let columns: Vec<_> = (0..999).map(|at| [at % 2 * 5000, at * 11]).collect();
        let patterns = [
            of(&[]),
            of(&[[-9, 10]]),
            of(&checkers),
            of(&columns),
            workload::soup(200),
            workload::fleet(99, 2000),
        ];
        for pattern in &patterns {
            for &format in Format::ALL {
                let draft = draft(pattern, &WriteOptions::new(format)).unwrap();
                let (most, mut bytes) = (&draft.most_bytes + draft.head.len(), Vec::new());
                draft.write(&mut bytes).unwrap();
                assert!(most >= bytes.len().into(), "{format}: {most} for {}", bytes.len());
            }
        }
    }
}
