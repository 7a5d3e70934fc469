//! `watch` on a terminal.

use std::process::Command;

use vt100::{Cell, Color};

use super::{
    Folder,
    screen::Screen,
    step::{Step, naive_step},
};
use crate::{
    naive::{Cells, Grid},
    support::{agar, cells, read},
};

const WHITE: Color = Color::Idx(231);
const BLUE: Color = Color::Idx(21);
const BLACK: Color = Color::Idx(16);

/// Where the demo's cell (0, 0) is on a screen of 80 by 24.
const LEFT: u16 = 10;
const TOP: u16 = 4;

fn demo(generation: u32) -> Step {
    naive_step("demo", Grid::Torus(30, 15), generation)
}

fn demo_cells(screen: &vt100::Screen, is_wanted: impl Fn(&Cell) -> bool) -> Cells {
    let all = (0..15).flat_map(|y| (0..30).map(move |x| (x, y)));
    all.filter(|(x, y)| is_wanted(screen.cell(TOP + y, LEFT + 2 * x).unwrap()))
        .map(|(x, y)| (x.into(), y.into()))
        .collect()
}

#[track_caller]
fn wait_for_demo(screen: &mut Screen, generation: u32, [dead, born, survivor]: [Color; 3]) {
    let step = demo(generation);
    screen.wait_for(&format!("generation {generation} ")).wait_until(|screen| {
        let live =
            |colour| demo_cells(screen, |cell| cell.contents() == "█" && cell.fgcolor() == colour);
        let blank =
            demo_cells(screen, |cell| cell.contents().trim() == "" && cell.bgcolor() == dead);
        (live(born), live(survivor), blank.len() + step.live().len())
            == (step.born.clone(), step.survived.clone(), 450)
    });
}

fn paused_demo(folder: &Folder) -> Screen {
    let mut screen = folder.open("watch --paused");
    screen.wait_for("q quit");
    screen
}

#[test]
fn the_first_frame_a_step_the_colours_and_quitting() {
    let folder = Folder::new();
    let mut screen = paused_demo(&folder);
    wait_for_demo(&mut screen, 0, [WHITE, BLUE, BLACK]);
    screen.wait_for("generation 0  population 14  box 14x6 at (0, 0)  B3/S23  1 gen/500 ms");
    screen.wait_for(&format!("┌{}┐", "─".repeat(60))).wait_for(&format!("└{}┘", "─".repeat(60)));
    wait_for_demo(screen.send("n"), 1, [WHITE, BLUE, BLACK]);
    wait_for_demo(screen.send("tn"), 2, [BLACK, Color::Idx(39), WHITE]);
    screen.send("?").wait_for("go to a generation").send("q").assert_ends(0);
    assert_eq!(screen.text(), "");
}

#[test]
fn it_plays_by_itself_and_pauses_at_the_last_generation() {
    let folder = Folder::new();
    let mut screen = folder.open("watch -g 5 --every 2 --delay 0 --theme dark");
    wait_for_demo(screen.wait_for("paused at the last"), 5, [BLACK, Color::Idx(39), WHITE]);
    screen.send(" ").wait_for("playing").send(" ").wait_for("paused ");
}

#[test]
fn with_no_colour_born_cells_have_another_shape() {
    let folder = Folder::new();
    let mut screen = folder.open("NO_COLOR=1 watch --paused");
    screen.wait_for("q quit").send("n").wait_until(|screen| {
        let shaped = |shape| demo_cells(screen, |cell| cell.contents() == shape);
        let plain =
            demo_cells(screen, |cell| [cell.fgcolor(), cell.bgcolor()] == [Color::Default; 2]);
        (shaped("("), shaped("█"), plain.len()) == (demo(1).born, demo(1).survived, 450)
    });
    screen.send("-").wait_for("│▖ ▄").wait_for("│ ▛▀");
}

#[test]
fn a_chosen_theme_wins_over_no_color() {
    let folder = Folder::new();
    let has_white = |screen: &vt100::Screen| {
        !demo_cells(screen, |cell| cell.bgcolor() == Color::Idx(231)).is_empty()
    };
    folder.open("NO_COLOR=1 watch --paused --theme light").wait_until(has_white);
    folder.open("NO_COLOR=1 watch --paused").wait_for("q quit").send("t").wait_until(has_white);
}

#[test]
fn ctrl_z_stops_the_whole_job_or_says_why_not() {
    let folder = Folder::new();
    folder.open("watch --paused").wait_for("q quit").send("\x1a").wait_for("cannot suspend");

    // The shell waits for the script, not for the viewer.
    folder.write("script", &format!("'{}' watch --paused; true", env!("CARGO_BIN_EXE_sparselife")));
    let mut screen = folder.open_program("sh", "PS1=ready: -i");
    screen
        .wait_for("ready:")
        .send("sh script\r")
        .wait_for("q quit")
        .send("\x1a")
        .wait_for("Stopped");
    screen.send("fg\r").wait_for("q quit").send("n").wait_for("generation 1 ").send("q");
    screen.wait_until(|screen| !screen.alternate_screen());
}

