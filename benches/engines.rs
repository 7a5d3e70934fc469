//! Each engine that can do it, and the automatic choice, on each kind of work,
//! from a pattern in memory to its population.

use criterion::{Criterion, SamplingMode};
use sparselife::{
    Builtin, EngineKind, Pattern, Point, Settings, Soup, Stop, Topology, UBig, Universe,
};

struct Workload {
    name: &'static str,
    pattern: Pattern,
    generations: UBig,
    /// Those that take it, and end within seconds.
    engines: &'static [EngineKind],
}

fn builtin(name: &str) -> Pattern {
    Builtin::find(name).unwrap().pattern()
}

/// 400 gliders and LWSSes in all four headings, too far apart to meet.
fn fleet() -> Pattern {
    let ships = [builtin("glider"), builtin("lwss")];
    let cells = (0..400).flat_map(|index: i32| {
        let (left, top) = (index % 20 * 1013, index / 20 * 1013);
        let (across, down) = (1 - (index & 2), 1 - (index >> 1 & 2));
        let cells = ships[index as usize % 2].cells();
        cells.map(move |Point { x, y }| Point::new(x * across + left, y * down + top))
    });
    Pattern::from_cells(cells).unwrap()
}

fn workloads() -> [Workload; 7] {
    use EngineKind::{Cells, HashLife, Tiles};
    let soup = |size: &str| Soup::new(size.parse().unwrap(), 1).unwrap().pattern();
    let torus = soup("250x250").with_topology(Topology::Torus("250x250".parse().unwrap())).unwrap();
    let workload = |name, pattern, generations: u128, engines| Workload {
        name,
        pattern,
        generations: generations.into(),
        engines,
    };
    [
        workload("fleet", fleet(), 400, &[Cells, Tiles, HashLife]),
        workload("methuselah", builtin("acorn"), 5206, &[Cells, Tiles, HashLife]),
        workload("soup", soup("1024x1024"), 16, &[Cells, Tiles, HashLife]),
        workload("torus", torus.clone(), 200, &[Cells, Tiles]),
        workload("ash", soup("512x512"), 100_000, &[Tiles, HashLife]),
        workload("far-gun", builtin("gosper-glider-gun"), 10u128.pow(30), &[HashLife]),
        workload("far-torus", torus, 10u128.pow(30), &[]),
    ]
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for Workload { name, pattern, generations, engines } in workloads() {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for engine in engines.iter().copied().map(Some).chain([None]) {
            let mut settings = Settings::default();
            settings.engine = engine;
            let label = engine.map_or("auto".to_owned(), |engine| engine.to_string());
            group.bench_function(label, |bencher| {
                bencher.iter(|| {
                    let mut universe = Universe::with_settings(pattern.clone(), settings).unwrap();
                    assert_eq!(universe.advance(generations.clone()), Stop::Reached);
                    universe.population()
                });
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
