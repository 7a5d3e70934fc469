//! `soups`: its lines, and going on from them.

use std::{fs, thread, time::Duration};

use serde_json::Value;

use super::{Folder, run};

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_line_is_what_fate_gives() {
    for options in
        ["", " --rule HighLife --density 0.3", " --torus 20x18", " -g 200", " --rule B2/S"]
    {
        let lines = json_lines(&run(&format!("soups --seeds 5..9 --json{options}")).quiet());
        assert_eq!(lines.iter().map(|line| &line["seed"]).collect::<Vec<_>>(), [5, 6, 7, 8]);
        for line in lines {
            let fate =
                run(&format!("fate soup:16x16 --seed {} --json{options}", line["seed"])).json();
            for field in
                ["fate", "settles_at", "period", "population", "census", "rule", "topology"]
            {
                assert_eq!(line.get(field), fate.get(field), "{field} of {line}");
            }
        }
    }
}

#[test]
fn the_summary_names_the_longest_lived_and_how_to_replay_it() {
    let folder = Folder::new();
    let command =
        "soups --seeds 0..30 --size 9x7 --density 0.37 --rule B36/S23 --torus 40x30 -g 5000";
    let text = folder.run(&format!("{command} -o a.jsonl")).quiet();
    let lines = json_lines(&folder.read("a.jsonl"));
    let latest = lines.iter().map(|line| line["settles_at"].as_u64()).max().unwrap();
    let replay = text.lines().last().unwrap().split_once("sparselife ").unwrap().1;
    assert_eq!(folder.run(&format!("{replay} --json")).json()["settles_at"].as_u64(), latest);
}

#[test]
fn the_commonest_objects_are_those_of_the_published_censuses() {
    let summary = Folder::new().run("soups --seeds 0..3000 -o life.csv --json").json();
    let names: Vec<_> =
        summary["census"].as_array().unwrap().iter().map(|at| &at["name"]).collect();
    assert_eq!(names[..6], ["block", "blinker", "beehive", "glider", "loaf", "boat"]);
    assert_eq!((&summary["soups"], &summary["fates"]["unknown"]), (&3000.into(), &0.into()));
}

#[test]
fn a_search_goes_on_from_a_file_that_was_cut_anywhere() {
    for name in ["a.csv", "a.jsonl"] {
        let (folder, command) = (Folder::new(), format!("soups --seeds 0..12 -o {name}"));
        let summary = folder.run(&command).quiet();
        let whole = folder.read(name);
        let first = whole.find('\n').unwrap();
        for length in
            [0, 3, first, first + 1, first + 9, whole.len() / 2, whole.len() - 1, whole.len()]
        {
            folder.write(name, &whole[..length]);
            let again = folder.run(&command);
            assert_eq!(
                (again.code, again.stdout, folder.read(name)),
                (0, summary.clone(), whole.clone())
            );
        }
        folder.run(&format!("soups --seeds 0..20 -o {name}")).assert_says(0, "has 12 of the 20");
        assert!(folder.read(name).starts_with(&whole));
    }
}

#[test]
fn a_file_of_something_else_is_refused_and_kept() {
    let folder = Folder::new();
    folder.run("soups --seeds 0..6 -o a.csv").quiet();
    let own = folder.read("a.csv");
    for (options, text, cause) in [
        ("0..9 --rule HighLife", own.clone(), "a.csv: line 2: rule is B3/S23 here, not B36/S23"),
        ("0..9 -g 999", own.clone(), "generations is 1000000 here, not 999"),
        ("1..9", own.clone(), "line 2: the seed is 0, where this search has 1"),
        ("0..9 --shard 1/2", own.clone(), "line 3: the seed is 1"),
        ("0..3", own.clone(), "line 5: the seed is 3, where this search has ended"),
        ("0..9", own.replace(',', ";"), "not laid out as this search writes them"),
        ("0..9", "my notes".to_owned(), "not laid out"),
        ("0..9", "name,age\nAda,36\n".to_owned(), "line 1: this is not a file that `soups` wrote"),
    ] {
        folder.write("a.csv", &text);
        folder.run(&format!("soups -o a.csv --seeds {options}")).assert_says(1, cause);
        assert_eq!(folder.read("a.csv"), text);
    }
}

#[test]
fn bad_options_are_refused_before_a_file_is_made() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--seeds 9..3", "the range is empty"),
        ("--seeds 100", "A..B"),
        ("--seeds 0..9 --shard 0/4", "from 1 to N"),
        ("--seeds 0..9 --torus 8x8", "does not fit"),
        ("--seeds 0..9 --grid T0,9", "does not fit"),
    ] {
        folder.run(&format!("soups {options} -o a.csv")).assert_says(2, cause);
        assert!(!folder.path("a.csv").exists());
    }
    folder.run("soups --seeds 0..9 -o a.png").assert_says(2, ".csv or .jsonl");
    folder.run("soups --seeds 0..9 -o no/a.csv").assert_says(1, "cannot write no/a.csv");
}

#[test]
fn a_limit_of_the_machine_never_becomes_a_line() {
    let folder = Folder::new();
    let outcome = folder.run("soups --seeds 0..4 --rule Seeds --max-memory 100K -o a.jsonl");
    assert!(outcome.code == 3 && outcome.stderr.contains("--max-memory"), "{outcome:?}");
    assert_eq!(folder.read("a.jsonl"), "");
    assert_eq!(folder.run("soups --seeds 0..1e12 --timeout 150ms -o b.csv").code, 3);
}

#[cfg(unix)]
#[test]
fn a_search_that_is_stopped_ends_as_an_unbroken_one() {
    let folder = Folder::new();
    let length = || fs::metadata(folder.path("a.csv")).map_or(0, |file| file.len());
    for (signal, code) in [("-INT", Some(130)), ("-KILL", None), ("-TERM", Some(143))] {
        let before = length();
        let mut search =
            folder.command("soups --seeds 0..1e9 --threads 1 -o a.csv").spawn().unwrap();
        while length() < before + 500 {
            assert!(search.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(5));
        }
        folder.run("soups --seeds 0..1e9 -o a.csv").assert_says(1, "another search is writing");
        std::process::Command::new("kill")
            .args([signal, &search.id().to_string()])
            .status()
            .unwrap();
        assert_eq!(search.wait_with_output().unwrap().status.code(), code);
    }
    let broken = folder.read("a.csv");
    let unbroken = run(&format!("soups --seeds 0..{} --csv", broken.lines().count() - 1));
    assert!(broken == unbroken.quiet());
}
