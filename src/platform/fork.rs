//! Tells a process that it has been forked, and so has lost all its other threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static FORKS: AtomicUsize = AtomicUsize::new(0);

/// It differs from a parent's to its child's, once [`count_forks`] has been called.
#[inline]
pub(super) fn forks() -> usize {
    FORKS.load(Relaxed)
}

/// To ask for the process's id instead would put a system call into every pass.
pub(super) fn count_forks() {
    #[cfg(unix)]
    {
        extern "C" fn in_the_child() {
            FORKS.fetch_add(1, Relaxed);
        }
        static ONCE: std::sync::Once = std::sync::Once::new();
        // SAFETY: the handler only adds to an atomic, which a child may do.
        ONCE.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_the_child)) });
    }
}
