//! `render` and `watch` as text.

use std::{
    io::{BufRead, BufReader},
    ops::Range,
};

use super::{Folder, run, step::naive_step};
use crate::naive::Grid;

fn frame(name: &str, grid: Grid, generation: u32, columns: Range<i64>, rows: Range<i64>) -> String {
    let live = naive_step(name, grid, generation).live();
    let mark = |x, y| if live.contains(&(x, y)) { 'X' } else { ' ' };
    rows.map(|y| columns.clone().map(|x| mark(x, y)).collect::<String>() + "\n").collect()
}

fn demo(generations: &[u32]) -> String {
    let frame = |&generation: &u32| frame("demo", Grid::Torus(30, 15), generation, 0..30, 0..15);
    generations.iter().map(frame).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_frame_is_the_whole_grid_or_the_bounding_box() {
    let text = run("render demo").quiet();
    assert_eq!((text.lines().count(), text.len(), text.matches('X').count()), (15, 15 * 31, 14));
    assert_eq!(text, demo(&[0]));
    assert_eq!(run("render demo -g 5 --every 2 -o -").quiet(), demo(&[0, 2, 4, 5]));
    assert_eq!(run("render glider -g 1e30").quiet(), " X \n  X\nXXX\n");
    assert_eq!(run("render diehard -g 130").quiet(), "");
}

#[test]
fn a_frame_too_large_is_refused_but_any_part_of_it_shows() {
    run("render gosper-glider-gun -g 1e30").assert_says(1, "--viewport");
    run("watch glider --torus 1000000x1000000").assert_says(1, "--viewport");
    // 1e30 and 100 are the same modulo the gun's period.
    let gun = frame("gosper-glider-gun", Grid::Plane, 100, -2..38, -1..14);
    assert_eq!(run("render gosper-glider-gun -g 1e30 --viewport -2,-1,40x15").quiet(), gun);
    assert_eq!(run("render glider -g 4e30 --viewport 1e30,1e30,2x2").quiet(), " X\n  \n");
}

#[test]
fn watching_through_a_pipe_plays_the_demo_as_text() {
    let folder = Folder::new();
    folder.write("demo", "not a pattern");
    assert_eq!(folder.run("watch -g 3 --delay 0").quiet(), demo(&[0, 1, 2, 3]));
    assert_eq!(
        run("watch --plain --to-generation 9 --every 4 --delay 1ms").quiet(),
        demo(&[0, 4, 8, 9])
    );
}

#[test]
fn watching_ends_on_the_first_stale_generation_and_says_so() {
    let outcome = Folder::new().pipe("2o$o!", "watch - --delay 0");
    outcome.assert_says(0, "stale at generation 1:");
    assert_eq!(outcome.stdout, "XX\nX \n\nXX\nXX\n");
    run("watch block --delay 1h").assert_says(0, "stale at generation 0:");
    run("watch diehard --delay 0 --every 1e9").assert_says(0, "stale at generation 130:");
}

#[test]
fn an_endless_run_ends_quietly_when_its_reader_goes() {
    let folder = Folder::new();
    let mut child = folder.command("watch blinker --delay 0").spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(100).count(), 100);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