#[test]
fn a_stale_pattern_ends_the_run_and_says_so() {
    let folder = Folder::new();
    let mut screen = folder.open("watch diehard --delay 0 --every 64");
    screen
        .wait_for("stale: a step changes nothing")
        .wait_for("generation 130  population 0  box none");
    screen.send("g7\r").wait_for("generation 7 ").wait_for("paused").send("q").assert_ends(0);
}

#[test]
fn zoom_goes_through_half_blocks_and_braille() {
    let folder = Folder::new();
    let mut screen = folder.open("NO_COLOR=1 watch glider --paused");
    screen.wait_for("q quit").send("++").wait_for(&"█".repeat(24));
    screen.send("---").wait_for(" ▀▄").wait_for("▀▀▀");
    screen.send("-").wait_for("⠬⠆").send("---").wait_for("8 cells a dot").wait_for("⠁");
    screen.send("f").wait_for("██████");
}

#[test]
fn panning_following_and_going_far() {
    let folder = Folder::new();
    let mut screen = folder.open("watch glider --paused");
    let is_at = |row, column| {
        move |screen: &vt100::Screen| {
            screen.contents_between(row, column, row, column + 6) == "██████"
        }
    };
    screen.wait_until(is_at(12, 38)).send("\x1b[Cj").wait_until(is_at(10, 28));
    screen.drag(1, &[(0, 0), (4, 3)]).wait_until(is_at(13, 32));
    screen.send("g1e30\r").wait_for(&format!("gen 1{}", "0".repeat(30)));
    screen
        .wait_until(|screen| !screen.contents().contains('█'))
        .send("F")
        .wait_until(is_at(12, 38));
    screen.send("r").wait_for("generation 0 ").wait_until(is_at(12, 38));
    screen
        .send(&"]".repeat(4 + 20))
        .wait_for("2^20 gen/")
        .send("N")
        .wait_for("generation 1048576 ");
    screen.wait_until(is_at(12, 38)).send(&"[".repeat(20 + 4)).wait_for("1 gen/500 ms");
}

#[test]
fn it_goes_to_a_cell_in_any_spelling() {
    let folder = Folder::new();
    let mut screen = folder.open("watch glider --paused");
    screen.wait_for("q quit").send("g4e30\r").wait_until(|screen| !screen.contents().contains('█'));
    screen.send("G1e30\r").wait_for("expected x and y, as in 100,-40");
    screen.send(",y\r").wait_for("y: expected a whole number");
    screen.send("\x7f10^30\r").wait_for("(1.00e30, 1.00e30) is in the middle, and is dead");
    screen.wait_until(|screen| screen.contents_between(13, 40, 13, 46) == "██████");
    screen.send("rG(-1,000, -5)\r").wait_for("(-1000, -5) is in the middle");
    screen
        .wait_for("generation 0 ")
        .send("G2 1\r")
        .wait_for("(2, 1) is in the middle, and is alive");
    screen.send("d").wait_for("drawing at (2, 1)");
    paused_demo(&folder).send("G30,0\r").wait_for("is outside the grid");
}

#[test]
fn it_goes_from_object_to_object_and_to_the_core() {
    let folder = Folder::new();
    folder.run("run gosper-glider-gun -g 1e30 -o far.mc").quiet();
    let mut screen = folder.open("watch far.mc --paused --viewport core");
    screen.wait_for("the core is 36x9").send("O");
    screen.wait_for("6 of 6: glider at (2.50e29, 2.50e29), south-east, first of 3.33e28 every 30");
    screen
        .wait_until(|screen| screen.contents().contains('█') || screen.contents().contains("1:1"));
    screen.send("o").wait_for("1 of 6: active at (23, 0)");
    screen.send("ooo").wait_for("4 of 6: block at (34, 2)").send("c").wait_for("the core is 36x9");
    folder
        .open("watch diehard -g 200 --delay 0")
        .wait_for("stale")
        .send("o")
        .wait_for("nothing lives");
}

#[test]
fn grid_lines_part_live_cells_and_dead_ones_in_every_theme() {
    let folder = Folder::new();
    let (mut screen, live) = (folder.open("watch --paused --grid-lines"), demo(0).live());
    let is_lined = |cell: &Cell| cell.contents() == "▏" && cell.underline();
    for (line, survivor) in [(248, BLACK), (240, WHITE)] {
        screen.wait_until(|screen| {
            let lined =
                demo_cells(screen, |cell| is_lined(cell) && cell.fgcolor() == Color::Idx(line));
            lined.len() == 450 && demo_cells(screen, |cell| cell.bgcolor() == survivor) == live
        });
        screen.send("t");
    }
    screen.wait_until(|screen| {
        demo_cells(screen, is_lined).len() == 450 && demo_cells(screen, Cell::inverse) == live
    });
    wait_for_demo(screen.send("t#"), 0, [WHITE, BLUE, BLACK]);
}

