//! What has been done to a pattern, so that it can be undone, and run again from any edit.

use std::{
    collections::VecDeque,
    iter,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use crate::{BoundingBox, Pattern, UBig};

const MOST_VERSIONS: usize = 1000;

/// A pattern as it was opened, drawn on or given a rule. Every later generation follows from it.
pub struct Revision {
    pub pattern: Pattern,
    /// The last of an earlier generation.
    earlier: Option<Arc<Revision>>,
    /// What a restart goes back to, if not to this one.
    start: Option<Arc<Revision>>,
    is_saved: AtomicBool,
}

impl Revision {
    pub fn opened(pattern: Pattern) -> Arc<Self> {
        Arc::new(Self { pattern, earlier: None, start: None, is_saved: true.into() })
    }

    /// The next revision, of this generation or a later one.
    pub fn changed_to(self: &Arc<Self>, pattern: Pattern, start: Arc<Self>) -> Arc<Self> {
        let earlier =
            self.lineage().find(|earlier| earlier.generation() < pattern.generation()).cloned();
        let start = Some(start).filter(|start| start.generation() < pattern.generation());
        Arc::new(Self { pattern, earlier, start, is_saved: false.into() })
    }

    /// The same cells under another rule, to be started from.
    pub fn converted_to(&self, pattern: Pattern) -> Arc<Self> {
        Arc::new(Self { pattern, earlier: None, start: None, is_saved: self.is_saved().into() })
    }

    pub fn generation(&self) -> &UBig {
        self.pattern.generation()
    }

    /// This one, and those of ever earlier generations.
    pub fn lineage(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        iter::successors(Some(self), |revision| revision.earlier.as_ref())
    }

    pub fn start(self: &Arc<Self>) -> Arc<Self> {
        self.start.as_ref().unwrap_or(self).clone()
    }

    pub fn is_saved(&self) -> bool {
        self.is_saved.load(Relaxed)
    }

    /// Once it, or any generation that follows from it, is in a file.
    pub fn mark_as_saved(&self) {
        self.is_saved.store(true, Relaxed);
    }

    /// What would be lost with the viewer: the last edits, and those of the first generation.
    pub fn unsaved(&self) -> impl Iterator<Item = &Pattern> {
        let both = iter::once(self).chain(self.start.as_deref());
        both.take_while(|revision| !revision.is_saved()).map(|revision| &revision.pattern)
    }
}

/// All that an undo brings back, but for the present generation.
#[derive(Clone)]
pub struct Document {
    /// Each pattern that is opened has one of its own.
    pub name: Arc<str>,
    pub revision: Arc<Revision>,
    pub selection: Option<BoundingBox>,
}

impl Document {
    /// Whether the pattern has been run since its last change.
    pub fn has_run_to(&self, present: &Pattern) -> bool {
        present.generation() != self.revision.generation()
    }
}

pub struct Version {
    pub document: Document,
    pub pattern: Pattern,
}

impl Version {
    fn has_run(&self) -> bool {
        self.document.has_run_to(&self.pattern)
    }

    fn bytes(&self) -> u64 {
        self.pattern.cells.bytes()
            + u64::from(self.has_run()) * self.document.revision.pattern.cells.bytes()
    }
}

pub struct History {
    /// The latest is last in both.
    done: VecDeque<Version>,
    undone: Vec<Version>,
    /// In bytes. The last version is kept whatever its size.
    room: u64,
}

impl History {
    pub fn new(room: u64) -> Self {
        Self { done: VecDeque::new(), undone: Vec::new(), room }
    }

    /// Takes the version that a change has replaced.
    pub fn remember(&mut self, version: Version) {
        self.undone.clear();
        self.done.push_back(version);
        let mut bytes: u64 = self.done.iter().map(Version::bytes).sum();
        while self.done.len() > if bytes > self.room { 1 } else { MOST_VERSIONS } {
            bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    /// Running counts as one step, so the first undo after it goes back to the last change.
    pub fn undo(&mut self, present: Version) -> Option<Version> {
        let document = present.document.clone();
        let before = match present.has_run() {
            true => Version { pattern: document.revision.pattern.clone(), document },
            false => self.done.pop_back()?,
        };
        self.undone.push(present);
        Some(before)
    }

    pub fn redo(&mut self, present: Version) -> Option<Version> {
        let after = self.undone.pop()?;
        if !Arc::ptr_eq(&after.document.revision, &present.document.revision) {
            self.done.push_back(present);
        }
        Some(after)
    }

    pub fn has_changes(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}
