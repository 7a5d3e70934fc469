//! Hints to bring memory near before it is needed. They do nothing on other CPUs than x86-64.

/// Asks for the cache line in which a value starts.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_byte(value, 0);
}

/// Asks for every cache line of a value, however it is aligned.
#[inline(always)]
pub(crate) fn prefetch_all<T>(value: &T) {
    for line in 0..size_of::<T>().div_ceil(64) {
        prefetch_byte(value, 64 * line);
    }
    prefetch_byte(value, size_of::<T>() - 1);
}

/// Asks for the memory that a list will soon grow into.
#[inline(always)]
pub(crate) fn prefetch_beyond<T>(list: &[T]) {
    if let Some(last) = list.last() {
        (8..12).for_each(|line| prefetch_byte(last, 64 * line));
    }
}

#[inline(always)]
fn prefetch_byte<T>(value: &T, offset: usize) {
    let address = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, and never faults. Every x86-64 has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
