//! Catagolue's soups, as patterns and in searches, and the samples and rare finds of a summary.

use serde_json::{Value, json};

use super::{Folder, run};

#[test]
fn known_finds_replay() {
    assert_eq!(run("info soup:C1/k_pzG6NuYMwAv54020 --json").json()["population"], 134);
    let folder = Folder::new();
    let later = folder.run("run soup:c1/n_GcpqZ62YqD3310086454 -g 1000 -o later.rle --json").json();
    assert_eq!(later["population"], 57);
    let code = &folder.run("identify later.rle --json").json()["apgcode"];
    assert_eq!(code, "xp46_033y133zzzckgsxsgkczydciczy4ccy0222");
}

#[test]
fn a_rare_find_comes_with_the_command_that_replays_it() {
    let (folder, search) =
        (Folder::new(), "soups --root n_GcpqZ62YqD33 --seeds 10086440..10086460");
    let summary = folder.run(&format!("{search} -o a.csv --json")).json();
    let (find, replay) = (&summary["rare"][0], "sparselife fate soup:C1/n_GcpqZ62YqD3310086454");
    assert_eq!(
        [&find["name"], &find["seed"], &find["replay"]],
        [&json!("twin bees shuttle"), &json!(10086454), &json!(replay)]
    );
    assert_eq!(summary["rare"].as_array().unwrap().len(), 1);
    assert!(folder.run(search).quiet().contains(&format!("1  twin bees shuttle  {replay}\n")));
    assert!(run(replay.split_once(' ').unwrap().1).quiet().contains("twin bees shuttle"));
}

#[test]
fn the_samples_are_the_lowest_seeds_that_leave_an_object() {
    let folder = Folder::new();
    let summary =
        folder.run("soups --seeds 5..300 --symmetry D2_+1 --threads 3 -o a.jsonl --json").json();
    let lines: Vec<Value> =
        folder.read("a.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for object in summary["census"].as_array().unwrap() {
        let has_it = |line: &&Value| {
            line["census"].as_array().unwrap().iter().any(|at| at["apgcode"] == object["apgcode"])
        };
        let seeds: Value =
            lines.iter().filter(has_it).take(10).map(|line| line["seed"].clone()).collect();
        assert_eq!(object["samples"], seeds);
    }
    assert_eq!(
        [&lines[0]["root"], &lines[0]["symmetry"], &summary["symmetry"]],
        ["", "D2_+1", "D2_+1"]
    );
    assert_eq!(run("fate soup:D2_+1/5 --json").json()["census"], lines[0]["census"]);
}

#[test]
fn files_of_different_searches_are_never_merged_or_continued() {
    for kind in ["csv", "jsonl", "census"] {
        let folder = Folder::new();
        folder.run(&format!("soups --seeds 0..4 --root k_a -o a.{kind}")).quiet();
        let own = folder.read(&format!("a.{kind}"));
        for (options, cause) in [
            (" --root k_A", "root is `k_"),
            (" --root k_a --symmetry D2_x", "symmetry is "),
            ("", "symmetry is "),
        ] {
            _ = std::fs::remove_file(folder.path(&format!("b.{kind}")));
            folder.run(&format!("soups --seeds 4..8{options} -o b.{kind}")).quiet();
            folder.run(&format!("census a.{kind} b.{kind}")).assert_says(1, cause);
            folder.run(&format!("soups --seeds 0..8{options} -o a.{kind}")).assert_says(1, cause);
            assert_eq!(folder.read(&format!("a.{kind}")), own);
            if kind != "census" {
                folder
                    .pipe(&(own.clone() + &folder.read(&format!("b.{kind}"))), "census -")
                    .assert_says(1, cause);
            }
        }
        folder
            .run(&format!("soups --seeds 0..8 --root k_a -o a.{kind}"))
            .assert_says(0, "has 4 of the 8");
        folder.run(&format!("soups --seeds 0..8 --symmetry C1 --root k_a -o c.{kind}")).quiet();
        assert_eq!(folder.read(&format!("a.{kind}")), folder.read(&format!("c.{kind}")));
    }
}

#[test]
fn what_is_no_soup_of_catagolue_is_refused() {
    for (words, cause) in [
        ("info soup:C3/k_a", "soup:C3/k_a: a symmetry is one of C1, "),
        ("info soup:C1", "followed by an id"),
        ("info soup:8x32/", "followed by an id"),
        ("info soup:D8_4/k_a --torus 20x20", "larger than"),
        ("soups --seeds 0..9 --root =cmd()", "a root has"),
        ("soups --seeds 0..9 --root a,b", "a root has"),
        ("soups --seeds 0..9 --symmetry D9", "a symmetry is one of"),
        ("soups --seeds 0..9 --symmetry C1 --size 8x8", "cannot be used with"),
        ("soups --seeds 0..9 --symmetry D8_1 --torus 30x30", "does not fit"),
    ] {
        let outcome = run(words);
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{outcome:?}");
    }
}
