//! Files that keep only the census of a search.

use super::Folder;

const SEARCH: &str = "soups --root k_a -g 900 --seeds";

fn with_a_search() -> (Folder, String, String) {
    let folder = Folder::new();
    let summary = folder.run(&format!("{SEARCH} 3..90 -o all.census")).quiet();
    let file = folder.read("all.census");
    (folder, summary, file)
}

#[test]
fn one_has_the_summary_of_the_lines() {
    let (folder, summary, file) = with_a_search();
    assert_eq!(folder.run(&format!("{SEARCH} 3..90 -o all.csv")).quiet(), summary);
    for style in ["", " --json", " --csv"] {
        let [own, of_lines] =
            ["census", "csv"].map(|kind| folder.run(&format!("census all.{kind}{style}")).quiet());
        assert_eq!(own, of_lines);
    }
    folder.run("census all.csv -o made.census").quiet();
    assert_eq!(folder.read("made.census"), file);
    folder.run("census all.census -o lines.csv").assert_says(2, "merges only into a .census file");
}

#[test]
fn shards_of_any_kind_and_a_resumed_search_give_the_same_file() {
    let (folder, summary, file) = with_a_search();
    for (seeds, name) in [
        ("3..90 --shard 1/2", "a.census"),
        ("3..90 --shard 2/4", "b.csv"),
        ("3..50 --shard 4/4", "c.census"),
        ("50..90 --shard 4/4", "d.census"),
    ] {
        folder.run(&format!("{SEARCH} {seeds} -o {name}")).quiet();
    }
    assert!(folder.run("census a.census c.census -o part.census").quiet().contains("with gaps"));
    assert_eq!(folder.run("census d.census part.census b.csv -o merged.census").quiet(), summary);
    folder.run(&format!("{SEARCH} 3..4 -o resumed.census")).quiet();
    folder.run(&format!("{SEARCH} 3..90 -o resumed.census")).assert_says(0, "has 1 of the 87");
    assert_eq!([folder.read("merged.census"), folder.read("resumed.census")], [&*file; 2]);
}

#[test]
fn no_seed_is_counted_twice() {
    let (folder, summary, file) = with_a_search();
    for (seeds, name) in
        [("3..30 --shard 1/3", "a.census"), ("80..90", "b.csv"), ("80..99", "c.census")]
    {
        folder.run(&format!("{SEARCH} {seeds} -o {name}")).quiet();
    }
    let merged = folder.run("census a.census all.census b.csv all.census");
    merged.assert_says(0, "left out 106 soups that repeat a seed");
    assert_eq!(merged.stdout, summary);
    folder
        .run("census all.census c.census")
        .assert_says(1, "c.census: some of its seeds are in all.census too");
    folder.write(
        "edited.census",
        &file.replace("xs4_33\",\"name\":\"block\",\"count\":", "xs4_33\",\"count\":1"),
    );
    folder
        .run("census all.census edited.census")
        .assert_says(1, "the same seeds have another census");
}

#[test]
fn one_may_have_been_through_an_editor_or_a_pipe() {
    let (folder, summary, file) = with_a_search();
    let sorted =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(&file).unwrap())
            .unwrap();
    for text in [format!("\u{FEFF}\n{}", file.replace('\n', "\r\n")), sorted] {
        folder.write("saved.census", &text);
        assert_eq!(folder.run("census saved.census").quiet(), summary);
    }
    assert_eq!(folder.pipe(&file, "census -").quiet(), summary);
}

#[test]
fn a_bad_file_or_one_of_other_seeds_is_refused_and_kept() {
    let (folder, _, file) = with_a_search();
    for (seeds, text, cause) in [
        ("0..99", file.clone(), "its 87 seeds, from 3 to 89, are not the first"),
        ("3..50", file.clone(), "are not the first"),
        ("3..99 --shard 2/2", file.clone(), "are not the first"),
        ("3..99", file.replace("census\":1", "census\":2"), "line 1: this release reads version 1"),
        ("3..99", file.replace("B3/S23", "B9"), "line 2: rule is `B9`"),
        ("3..99", file.replace("\"step\":1", "\"step\":0"), "line 3: a run of seeds"),
        ("3..99", file.replace("\"count\":87", "\"count\":88"), "88 seeds, but the fates of 87"),
        ("3..99", file.replace("xs4_33", "\\u001b[2J"), "the apgcode is `"),
        ("3..99", file[..file.len() / 2].to_owned(), "not the whole JSON"),
        ("3..99", "my notes".to_owned(), "line 1: this is not the whole JSON"),
    ] {
        folder.write("a.census", &text);
        let outcome = folder.run(&format!("{SEARCH} {seeds} -o a.census"));
        assert!(
            outcome.code == 1 && outcome.stderr.contains(cause) && !outcome.stderr.contains('\x1b'),
            "{outcome:?}"
        );
        assert_eq!(folder.read("a.census"), text);
    }
}

#[cfg(unix)]
#[test]
fn a_search_that_is_killed_keeps_what_it_last_saved() {
    let (folder, search) = (Folder::new(), "soups --seeds 0..1e12 --threads 1 -o a.census");
    let saved = || {
        let file: Option<serde_json::Value> = std::fs::read(folder.path("a.census"))
            .ok()
            .and_then(|at| serde_json::from_slice(&at).ok());
        file.and_then(|file| file["seeds"][0]["count"].as_u64())
    };
    let mut running = folder.command(search).spawn().unwrap();
    while saved().is_none() {
        assert!(running.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    std::thread::sleep(std::time::Duration::from_millis(200));
    folder.run(&format!("{search} --timeout 1s")).assert_says(1, "another search is writing");
    running.kill().unwrap();
    running.wait().unwrap();
    let count = saved().unwrap();
    let resumed = folder.run(&format!("{search} --timeout 300ms"));
    assert!(
        resumed.code == 3 && resumed.stderr.contains(&format!("has {count} of")),
        "{resumed:?}"
    );
    assert!(saved().unwrap() >= count);
    assert_eq!(folder.names(), ["a.census"]);
}
