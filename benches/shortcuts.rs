//! What the shortcuts cost beside the case that each is measured against: any ship beside gliders, and a large
//! finite grid beside the plane.

use criterion::{Criterion, criterion_group, criterion_main};
use sparselife::{Pattern, Size, Topology, UBig, unstable::workload::scatter};

/// Josh Ball's of 2013, zdr's of 2016, Aidan F. Pierce's of 2017, and Nathan Thompson's of 1994.
const SHIPS: [[&str; 3]; 5] = [
    ["glider", "Life", "bo$2bo$3o!"],
    ["loafer", "Life", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"],
    ["copperhead", "Life", "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"],
    [
        "cordership",
        "Life",
        "19b2o$19b4o$19bob2o2$20bo$19b2o$19b3o$21bo$33b2o$33b2o7$36bo$35b2o$34bo3bo$35b2o2bo$40bo$37bobo$38bo$\
         38bo$38b2o$38b2o3$13bo10bo$12b5o5bob2o11bo$11bo10bo3bo9bo$12b2o8b3obo9b2o$13b2o9b2o12bo$2o13bo21b3o$\
         2o35b3o7$8b2o$8b2o11b2o$19b2o2bo$24bo3bo$18bo5bo3bo$19bo2b2o3bobo$20b3o5bo$28bo!",
    ],
    ["bomber", "HighLife", "b3o$o$o$o8bo$9bo$9bo!"],
];

fn time(criterion: &mut Criterion, name: &str, start: &Pattern, generations: u64) {
    let run = || {
        let mut universe = sparselife::Universe::new(start.clone()).unwrap();
        universe.advance(UBig::from(generations)).unwrap();
        universe.population()
    };
    criterion.bench_function(name, |bencher| bencher.iter(run));
}

fn fleets(criterion: &mut Criterion) {
    for [name, rule, rle] in SHIPS {
        let ship = [rle.parse::<Pattern>().unwrap()];
        for side in
            [100_000_000, 100_000].into_iter().filter(|&side| side > 100_000 || rule == "Life")
        {
            let fleet = scatter(&ship, 2000, side).with_rule(rule.parse().unwrap());
            time(criterion, &format!("fleet/{name}/{side}"), &fleet, 1 << 20);
        }
    }
}

fn grids(criterion: &mut Criterion) {
    let square = |side| Size::new(side, side).unwrap();
    let gun = Pattern::builtin("gosper-glider-gun").unwrap();
    let large = square(1_000_000);
    for grid in [Topology::Plane, Topology::Torus(large), Topology::Bounded(large)] {
        let gun = gun.clone().with_topology(grid).unwrap();
        time(criterion, &format!("gun/{grid}"), &gun, 100_000);
    }
    let pair: Pattern = "2o$2o8$20bo$21bo$19b3o!".parse().unwrap();
    let pair = pair.with_topology(Topology::Bounded(square(1_000_000_000))).unwrap();
    time(criterion, "glider-and-block", &pair, 1_000_000_000_000);
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(std::time::Duration::from_millis(200))
        .measurement_time(std::time::Duration::from_secs(1));
    targets = fleets, grids
}
criterion_main!(benches);
