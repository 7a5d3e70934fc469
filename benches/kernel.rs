//! The kernel alone, on one window in the first cache: the ceiling for any engine. Beside it, what the
//! whole engine makes of that on a young soup.

use std::{hint::black_box, num::NonZeroUsize};

use criterion::{BenchmarkId, Criterion, Throughput};
use sparselife::{
    Settings, Universe, VectorPath,
    unstable::{step_window, workload},
};

const GENERATIONS: u32 = 1000;

/// Early on, next to nothing sleeps.
const SOUP_SIDE: u16 = 2048;
const SOUP_GENERATIONS: u16 = 200;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    // The kernel has no branch, so the cells do not matter.
    let rows = [0x0123_4567_89AB_CDEF; 64];
    for (name, rule) in [("life", "B3/S23"), ("highlife", "B36/S23"), ("any-rule", "B34/S34")] {
        let (mut group, rule) =
            (criterion.benchmark_group(format!("kernel/{name}")), rule.parse().unwrap());
        group.throughput(Throughput::Elements(64 * 64 * u64::from(GENERATIONS)));
        for path in VectorPath::available() {
            group.bench_function(BenchmarkId::from_parameter(path), |bencher| {
                bencher.iter(|| step_window(black_box(&rows), black_box(rule), GENERATIONS, path));
            });
        }
        group.finish();
    }

    let (mut group, soup) = (criterion.benchmark_group("young-soup"), workload::soup(SOUP_SIDE));
    group.throughput(Throughput::Elements(
        u64::from(SOUP_SIDE).pow(2) * u64::from(SOUP_GENERATIONS),
    ));
    for path in VectorPath::available() {
        for (name, threads) in [("one-thread", NonZeroUsize::new(1)), ("all-threads", None)] {
            let mut settings = Settings::default();
            (settings.vector_path, settings.threads) = (Some(path), threads);
            group.bench_function(BenchmarkId::new(name, path), |bencher| {
                bencher.iter(|| {
                    let mut universe = Universe::with_settings(soup.clone(), settings).unwrap();
                    assert_eq!(universe.advance(SOUP_GENERATIONS), Ok(()));
                });
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
