//! Saves the last generation of a run, however it ended.

use std::path::{Path, PathBuf};

use super::{
    advance::Drive,
    checkpoint::Checkpoint,
    destination::{Output, Saved, keep_in_a_spare},
};
use crate::{cli::Failure, platform::is_same_file};

/// What a run that ended short can go on from.
pub enum Resumable {
    Checkpoint,
    File(PathBuf),
}

/// Writes the checkpoint and the output, each whatever became of the other. `outcomes` has that of the run.
pub fn keep(
    drive: Drive,
    input: Option<&Path>,
    output: Option<&Output>,
    is_stopped: bool,
    outcomes: &mut Vec<Result<(), Failure>>,
) -> Option<Resumable> {
    let Drive { universe, watch, mut checkpoint, .. } = drive;
    if output.is_none() && checkpoint.is_none() {
        return None;
    }
    let (pattern, is_short) = (universe.snapshot(), outcomes[0].is_err());
    drop(universe);
    // A checkpoint that has just failed is not tried again.
    if let Some(checkpoint) = checkpoint.as_mut().filter(|_| is_stopped || !is_short) {
        outcomes.push(checkpoint.save(pattern.clone(), watch.as_ref()));
    }
    let failed = checkpoint.as_ref().filter(|at| !at.has(pattern.generation()));
    let failed = failed.map(|at| at.place.clone());
    let checkpoint = checkpoint.filter(Checkpoint::can_be_resumed);
    let kept = checkpoint.as_ref().filter(|_| failed.is_none()).map(|at| at.place.path.as_path());
    let is_output = |path: Option<&Path>| {
        path.zip(output.and_then(Output::file))
            .is_some_and(|(path, output)| is_same_file(path, output))
    };
    // The same command needs the checkpoint, and the input that it was made from.
    let is_needed = checkpoint
        .as_ref()
        .is_some_and(|at| is_output(Some(&at.place.path)) || (is_short && is_output(input)));
    let mut file = None;
    if let Some(output) = output.filter(|_| !is_needed) {
        let must_go_on = is_short && checkpoint.is_none();
        let Saved { outcome, whole } = output.save_run(&pattern, must_go_on, kept);
        outcomes.push(outcome);
        file = whole;
    }
    if let Some(place) = failed.filter(|_| file.is_none()) {
        file = keep_in_a_spare(&pattern, &place.path, place.memory.max_memory);
        let last = outcomes.iter_mut().rfind(|outcome| outcome.is_err());
        if let (Some(spare), Some(last)) = (&file, last) {
            let note = format!("generation {} is in {}", pattern.generation(), spare.display());
            *last = std::mem::replace(last, Ok(())).map_err(|failure| failure.with_note(note));
        }
    }
    checkpoint.map(|_| Resumable::Checkpoint).or(file.filter(|_| is_short).map(Resumable::File))
}
