//! Random patterns through every format, and random damage to their files.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use sparselife::{IBig, Pattern, Point, format::Format};

use crate::{
    support::{after, every_engine, read, seeded, try_read, written},
    worlds::{pattern, worlds},
};

fn formats() -> impl Strategy<Value = Format> {
    select(vec![Format::Rle, Format::Macrocell, Format::Yaml, Format::Json])
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_saved_run_goes_on_as_if_unbroken(world in worlds(), format in formats(), a in 0..20u64, b in 0..20u64) {
        let start = pattern(&world);
        for settings in every_engine(&start) {
            let saved = after(&start, a, settings);
            let loaded = read(written(&saved, format));
            prop_assert_eq!(&loaded, &saved);
            prop_assert!(loaded.cells().eq(saved.cells()));
            prop_assert_eq!(after(&loaded, b, settings), after(&start, a + b, settings));
        }
    }

    #[test]
    fn cells_any_distance_apart_come_back(
        clusters in vec(([-3..4i32, -3..4i32], 55..130usize, vec([-70..70i32, -9..9i32], 1..9)), 1..6),
        format in formats(),
    ) {
        let mut points = Vec::new();
        for ([x, y], scale, cells) in clusters {
            let at = |far: i32, near: i32| (IBig::from(far) << scale) + near;
            points.extend(cells.into_iter().map(|[dx, dy]| Point::new(at(x, dx), at(y, dy))));
        }
        let loaded = read(written(&Pattern::from_cells(points.clone()).unwrap(), format));
        points.sort_by_key(|point| (point.y.clone(), point.x.clone()));
        points.dedup();
        prop_assert_eq!(loaded.cells().collect::<Vec<_>>(), points);
    }

    #[test]
    fn patterns_are_equal_just_when_their_cells_are(mut world in worlds(), which: Index) {
        let whole = read(written(&pattern(&world), Format::Macrocell));
        prop_assert_eq!(&whole, &pattern(&world));
        if !world.live.is_empty() {
            let cell = *world.live.iter().nth(which.index(world.live.len())).unwrap();
            world.live.remove(&cell);
            prop_assert_ne!(&whole, &pattern(&world));
            prop_assert_ne!(&pattern(&world), &whole);
        }
    }

    #[test]
    fn lines_of_runs_are_short_and_end_in_a_letter(world in worlds()) {
        for line in written(&pattern(&world), Format::Rle).lines().skip(2) {
            prop_assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']), "{}", line);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_on_one_line_or_can_be_saved_again(
        world in worlds(),
        format in formats(),
        edits in vec((any::<Index>(), 0..3usize, "[-0-9bo.*$!#,:=xyA\\[\\]{}\"' \n\x1Bé]{0,3}"), 1..4),
    ) {
        let mut bytes = written(&pattern(&world), format).into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len().min(200));
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        match try_read(&bytes) {
            Ok(loaded) => prop_assert!(read(written(&loaded.pattern, format)).cells().eq(loaded.pattern.cells())),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
