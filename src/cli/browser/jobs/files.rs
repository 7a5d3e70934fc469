//! Patterns that come from the page, and go to it. No job opens a file.

use std::{io, path::Path};

use tungstenite::Bytes;

use super::job::{JobContext, JobResult, PageJob, typed};
use crate::{
    Builtin, Error, ErrorKind, Pattern, Stop, Topology,
    cli::{
        browser::protocol::{GalleryEntry, Intent, PageMessage},
        options::choices::format_named,
    },
    error::Result,
    format::{Format, Warning, WriteError, WriteOptions, write_unless_cancelled},
    platform::MemoryFile,
    source::{Found, SourceOptions},
    strings::shortened,
};

/// A clipboard would choke on the RLE of more.
const MOST_COPIED_CELLS: u32 = 50_000_000;

const NO_FILE_BY_NAME: &str =
    "the page opens no file by its name; give such a name or config to `sparselife view`";

impl PageJob {
    /// With no `file`, the name is that of a built-in pattern, an object or a soup.
    pub fn read(name: String, file: Option<Bytes>, seed: Option<u64>, purpose: Intent) -> Self {
        Self::question("Reading", move |JobContext { max_memory, .. }| {
            let seed = seed.filter(|_| name.starts_with("soup:") && !name.contains('/'));
            // A grid does not go with the cells.
            let topology = (purpose != Intent::Open).then_some(Topology::Plane);
            let options = SourceOptions {
                seed,
                topology,
                max_memory,
                opens_no_file: true,
                ..Default::default()
            };
            let (name, mut remarks) = (shortened(name.trim(), 1000), Vec::new());
            let Found { pattern, .. } = match file {
                Some(file) => {
                    options.read(&file[..], Path::new(&name), &mut |remark| remarks.push(remark))
                }
                None => options.find(Path::new(&name), &mut |remark| remarks.push(remark)),
            }
            .map_err(|error| {
                match error.unread.as_ref().is_some_and(|at| at.is_of_an_unknown_name()) {
                    true => error.with_note(NO_FILE_BY_NAME.to_owned()),
                    false => error,
                }
            })?;
            let name = seed.map_or(name.clone(), |seed| format!("{name} --seed {seed}"));
            Ok(JobResult::Read { pattern, name, purpose, remarks })
        })
    }

    pub fn gallery() -> Self {
        let entry = |builtin: Builtin| {
            let pattern = builtin.pattern();
            let corner = pattern.bounding_box().map(|bounds| bounds.min).unwrap_or_default();
            let cells = pattern.cells().map(|cell| cell.minus(&corner)).collect();
            GalleryEntry { name: builtin.name(), description: builtin.description(), cells }
        };
        Self::question("Reading the gallery", move |_| {
            Ok(JobResult::Message(PageMessage::Gallery {
                patterns: Builtin::all().map(entry).collect(),
            }))
        })
    }

    /// The format is named by its extension.
    pub fn save(stem: &str, extension: &str, is_gzipped: bool) -> Result<Self> {
        let format = typed("the format", extension, format_named)?;
        let name = format!("{stem}.{extension}{}", if is_gzipped { ".gz" } else { "" });
        Ok(Self::new("Saving", move |context| {
            let (bytes, warnings) = context.written(context.pattern(), format, is_gzipped)?;
            Ok(JobResult::Written {
                message: PageMessage::File { name },
                bytes,
                warnings,
                saved: Some(context.shown.document.revision),
            })
        }))
    }

    pub fn copy() -> Self {
        Self::question("Copying", |context| {
            let pattern = context.subject();
            // Golly pastes that too.
            let is_vast = pattern.population() > MOST_COPIED_CELLS.into();
            let (bytes, warnings) = context.written(
                &pattern,
                if is_vast { Format::Macrocell } else { Format::Rle },
                false,
            )?;
            Ok(JobResult::Written { message: PageMessage::Copied, bytes, warnings, saved: None })
        })
    }
}

impl JobContext<'_> {
    fn written(
        &self,
        pattern: &Pattern,
        format: Format,
        is_gzipped: bool,
    ) -> Result<(Vec<u8>, Vec<Warning>)> {
        let options = WriteOptions { memory: self.max_memory, ..WriteOptions::new(format) };
        let (mut file, token) = (
            MemoryFile::new(self.room_for_a_file()),
            self.limits.cancel.clone().unwrap_or_default(),
        );
        match write_unless_cancelled(pattern, &options, is_gzipped, &mut file, &token) {
            Ok(warnings) => Ok((file.bytes, warnings)),
            Err(WriteError::Io(error)) if error.kind() == io::ErrorKind::OutOfMemory => {
                Err(Error::stop(Stop::OutOfMemory, format!("the pattern as {format}")))
            }
            Err(error) => {
                Err(Error::new(ErrorKind::Write, format!("cannot write {format}: {error}")))
            }
        }
    }
}
