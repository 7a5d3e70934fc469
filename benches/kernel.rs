//! The kernel alone, on one window in registers: the ceiling for any engine.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use sparselife::{Rule, VectorPath, unstable::step_window};

const GENERATIONS: u32 = 1000;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    // The kernel has no branch, so the cells do not matter.
    let rows = [0x0123_4567_89AB_CDEF; 64];
    for (name, rule) in [("life", Rule::LIFE), ("any-rule", "Day & Night".parse().unwrap())] {
        let mut group = criterion.benchmark_group(format!("kernel/{name}"));
        group.throughput(Throughput::Elements(64 * 64 * u64::from(GENERATIONS)));
        for path in VectorPath::available() {
            group.bench_function(BenchmarkId::from_parameter(path), |bencher| {
                bencher.iter(|| step_window(black_box(&rows), black_box(rule), GENERATIONS, path));
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
