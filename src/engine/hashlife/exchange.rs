//! Where busy threads leave work for idle ones.

use std::time::Duration;

use crossbeam_utils::CachePadded;

use super::node::{Id, Step};
use crate::{
    base::Budget,
    platform::{
        Wait,
        sync::{
            Condvar, Mutex,
            atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
            lock,
        },
    },
};

/// Claimed nodes of one level, whose futures are to be worked out.
pub(super) struct Task {
    pub level: usize,
    pub step: Step,
    pub nodes: Vec<Id>,
}

#[derive(Default)]
pub(super) struct Exchange {
    tasks: CachePadded<Mutex<Vec<Task>>>,
    counts: CachePadded<Counts>,
    /// Ends a sleep early. The end of a wait does not, for a future is set far too often.
    news: Condvar,
}

/// Read all the time, and written only when a thread runs out of work.
#[derive(Default)]
struct Counts {
    tasks: AtomicUsize,
    idle: AtomicUsize,
    /// Of the idle ones.
    asleep: AtomicUsize,
    is_paused: AtomicBool,
}

impl Exchange {
    #[inline]
    pub fn is_short_of_work(&self) -> bool {
        self.counts.idle.load(Relaxed) > self.counts.tasks.load(Relaxed)
    }

    pub fn offer(&self, task: Task) {
        let mut tasks = lock(&self.tasks);
        tasks.push(task);
        self.counts.tasks.store(tasks.len(), Relaxed);
        drop(tasks);
        if self.counts.asleep.load(Relaxed) > 0 {
            self.news.notify_one();
        }
    }

    /// Waits for a task below a level, for a pause, or for the end of the wait.
    ///
    /// The waiting thread holds claims only from that level up, and the task needs no future from
    /// there. So no two threads wait for each other.
    pub fn wait(&self, level: usize, budget: &Budget, is_over: impl Fn() -> bool) -> Option<Task> {
        if let task @ Some(_) = self.take_below(level) {
            return task;
        }
        let (mut wait, mut task) = (Wait::new(), None);
        self.counts.idle.fetch_add(1, Relaxed);
        while task.is_none() && !is_over() && !self.is_paused() {
            if let Some(time) = wait.a_moment() {
                self.sleep(level, time);
                // The awaited thread may be slow to get a core, and to read the clock itself.
                if budget.without_pause().check().is_err() {
                    self.pause();
                }
            }
            task = self.take_below(level);
        }
        self.counts.idle.fetch_sub(1, Relaxed);
        task
    }

    fn sleep(&self, level: usize, time: Duration) {
        let tasks = lock(&self.tasks);
        if !tasks.iter().any(|task| task.level < level) {
            self.counts.asleep.fetch_add(1, Relaxed);
            drop(self.news.wait_timeout(tasks, time));
            self.counts.asleep.fetch_sub(1, Relaxed);
        }
    }

    fn take_below(&self, level: usize) -> Option<Task> {
        if self.counts.tasks.load(Relaxed) == 0 {
            return None;
        }
        let mut tasks = lock(&self.tasks);
        let at = tasks.iter().position(|task| task.level < level)?;
        self.counts.tasks.store(tasks.len() - 1, Relaxed);
        Some(tasks.remove(at))
    }

    /// Makes every thread return at its next whole step.
    pub fn pause(&self) {
        self.counts.is_paused.store(true, Relaxed);
        if self.counts.asleep.load(Relaxed) > 0 {
            self.news.notify_all();
        }
    }

    #[inline]
    pub fn is_paused(&self) -> bool {
        self.counts.is_paused.load(Relaxed)
    }

    pub fn resume(&mut self) {
        *self.counts.is_paused.get_mut() = false;
    }

    pub fn tasks(&mut self) -> &mut [Task] {
        self.tasks.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}
