//! Each way to go wrong gives its message and its exit code.

use std::io::{BufRead, BufReader};

use super::{Folder, run};

#[test]
fn bad_usage_is_code_2() {
    for (words, message) in [
        ("run glider", "say how far"),
        ("run -g 1", "<PATTERN>"),
        ("run glider -g -5", "cannot be negative"),
        ("run glider -g 1.5", "expected a whole number"),
        ("run glider -g 1e10000", "10000 digits"),
        ("run glider -g 1 --to-generation 2", "cannot be used with"),
        ("run glider -g 1 --every 0", "at least 1"),
        ("run glider -g 1 --rule B9/S", "0 to 8"),
        ("run glider -g 1 --rule B2x/S23", "at character 3"),
        ("run glider -g 1 --grid S30,20", "a sphere is square"),
        ("run glider -g 1 --grid T2,0", "does not fit"),
        ("run glider -g 1 --invert", "only a finite grid"),
        ("run glider -g 1 --rule Life:T9,9 --plane", "another option names plane"),
        ("run glider -g 1 --torus 30", "WIDTHxHEIGHT"),
        ("run glider -g 1 --torus 0x5", "at least 1"),
        ("run glider -g 1 --torus 2x5", "3x3 and does not fit a 2x5 grid"),
        ("run glider -g 1 --torus 5x5 --plane", "cannot be used with"),
        ("run glider -g 1 --engine tile", "tiles"),
        ("run demo -g 1 --engine hashlife", "for any other grid use auto or tiles"),
        ("run glider -g 1 --json --csv", "cannot be used with"),
        ("run glider -g 1 --jsn", "--json"),
        ("run glider -g 1 --max-memory lots", "500M"),
        ("run glider -g 1 -o out.png", "the extension must be"),
        ("run glider -g 1 -o - --json", "standard output"),
        ("run soup:5 -g 1", "WIDTHxHEIGHT"),
        ("run soup:9999999x9999999 -g 1", "limited"),
        ("run soup:5x5 -g 1 --density 50", "from 0 to 1"),
        ("run glider -g 1 --threads 0", "at least 1"),
        ("run glider -g 1 --threads -2", "cannot be negative"),
        ("bench glider -g 0", "at least 1"),
        ("bench glider --timeout soon", "90s"),
        ("bench glider demo --engine hashlife", "for any other grid use auto or tiles"),
        ("bench --torus 9x9", "needs a PATTERN"),
        ("convert glider", "<OUT>"),
        ("convert glider out.png", "--to"),
        ("convert glider - --to png", "the formats are rle, plaintext"),
        ("run glider -g 1 --checkpoint saved.cells", "hold the generation"),
        ("run glider -g 1 --checkpoint -", "hold the generation"),
        ("run glider -g 1 --checkpoint-every 5s", "--checkpoint"),
        ("run glider -g 1 --timeout -1", "90s"),
        ("fly glider", "unrecognized subcommand"),
    ] {
        let outcome = run(words);
        outcome.assert_says(2, message);
        assert_eq!(outcome.stdout, "");
    }
    let saved = "#CXRLE Gen=10\no!";
    Folder::new().pipe(saved, "run - --to-generation 9").assert_says(2, "in the past");
}

#[test]
fn a_bad_file_is_code_1() {
    let folder = Folder::new();
    folder.run("bbox .").assert_says(1, "a folder");
    folder.run("bbox glidr").assert_says(1, "did you mean `glider`?");
    folder.run("bbox no\x1B[2Jne.rle").assert_says(1, r"no\u{1b}[2Jne.rle: no such file");
    folder.run("bbox -").assert_says(1, "standard input: the file is empty");
    folder
        .pipe("3o", "bbox -")
        .assert_says(0, "warning: standard input: the pattern does not end with `!`");
}

#[test]
fn a_fault_is_marked_in_its_line_with_advice() {
    let folder = Folder::new();
    folder.write("bad.rle", "#N Bad\nx = 3, y = 3, rule = B2-x/S12\nbo$2bo!");
    let refused = folder.run("info bad.rle");
    let expected = "\
error: bad.rle: line 2: rule `B2-x/S12`: at character 4: `x` is no letter of the count 2, which has a c e i k n
  |
2 | x = 3, y = 3, rule = B2-x/S12
  |                         ^
  |
  = help: correct it in the file, or give the right rule and grid with --rule
";
    assert_eq!((refused.code, refused.stdout.as_str(), refused.stderr.as_str()), (1, "", expected));

    let hostile = folder.pipe("x = 1, y = 1\n2o\x1B]0;title\x07!", "info -").stderr;
    assert!(hostile.ends_with("2 | 2o\\u{1b}]0;title\\u{7}!\n  |   ^^^^^^\n"), "{hostile}");
}

#[test]
fn a_limit_is_code_3_and_the_last_generation_is_reported_and_saved() {
    let folder = Folder::new();
    let stopped = folder
        .pipe("2o$bo$3o$o2bo!", "run - --rule Seeds -g 1e6 --max-memory 200K --json -o last.rle");
    stopped.assert_stops(
        3,
        "--max-memory",
        "run last.rle --max-memory 1M --json -o last.rle --to-generation 1000000",
    );
    let saved = folder.run("bbox last.rle --json").json();
    for field in ["generation", "population", "bounding_box"] {
        assert_eq!(saved[field], stopped.json()[field]);
    }
    folder.pipe("o8999999999999999990bo!", "run - -g 1 --engine tiles").assert_stops(
        3,
        "cannot follow cells",
        "nothing was saved",
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_but_not_before_a_save() {
    let folder = Folder::new();
    for words in [
        "run glider -g 1e30 --every 1",
        "run glider -g 40000 --every 1 -o far.rle",
        "run soup:900x900 -g 1 -o - --checkpoint saved.mc",
    ] {
        let mut child = folder.command(words).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
    assert!(folder.read("far.rle").starts_with("#CXRLE Pos=10000,10000 Gen=40000\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_code_1() {
    run("run glider -g 1 -o /dev/full").assert_says(1, "cannot write /dev/full");
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Folder::new().command("run glider -g 1").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}
