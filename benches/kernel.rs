//! The kernel alone, on one window in the first cache: the ceiling for any engine. Beside it, what the
//! whole engine makes of that on a young soup, under Life and under each family of rules.

use std::{hint::black_box, num::NonZeroUsize};

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};
use sparselife::{
    EngineKind, Settings, Universe, VectorPath,
    unstable::{step_window, workload},
};

const GENERATIONS: u32 = 1000;

/// Early on, next to nothing sleeps.
const SOUP_SIDE: u16 = 2048;
const SOUP_GENERATIONS: u16 = 200;

/// One for each circuit, but for Wolfram's: under those a soup is soon still.
const RULES: [(&str, &str); 8] = [
    ("life", "B3/S23"),
    ("totalistic", "B34/S34"),
    ("tlife", "tlife"),
    ("leaplife", "LeapLife"),
    ("isotropic", "B2-a3ceiy4aqz5-jk/S01c2-n3-ae4ity6ak"),
    ("hexagonal", "B2/S34H"),
    ("von-neumann", "B13/S012V"),
    (
        "map",
        "MAPFixMvpd8RIYvcbURWeOJu2Yd0mDcHy1ktY5u4o1SqLGbTNoExzfV9akPhmJw3jAe7yKsXgZ6DlCr0tMBnIQfHQ",
    ),
];

/// So few generations that next to nothing sleeps under any of the rules.
const DENSE_GENERATIONS: u16 = 48;

fn dense_soups(criterion: &mut Criterion) {
    let (mut group, mut settings) = (criterion.benchmark_group("dense-soup"), Settings::default());
    (settings.engine, settings.threads) = (Some(EngineKind::Tiles), NonZeroUsize::new(1));
    group.throughput(Throughput::Elements(
        u64::from(SOUP_SIDE).pow(2) * u64::from(DENSE_GENERATIONS),
    ));
    for (name, rule) in RULES {
        let soup = workload::torus(SOUP_SIDE).with_rule(rule.parse().unwrap());
        let loaded = || {
            let mut universe = Universe::with_settings(soup.clone(), settings).unwrap();
            assert_eq!(universe.advance(8), Ok(()));
            universe
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                loaded,
                |universe| universe.advance(DENSE_GENERATIONS),
                BatchSize::LargeInput,
            );
        });
    }
    group.finish();
}

/// From a rule's text to its first step. Two rules take turns, so that no circuit is kept.
fn new_rules(criterion: &mut Criterion) {
    criterion.bench_function("two-new-rules", |bencher| {
        let step =
            |at: usize| step_window(&[1; 64], RULES[at].1.parse().unwrap(), 1, VectorPath::best());
        bencher.iter(|| [4, 7].map(step));
    });
}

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
    dense_soups(&mut criterion);
    new_rules(&mut criterion);
    criterion.final_summary();
}
