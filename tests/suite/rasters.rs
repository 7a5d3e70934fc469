//! What is drawn, against the naive stepper and a plain count.

use std::{collections::BTreeMap, ops::ControlFlow};

use proptest::{collection::vec, prelude::*};
use sparselife::{
    IBig, Limits, Pattern, Point, Settings, UBig,
    unstable::render::{Dot, Edit, Playback, Played, Scene, SceneOptions, Viewport},
};

use crate::{
    naive::{Cell, Cells, Grid, World},
    support::{after, agar, builtin, cells, every_engine, pattern_of, read, seeded, ten_to},
    worlds::{pattern, worlds},
};

const WATCHING: SceneOptions = SceneOptions { shows_births: true, ends_when_stale: true };

fn playback(pattern: &Pattern, settings: Settings) -> Playback {
    Playback::new(Scene::new(pattern.clone()), settings, Limits::default()).unwrap()
}

fn play(playback: &mut Playback, generation: impl Into<UBig>, cue: SceneOptions) -> Played {
    playback.play_to(&generation.into(), cue, &mut |_| ControlFlow::Continue(())).unwrap()
}

fn dots(scene: &Scene, viewport: &Viewport) -> Vec<Dot> {
    scene.raster(viewport).rows().flatten().copied().collect()
}

fn naive_dots(world: &World, before: &Cells, (left, top): Cell, viewport: &Viewport) -> Vec<Dot> {
    let (level, columns, rows) = (viewport.level, viewport.columns as i64, viewport.rows as i64);
    let places = || (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    let mut counts: BTreeMap<Cell, u32> = places().map(|place| (place, 0)).collect();
    for (x, y) in &world.live {
        counts.entry(((x - left) >> level, (y - top) >> level)).and_modify(|count| *count += 1);
    }
    let most = f64::from(*counts.values().max().unwrap());
    let dot = |(column, row): Cell| {
        let (x, y, side) = (left + (column << level), top + (row << level), 1 << level);
        match (counts[&(column, row)], world.grid) {
            (0, Grid::Torus(w, h) | Grid::Bounded(w, h))
                if x + side <= 0 || y + side <= 0 || x >= w || y >= h =>
            {
                Dot::OUTSIDE
            }
            (0, _) => Dot::DEAD,
            (_, _) if level == 0 && before.contains(&(x, y)) => Dot::SURVIVOR,
            (_, _) if level == 0 => Dot::BORN,
            (count, _) => {
                Dot::shade((f64::from(count) / most * f64::from(Dot::DENSEST)).round() as u8)
            }
        }
    };
    places().map(dot).collect()
}

proptest! {
    #![proptest_config(seeded())]

    /// Engines put their trees in different places, and none may show.
    #[test]
    fn every_dot_is_exact_in_every_engine(
        mut world in worlds(),
        generations in 1..5u32,
        views in vec((-20..5i64, -20..5i64, any::<Cell>(), 0..11usize), 4),
    ) {
        let (start, mut before) = (pattern(&world), Cells::new());
        for _ in 0..generations {
            before = world.live.clone();
            world.step();
        }
        let cue = SceneOptions { ends_when_stale: false, ..WATCHING };
        let scenes: Vec<Scene> = (every_engine(&start).map(|settings| playback(&start, settings)))
            .map(|mut playback| {
                assert_eq!(play(&mut playback, generations, cue), Played::Reached);
                playback.scene().clone().ready_to_zoom()
            })
            .collect();
        let (x, y) = world.live.first().copied().unwrap_or_default();
        for (column, row, (dx, dy), level) in views {
            let on_the_lattice = (((x >> level) + column) << level, ((y >> level) + row) << level);
            let part = |offset: i64| offset.rem_euclid(1 << level);
            for corner in [on_the_lattice, (on_the_lattice.0 + part(dx), on_the_lattice.1 + part(dy))] {
                let viewport = Viewport { corner: Point::new(corner.0, corner.1), columns: 37, rows: 26, level };
                let expected = naive_dots(&world, &before, corner, &viewport);
                for scene in &scenes {
                    prop_assert!(dots(scene, &viewport) == expected, "{viewport:?}");
                }
            }
        }
    }

    #[test]
    fn an_edited_pattern_has_the_cells_and_runs_on(
        mut world in worlds(),
        strokes in vec((-70..70i64, -70..70i64, any::<bool>(), any::<bool>()), 0..30),
    ) {
        let (scene, mut edits) = (Scene::new(pattern(&world)), Vec::new());
        for (x, y, is_alive, hits_a_live_cell) in strokes {
            let live = world.live.iter().nth(x.unsigned_abs() as usize % 5).filter(|_| hits_a_live_cell);
            let (x, y) = live.copied().unwrap_or((x, y));
            edits.push(Edit { cell: Point::new(x, y), is_alive });
            world.live.remove(&(x, y));
            world.live.extend(Some((x, y)).filter(|&at| is_alive && world.grid.locate(at) == Some(at)));
        }
        let edited = scene.edited(&edits).pattern;
        prop_assert_eq!(&edited, &pattern(&world));
        prop_assert_eq!(edited.population(), world.live.len().into());
        world.step();
        for settings in every_engine(&edited) {
            prop_assert!(cells(&after(&edited, 1u8, settings)) == world.live);
        }
    }
}

#[test]
fn a_stride_of_any_length_ends_on_the_first_stale_generation() {
    let diehard = builtin("diehard");
    for (settings, stride) in
        every_engine(&diehard).zip([1u64, 7, 64, 65, 1 << 40].into_iter().cycle())
    {
        let mut playback = playback(&diehard, settings);
        let mut stops = (1..).map(|frame| play(&mut playback, frame * stride, WATCHING));
        assert_eq!(stops.find(|stop| *stop != Played::Reached), Some(Played::Stale));
        assert_eq!(*playback.scene().pattern.generation(), 130u8.into());
    }
    let mut corner = playback(&pattern_of([(0, 0), (1, 0), (0, 1)]), Settings::default());
    assert_eq!(play(&mut corner, 1000u16, WATCHING), Played::Stale);
    let block = Viewport { corner: Point::default(), columns: 2, rows: 2, level: 0 };
    assert_eq!(
        dots(corner.scene(), &block),
        [Dot::SURVIVOR, Dot::SURVIVOR, Dot::SURVIVOR, Dot::BORN]
    );
}

#[test]
fn more_cells_than_a_float_can_count_are_drawn_without_unpacking_them() {
    let scene = Scene::new(read(agar("B3/S23", 3000)));
    let corner = scene.pattern.bounding_box().unwrap().min;
    let lone = Point::new(&corner.x + (IBig::ONE << 3000) + ten_to(30), corner.y.clone());
    let scene = scene.edited(&[Edit { cell: lone, is_alive: true }]);
    // The first dot hangs over the agar's left edge by half.
    let corner = Point::new(corner.x - (IBig::ONE << 2997), corner.y);
    let shades = [13, 26, 26, 26, 13].map(Dot::shade).into_iter().chain([Dot::DEAD]);
    let viewport = Viewport { corner, columns: 6, rows: 1, level: 2998 };
    assert_eq!(dots(&scene, &viewport), shades.collect::<Vec<_>>());
    let corner = Point::new(viewport.corner.x + (IBig::ONE << 2997), viewport.corner.y);
    let whole = Viewport { corner, columns: 3, rows: 1, level: 3000 };
    assert_eq!(dots(&scene, &whole), [Dot::shade(Dot::DENSEST), Dot::shade(0), Dot::DEAD]);
}
