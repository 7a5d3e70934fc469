//! What the viewer pays for a screen of dots, which should not grow with the population.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use sparselife::{
    Builtin, Pattern, Point, Size, Soup, UBig, Universe,
    format::{self, ReadOptions},
    unstable::render::{Scene, Viewport},
};

/// Braille on a terminal of 200 by 60.
const COLUMNS: usize = 400;
const ROWS: usize = 232;

fn far_gun() -> Pattern {
    let mut universe =
        Universe::new(Builtin::find("gosper-glider-gun").unwrap().pattern()).unwrap();
    assert_eq!(universe.advance(UBig::from(10u8).pow(30)), Ok(()));
    universe.snapshot()
}

/// A square of 2^50 a side, with a block in every 8×8.
fn agar() -> Pattern {
    let branches = (4..=50).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let text = "[M2]\n**$**$\n".to_owned() + &branches.collect::<String>();
    format::read(text.as_bytes(), &ReadOptions::default()).unwrap().pattern
}

fn screens(criterion: &mut Criterion) {
    let soup = Soup::new(Size::new(8192, 8192).unwrap(), 0).unwrap().pattern();
    let glider = Builtin::find("glider").unwrap().pattern();
    for (name, pattern, level) in
        [("glider", glider, 1), ("gun", far_gun(), 90), ("soup", soup, 4), ("agar", agar(), 40)]
    {
        let mut group = criterion.benchmark_group(name);
        let viewport = Viewport { corner: Point::default(), columns: COLUMNS, rows: ROWS, level };
        let first_screen = || Scene::new(pattern.clone()).raster(black_box(&viewport));
        group.bench_function("each generation", |b| b.iter(first_screen));
        let scene = Scene::new(pattern.clone());
        group.bench_function("each pan", |b| b.iter(|| scene.raster(black_box(&viewport))));
        group.finish();
    }
}

criterion_group!(benches, screens);
criterion_main!(benches);
