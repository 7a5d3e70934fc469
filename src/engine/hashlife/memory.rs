//! Fresh memory for a table. Its first touch is slow enough to be worth sharing out.

use crate::platform::ThreadPool;

const BYTES_PER_PIECE: usize = 32 << 10;

/// Linux fills a huge page for the thread that touches it first, while any other would wait.
const HUGE_PAGE: usize = 2 << 20;

/// Adds default values up to a length. What is reserved beyond that is not touched.
pub(super) fn lengthen<T: Default + Send>(values: &mut Vec<T>, len: usize, pool: &mut ThreadPool) {
    if len > values.capacity() {
        values.reserve_exact(len + len / 4 - values.len());
    }
    fill(values, len, BYTES_PER_PIECE, pool);
}

/// Default values that will be read in random order, so that huge pages spare most misses of the TLB.
pub(super) fn for_random_access<T: Default + Send>(len: usize, pool: &mut ThreadPool) -> Vec<T> {
    let mut values = Vec::<T>::with_capacity(len);
    #[cfg(target_os = "linux")]
    {
        let start = values.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let bytes @ HUGE_PAGE.. = (len * size_of::<T>()).saturating_sub(skipped) {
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
    fill(&mut values, len, HUGE_PAGE, pool);
    values
}

fn fill<T: Default + Send>(
    values: &mut Vec<T>,
    len: usize,
    bytes_per_piece: usize,
    pool: &mut ThreadPool,
) {
    let more = len - values.len();
    let pieces = values.spare_capacity_mut()[..more].chunks_mut(bytes_per_piece / size_of::<T>());
    pool.for_each(pieces, |piece, _| {
        piece.iter_mut().for_each(|value| _ = value.write(T::default()))
    });
    // SAFETY: `for_each` returns only when every piece is written.
    unsafe { values.set_len(len) };
}
