//! What the page asks of the library, apart from steps and edits: to read, to write, to draw, and to study.

mod files;
mod job;
mod pictures;
mod questions;

pub(super) use self::job::{JobContext, JobResult, PageJob, typed};
