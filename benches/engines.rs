//! Each engine on each kind of work, from a pattern in memory to its population.

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use sparselife::{Builtin, EngineKind, Pattern, Point, Settings, Soup, Stop, Topology, Universe};

struct Workload {
    name: &'static str,
    pattern: Pattern,
    generations: u64,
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

fn workloads() -> [Workload; 4] {
    let soup = |size: &str| Soup::new(size.parse().unwrap(), 1).unwrap().pattern();
    let torus = Topology::Torus("250x250".parse().unwrap());
    [
        Workload { name: "fleet", pattern: fleet(), generations: 400 },
        Workload { name: "methuselah", pattern: builtin("acorn"), generations: 5206 },
        Workload { name: "soup", pattern: soup("1024x1024"), generations: 16 },
        Workload {
            name: "torus",
            pattern: soup("250x250").with_topology(torus).unwrap(),
            generations: 200,
        },
    ]
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for Workload { name, pattern, generations } in workloads() {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(generations));
        for engine in [EngineKind::Cells, EngineKind::Tiles] {
            let mut settings = Settings::default();
            settings.engine = Some(engine);
            group.bench_function(BenchmarkId::from_parameter(engine), |bencher| {
                bencher.iter(|| {
                    let mut universe = Universe::with_settings(pattern.clone(), settings).unwrap();
                    assert_eq!(universe.advance(generations), Stop::Reached);
                    universe.population()
                });
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
