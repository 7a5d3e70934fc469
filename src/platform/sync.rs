//! What threads hand work over with.
//!
//! In the library's unit tests these are `shuttle`'s, whose seeded scheduler chooses the next thread at
//! every use. So a unit test that runs an engine must do so inside [`explore`].

use std::sync::PoisonError;

#[cfg(not(test))]
pub(crate) use std::{
    sync::{Condvar, Mutex, MutexGuard, atomic},
    thread,
};

#[cfg(test)]
pub(crate) use shuttle::{
    sync::{Condvar, Mutex, MutexGuard, atomic},
    thread,
};

/// A panic is passed on to whoever waits for the thread, so a poisoned lock needs no second one.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says whether the system gave a thread.
pub(crate) fn spawn_in<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> bool {
    #[cfg(not(test))]
    return thread::Builder::new().spawn_scoped(scope, work).is_ok();
    #[cfg(test)]
    {
        scope.spawn(work);
        true
    }
}

/// Runs a test under so many schedules of each of two kinds: those that change thread at random, and
/// those that let one thread get far ahead. It fails on a deadlock, and on a schedule that does not end.
///
/// `SCHEDULES` in the environment asks for so many times more.
#[cfg(test)]
pub(crate) fn explore(schedules: usize, test: impl Fn() + Clone + Send + Sync + 'static) {
    use shuttle::{
        Config, FailurePersistence, MaxSteps, Runner,
        scheduler::{PctScheduler, RandomScheduler},
    };
    const SEED: u64 = 1970;
    const CHANGES_OF_PRIORITY: usize = 5;

    let times = std::env::var("SCHEDULES").map_or(1, |times| times.parse().unwrap());
    let mut config = Config::new();
    config.stack_size = 1 << 20;
    config.max_steps = MaxSteps::FailAfter(3_000_000);
    config.failure_persistence = FailurePersistence::None;
    config.silence_warnings = true;
    let random = RandomScheduler::new_from_seed(SEED, schedules * times);
    Runner::new(random, config.clone()).run(test.clone());
    let uneven = PctScheduler::new_from_seed(SEED, CHANGES_OF_PRIORITY, schedules * times);
    Runner::new(uneven, config).run(test);
}

/// Runs a test that has no use for other schedules.
#[cfg(test)]
pub(crate) fn in_one_schedule(test: impl Fn() + Send + Sync + 'static) {
    let mut config = shuttle::Config::new();
    (config.stack_size, config.max_steps) = (8 << 20, shuttle::MaxSteps::None);
    config.silence_warnings = true;
    shuttle::Runner::new(shuttle::scheduler::RoundRobinScheduler::new(1), config).run(test);
}
