//! Soups a second on one thread: a search, the general `fate` of each soup, and only stepping each as far as it lives.

use std::num::NonZeroUsize;

use criterion::{Criterion, SamplingMode, Throughput};
use sparselife::{
    FateFinder, HashSoup, Pattern, Settings, Size, Soup, Topology, Universe,
    search::{SoupSearch, SoupSettings},
};

/// Enough for some replicators, and for the search to learn the common objects.
const SOUPS: u64 = 10_000;

fn soup(soups: &SoupSettings, seed: u64) -> Pattern {
    let soup = match &soups.ids {
        Some(ids) => HashSoup::new(ids.symmetry, format!("{}{seed}", ids.root)).pattern(),
        None => Soup::new(soups.size, seed).unwrap().pattern(),
    };
    soup.with_rule(soups.rule).with_topology(soups.topology).unwrap()
}

fn compare(criterion: &mut Criterion, name: &str, soups: &SoupSettings) {
    let mut settings = Settings::default();
    settings.threads = NonZeroUsize::new(1);
    let lifespans = || {
        let (mut search, mut all) =
            (SoupSearch::new(soups.clone(), (0..SOUPS).into()).unwrap(), Vec::new());
        search.settings = settings;
        search.run(|soup| all.push(soup.settles_at.clone())).unwrap();
        all
    };
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(SOUPS));
    group.bench_function("search", |bencher| bencher.iter(lifespans));
    group.bench_function("fate", |bencher| {
        let mut finder = FateFinder::default();
        (finder.settings, finder.max_population) = (settings, Some(soups.max_population.clone()));
        bencher
            .iter(|| (0..SOUPS).for_each(|seed| assert!(finder.find(&soup(soups, seed)).is_ok())));
    });
    group.bench_function("stepping", |bencher| {
        let lifespans = lifespans();
        bencher.iter(|| {
            for (seed, lifespan) in (0..).zip(&lifespans) {
                let mut universe = Universe::with_settings(soup(soups, seed), settings).unwrap();
                assert_eq!(universe.advance(lifespan.clone().unwrap_or_default()), Ok(()));
            }
        });
    });
    group.finish();
}

fn main() {
    let criterion = &mut Criterion::default().sample_size(10).configure_from_args();
    let usual = SoupSettings::new(Size::new(16, 16).unwrap());
    for (name, rule) in [
        ("life", "Life"),
        ("highlife", "HighLife"),
        ("lowdeath", "B368/S238"),
        ("move", "B368/S245"),
    ] {
        let mut soups = usual.clone();
        soups.rule = rule.parse().unwrap();
        compare(criterion, name, &soups);
    }
    let mut torus = usual;
    torus.topology = Topology::Torus(Size::new(64, 64).unwrap());
    compare(criterion, "life-torus-64", &torus);
    for symmetry in ["C1", "C2_1", "C4_1", "D2_+1", "D4_x1", "D8_1", "1x256"] {
        compare(
            criterion,
            symmetry,
            &SoupSettings::hashed("k_abc".parse().unwrap(), symmetry.parse().unwrap()),
        );
    }
    criterion.final_summary();
}
