//! The system's allocator, with a meter that is off until it is asked for.
//!
//! A process's resident size cannot tell the engines apart, since its peak never falls. Allocators that
//! always count, such as `peak_alloc`, would put locked instructions into every allocation of every run.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
};

static IS_ON: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// Does the work, and gives the most bytes that it had allocated at once.
pub fn peak_of(work: impl FnOnce()) -> u64 {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_ON.store(true, Relaxed);
    work();
    IS_ON.store(false, Relaxed);
    PEAK.load(Relaxed) as u64
}

fn count(bytes: isize) {
    if IS_ON.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed).wrapping_add(bytes), Relaxed);
    }
}

/// The binary makes it the global allocator, so that a user of the library keeps their own.
pub struct Metered;

// SAFETY: every call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the same contract, and the block came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps the same contract, and the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Under a limit, large blocks go back to the system as they are freed. By itself glibc comes to
/// keep those of up to 32 MB, which is faster. It would also reserve 64 MB of addresses a thread.
#[cfg_attr(not(target_env = "gnu"), allow(unused_variables, reason = "only glibc is tuned"))]
pub fn tune_the_allocator(max_memory: Option<u64>) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: it only sets a number, under the allocator's own lock.
        let set = |option, value| unsafe { libc::mallopt(option, value) };
        if let Some(addresses) = super::memory::address_limit() {
            set(libc::M_ARENA_MAX, (addresses >> 30).clamp(1, 1024) as i32);
        }
        if max_memory.is_some() || super::memory::is_restricted() {
            set(libc::M_MMAP_THRESHOLD, 256 << 10);
        }
    }
}
