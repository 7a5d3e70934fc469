//! How the time grows with the live area and falls with the threads, from a pattern in memory to its
//! population.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use criterion::{Criterion, SamplingMode};
use sparselife::{
    EngineKind, Pattern, Settings, Universe,
    unstable::workload::{fleet, soup},
};

struct Case {
    name: String,
    pattern: Pattern,
    settings: Settings,
}

fn compare(criterion: &mut Criterion, name: &str, generations: u32, cases: [Case; 2]) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for Case { name, pattern, settings } in cases {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let mut universe = Universe::with_settings(pattern.clone(), settings).unwrap();
                assert_eq!(universe.advance(generations), Ok(()));
                universe.population()
            });
        });
    }
    group.finish();
}

fn by_default(size: impl ToString, pattern: Pattern) -> Case {
    Case { name: size.to_string(), pattern, settings: Settings::default() }
}

fn by_threads(engine: EngineKind, pattern: &Pattern) -> [Case; 2] {
    [("one", NonZeroUsize::new(1)), ("all", None)].map(|(name, threads)| {
        let mut case = by_default(name, pattern.clone());
        (case.settings.engine, case.settings.threads) = (Some(engine), threads);
        case
    })
}

fn main() {
    let criterion = &mut Criterion::default().sample_size(10).configure_from_args();
    compare(criterion, "area/soup", 1000, [1300, 4100].map(|side| by_default(side, soup(side))));
    for generations in [10_000, 1 << 20] {
        let fleets = [(2000, 100_000), (20_000, 316_228)];
        let fleets = fleets.map(|(ships, side)| by_default(ships, fleet(ships, side)));
        compare(criterion, &format!("area/fleet-for-{generations}"), generations, fleets);
    }
    threads(criterion, "threads");
    while_a_core_is_taken(|| threads(criterion, "one-core-taken"));
    criterion.final_summary();
}

fn threads(criterion: &mut Criterion, group: &str) {
    for (side, generations) in
        [(64, 10_000), (256, 10_000), (1024, 10_000), (4096, 1000), (4096, 10_000)]
    {
        let name = format!("{group}/tiles/soup-{side}-for-{generations}");
        compare(criterion, &name, generations, by_threads(EngineKind::Tiles, &soup(side)));
    }
    let cases = by_threads(EngineKind::HashLife, &fleet(2000, 100_000));
    compare(criterion, &format!("{group}/hashlife/fleet"), 1 << 20, cases);
}

fn while_a_core_is_taken(work: impl FnOnce()) {
    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let rival = thread::spawn(|| while !std::hint::black_box(&IS_OVER).load(Relaxed) {});
    work();
    IS_OVER.store(true, Relaxed);
    rival.join().unwrap();
}
