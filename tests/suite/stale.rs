//! Running until nothing changes.

use proptest::prelude::*;
use sparselife::{Limits, Pattern, Point, Settings, StaleWatch, Stop, Topology, Universe};

use crate::{
    naive::{Cells, Grid, World},
    support::{builtin, cell, cells, every_engine, moved, seeded},
    worlds::{pattern, worlds},
};

fn watch(pattern: Pattern, settings: Settings, limit: usize) -> (Stop, Universe) {
    let mut universe = Universe::with_settings(pattern, settings).unwrap();
    let stop =
        StaleWatch::new(&universe).advance_to(&mut universe, &limit.into(), &Limits::default());
    (stop, universe)
}

fn assert_watch_is_right(mut world: World, limit: usize) {
    let start = pattern(&world);
    let mut history: Vec<Cells> = vec![world.live.clone()];
    for _ in 0..=limit {
        world.step();
        history.push(world.live.clone());
    }
    let first_stale = history.windows(2).position(|pair| pair[0] == pair[1]);
    for settings in every_engine() {
        let (stop, universe) = watch(start.clone(), settings, limit);
        let now = usize::try_from(universe.generation()).unwrap();
        assert!(cells(&universe.snapshot()) == history[now]);
        assert_eq!((stop == Stop::Stale).then_some(now), first_stale);
        match stop {
            Stop::Repeats(repeat) => {
                let then = usize::try_from(repeat.generation).unwrap();
                assert!(
                    then < now && moved(&history[then], cell(&repeat.displacement)) == history[now]
                );
                assert!(
                    repeat.displacement == Point::default()
                        || !matches!(world.grid, Grid::Bounded(..))
                );
            }
            stop => assert!(stop == Stop::Stale || (stop, now) == (Stop::Reached, limit)),
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_rule_stops_at_its_first_stale_generation(world in worlds(), limit in 0..12usize) {
        assert_watch_is_right(world, limit);
    }

    #[test]
    fn life_stops_at_its_first_stale_generation(world in worlds(), limit in 100..300usize) {
        assert_watch_is_right(World { birth: [3].into(), survival: [2, 3].into(), ..world }, limit);
    }
}

#[test]
fn known_ends() {
    let walled =
        builtin("glider").with_topology(Topology::Bounded("200x200".parse().unwrap())).unwrap();
    for settings in every_engine() {
        let end = |pattern| {
            let (stop, universe) = watch(pattern, settings, 1000);
            let generation = u32::try_from(universe.generation()).unwrap();
            (stop == Stop::Stale, matches!(stop, Stop::Repeats(_)), generation)
        };
        assert_eq!(end(builtin("block")), (true, false, 0));
        assert_eq!(end(builtin("diehard")), (true, false, 130));
        assert_eq!(end(builtin("pentadecathlon")), (false, true, 15));
        assert_eq!(end(builtin("glider")), (false, true, 4));
        assert_eq!(end(builtin("gosper-glider-gun")), (false, false, 1000));
        // The glider looks like a repeat all the way, until it hits the corner and becomes a block.
        assert_eq!(end(walled.clone()), (true, false, 791));
    }
}
