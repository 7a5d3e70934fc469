//! Reading an RLE file: as far as a pattern, and on into an engine with one step.

use criterion::{Criterion, Throughput};
use sparselife::{
    Stop, Universe,
    format::{self, Format, ReadOptions, WriteOptions},
    unstable::workload,
};

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let folder = tempfile::tempdir().unwrap();
    let mut ash = Universe::new(workload::soup(4096)).unwrap();
    assert_eq!(ash.advance(5000u16), Stop::Reached);
    for (name, pattern) in [
        ("soup", workload::soup(4096)),
        ("ash", ash.snapshot()),
        ("fleet", workload::fleet(20_000, 316_228)),
    ] {
        let file = folder.path().join(name);
        format::save(&pattern, &WriteOptions::new(Format::Rle), &file).unwrap();
        let load = || format::load(&file, &ReadOptions::default()).unwrap().pattern;

        let mut group = criterion.benchmark_group(format!("load/{name}"));
        group.throughput(Throughput::BytesDecimal(file.metadata().unwrap().len()));
        group.bench_function("pattern", |bencher| bencher.iter(load));
        group.bench_function("first-step", |bencher| {
            bencher.iter(|| assert_eq!(Universe::new(load()).unwrap().advance(1u8), Stop::Reached));
        });
        group.finish();
    }
    criterion.final_summary();
}
