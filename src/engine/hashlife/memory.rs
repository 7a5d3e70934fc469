//! Fresh memory for a table. Its first touch is slow enough to be worth sharing out.

use crate::platform::{
    ThreadPool,
    pages::{HUGE_PAGE, on_huge_pages},
};

const BYTES_PER_PIECE: usize = 32 << 10;

/// Adds default values up to a length. What is reserved beyond that is not touched.
pub(super) fn lengthen<T: Default + Send>(values: &mut Vec<T>, len: usize, pool: &mut ThreadPool) {
    if len > values.capacity() {
        values.reserve_exact(len + len / 4 - values.len());
    }
    fill(values, len, BYTES_PER_PIECE, pool);
}

/// Default values that will be read in random order. Linux fills a huge page for the thread that touches
/// it first, while any other would wait, so each takes whole pages.
pub(super) fn for_random_access<T: Default + Send>(len: usize, pool: &mut ThreadPool) -> Vec<T> {
    let mut values = on_huge_pages(len);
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
