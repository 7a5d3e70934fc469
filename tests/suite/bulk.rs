//! Many cells at once, against a plain set of cells.

use proptest::{collection::vec, prelude::*};
use sparselife::{IBig, Pattern, PatternError, Point};

use crate::{
    naive::{Cell, Grid},
    support::{agar, cells, read, seeded},
    worlds::{pattern, worlds},
};

fn corners() -> impl Strategy<Value = Cell> {
    (-80..80i64, -80..80i64)
}

fn rectangle((left, top): Cell, columns: usize) -> impl Iterator<Item = Cell> {
    (0..).map(move |at: usize| (left + (at % columns) as i64, top + (at / columns) as i64))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_rectangle_is_read_as_its_cells_are(world in worlds(), corner in corners(), columns in 1..150usize, length in 0..9000usize) {
        let mut found = vec![true; length];
        pattern(&world).read_cells(&Point::new(corner.0, corner.1), columns, &mut found);
        let lives = |cell| world.grid.locate(cell).is_some_and(|cell| world.live.contains(&cell));
        prop_assert_eq!(found, Vec::from_iter(rectangle(corner, columns).take(length).map(lives)));
    }

    #[test]
    fn a_rectangle_is_written_whole_or_not_at_all(mut world in worlds(), corner in corners(), columns in 1..70usize, new in vec(any::<bool>(), 0..700)) {
        let mut written = pattern(&world);
        let outcome = written.write_cells(&Point::new(corner.0, corner.1), columns, &new);
        let edits = Vec::from_iter(rectangle(corner, columns).map(|at| world.grid.locate(at)).zip(new));
        let size = (columns.min(edits.len()) as i64, edits.len().div_ceil(columns) as i64);
        let overlaps = matches!(world.grid, Grid::Torus(w, h) if size.0 > w || size.1 > h);
        prop_assert_eq!(outcome.is_err(), overlaps || edits.contains(&(None, true)));
        for (cell, is_alive) in edits.into_iter().filter(|_| outcome.is_ok()) {
            if is_alive { world.live.extend(cell) } else { _ = cell.map(|at| world.live.remove(&at)) }
        }
        prop_assert_eq!(written, pattern(&world));
    }

    #[test]
    fn a_list_is_set_whole_or_not_at_all(mut world in worlds(), list in vec(corners(), 0..300), is_alive: bool) {
        let mut changed = pattern(&world);
        let outcome = changed.set_cells(list.iter().map(|&(x, y)| Point::new(x, y)), is_alive);
        match Option::<Vec<_>>::from_iter(list.iter().map(|&at| world.grid.locate(at))) {
            None if is_alive => prop_assert_eq!(outcome, Err(PatternError::OutsideGrid)),
            Some(list) if is_alive => world.live.extend(list),
            _ => world.live.retain(|&live| list.iter().all(|&at| world.grid.locate(at) != Some(live))),
        }
        prop_assert_eq!(cells(&changed), world.live);
    }
}

#[test]
fn a_huge_pattern_is_not_expanded() {
    let mut huge: Pattern = read(agar("B3/S23", 100));
    let (corner, population) = (huge.bounding_box().unwrap().min, huge.population());
    let corner = Point::new(corner.x + (IBig::ONE << 90), corner.y);
    huge.write_cells(&corner, 9, &[false, true, true, false, false, false, false, false]).unwrap();
    let mut row = [false; 9];
    huge.read_cells(&corner, 9, &mut row);
    assert_eq!(row, [false, true, true, false, false, false, false, false, true]);
    assert_eq!(huge.population(), population + 1u8);
}
