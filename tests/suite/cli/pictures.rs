//! `render` to PNG, SVG and GIF.

use std::time::Duration;

use super::{
    Folder,
    image::{BLACK, BLUE, Image, WHITE},
    run,
    step::{Step, naive_step},
};
use crate::{
    naive::{Cells, Grid},
    support::{agar, moved},
};

#[track_caller]
fn assert_shows(image: &Image, size: usize, step: &Step, by: (i64, i64)) {
    assert_eq!(image.cells(BLUE, size), moved(&step.born, by));
    assert_eq!(image.cells(BLACK, size), moved(&step.survived, by));
    let cells = image.pixels.len() / size / size;
    assert_eq!(image.cells(WHITE, size).len(), cells - step.live().len());
}

#[test]
fn a_picture_has_the_three_colours_and_borders_on_large_cells() {
    let folder = Folder::new();
    for (generation, size) in [(0, 20), (1, 8), (37, 7), (38, 1)] {
        for kind in ["png", "svg"] {
            let words = format!("render demo -g {generation} --cell-size {size} -o demo.{kind}");
            assert_eq!(folder.run(&words).quiet(), "");
        }
        let image = folder.png("demo.png");
        assert_eq!((image.width, image.height), (30 * size, 15 * size));
        assert_shows(&image, size, &naive_step("demo", Grid::Torus(30, 15), generation), (0, 0));
        let border = if size >= 8 { BLACK } else { WHITE };
        assert_eq!(
            [image.at(29 * size, 14 * size), image.at(30 * size - 1, 15 * size - 1)],
            [border; 2]
        );
        assert!(folder.svg("demo.svg") == image);
    }
}

#[test]
fn a_gif_has_the_start_each_stride_and_the_end() {
    let folder = Folder::new();
    for (every, generations) in [(1, &[0, 1, 2, 3, 4, 5, 6, 7][..]), (3, &[0, 3, 6, 7])] {
        folder.run(&format!("render demo -g 7 --every {every} --delay 250ms -o demo.gif")).quiet();
        let frames = folder.gif("demo.gif");
        assert_eq!(frames.len(), generations.len());
        for ((image, delay), &generation) in frames.iter().zip(generations) {
            assert_eq!(*delay, Duration::from_millis(250));
            assert_shows(image, 20, &naive_step("demo", Grid::Torus(30, 15), generation), (0, 0));
        }
    }
    folder.run("render block -g 2 -o still.gif").quiet();
    let frames = folder.gif("still.gif");
    assert!(frames.len() == 3 && frames.iter().all(|(image, _)| image.pixels == [BLACK; 1600]));
}

#[test]
fn a_gif_holds_the_whole_flight_or_follows_it_or_keeps_to_a_viewport() {
    let folder = Folder::new();
    let last = naive_step("glider", Grid::Plane, 40);
    for (options, width, height, by) in [
        ("", 13, 13, (0, 0)),
        (" --follow", 3, 3, (-10, -10)),
        (" --viewport 9x5", 9, 5, (-7, -9)),
        (" --viewport -2,8,20x6", 20, 6, (2, -8)),
        (" --viewport -2,8,20,6 --follow", 20, 6, (-1, -8)),
    ] {
        folder.run(&format!("render glider -g 40 --cell-size 2 -o a.gif{options}")).quiet();
        let (image, _) = folder.gif("a.gif").pop().unwrap();
        assert_eq!((image.width, image.height), (2 * width, 2 * height), "{options}");
        assert_shows(&image, 2, &last, by);
    }
}

#[test]
fn a_far_gun_is_scaled_to_fit() {
    let folder = Folder::new();
    folder.run("render gosper-glider-gun -g 1e30 -o far.png").quiet();
    let image = folder.png("far.png");
    // 2.5e29 cells, at 2^88 to a pixel.
    assert_eq!((image.width, image.height), (808, 808));
    assert_eq!(image.cells(BLACK, 1), (0..807).map(|at| (at, at)).collect::<Cells>());
    assert_eq!([image.at(807, 0), image.at(0, 807)], [WHITE; 2]);
}

#[test]
fn a_denser_part_is_darker() {
    let folder = Folder::new();
    let row = format!("64o{}64bo$", "o3b".repeat(16));
    folder.write("bands.rle", &format!("{}!", row.repeat(64)));
    for kind in ["png", "svg"] {
        folder.run(&format!("render bands.rle --size 4 -o bands.{kind}")).quiet();
    }
    let image = folder.png("bands.png");
    assert_eq!(image.pixels, [BLACK, [128; 3], WHITE, [176; 3]]);
    assert!(folder.svg("bands.svg") == image);
}

#[test]
fn nothing_alive_is_a_dead_cell_and_beyond_a_grid_is_grey() {
    let folder = Folder::new();
    folder.run("render diehard -g 130 --cell-size 1 -o none.png").quiet();
    assert_eq!(folder.png("none.png").pixels, [WHITE]);
    folder.run("render demo --viewport -1,0,3x1 --cell-size 1 -o edge.png").quiet();
    assert_eq!(folder.png("edge.png").pixels, [[224; 3], WHITE, BLACK]);
}

#[test]
fn what_is_too_large_is_refused_with_the_option_to_use() {
    let folder = Folder::new();
    folder.write("agar.mc", &agar("B3/S23", 14));
    for (words, option) in [
        ("gosper-glider-gun -g 1e30 --cell-size 1 -o old.png", "--viewport"),
        ("demo --cell-size 4000000000 -o old.png", "lower --cell-size"),
        ("demo --cell-size 500 -g 1 -o old.gif", "lower --cell-size"),
        ("glider -g 1e30 -o old.gif", "--every"),
        ("agar.mc --size 4096 -o old.svg", "write a .png"),
    ] {
        let name = &words[words.len() - 7..];
        folder.write(name, "kept");
        folder.run(&format!("render {words}")).assert_says(1, option);
        assert_eq!(folder.read(name), "kept");
    }
}

#[test]
fn a_run_that_meets_the_memory_limit_still_gives_its_picture() {
    let folder = Folder::new();
    folder.write("seeds.rle", "x = 4, y = 4, rule = B2/S\n2o$bo$3o$o2bo!");
    for output in ["a.png", "a.gif --every 1000"] {
        let words = format!("render seeds.rle -g 1e6 --engine tiles --max-memory 1M -o {output}");
        folder.run(&words).assert_says(3, "--max-memory");
    }
    assert!(folder.png("a.png").width > 100 && folder.gif("a.gif").len() > 1);
}

#[test]
fn options_that_cannot_be_met_are_usage_errors() {
    for (words, cause) in [
        ("-o demo.jpg", "must be .png or .svg or .gif"),
        ("--every 2 -o demo.png", "--every needs"),
        ("--delay 1s -o demo.svg", "--delay needs"),
        ("--delay 1h -o demo.gif", "655s"),
        ("--cell-size 4", "--cell-size needs"),
        ("--cell-size 0 -o demo.png", "--cell-size"),
        ("--viewport 1,2,0x5", "X,Y,WxH"),
        ("--viewport 1,2,3", "X,Y,WxH"),
    ] {
        run(&format!("render demo {words}")).assert_says(2, cause);
    }
    run("render demo -o no/such.png").assert_says(1, "cannot write no/such.png");
}
