//! From a file or a stream to a pattern: unpack, decode, unwrap, detect, and parse.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Seek},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    str::FromStr,
};

use super::{
    common::{
        Allowance, Cause, Fault, Format, Limit, ReadError, Warning, keep_note, notes, script, text,
    },
    config,
    detect::{Choice, Detected, choice, wrapping},
    gzip::{self, Unpacked},
    large_rle, life10x,
    loader::Loader,
    macrocell, plaintext, rle,
};
use crate::{
    pattern::{Notes, Pattern},
    platform::follow_links,
    rule::Rule,
};

/// What a reader takes from its caller instead of the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Replaces the file's rule, which then need not be a supported one.
    pub rule: Option<Rule>,
    /// Puts the cells on the plane, for a caller that goes on to [`Pattern::with_topology`].
    pub ignore_grid: bool,
    /// The bytes that reading may take, as in [`Limits::with_memory`](crate::Limits::with_memory).
    /// Above 1 GiB, this also raises the limit on a file to so many bytes, and that on its nodes to
    /// 1/32 as many.
    pub memory: Option<u64>,
    /// Where [`read`] looks for the files that a config places. With `None` it opens no file.
    pub folder: Option<PathBuf>,
    /// Which pattern of a file that holds several, from 1. `None` takes the first, with
    /// [`Warning::SecondPattern`] if there are more.
    pub index: Option<NonZeroUsize>,
    /// Lifts the limits on a file's bytes and nodes.
    pub(crate) any_size: bool,
    /// The memory that is taken already.
    pub(crate) held: u64,
}

impl ReadOptions {
    pub(super) fn allowance(&self) -> Allowance {
        Allowance { held: self.held, ..Allowance::with(self.memory, self.any_size) }
    }

    /// Refuses an index past so many patterns.
    pub(super) fn check_index(&self, patterns: usize) -> Result<(), Cause> {
        match self.index.filter(|index| index.get() > patterns) {
            Some(index) => Err(Cause::NoSuchPattern { index, patterns }),
            None => Ok(()),
        }
    }

    /// The same, once so many more bytes are taken.
    pub(super) fn holding(&self, bytes: u64) -> Result<Self, Limit> {
        if bytes > self.allowance().spare_memory() {
            return Err(Limit::Memory);
        }
        Ok(Self { held: self.held + bytes, ..self.clone() })
    }
}

/// A pattern that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What the file holds.
    pub pattern: Pattern,
    /// How it is written.
    pub format: Format,
    /// What the user should be told.
    pub warnings: Vec<Warning>,
    /// How many patterns the file holds. [`ReadOptions::index`] picks one.
    pub patterns: usize,
}

impl Loaded {
    pub(super) fn new(pattern: Pattern, format: Format, mut warnings: Vec<Warning>) -> Self {
        let is_scripted = script::changes_cells(&pattern.notes.comments);
        warnings.extend(is_scripted.then_some(Warning::ScriptIgnored));
        Self { pattern, format, warnings, patterns: 1 }
    }

    pub(super) fn one_of(mut self, patterns: usize, options: &ReadOptions) -> Self {
        let is_unasked = patterns > 1 && options.index.is_none();
        self.warnings.extend(is_unasked.then_some(Warning::SecondPattern));
        Self { patterns, ..self }
    }
}

/// Reads a pattern in any supported format.
pub fn read(input: impl Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_with(input, options, &mut Loader::default())
}

/// Reads a pattern file in any supported format. A config's paths start from its own folder.
///
/// ```
/// use sparselife::format::{self, Format, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.rule = Some("HighLife".parse()?);
/// let loaded = format::load("patterns/glider.rle", &options)?;
/// assert_eq!((loaded.format, loaded.warnings.len()), (Format::Rle, 0));
/// assert_eq!(loaded.pattern.rule().to_string(), "B36/S23");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    load_with(path.as_ref(), options, &mut Loader::default())
}

impl Pattern {
    /// Reads a pattern file in any supported format. [`format::load`](load) also takes options, and
    /// gives warnings.
    ///
    /// ```
    /// let gun = sparselife::Pattern::load("patterns/gosper-glider-gun.rle")?;
    /// assert_eq!(gun.population(), 36u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Ok(load(path, &ReadOptions::default())?.pattern)
    }
}

