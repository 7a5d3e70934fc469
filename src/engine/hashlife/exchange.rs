//! Where busy threads leave work for idle ones.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use super::node::{Id, Step};
use crate::crew::{Apart, Spin, lock};

/// Claimed nodes of one level, whose futures are to be worked out.
pub(super) struct Task {
    pub level: usize,
    pub step: Step,
    pub nodes: Vec<Id>,
}

#[derive(Default)]
pub(super) struct Exchange {
    tasks: Apart<Mutex<Vec<Task>>>,
    counts: Apart<Counts>,
}

/// Read all the time, and written only when a thread runs out of work.
#[derive(Default)]
struct Counts {
    tasks: AtomicUsize,
    idle: AtomicUsize,
    is_paused: AtomicBool,
}

impl Exchange {
    #[inline]
    pub fn is_short_of_work(&self) -> bool {
        self.counts.0.idle.load(Relaxed) > self.counts.0.tasks.load(Relaxed)
    }

    pub fn offer(&self, task: Task) {
        let mut tasks = lock(&self.tasks.0);
        tasks.push(task);
        self.counts.0.tasks.store(tasks.len(), Relaxed);
    }

    /// Waits for a task below a level, for a pause, or for the end of the wait.
    ///
    /// The waiting thread holds claims only from that level up, and the task needs no future from
    /// there. So no two threads wait for each other.
    pub fn wait(&self, level: usize, is_over: impl Fn() -> bool) -> Option<Task> {
        if let task @ Some(_) = self.take_below(level) {
            return task;
        }
        let (mut spin, mut task) = (Spin::default(), None);
        self.counts.0.idle.fetch_add(1, Relaxed);
        while task.is_none() && !is_over() && !self.is_paused() {
            spin.once();
            task = self.take_below(level);
        }
        self.counts.0.idle.fetch_sub(1, Relaxed);
        task
    }

    fn take_below(&self, level: usize) -> Option<Task> {
        if self.counts.0.tasks.load(Relaxed) == 0 {
            return None;
        }
        let mut tasks = lock(&self.tasks.0);
        let at = tasks.iter().position(|task| task.level < level)?;
        self.counts.0.tasks.store(tasks.len() - 1, Relaxed);
        Some(tasks.remove(at))
    }

    /// Makes every thread return at its next whole step.
    pub fn pause(&self) {
        self.counts.0.is_paused.store(true, Relaxed);
    }

    #[inline]
    pub fn is_paused(&self) -> bool {
        self.counts.0.is_paused.load(Relaxed)
    }

    pub fn resume(&mut self) {
        *self.counts.0.is_paused.get_mut() = false;
    }

    pub fn tasks(&mut self) -> &mut [Task] {
        self.tasks.0.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}
