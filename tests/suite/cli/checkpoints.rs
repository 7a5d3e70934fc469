//! A run goes on from its checkpoint, and from no other.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use super::{Folder, run};

/// Waits for a file to differ from what it was, and gives what it is then. `None` if `has_ended` first.
fn next_version(
    folder: &Folder,
    name: &str,
    old: &[u8],
    mut has_ended: impl FnMut() -> bool,
) -> Option<Vec<u8>> {
    while !has_ended() {
        match fs::read(folder.path(name)) {
            Ok(new) if new != old => return Some(new),
            _ => thread::sleep(Duration::from_millis(1)),
        }
    }
    None
}

#[test]
fn killed_runs_end_with_the_cells_of_an_unbroken_one() {
    let (began, mut kills) = (Instant::now(), 0);
    for (words, name) in [
        ("soup:300x300 -g 6000", "saved.rle"),
        ("soup:200x200 --torus 200x200 --rule Day&Night -g 60000 --engine tiles", "saved.mc.gz"),
        ("soup:100x100 -g 2500 --engine hashlife --max-memory 3M", "saved"),
        ("acorn -g 400 --engine cells", "saved.json"),
    ] {
        let (folder, mut saved) = (Folder::new(), Vec::new());
        folder.run(&format!("run {words} -o unbroken.rle")).quiet();
        let words =
            format!("run {words} -o resumed.rle --checkpoint {name} --checkpoint-every 1ms");
        for _ in 0..4 {
            let mut child = folder.command(&words).spawn().unwrap();
            let Some(new) =
                next_version(&folder, name, &saved, || child.try_wait().unwrap().is_some())
            else {
                break;
            };
            thread::sleep(Duration::from_micros((began.elapsed().subsec_nanos() % 5000).into()));
            child.kill().unwrap();
            kills += usize::from(!child.wait().unwrap().success());
            saved = new;
        }
        folder.run(&words).assert_says(0, "going on from generation");
        assert!(folder.read("resumed.rle") == folder.read("unbroken.rle"), "{words}");
    }
    assert!(kills > 0);
}

/// Memory stops a run at a fixed generation, where a timer would not.
fn stop_early(folder: &Folder, words: &str) -> u64 {
    let stopped = folder.run(&format!("{words} --engine cells --max-memory 100K --json"));
    stopped.assert_stops(3, "--max-memory", "to resume: ");
    let last = stopped.stdout.lines().last().unwrap();
    serde_json::from_str::<serde_json::Value>(last).unwrap()["generation"].as_u64().unwrap()
}

#[test]
fn a_checkpoint_is_a_pattern_file_and_other_options_may_differ() {
    for name in ["saved.rle", "saved.mc", "saved.yaml", "saved.json.gz", "saved.ckpt"] {
        let folder = Folder::new();
        folder.write(name, "");
        let generation = stop_early(&folder, &format!("run acorn -g 3000 --checkpoint {name}"));
        assert!(generation > 0);
        assert_eq!(
            folder.run(&format!("bbox {name} --json")).quiet(),
            run(&format!("bbox acorn -g {generation} --json")).quiet()
        );
        folder.run("convert acorn same.lif").quiet();
        let words =
            format!("bbox same.lif --to-generation 3000 --every 1000 --csv --checkpoint {name}");
        let rows =
            run("bbox acorn -g 3000 --every 1000 --csv").quiet().replace("0,7,0,0,6,2,7,3\n", "");
        assert_eq!(folder.run(&words).stdout, rows);
        let again = folder.run(&words);
        again.assert_says(0, "going on from generation 3000");
        assert_eq!(again.stdout.lines().last(), rows.lines().last());
    }
}

