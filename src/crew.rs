//! Threads that join the calling one for a job of a few microseconds or many seconds.
//!
//! This is not `rayon`, because a pass over tiles is too short for it. Here the caller works too, and
//! never waits for a thread that has not started. Helper `i` always gets item `i`, whose data is still in
//! its cache.

use std::{
    any::Any,
    num::NonZeroUsize,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, LazyLock, Mutex, PoisonError,
        atomic::{AtomicU8, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// Waking a parked thread takes longer than most gaps between jobs.
const SPIN_BEFORE_PARKING: Duration = Duration::from_micros(500);

/// More threads than cores only take turns, so a request is met up to this many, or the cores.
const MOST_THREADS: usize = 64;

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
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
        match self.wanted.map(NonZeroUsize::get) {
            Some(wanted @ ..=MOST_THREADS) => wanted,
            Some(wanted) => wanted.min(MOST_THREADS.max(cores())),
            None => cores(),
        }
    }
}

/// Keeps a value off the cache lines of others, which other threads write.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Apart<T>(pub T);

/// A wait that is expected to be short.
#[derive(Default)]
pub(crate) struct Spin(u32);

impl Spin {
    /// In the end it yields, for the awaited thread may need this core.
    #[inline]
    pub fn once(&mut self) {
        if self.0 < 256 {
            self.0 += 1;
            std::hint::spin_loop();
        } else {
            thread::yield_now();
        }
    }
}

const IDLE: u8 = 0;
const OFFERED: u8 = 1;
const WORKING: u8 = 2;
const DISMISSED: u8 = 3;

type Job<'a> = &'a (dyn Fn(usize) + Sync + 'a);

#[derive(Default)]
struct Post {
    state: AtomicU8,
    job: Mutex<Option<Job<'static>>>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

struct Helper {
    post: Arc<Apart<Post>>,
    thread: JoinHandle<()>,
}

/// Its threads start when they are first needed, and end with it.
pub(crate) struct Crew {
    threads: Threads,
    helpers: Vec<Helper>,
}

impl Crew {
    pub fn new(threads: Threads) -> Self {
        Self { threads, helpers: Vec::new() }
    }

    /// How many threads, the caller included, to put on so much work if each needs `least` of it.
    pub fn size_for(&mut self, work: usize, least: usize) -> usize {
        let useful = if self.threads.is_eager { work } else { work / least };
        if useful <= 1 {
            return 1;
        }
        let size = useful.min(self.threads.count());
        while self.helpers.len() + 1 < size {
            let (post, index) = (Arc::<Apart<Post>>::default(), self.helpers.len() + 1);
            let own = Arc::clone(&post);
            match thread::Builder::new().spawn(move || own.0.serve(index)) {
                Ok(thread) => self.helpers.push(Helper { post, thread }),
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

    /// Calls `work` for each item on a thread of its own. There are at most [`Crew::size_for`] items.
    ///
    /// A helper that has not started when the first item's call returns is left out. So the calls must
    /// draw on one supply of work.
    pub fn share<T: Send>(&mut self, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        if let [only] = items {
            return work(0, only);
        }
        let helpers = &self.helpers[..items.len() - 1];
        let items: Vec<_> = items.iter_mut().map(|item| Apart(Mutex::new(item))).collect();
        let job = |index: usize| work(index, &mut lock(&items[index].0));
        // SAFETY: only the lifetime changes. `recall` ends each helper's use of the job, and nothing
        // between the offer and there can unwind.
        let lent = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(&job) };
        for Helper { post, thread } in helpers {
            *lock(&post.0.job) = Some(lent);
            post.0.state.store(OFFERED, Ordering::Release);
            thread.thread().unpark();
        }
        let own = panic::catch_unwind(AssertUnwindSafe(|| job(0)));
        helpers.iter().for_each(|helper| helper.post.0.recall());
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
        lock(&self.post.0.panic).take()
    }
}

impl Post {
    fn serve(&self, index: usize) {
        let (mut idle_since, mut spin) = (Instant::now(), Spin::default());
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
                    (idle_since, spin) = (Instant::now(), Spin::default());
                }
                _ if idle_since.elapsed() < SPIN_BEFORE_PARKING => spin.once(),
                _ => {
                    thread::park();
                    idle_since = Instant::now();
                }
            }
        }
    }

    /// Withdraws the offer, or waits for the helper that has taken it.
    fn recall(&self) {
        let mut spin = Spin::default();
        if self.moves(OFFERED, IDLE) {
            lock(&self.job).take();
        }
        while self.state.load(Ordering::Acquire) != IDLE {
            spin.once();
        }
    }

    fn moves(&self, from: u8, to: u8) -> bool {
        self.state.compare_exchange(from, to, Ordering::Acquire, Ordering::Relaxed).is_ok()
    }
}

/// A panic is passed on to the crew's caller, so a poisoned lock needs no second one.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Crew {
    fn drop(&mut self) {
        for Helper { post, thread } in &self.helpers {
            post.0.state.store(DISMISSED, Ordering::Relaxed);
            thread.thread().unpark();
        }
        // A helper catches the panics of its jobs, so there is none to pass on.
        self.helpers.drain(..).for_each(|helper| drop(helper.thread.join()));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, atomic::AtomicUsize};

    use super::*;

    fn crew_of(count: usize) -> Crew {
        let mut crew = Crew::new(Threads { wanted: NonZeroUsize::new(count), is_eager: false });
        assert_eq!([crew.size_for(19, 10), crew.size_for(1000, 10)], [1, count]);
        crew
    }

    #[test]
    fn a_supply_of_work_is_done_just_once() {
        let mut crew = crew_of(4);
        for _ in 0..2000 {
            let (next, mut sums) = (AtomicUsize::new(0), [0; 4]);
            crew.share(&mut sums, |_, sum| {
                while let number @ ..100 = next.fetch_add(1, Ordering::Relaxed) {
                    *sum += number;
                }
            });
            assert_eq!(sums.iter().sum::<usize>(), 4950);
        }
    }

    #[test]
    fn a_panic_in_a_helper_reaches_the_caller() {
        let (mut crew, both) = (crew_of(2), Barrier::new(2));
        let work = |index: usize, (): &mut ()| {
            both.wait();
            assert_eq!(index, 0);
        };
        assert!(panic::catch_unwind(AssertUnwindSafe(|| crew.share(&mut [(); 2], work))).is_err());
    }
}
