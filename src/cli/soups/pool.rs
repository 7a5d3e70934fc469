//! Works out numbered jobs on many threads, and hands the results on in order.

use std::{
    collections::VecDeque,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use crate::{CancelToken, cli::failure::Failure, universe::TICK};

/// How far each thread may get ahead of a slow job. It bounds the memory.
const MOST_AHEAD: usize = 16_384;

pub struct Pool<T> {
    queue: Mutex<Queue<T>>,
    /// A result has been taken, or a thread has ended.
    changed: Condvar,
    /// Cancelled once a job may as well give up.
    pub closing: CancelToken,
}

struct Queue<T> {
    /// The number of the first slot.
    first: u64,
    /// One for each job that has begun and is not yet handed on.
    slots: VecDeque<Option<T>>,
    failure: Option<Failure>,
    /// The threads that have ended.
    ended: usize,
}

/// Counts a thread as ended, and stops the rest if it has panicked.
struct Shift<'a, T: Send>(&'a Pool<T>);

impl<T: Send> Drop for Shift<'_, T> {
    fn drop(&mut self) {
        let mut queue = self.0.lock();
        queue.ended += 1;
        if thread::panicking() {
            self.0.close(queue);
        }
        self.0.changed.notify_all();
    }
}

impl<T: Send> Pool<T> {
    pub fn starting_at(first: u64) -> Self {
        let queue = Mutex::new(Queue { first, slots: VecDeque::new(), failure: None, ended: 0 });
        Self { queue, changed: Condvar::new(), closing: CancelToken::new() }
    }

    /// Each thread has a worker of its own, which gives `None` when it has no more to do. `take` gets
    /// the results that are ready, if any, at every tick. The first failure ends all.
    pub fn run<W: FnMut(u64) -> Result<Option<T>, Failure>>(
        &self,
        threads: usize,
        worker: impl Fn() -> W + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        thread::scope(|scope| {
            let work = || {
                let _shift = Shift(self);
                self.work(worker(), threads * MOST_AHEAD);
            };
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let crew = (0..threads).map_while(spawn).count();
            if crew == 0 {
                return Err(Failure::Limit("the system gives no thread to work on".into()));
            }
            let outcome = loop {
                let waited =
                    self.changed.wait_timeout_while(self.lock(), TICK, |at| at.ended < crew);
                let queue = waited.unwrap_or_else(PoisonError::into_inner).0;
                let is_over = queue.ended == crew;
                let taken = take(self.ready(queue));
                if is_over || taken.is_err() {
                    break taken;
                }
            };
            self.close(self.lock());
            outcome.and(self.lock().failure.take().map_or(Ok(()), Err))
        })
    }

    fn lock(&self) -> MutexGuard<'_, Queue<T>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It holds the lock, so that no thread is just about to wait.
    fn close(&self, _queue: MutexGuard<Queue<T>>) {
        self.closing.cancel();
        self.changed.notify_all();
    }

    fn ready(&self, mut queue: MutexGuard<Queue<T>>) -> Vec<T> {
        let count = queue.slots.iter().take_while(|slot| slot.is_some()).count();
        queue.first += count as u64;
        self.changed.notify_all();
        queue.slots.drain(..count).flatten().collect()
    }

    fn work(&self, mut job: impl FnMut(u64) -> Result<Option<T>, Failure>, most_ahead: usize) {
        let mut queue = self.lock();
        loop {
            let is_ahead = |queue: &mut Queue<T>| {
                queue.slots.len() >= most_ahead && !self.closing.is_cancelled()
            };
            queue =
                self.changed.wait_while(queue, is_ahead).unwrap_or_else(PoisonError::into_inner);
            if self.closing.is_cancelled() {
                break;
            }
            let number = queue.first + queue.slots.len() as u64;
            queue.slots.push_back(None);
            drop(queue);
            let result = job(number);
            queue = self.lock();
            let slot = (number - queue.first) as usize;
            match result {
                Ok(None) => break,
                Ok(result) => queue.slots[slot] = result,
                Err(failure) => {
                    queue.failure.get_or_insert(failure);
                    return self.close(queue);
                }
            }
        }
    }
}
