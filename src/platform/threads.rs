//! Threads that join the calling one for a job of a few microseconds or many seconds.
//!
//! This is not `rayon`, because a pass over tiles is too short for it. Here the caller works too, and
//! never waits for a thread that has not started. Helper `i` always gets item `i`, whose data is still in
//! its cache.

use std::{
    any::Any,
    num::NonZeroUsize,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

use crossbeam_utils::CachePadded;

use super::{
    fork::{count_forks, forks},
    memory,
    sync::{
        Mutex,
        atomic::{AtomicU8, Ordering},
        lock,
        thread::{self, JoinHandle},
    },
};

const YIELD_BEFORE_SLEEPING: Duration = Duration::from_micros(100);

/// Waking a parked thread takes longer than most gaps between jobs.
const YIELD_BEFORE_PARKING: Duration = Duration::from_micros(500);

/// More threads than cores only take turns, so a request is met up to this many, or the cores.
const MOST_THREADS: usize = 64;

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    *CORES
}

/// How many threads an engine may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads {
    /// `None` for all cores.
    pub wanted: Option<NonZeroUsize>,
    /// Whether even the smallest job is shared, as tests need.
    pub is_eager: bool,
}

impl Threads {
    pub fn count(self) -> usize {
        let count = match self.wanted.map(NonZeroUsize::get) {
            Some(wanted @ ..=MOST_THREADS) => wanted,
            Some(wanted) => wanted.min(MOST_THREADS.max(cores())),
            None => cores(),
        };
        count.min(memory::most_threads())
    }
}

/// A wait that is expected to be short. It spins, then yields, and in the end sleeps.
///
/// The awaited thread may have lost its core to another program. A yield lets it have this one only
/// if it is queued here, while a core that sleeps draws it over.
pub(crate) struct Wait {
    spins: u32,
    /// Since the spinning ended.
    since: Option<Instant>,
    /// How long it yields.
    patience: Duration,
}

impl Wait {
    const SPINS: u32 = 256;
    const LONGEST_SLEEP: Duration = Duration::from_millis(1);

    pub fn new() -> Self {
        Self { spins: 0, since: None, patience: YIELD_BEFORE_SLEEPING }
    }

    /// Waits a moment, or else says how long the caller should sleep before it looks again.
    #[inline]
    pub fn a_moment(&mut self) -> Option<Duration> {
        if self.spins < Self::SPINS && !cfg!(test) {
            self.spins += 1;
            std::hint::spin_loop();
            return None;
        }
        let waited = self.since.get_or_insert_with(Instant::now).elapsed();
        // Under the tests' scheduler no sleep times out, and no clock may have a say.
        if waited < self.patience || cfg!(test) {
            thread::yield_now();
            return None;
        }
        Some((waited / 4).min(Self::LONGEST_SLEEP))
    }
}

const IDLE: u8 = 0;
const OFFERED: u8 = 1;
const WORKING: u8 = 2;
const DISMISSED: u8 = 3;

type SharedWork<'a> = &'a (dyn Fn(usize) + Sync + 'a);

#[derive(Default)]
struct Mailbox {
    state: AtomicU8,
    job: Mutex<Option<SharedWork<'static>>>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

struct Helper {
    mailbox: Arc<CachePadded<Mailbox>>,
    thread: JoinHandle<()>,
}

/// Its threads start when they are first needed, and end with it.
pub(crate) struct ThreadPool {
    threads: Threads,
    helpers: Vec<Helper>,
    /// When the helpers were started.
    forks: usize,
}

impl ThreadPool {
    pub fn new(threads: Threads) -> Self {
        Self { threads, helpers: Vec::new(), forks: 0 }
    }

    /// A child has their handles but not their threads, and must neither wait for them nor free them.
    fn forget_helpers_after_a_fork(&mut self) {
        if std::mem::replace(&mut self.forks, forks()) != self.forks {
            self.helpers.drain(..).for_each(std::mem::forget);
        }
    }

    /// How many threads, the caller included, to put on so much work if each needs `least` of it.
    pub fn size_for(&mut self, work: usize, least: usize) -> usize {
        let useful = if self.threads.is_eager { work } else { work / least };
        if useful <= 1 {
            return 1;
        }
        let size = useful.min(self.threads.count());
        self.forget_helpers_after_a_fork();
        while self.helpers.len() + 1 < size {
            count_forks();
            let (mailbox, index) = (Arc::<CachePadded<Mailbox>>::default(), self.helpers.len() + 1);
            let own = Arc::clone(&mailbox);
            match thread::Builder::new().spawn(move || own.serve(index)) {
                Ok(thread) => self.helpers.push(Helper { mailbox, thread }),
                Err(_) => self.threads.wanted = NonZeroUsize::new(index),
            }
            if self.threads.count() == index {
                return index;
            }
        }
        size
    }

    pub fn is_eager(&self) -> bool {
        self.threads.is_eager
    }

    /// Calls `work` for each item on a thread of its own. There are at most [`ThreadPool::size_for`] items.
    ///
    /// A helper that has not started when the first item's call returns is left out. So the calls must
    /// draw on one supply of work.
    pub fn share<T: Send>(&mut self, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        if let [only] = items {
            return work(0, only);
        }
        // After a fork there may be fewer than there have been.
        let helpers = &self.helpers[..self.helpers.len().min(items.len() - 1)];
        let items: Vec<_> =
            items.iter_mut().map(|item| CachePadded::new(Mutex::new(item))).collect();
        let job = |index: usize| work(index, &mut lock(&items[index]));
        // SAFETY: only the lifetime changes. `recall` ends each helper's use of the job, and nothing
        // between the offer and there can unwind.
        let lent = unsafe { std::mem::transmute::<SharedWork<'_>, SharedWork<'static>>(&job) };
        for Helper { mailbox, thread } in helpers {
            *lock(&mailbox.job) = Some(lent);
            mailbox.state.store(OFFERED, Ordering::Release);
            thread.thread().unpark();
        }
        let own = panic::catch_unwind(AssertUnwindSafe(|| job(0)));
        helpers.iter().for_each(|helper| helper.mailbox.recall());
        if let Some(panic) = own.err().or_else(|| helpers.iter().find_map(Helper::take_panic)) {
            panic::resume_unwind(panic);
        }
    }

    /// Shares out items that are each worth a thread's while. `work` is also told whether its thread is
    /// the only one.
    pub fn for_each<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T, bool) + Sync,
    ) {
        let (threads, items) = (self.size_for(items.len(), 2), Mutex::new(items));
        let next = || lock(&items).next();
        self.share(&mut vec![(); threads], |_, ()| {
            std::iter::from_fn(next).for_each(|item| work(item, threads == 1));
        });
    }
}