#[test]
fn more_cells_than_memory_could_hold_are_shown_and_drawn_on() {
    let folder = Folder::new();
    folder.write("agar.mc", &agar("B3/S23", 50));
    let mut screen = folder.open("watch agar.mc --paused");
    screen.wait_for("2^44 cells a dot").wait_for(&"⣿".repeat(32));
    screen.send("d ll").wait_for("drawing at (-2, -3)").wait_for("██  []");
    screen.send("q").assert_ends(0);
}

#[test]
fn cells_are_drawn_and_erased_with_keys_and_mouse_and_then_saved() {
    let folder = Folder::new();
    let mut screen = paused_demo(&folder);
    screen.send("d l l lhxd").wait_for("population 16 ");
    screen.drag(0, &[(LEFT + 40, TOP + 10), (LEFT + 49, TOP + 10)]);
    screen.drag(2, &[(LEFT - 6, TOP + 2), (LEFT + 4, TOP + 2)]);
    screen.drag(0, &[(LEFT + 2, TOP)]).drag(0, &[(0, 0)]);
    let drawn = [(15, 7), (16, 7)].into_iter().chain((20..25).map(|x| (x, 10)));
    let erased = Cells::from([(0, 2), (1, 2), (2, 2), (1, 0)]);
    let expected = &demo(0).live().into_iter().chain(drawn).collect::<Cells>() - &erased;
    screen.wait_until(|screen| demo_cells(screen, |cell| cell.contents() == "█") == expected);

    // A restart keeps what was drawn at the start, and quitting waits for the save.
    screen.send("nn").wait_for("generation 2 ").send("rsdrawn\rq").assert_ends(0);
    let saved = read(folder.read("drawn.rle"));
    assert_eq!(cells(&saved), expected);
}

#[test]
fn saving_asks_before_it_replaces_a_file_and_reports_a_failure() {
    let folder = Folder::new();
    folder.write("old.rle", "kept");
    let mut screen = paused_demo(&folder);
    screen.send("sold.rle\r").wait_for("old.rle exists");
    assert_eq!(folder.read("old.rle"), "kept");
    screen.send("\r").wait_for("saved generation 0 as old.rle");
    assert!(folder.read("old.rle").contains("B3/S23:T30,15"));
    screen.send("sno/such.rle\r").wait_for("error: cannot write no/such.rle");
}

#[test]
fn the_rule_changes_unless_it_cannot_run() {
    let folder = Folder::new();
    let mut screen = folder.open("watch blinker --paused");
    screen
        .wait_for("q quit")
        .send("RB9/S\r")
        .wait_for("┌")
        .send("\x15B2/S:T2,2\r")
        .wait_for("does not fit");
    screen.send("RB2/S\r").wait_for("B2/S ").send("n").wait_for("generation 1  population 4 ");
    screen.send("r").wait_for("generation 0  population 3  box 3x1 at (0, 0)  B2/S ");
}

#[test]
fn keys_answer_in_a_step_that_would_never_end() {
    let folder = Folder::new();
    let mut screen =
        folder.open("watch soup:300x300 --rule B2/S --torus 300x300 --paused --threads 1");
    screen.wait_for("4 cells a dot").send("g1e30\r").wait_for("working: at generation");
    screen.send("+").wait_for("2 cells a dot").send(" ").wait_for("paused");
    screen.wait_until(|screen| !screen.contents().contains("generation 0 "));
    screen.send("g1e30\r").wait_for("working").send("\x03").assert_ends(130);
}

#[test]
fn a_signal_gives_the_terminal_back() {
    let folder = Folder::new();
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let mut screen = paused_demo(&folder);
        let kill = format!("kill -{signal} {}", screen.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        screen.assert_ends(code);
    }
}

#[test]
fn the_board_fits_any_size_of_terminal() {
    let folder = Folder::new();
    let mut screen = paused_demo(&folder);
    screen.resize(40, 14);
    screen.wait_for(&format!("┌{}┐", "─".repeat(30))).wait_for("half blocks");
    screen.resize(120, 40);
    screen.wait_until(|screen| screen.contents_between(39, 0, 39, 6) == "paused");
    screen.resize(4, 2);
    screen.send("?").wait_for("any").send("xg1").wait_for(": 1").send("\x03").assert_ends(130);
}

#[test]
fn plain_frames_can_be_asked_for_on_a_terminal() {
    let folder = Folder::new();
    let mut screen = folder.open("watch blinker --plain -g 1 --delay 0");
    screen.assert_ends(0);
    assert_eq!(screen.text(), "XXX\n\nX\nX\nX");
}
