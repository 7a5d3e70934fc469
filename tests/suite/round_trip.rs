//! Random patterns through every format.

use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
};
use serde_json::{Value, json};
use sparselife::{
    IBig, Pattern, Point,
    format::{Format, Warning},
};

use crate::{
    support::{
        after, cells, corners, every_engine, gzipped, moved, read, seeded, try_read, try_write,
        written,
    },
    worlds::{pattern, worlds},
};

/// Those that keep everything.
fn formats() -> impl Strategy<Value = Format> {
    select(vec![Format::Rle, Format::Macrocell, Format::Yaml, Format::Json])
}

fn placing_formats() -> impl Strategy<Value = Format> {
    select(Format::ALL).prop_filter("it keeps no position", |&format| format != Format::Plaintext)
}

/// Printable, and not to be taken for a label.
fn note() -> impl Strategy<Value = String> {
    "[-!#$*.0-9A-Z\\[\\]`'\"é][ -9;-~]{0,20}[!-9]"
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
    fn every_format_keeps_each_thing_or_warns_of_it(
        world in worlds(),
        generation in 0..2u8,
        notes in option::of((note(), note(), vec(note(), 0..3))),
        is_gzipped: bool,
    ) {
        let mut config: Value = serde_json::from_str(&written(&pattern(&world), Format::Json)).unwrap();
        config["generation"] = json!(generation);
        if let Some((name, author, comments)) = notes {
            (config["name"], config["author"], config["comments"]) = (json!(name), json!(author), json!(comments));
        }
        let start = read(config.to_string());
        let corner = |pattern: &Pattern| corners(pattern.bounding_box()).map_or((0, 0), |[min, _]| min);
        let shape = |pattern: &Pattern| moved(&cells(pattern), (-corner(pattern).0, -corner(pattern).1));
        for &format in Format::ALL {
            if format == Format::Plaintext && shape(&start).iter().any(|&(x, y)| x.max(y) > 1000) {
                continue;
            }
            let (text, warnings) = (written(&start, format), try_write(&start, format).unwrap());
            let loaded = try_read(if is_gzipped { gzipped(&text) } else { text.into() }).unwrap();
            let of_golly = |at: &Warning| matches!(at, Warning::InvertedInGolly | Warning::WallsDifferInGolly { .. });
            prop_assert_eq!(loaded.format, format);
            prop_assert!(loaded.warnings.iter().all(|at| of_golly(at) && warnings.contains(at)));
            let end = loaded.pattern;
            prop_assert_eq!(shape(&end), shape(&start));
            for (is_kept, loss) in [
                (corner(&end) == corner(&start), Warning::PositionDropped),
                (end.rule() == start.rule(), Warning::RuleDropped),
                (end.topology() == start.topology(), Warning::TopologyDropped),
                (end.generation() == start.generation(), Warning::GenerationDropped),
                (end.notes() == start.notes(), Warning::NotesDropped),
            ] {
                prop_assert_ne!(is_kept, warnings.contains(&loss), "{}: {}", format, loss);
            }
        }
    }

    #[test]
    fn cells_any_distance_apart_come_back(
        clusters in vec(([-3..4i32, -3..4i32], 55..130usize, vec([-70..70i32, -9..9i32], 1..9)), 1..6),
        format in placing_formats(),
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
}
