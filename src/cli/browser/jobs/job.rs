//! A job: what it is given, and what it gives.

use std::{fmt::Display, sync::Arc};

use crate::{
    Error, Limits, Pattern, PlacedObject, Settings, UBig,
    cli::browser::protocol::{Intent, PageMessage},
    error::Result,
    format::Warning,
    source::Remark,
    strings::{brief, excerpt},
    viewer::{MeasuredScene, Revision, Sight},
};

pub struct PageJob {
    /// Shown while it runs.
    pub label: &'static str,
    /// Whether only the last of its kind is of any use.
    pub is_a_question: bool,
    pub work: Box<dyn FnOnce(JobContext) -> Result<JobResult> + Send>,
}

pub struct JobContext<'a> {
    pub shown: MeasuredScene,
    pub settings: Settings,
    pub limits: Limits,
    pub max_memory: Option<u64>,
    /// Takes the progress, in words.
    pub tell: &'a dyn Fn(String),
}

pub enum JobResult {
    Read {
        pattern: Pattern,
        name: String,
        purpose: Intent,
        remarks: Vec<Remark>,
    },
    Written {
        message: PageMessage,
        bytes: Vec<u8>,
        warnings: Vec<Warning>,
        saved: Option<Arc<Revision>>,
    },
    Message(PageMessage),
    Core(Sight),
    Hit(Option<PlacedObject>, UBig),
    Objects {
        message: PageMessage,
        objects: Vec<PlacedObject>,
        generation: UBig,
    },
}

impl JobContext<'_> {
    pub fn pattern(&self) -> &Pattern {
        &self.shown.scene.pattern
    }

    /// The selected cells alone, or else the whole pattern.
    pub fn subject(&self) -> Pattern {
        match &self.shown.document.selection {
            Some(selection) => self.pattern().crop(selection).with_notes(Default::default()),
            None => self.pattern().clone(),
        }
    }

    /// In bytes. It is copied on its way to the page.
    pub fn room_for_a_file(&self) -> u64 {
        self.limits.memory / 2
    }

    pub fn has_come_to(&self, generation: &UBig) {
        (self.tell)(format!("generation {}", brief(generation)));
    }
}

/// What the user has typed into a field, with the command's words for a fault.
pub fn typed<T, E: Display>(
    field: &str,
    text: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    parse(text.trim()).map_err(|fault| {
        Error::usage(format!("invalid value {} for {field}: {fault}", excerpt(text)))
    })
}

impl PageJob {
    pub fn new(
        label: &'static str,
        work: impl FnOnce(JobContext) -> Result<JobResult> + Send + 'static,
    ) -> Self {
        Self { label, is_a_question: false, work: Box::new(work) }
    }

    pub fn question(
        label: &'static str,
        work: impl FnOnce(JobContext) -> Result<JobResult> + Send + 'static,
    ) -> Self {
        Self { is_a_question: true, ..Self::new(label, work) }
    }
}
