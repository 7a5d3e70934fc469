//! Works out numbered jobs on many threads, and hands the results on in order.
//!
//! A thread takes as many jobs as it does in a few milliseconds, and adds their results up. Those batches are handed
//! on at each tick. So neither the lock nor the caller holds up any number of threads.

use std::{
    collections::VecDeque,
    sync::PoisonError,
    time::{Duration, Instant},
};

use crate::{
    base::CancelToken,
    error::{Error, ErrorKind, Result},
    platform::sync::{self, Condvar, Mutex, MutexGuard, thread},
    universe::TICK,
};

/// How many batches each thread may get ahead of a slow one. It bounds the memory.
const MOST_AHEAD: usize = if cfg!(test) { 1 } else { 512 };

/// A batch that took less time is followed by a larger one, and any other by a smaller.
const BATCH_TIME: Duration = Duration::from_millis(10);
const LARGEST_BATCH: u64 = if cfg!(test) { 2 } else { 128 };

pub struct OrderedJobs<T> {
    queue: Mutex<Results<T>>,
    /// Results have been taken, or fill the queue, or a thread has ended.
    changed: Condvar,
    /// Cancelled once a job may as well give up.
    pub closing: CancelToken,
}

struct Results<T> {
    next_job: u64,
    /// The number of the first slot.
    first: usize,
    /// One for each batch that has begun and is not yet handed on.
    slots: VecDeque<Option<T>>,
    /// That of the first batch which was cut short. No later one is handed on.
    last: usize,
    failure: Option<Error>,
    /// The threads that have ended.
    ended: usize,
}

/// Counts a thread as ended, and stops the rest if it has panicked.
struct ThreadGuard<'a, T: Send>(&'a OrderedJobs<T>);

/// Stops the threads however the taking ends, for they would wait for room for ever.
struct CloseGuard<'a, T: Send>(&'a OrderedJobs<T>);

impl<T: Send> Drop for CloseGuard<'_, T> {
    fn drop(&mut self) {
        self.0.close(self.0.lock());
    }
}

impl<T> Results<T> {
    /// Whether no job can begin until results are taken, and some can be.
    fn holds_up(&self, most_ahead: usize) -> bool {
        self.slots.len() >= most_ahead && self.slots.front().is_some_and(Option::is_some)
    }
}

impl<T: Send> Drop for ThreadGuard<'_, T> {
    fn drop(&mut self) {
        let mut queue = self.0.lock();
        queue.ended += 1;
        if std::thread::panicking() {
            self.0.close(queue);
        }
        self.0.changed.notify_all();
    }
}

impl<T: Send> OrderedJobs<T> {
    pub fn starting_at(next_job: u64) -> Self {
        let (first, slots, failure, ended) = Default::default();
        let queue =
            Mutex::new(Results { next_job, first, slots, last: usize::MAX, failure, ended });
        Self { queue, changed: Condvar::new(), closing: CancelToken::new() }
    }

    /// Each thread has a worker of its own, which adds a job to a batch, or says that it has no more to do.
    /// `take` gets the batches that are ready, if any, at every tick and when they fill the queue. The first failure ends all.
    pub fn run<W: FnMut(u64, &mut T) -> Result<bool>>(
        &self,
        threads: usize,
        worker: impl Fn() -> W + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()>
    where
        T: Default,
    {
        let most_ahead = threads * MOST_AHEAD;
        let taken = thread::scope(|scope| {
            let _taking = CloseGuard(self);
            let work = || {
                let _working = ThreadGuard(self);
                self.work(worker(), most_ahead);
            };
            let started = (0..threads).take_while(|_| sync::spawn_in(scope, work)).count();
            if started == 0 {
                return Err(Error::new(ErrorKind::System, "the system gives no thread to work on"));
            }
            loop {
                let may_wait = |at: &mut Results<T>| at.ended < started && !at.holds_up(most_ahead);
                let waited = self.changed.wait_timeout_while(self.lock(), TICK, may_wait);
                let queue = waited.unwrap_or_else(PoisonError::into_inner).0;
                let is_over = queue.ended == started;
                take(self.ready(queue))?;
                if is_over {
                    return Ok(());
                }
            }
        });
        taken.and(self.lock().failure.take().map_or(Ok(()), Err))
    }

    fn lock(&self) -> MutexGuard<'_, Results<T>> {
        sync::lock(&self.queue)
    }

    /// It holds the lock, so that no thread is just about to wait.
    fn close(&self, _queue: MutexGuard<Results<T>>) {
        self.closing.cancel();
        self.changed.notify_all();
    }

    fn ready(&self, mut queue: MutexGuard<Results<T>>) -> Vec<T> {
        let Results { first, slots, last, .. } = &mut *queue;
        let count = slots.iter().take_while(|slot| slot.is_some()).count();
        let batches =
            slots.drain(..count).flatten().zip(*first..=*last).map(|(batch, _)| batch).collect();
        *first += count;
        self.changed.notify_all();
        batches
    }

    fn work(&self, mut job: impl FnMut(u64, &mut T) -> Result<bool>, most_ahead: usize)
    where
        T: Default,
    {
        let mut size = 1;
        let mut queue = self.lock();
        loop {
            if queue.holds_up(most_ahead) {
                self.changed.notify_all();
            }
            let is_ahead = |queue: &mut Results<T>| {
                queue.slots.len() >= most_ahead && !self.closing.is_cancelled()
            };
            queue =
                self.changed.wait_while(queue, is_ahead).unwrap_or_else(PoisonError::into_inner);
            if self.closing.is_cancelled() || queue.last < usize::MAX {
                break;
            }
            let (number, first_job) = (queue.first + queue.slots.len(), queue.next_job);
            queue.slots.push_back(None);
            queue.next_job += size;
            drop(queue);
            let (started, mut batch) = (Instant::now(), T::default());
            let end = (first_job..first_job + size)
                .map(|at| job(at, &mut batch))
                .find(|done| !matches!(done, Ok(true)));
            size = if started.elapsed() < BATCH_TIME {
                LARGEST_BATCH.min(2 * size)
            } else {
                size.div_ceil(2)
            };
            queue = self.lock();
            let slot = number - queue.first;
            queue.slots[slot] = Some(batch);
            if let Some(end) = end {
                queue.last = queue.last.min(number);
                if let Err(failure) = end {
                    queue.failure.get_or_insert(failure);
                    self.close(queue);
                }
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::sync::explore;

    /// No wait times out under these schedules, so every hand-over must wake its thread.
    fn run(bad_job: u64, most_taken: usize) -> (usize, Option<ErrorKind>) {
        let (pool, mut taken) = (OrderedJobs::starting_at(2), Vec::new());
        let job = move |number, batch: &mut Vec<u64>| {
            batch.extend((number < 12 && number != bad_job).then_some(number));
            if number == bad_job { Err(Error::usage("bad job")) } else { Ok(number < 12) }
        };
        let outcome = pool.run(
            3,
            || job,
            |results| {
                taken.extend(results.concat());
                if taken.len() > most_taken {
                    Err(Error::new(ErrorKind::ClosedPipe, ""))
                } else {
                    Ok(())
                }
            },
        );
        assert!(taken.iter().copied().eq(2..2 + taken.len() as u64), "{taken:?}");
        (taken.len(), outcome.err().map(|error| error.kind()))
    }

    #[test]
    fn results_come_in_order_until_the_end_or_a_failure() {
        explore(300, || {
            assert_eq!([run(99, 99), run(7, 99)], [(10, None), (5, Some(ErrorKind::Usage))]);
            assert_eq!(run(99, 3).1, Some(ErrorKind::ClosedPipe));
        });
    }
}