/// Reads the text of a pattern file in any supported format. It opens no file.
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read(text.as_bytes(), &ReadOptions::default())?.pattern)
    }
}

pub(super) fn load_with(
    path: &Path,
    options: &ReadOptions,
    loader: &mut Loader,
) -> Result<Loaded, ReadError> {
    let mut load = || {
        let metadata = fs::metadata(path).map_err(Cause::Io)?;
        if metadata.is_dir() {
            return Err(Cause::Folder.into());
        }
        options.allowance().check_bytes(metadata.len()).map_err(Cause::Limit)?;
        let mut file = File::open(path).map_err(Cause::Io)?;
        if metadata.is_file() && metadata.len() > large_rle::PIECE as u64 {
            if let Some(loaded) = large_rle::read_plain((&file).take(metadata.len()), options) {
                return Ok(loaded);
            }
            file.rewind().map_err(Cause::Io)?;
        }
        // A pipe has no folder of its own.
        let own = metadata.is_file().then(|| follow_links(path).parent().map(Path::to_owned));
        let options = ReadOptions { folder: Some(own.flatten().unwrap_or_default()), ..*options };
        loader.while_open(path, |loader| read_with(file, &options, loader))
    };
    load().map_err(|error: ReadError| error.in_file(path))
}

fn read_with(
    input: impl Read,
    options: &ReadOptions,
    loader: &mut Loader,
) -> Result<Loaded, ReadError> {
    let too_large = || ReadError::from(Cause::Limit(Limit::Memory));
    let text = match gzip::unpack(input, options.allowance())? {
        Unpacked::Whole(bytes) => wrapping::unquote(text::decode(bytes)?),
        Unpacked::Stream(stream) => return read_by_pieces(stream, options).ok_or_else(too_large),
    };
    let bytes = text.len() as u64 + notes::bytes_in(&text, options.allowance().spare_memory());
    let options = options.holding(bytes).map_err(|_| too_large())?;
    parse(&text, &options, loader).map_err(|fault| fault.found_in(&text))
}

/// `None` unless it is a sound RLE or macrocell file with nothing around it, whose tree fits.
fn read_by_pieces(stream: impl Read, options: &ReadOptions) -> Option<Loaded> {
    let mut stream = BufReader::new(stream);
    match stream.fill_buf().ok()?.starts_with(macrocell::SIGNATURE.as_bytes()) {
        true => options.check_index(1).ok().and_then(|()| macrocell::read_plain(stream, options)),
        false => large_rle::read_plain(stream, options),
    }
}

fn parse<'a>(
    text: &'a str,
    options: &ReadOptions,
    loader: &mut Loader,
) -> Result<Loaded, Fault<'a>> {
    let Choice { pattern, above, below, count } = choice::choose(text, options)?;
    let Detected { format, title, body, is_signed } = pattern;
    let mut loaded = match format {
        Format::Rle => rle::read(body, options),
        Format::Plaintext => plaintext::read(body, options),
        Format::Life105 => life10x::read_blocks(body, options),
        Format::Life106 => life10x::read_coordinates(body, options),
        Format::Macrocell => macrocell::read(body, options),
        Format::Yaml => config::read_yaml(body, options, loader),
        Format::Json => config::read_json(body, options, loader),
    }?;

    let Loaded { pattern: Pattern { notes, .. }, warnings, .. } = &mut loaded;
    let own_comments = notes.comments.len();
    keep_prose(above.into_iter().chain([title]), notes)?;
    notes.comments.rotate_left(own_comments);
    keep_prose(below.into_iter(), notes)?;
    if !is_signed && !title.trim().is_empty() {
        warnings.push(Warning::Title);
    }
    Ok(loaded.one_of(count, options))
}

fn keep_prose<'a>(
    texts: impl Iterator<Item = &'a str>,
    notes: &mut Notes,
) -> Result<(), Fault<'a>> {
    texts.flat_map(text::lines).try_for_each(|line| keep_note(line.text, notes))
}
