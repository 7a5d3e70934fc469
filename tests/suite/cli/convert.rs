//! `sparselife convert`.

use super::{Folder, run};

#[test]
fn the_format_comes_from_the_extension_or_from_to() {
    let folder = Folder::new();
    folder.write("in", "bo$2bo$3o!");
    let cells = run("bbox glider -g 9 --json").quiet();
    for (out, format) in [
        ("a.rle", "rle"),
        ("a.CELLS", "plaintext"),
        ("a.lif", "life105"),
        ("a.life106.gz", "life106"),
        ("a.mc", "macrocell"),
        ("a.yml", "yaml"),
        ("a.json.gz", "json"),
        ("a.rle --to Life-1.06", "life106"),
        ("a.dat --to cells", "plaintext"),
    ] {
        assert_eq!(folder.run(&format!("convert in {out}")).quiet(), "");
        let name = out.split(' ').next().unwrap();
        assert_eq!(folder.run(&format!("info {name} --json")).json()["format"], format);
        assert_eq!(folder.run(&format!("bbox {name} -g 9 --json")).quiet(), cells);
    }
    assert_eq!(folder.pipe("3o!", "convert - - --to cells").quiet(), "OOO\n");
}

#[test]
fn each_loss_is_a_warning() {
    let saved = "#CXRLE Pos=0,0 Gen=5\n#N Dot\nx = 1, y = 1, rule = B36/S23:T8,8\no!";
    for (format, losses) in [
        ("plaintext", &["position", "rule", "topology", "generation"][..]),
        ("life105", &["generation"]),
        ("life106", &["rule", "topology", "generation", "name"]),
        ("json", &[]),
    ] {
        let outcome = Folder::new().pipe(saved, &format!("convert - - --to {format}"));
        assert_eq!((outcome.code, outcome.stderr.lines().count()), (0, losses.len()));
        for (line, loss) in outcome.stderr.lines().zip(losses) {
            assert!(
                line.starts_with("warning: ") && line.contains(&format!("cannot hold the {loss}"))
            );
        }
    }
}

#[test]
fn a_broken_input_leaves_the_old_output() {
    let folder = Folder::new();
    folder.write("old.rle", "o!");
    assert_eq!(folder.pipe("hello world", "convert - old.rle").code, 1);
    assert_eq!(folder.read("old.rle"), "o!");
}

#[test]
fn a_config_on_standard_input_places_files_from_the_working_folder() {
    let folder = Folder::new();
    folder.write("pair.cells", "OO");
    let placed =
        folder.pipe("patterns: [{pattern: pair.cells, rotate: 90}]", "convert - - --to life106");
    assert_eq!(placed.quiet(), "#Life 1.06\n0 0\n0 1\n");
}

#[test]
fn edits_apply_in_one_order_however_they_are_typed() {
    let edits = "--shift -10,1e3 --rotate -270 --flip x --crop -5,0,8x2";
    let edited = Folder::new().pipe("4o$o$4o!", &format!("convert - - --to life106 {edits}"));
    assert_eq!(edited.quiet(), "#Life 1.06\n-9 1000\n-9 1001\n-10 1002\n-9 1002\n");
}

#[test]
fn an_edit_wraps_round_a_torus_and_must_end_inside_walls() {
    let edit = |words| Folder::new().pipe("#CXRLE Pos=0,2\n3o!", &format!("convert - - {words}"));
    assert!(
        edit("--to yaml --torus 4x4 --rotate 90")
            .quiet()
            .ends_with("[0, 0]\n  - [0, 2]\n  - [0, 3]\n")
    );
    edit("--bounded 4x4 --rotate 90").assert_says(2, "outside the grid");
    assert!(edit("--bounded 4x4 --rotate 90 --shift 0,-1").quiet().ends_with("o$o$o!\n"));
    edit("--crop 9,9,1x1")
        .assert_says(0, "--crop keeps no cell; the pattern lies in (0, 2)..(2, 2)");
    for words in ["--rotate 45", "--flip z", "--shift 1", "--shift 1,000,5", "--crop 0,0,0x1"] {
        edit(words).assert_says(2, "expected");
    }
}

#[test]
fn a_huge_pattern_is_edited_on_its_tree() {
    let folder = Folder::new();
    folder.write("row", "patterns: [{pattern: glider, repeat: {count: 1e31, step: [10, 0]}}]");
    folder
        .run("convert row part.mc --crop 1e30,0,1e31x3 --flip y --rotate 90 --shift -1e30,7")
        .quiet();
    let population = format!(",5{},", "0".repeat(30));
    assert!(folder.run("bbox part.mc --csv").quiet().contains(&population));
    let first = folder.run("convert part.mc - --crop -9,-9,20x20").quiet();
    assert!(first.starts_with("#CXRLE Pos=0,7") && first.ends_with("2bo$obo$b2o!\n"), "{first}");
}
