//! Where patterns come from and go to.

use std::fs;

use super::{Folder, run};

#[test]
fn a_saved_run_resumes_in_every_format() {
    let folder = Folder::new();
    let unbroken = run("bbox r-pentomino -g 1103 --json").quiet();
    for name in ["saved.rle", "saved.YML", "saved.json"] {
        assert_eq!(folder.run(&format!("run r-pentomino -g 400 -o {name}")).code, 0);
        folder.run(&format!("run {name} -g 100 -o {name}")).quiet();
        assert_eq!(
            folder.run(&format!("bbox {name} --to-generation 1103 --json")).quiet(),
            unbroken
        );
    }
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 3);
}

#[test]
fn a_dash_is_standard_input_and_output() {
    let stepped = Folder::new().pipe("3o!", "run - -g 1 -o -").quiet();
    assert_eq!(stepped, "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n");
}

#[test]
fn a_file_wins_over_a_built_in_name_and_a_folder_does_not() {
    let folder = Folder::new();
    folder.write("glider", "7o!");
    fs::create_dir(folder.path("demo")).unwrap();
    assert_eq!(folder.run("bbox glider --json").json()["population"], 7);
    assert_eq!(folder.run("bbox demo --json").json()["population"], 14);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_run() {
    for path in ["missing/out.rle", ".", "missing/"] {
        run(&format!("run glider -g 1e30 -o {path}")).assert_says(1, "cannot write");
    }
}

#[test]
fn a_result_too_large_for_yaml_is_kept_as_rle() {
    let folder = Folder::new();
    folder.write("big.yaml", "old");
    folder.write("big.rle", "old too");
    folder.pipe("6000000o!", "run - -g 0 -o big.yaml").assert_says(1, "The result is in big.2.rle");
    assert_eq!([folder.read("big.yaml"), folder.read("big.rle")], ["old", "old too"]);
    assert!(folder.read("big.2.rle").ends_with("\n6000000o!\n"));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("target.rle", folder.path("link.rle")).unwrap();
    folder.run("run block -g 0 -o link.rle").quiet();
    assert!(
        folder.path("link.rle").is_symlink() && folder.read("target.rle").ends_with("2o$2o!\n")
    );
}