#[test]
fn any_other_file_is_refused_and_kept() {
    let folder = Folder::new();
    stop_early(&folder, "run acorn -g 3000 --checkpoint saved.rle");
    let saved = folder.read("saved.rle");
    let acorn = run("convert acorn -").quiet();
    folder.write("moved.rle", &acorn.replace("Pos=0,0", "Pos=8,0"));
    folder.write("later.rle", &acorn.replace("Pos=0,0", "Pos=0,0 Gen=5"));
    let usual = "acorn -g 3000";
    for (words, text, cause) in [
        ("acorn -g 3001", saved.clone(), "its last generation is 3000, not 3001"),
        ("saved.rle -g 5", saved.clone(), "its last generation is 3000, not 5"),
        ("acorn -g 3000 --rule HighLife", saved.clone(), "its rule is B3/S23, not B36/S23"),
        ("acorn -g 3000 --torus 99x99", saved.clone(), "its topology is plane, not torus:99x99"),
        ("diehard -g 3000", saved.clone(), "other cells"),
        ("moved.rle -g 3000", saved.clone(), "other cells"),
        ("later.rle -g 2995", saved.clone(), "its first generation is 0, not 5"),
        (usual, acorn, "not a checkpoint"),
        (usual, saved.replace("o!", "ob3o!"), "changed or damaged"),
        (usual, saved.replace("Gen=", "Gen=1"), "changed or damaged"),
        (usual, saved.replace("version=1", "version=2"), "later release"),
        (usual, saved[..saved.len() - 90].to_owned(), "cut short"),
        (usual, "Dear diary, today".to_owned(), "is left as it is"),
    ] {
        folder.write("saved.rle", &text);
        let refused = folder.run(&format!("run {words} --checkpoint saved.rle"));
        assert!(refused.code == 1 && refused.stderr.contains(cause), "{cause}: {refused:?}");
        assert_eq!(folder.read("saved.rle"), text);
    }
}

#[test]
fn the_input_the_output_and_the_checkpoint_may_be_one_file() {
    let unbroken = run("bbox acorn -g 3000 --json").quiet();
    for files in [
        "-o own.rle",
        "-o own.rle --checkpoint saved.mc",
        "-o own.rle --checkpoint own.rle",
        "--checkpoint ./own.rle",
    ] {
        let folder = Folder::new();
        folder.run("convert acorn own.rle").quiet();
        let stopped =
            folder.run(&format!("run own.rle -g 3000 {files} --engine cells --max-memory 100K"));
        assert_eq!((stopped.code, folder.resume(&stopped).code), (3, 0), "{stopped:?}");
        assert_eq!(folder.run("bbox own.rle --json").quiet(), unbroken, "{files}");
    }
}

#[test]
fn a_format_with_no_generation_gets_a_spare_file_to_resume_from() {
    let folder = Folder::new();
    let stopped = folder.run("run acorn -g 900 --engine cells --max-memory 100K -o end.cells");
    assert!(stopped.code == 3 && stopped.stderr.contains(" run end.mc "), "{stopped:?}");
    assert_eq!(folder.resume(&stopped).code, 0);
    folder.run("run acorn -g 900 -o unbroken.cells");
    assert_eq!(folder.read("end.cells"), folder.read("unbroken.cells"));
}

#[test]
fn until_stale_ends_at_the_same_generation_however_often_it_is_resumed() {
    for pattern in [
        "diehard",
        "soup:30x30 --torus 30x30 --seed 3",
        "soup:20x20 --bounded 20x20 --seed 1",
        "glider --bounded 300x300",
        "glider --torus 9x9",
    ] {
        let (folder, words) = (Folder::new(), format!("bbox {pattern} --until-stale --json"));
        let unbroken = run(&words).stdout;
        let mut milliseconds = 1.0;
        let ended = loop {
            let outcome = folder.run(&format!(
                "{words} --checkpoint saved.rle --engine cells --timeout {milliseconds}ms"
            ));
            if outcome.code != 3 {
                break outcome;
            }
            milliseconds *= 1.3;
        };
        assert_eq!((ended.code, &ended.stdout), (0, &unbroken));
        assert_eq!(folder.run(&format!("{words} --checkpoint saved.rle")).stdout, unbroken);
    }
    // This checkpoint is far past the first stale generation.
    let folder = Folder::new();
    folder.run("run diehard -g 999 --checkpoint saved.mc").quiet();
    assert_eq!(
        folder.run("run diehard -g 999 --until-stale --checkpoint saved.mc --json").json()["stale_at"],
        130
    );
}

#[test]
fn a_regular_giant_is_kept_as_macrocell_whatever_the_extension() {
    let (folder, words) =
        (Folder::new(), "bbox gosper-glider-gun -g 1e1500 --json --checkpoint saved.rle");
    let first = folder.run(words).quiet();
    assert!(folder.read("saved.rle").starts_with("[M2]"));
    assert_eq!(folder.run(words).stdout, first);
}
