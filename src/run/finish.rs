//! Saves the last generation of a run, however it ended.

use std::path::{Path, PathBuf};

use super::{
    advance::Run,
    destination::{Destination, keep_in_a_spare},
};
use crate::{error::Error, format::Warning, platform::is_same_file};

/// What a run that ended short can go on from.
pub(crate) enum Resumable {
    Checkpoint,
    File(PathBuf),
}

#[derive(Default)]
pub(crate) struct Closed {
    /// In their order, from that of the run itself.
    pub errors: Vec<Error>,
    /// Of the destination's format.
    pub warnings: Vec<Warning>,
    pub resumable: Option<Resumable>,
}

impl Run {
    /// Writes the checkpoint and the destination, each whatever became of the other.
    pub(crate) fn close(
        self,
        error: Option<Error>,
        input: Option<&Path>,
        destination: Option<&Destination>,
    ) -> Closed {
        let Self { universe, watch, mut checkpoint, .. } = self;
        let (is_short, has_failed) =
            (error.is_some(), error.as_ref().is_some_and(|at| at.stopped_by().is_none()));
        let mut closed = Closed { errors: Vec::from_iter(error), ..Closed::default() };
        if destination.is_none() && checkpoint.is_none() {
            return closed;
        }
        let pattern = universe.snapshot();
        drop(universe);
        // A checkpoint that has just failed is not tried again.
        if let Some(checkpoint) =
            checkpoint.as_mut().filter(|at| !has_failed && !at.has(&pattern.generation))
        {
            closed.errors.extend(checkpoint.save(pattern.clone(), watch.as_ref()).err());
        }
        let failed =
            checkpoint.as_ref().filter(|at| !at.has(&pattern.generation)).map(|at| &at.file);
        let resumable =
            checkpoint.as_ref().filter(|at| at.can_be_resumed()).map(|at| at.file.path.as_path());
        let is_destination = |path: Option<&Path>| {
            path.zip(destination.and_then(|at| at.file.as_ref()))
                .is_some_and(|(a, b)| is_same_file(a, b))
        };
        // The same run needs the checkpoint, and the input that it was made from.
        let is_needed =
            is_destination(resumable) || (resumable.is_some() && is_short && is_destination(input));
        let mut whole = None;
        if let Some(destination) = destination.filter(|_| !is_needed) {
            let (must_go_on, kept) =
                (is_short && resumable.is_none(), resumable.filter(|_| failed.is_none()));
            let written;
            (written, whole) = destination.save_run(&pattern, must_go_on, kept);
            closed.warnings =
                written.map_err(|error| closed.errors.push(error)).unwrap_or_default();
        }
        if let Some(file) = failed.filter(|_| whole.is_none()) {
            whole = keep_in_a_spare(&pattern, &file.path, Some(file.memory));
            if let (Some(spare), Some(last)) = (&whole, closed.errors.last_mut()) {
                last.notes.push(format!(
                    "generation {} is in {}",
                    pattern.generation,
                    spare.display()
                ));
            }
        }
        let file = whole.filter(|_| is_short).map(Resumable::File);
        Closed { resumable: resumable.map(|_| Resumable::Checkpoint).or(file), ..closed }
    }
}
