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
