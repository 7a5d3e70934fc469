//! What objects, boxes and events cost, each beside the plain run to the same generation; and what
//! `identify` and `collide` do.

use criterion::{Criterion, criterion_group, criterion_main};
use sparselife::{Collider, ObjectFinder, Pattern, Rotation, Run, RunOptions, Size, Soup, UBig};

fn finished(start: &Pattern, options: &RunOptions) -> Run {
    let mut run = Run::new(start.clone(), options).unwrap();
    run.finish().unwrap();
    run
}

fn starts() -> [(&'static str, Pattern, UBig); 3] {
    let (far, builtin) = (UBig::from(10u8).pow(30), |name| Pattern::builtin(name).unwrap());
    let soup = Soup::new(Size::new(500, 500).unwrap(), 0).unwrap().pattern();
    [
        ("gun", builtin("gosper-glider-gun"), far.clone()),
        ("acorn", builtin("acorn"), far),
        ("soup", soup, 5000u32.into()),
    ]
}

fn boxes_and_objects(criterion: &mut Criterion) {
    for (name, start, generations) in starts() {
        let plain = RunOptions::new(generations);
        let [mut envelope, mut core, mut until] = [(); 3].map(|()| plain.clone());
        (envelope.envelope, core.core, until.until) =
            (true, true, vec!["population=0".parse().unwrap()]);
        for (job, options) in
            [("plain", &plain), ("envelope", &envelope), ("core", &core), ("until", &until)]
        {
            criterion.bench_function(&format!("{name}/{job}"), |bencher| {
                bencher.iter(|| finished(&start, options))
            });
        }
        let objects = || {
            ObjectFinder::default()
                .find(&finished(&start, &plain).universe().snapshot())
                .unwrap()
                .count()
        };
        criterion.bench_function(&format!("{name}/objects"), |bencher| bencher.iter(objects));
    }
}

fn contact(criterion: &mut Criterion) {
    let glider = Pattern::builtin("glider").unwrap();
    let far = glider.rotate(Rotation::Half).unwrap().shift(10u64.pow(12), 10u64.pow(12)).unwrap();
    let (both, until) =
        (glider.union(&far).unwrap(), RunOptions::until("contact".parse().unwrap()));
    let plain = RunOptions::new(finished(&both, &until).universe().generation().clone());
    for (job, options) in [("plain", &plain), ("contact", &until)] {
        criterion.bench_function(&format!("two-gliders/{job}"), |bencher| {
            bencher.iter(|| finished(&both, options))
        });
    }
}

fn figures_and_collisions(criterion: &mut Criterion) {
    let builtin = |name| Pattern::builtin(name).unwrap();
    for name in ["pentadecathlon", "gosper-glider-gun"] {
        let pattern = builtin(name);
        criterion
            .bench_function(&format!("{name}/fate"), |bencher| bencher.iter(|| pattern.fate()));
        criterion.bench_function(&format!("{name}/identify"), |bencher| {
            bencher.iter(|| pattern.identify())
        });
    }
    for name in ["glider", "lwss"] {
        let (glider, other) = (builtin("glider"), builtin(name));
        let all = || Vec::from_iter(Collider::default().collide(&glider, &other).unwrap());
        criterion
            .bench_function(&format!("glider-and-{name}/collide"), |bencher| bencher.iter(all));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(std::time::Duration::from_millis(200))
        .measurement_time(std::time::Duration::from_secs(1));
    targets = boxes_and_objects, contact, figures_and_collisions
}
criterion_main!(benches);
