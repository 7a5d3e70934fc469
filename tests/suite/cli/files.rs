//! Where patterns come from and go to.

use std::fs;

use super::{Folder, run};

#[test]
fn a_saved_run_resumes_in_every_format() {
    let folder = Folder::new();
    let unbroken = run("bbox r-pentomino -g 1103 --json").quiet();
    for name in ["saved.rle", "saved.mc", "saved.mc.gz", "saved.rle.GZ", "saved.YML", "saved.json"]
    {
        assert_eq!(folder.run(&format!("run r-pentomino -g 400 -o {name}")).code, 0);
        folder.run(&format!("run {name} -g 100 -o {name}")).quiet();
        assert_eq!(
            folder.run(&format!("bbox {name} --to-generation 1103 --json")).quiet(),
            unbroken
        );
    }
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 6);
    assert!(fs::read(folder.path("saved.mc.gz")).unwrap().starts_with(&[0x1F, 0x8B]));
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
fn a_result_too_large_for_its_format_is_kept_as_a_macrocell_file() {
    let folder = Folder::new();
    folder.write("big.mc", "old too");
    for (name, spare) in [("big.yaml", "big.2.mc"), ("big.rle", "big.3.mc")] {
        folder.write(name, "old");
        let outcome = folder.run(&format!("run gosper-glider-gun -g 3e12 -o {name}"));
        outcome.assert_says(1, &format!("The result is in {spare}"));
        assert_eq!([folder.read(name), folder.read("big.mc")], ["old", "old too"]);
        assert_eq!(
            folder.run(&format!("bbox {spare} --json")).json()["population"],
            500_000_000_036u64
        );
    }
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
