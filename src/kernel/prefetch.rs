//! A hint to bring memory near before it is needed.

/// Asks for each cache line of a value, which is taken to be aligned if its size is a power of two.
/// It does nothing on other CPUs than x86-64.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let may_straddle = !size_of::<T>().is_power_of_two();
        let last_byte = may_straddle.then_some(size_of::<T>() - 1);
        for offset in (0..size_of::<T>()).step_by(64).chain(last_byte) {
            let address = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
            // SAFETY: a prefetch is only a hint, and never faults. Every x86-64 has the instruction.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
