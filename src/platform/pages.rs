//! Memory that will be read in random order, where huge pages spare most misses of the TLB.

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// An empty list with room for so many.
pub(crate) fn on_huge_pages<T>(capacity: usize) -> Vec<T> {
    let values = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        let start = values.as_ptr().cast::<u8>().cast_mut();
        let skipped = start.align_offset(HUGE_PAGE);
        if let bytes @ HUGE_PAGE.. = (capacity * size_of::<T>()).saturating_sub(skipped) {
            // SAFETY: the range lies in the allocation, and this advice changes none of its contents.
            unsafe {
                libc::madvise(
                    start.add(skipped).cast(),
                    bytes - bytes % HUGE_PAGE,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
    }
    values
}

/// As [`Vec::reserve`].
#[inline]
pub(crate) fn reserve_on_huge_pages<T>(values: &mut Vec<T>, more: usize) {
    if values.len() + more > values.capacity() {
        let mut larger = on_huge_pages(2 * (values.len() + more));
        larger.append(values);
        *values = larger;
    }
}
