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
    for path in ["missing/out.rle", ".", "missing/", &"x".repeat(250)] {
        run(&format!("run glider -g 1e30 -o {path}")).assert_says(1, "cannot write");
        run(&format!("run glider -g 1e30 --checkpoint {path}")).assert_says(1, "cannot write");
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

#[cfg(unix)]
#[test]
fn a_pipe_and_standard_output_are_written_to_and_not_replaced() {
    let folder = Folder::new();
    let pipe = folder.path("pipe.rle");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let writer = folder.command("convert block pipe.rle").spawn().unwrap();
    assert!(fs::read_to_string(&pipe).unwrap().ends_with("2o$2o!\n") && !pipe.is_file());
    super::Outcome::of(writer).quiet();

    folder.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    assert!(
        folder
            .command("run block -g 0 --csv -o /dev/stdout")
            .stdout(log)
            .status()
            .unwrap()
            .success()
    );
    let log = folder.read("log");
    assert!(log.starts_with("earlier\ngeneration,") && log.ends_with("2o$2o!\n"), "{log}");
}

/// A limit on the size of files fails a write half way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    folder.run("run soup:300x300 -g 0 -o soup.rle").quiet();
    let old = folder.read("soup.rle");
    for words in [
        "run soup.rle -g 1 -o soup.rle",
        "run soup.rle -g 1 --checkpoint soup.rle",
        "render soup.rle -o new.png",
    ] {
        let child = folder.command_after("ulimit -f 4", words).spawn().unwrap();
        super::Outcome::of(child).assert_says(1, "cannot write");
        assert!(folder.read("soup.rle") == old && folder.names() == ["soup.rle"]);
    }
}

#[test]
fn an_index_picks_one_of_several_patterns() {
    let folder = Folder::new();
    folder.write("two.rle", "x = 3, y = 1\n3o!\n#N Block\nx = 2, y = 2\n2o$2o!\n");
    let first = folder.run("info two.rle --json");
    first.assert_says(0, "two.rle: it holds 2 patterns, and only the first was read; --index");
    assert!(first.json()["patterns"] == 2 && first.json()["population"] == 3);
    assert_eq!(folder.run("info glider --index 1 --json").json()["patterns"], 1);
    for command in ["info", "run -g 1", "bbox", "fate", "bench -g 1 --engine tiles"] {
        let report = folder.run(&format!("{command} two.rle --index 2 --json")).quiet();
        assert!(report.contains("\"population\":4"), "{report}");
    }
    for command in ["render", "watch -g 0"] {
        assert_eq!(folder.run(&format!("{command} two.rle --index 2")).stdout, "XX\nXX\n");
    }
    folder.write(
        "both.yaml",
        "patterns:\n- {pattern: two.rle, index: 1}\n- {pattern: two.rle, index: 2, at: [9, 9]}",
    );
    assert!(folder.run("bbox both.yaml --index 1 --json").quiet().contains("\"population\":7"));

    folder
        .run("bbox two.rle --index 3")
        .assert_says(1, "two.rle: there is no pattern 3: it holds only 2");
    folder.run("bbox two.rle --index 0").assert_says(2, "at least 1");
    for (name, code) in [("glider", 1), ("xp2_7", 1), ("soup:4x4", 2)] {
        folder.run(&format!("bbox {name} --index 2")).assert_says(code, "there is no pattern 2");
    }
    let stopped =
        folder.run("run two.rle --index 2 -g 9 --engine cells --max-memory 1 -o last.rle");
    assert!(
        stopped.stderr.contains("to resume") && !stopped.stderr.contains("--index"),
        "{stopped:?}"
    );
}

/// The memory would not hold these soups, so the message shows that they were never made.
#[test]
fn a_soup_that_cannot_run_is_refused_before_it_is_made() {
    for (options, cause) in [
        ("--torus 10x10", "larger than the 10x10 grid"),
        ("--bounded 65536x10", "larger than the 65536x10 grid"),
        ("--grid T0,10", "larger than the T0,10 grid"),
        ("--torus 65536x65536 --engine hashlife", "on the plane only"),
    ] {
        run(&format!("run soup:65536x65536 -g 1 --max-memory 1M {options}")).assert_says(2, cause);
    }
    run("soups --seeds 0..1 --size 65536x65536 --grid S9").assert_says(2, "does not fit");
    // It is the live cells that must fit.
    run("bbox soup:50x50 --density 0 --torus 10x10").quiet();
    let size = &run("bbox soup:1e2x1e2 --seed 1e3 --density 0.0005 --json").json()["bounding_box"];
    let [width, height] = ["width", "height"].map(|side| size[side].as_u64().unwrap());
    for (width, height, code) in
        [(width, height, 0), (width - 1, height, 2), (width, height - 1, 2)]
    {
        let words =
            format!("bbox soup:100x100 --seed 1000 --density 0.0005 --torus {width}x{height}");
        assert_eq!(run(&words).code, code);
    }
}
