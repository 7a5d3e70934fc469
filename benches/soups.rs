//! Soups of 16×16 a second on one thread: their fates, and beside that only stepping each as far as it
//! lives, which no search can do without.

use std::num::NonZeroUsize;

use criterion::{Criterion, SamplingMode, Throughput};
use sparselife::{
    FateFinder, Pattern, Settings, Size, Soup, Topology, Universe, search::SoupSettings,
};

const SOUPS: u64 = 2000;

fn search(criterion: &mut Criterion, name: &str, rule: &str, topology: Topology) {
    let soup = |seed| -> Pattern {
        let soup = Soup::new(Size::new(16, 16).unwrap(), seed).unwrap().pattern();
        soup.with_rule(rule.parse().unwrap()).with_topology(topology).unwrap()
    };
    let mut settings = Settings::default();
    settings.threads = NonZeroUsize::new(1);
    let mut finder = FateFinder::default();
    finder.settings = settings;
    // Without it, HighLife's few replicators take nearly all the time.
    finder.max_population = Some(SoupSettings::new(Size::new(16, 16).unwrap()).max_population);
    let mut lifespans =
        || (0..SOUPS).map(|seed| finder.find(&soup(seed)).unwrap().settles_at).collect();

    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(SOUPS));
    group.bench_function("fate", |bencher| bencher.iter(&mut lifespans));
    let lifespans: Vec<_> = lifespans();
    group.bench_function("stepping", |bencher| {
        bencher.iter(|| {
            for (seed, lifespan) in (0..).zip(&lifespans) {
                let mut universe = Universe::with_settings(soup(seed), settings).unwrap();
                assert_eq!(universe.advance(lifespan.clone().unwrap_or_default()), Ok(()));
            }
        });
    });
    group.finish();
}

fn main() {
    let criterion = &mut Criterion::default().sample_size(10).configure_from_args();
    search(criterion, "life", "Life", Topology::Plane);
    search(criterion, "highlife", "HighLife", Topology::Plane);
    search(criterion, "life-torus-64", "Life", Topology::Torus(Size::new(64, 64).unwrap()));
    criterion.final_summary();
}