impl Helper {
    fn take_panic(&self) -> Option<Box<dyn Any + Send>> {
        lock(&self.mailbox.panic).take()
    }
}

impl Mailbox {
    fn serve(&self, index: usize) {
        let for_a_job = || Wait { patience: YIELD_BEFORE_PARKING, ..Wait::new() };
        let mut wait = for_a_job();
        loop {
            match self.state.load(Ordering::Relaxed) {
                DISMISSED => return,
                OFFERED if self.moves(OFFERED, WORKING) => {
                    if let Some(job) = lock(&self.job).take()
                        && let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| job(index)))
                    {
                        *lock(&self.panic) = Some(panic);
                    }
                    self.state.store(IDLE, Ordering::Release);
                    wait = for_a_job();
                }
                // The tests always park, where a wake-up could be lost.
                _ if !cfg!(test) && wait.a_moment().is_none() => {}
                _ => {
                    thread::park();
                    wait = for_a_job();
                }
            }
        }
    }

    /// Withdraws the offer, or waits for the helper that has taken it.
    fn recall(&self) {
        let mut wait = Wait::new();
        if self.moves(OFFERED, IDLE) {
            lock(&self.job).take();
        }
        while self.state.load(Ordering::Acquire) != IDLE {
            if let Some(time) = wait.a_moment() {
                thread::sleep(time);
            }
        }
    }

    fn moves(&self, from: u8, to: u8) -> bool {
        self.state.compare_exchange(from, to, Ordering::Acquire, Ordering::Relaxed).is_ok()
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.forget_helpers_after_a_fork();
        for Helper { mailbox, thread } in &self.helpers {
            mailbox.state.store(DISMISSED, Ordering::Relaxed);
            thread.thread().unpark();
        }
        // A helper catches the panics of its jobs, so there is none to pass on.
        self.helpers.drain(..).for_each(|helper| drop(helper.thread.join()));
    }
}

#[cfg(test)]
mod tests {
    use shuttle::sync::{Barrier, atomic::AtomicUsize};

    use super::*;
    use crate::platform::sync::explore;

    fn pool_of(count: usize) -> ThreadPool {
        let mut pool =
            ThreadPool::new(Threads { wanted: NonZeroUsize::new(count), is_eager: false });
        assert_eq!([pool.size_for(19, 10), pool.size_for(1000, 10)], [1, count]);
        pool
    }

    #[test]
    fn a_supply_of_work_is_done_just_once() {
        explore(300, || {
            let mut pool = pool_of(4);
            for _ in 0..3 {
                let (next, mut sums) = (AtomicUsize::new(0), [0; 4]);
                pool.share(&mut sums, |_, sum| {
                    while let number @ ..10 = next.fetch_add(1, Ordering::Relaxed) {
                        *sum += number;
                    }
                });
                assert_eq!(sums.iter().sum::<usize>(), 45);
            }
        });
    }

    #[test]
    fn no_helper_sleeps_through_an_offer() {
        explore(300, || {
            let (mut pool, all) = (pool_of(3), Barrier::new(3));
            for _ in 0..3 {
                let mut calls = [0; 3];
                pool.share(&mut calls, |_, calls| {
                    all.wait();
                    *calls += 1;
                });
                assert_eq!(calls, [1; 3]);
            }
        });
    }

    #[test]
    fn a_panic_in_a_helper_reaches_the_caller() {
        explore(5, || {
            let (mut pool, both) = (pool_of(2), Barrier::new(2));
            let work = |index: usize, (): &mut ()| {
                both.wait();
                assert_eq!(index, 0);
            };
            let shared = panic::catch_unwind(AssertUnwindSafe(|| pool.share(&mut [(); 2], work)));
            assert!(shared.is_err());
        });
    }
}
