//! `sparselife bench`. Nothing here depends on how fast an engine is.

use serde_json::{Value, json};
use sparselife::VectorPath;

use super::{Folder, run};

fn lines(words: &str) -> Vec<Value> {
    run(words).quiet().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(lines: &[Value], field: &str) -> Value {
    lines.iter().map(|line| line[field].clone()).collect()
}

#[test]
fn every_engine_that_fits_the_grid_is_timed_and_checked() {
    let lines = lines("bench r-pentomino demo -g 100 --timeout 1h --threads 3 --json");
    let engines = ["auto", "cells", "tiles", "hashlife", "auto", "cells", "tiles"];
    assert_eq!(column(&lines, "engine"), json!(engines));
    assert_eq!(column(&lines[..4], "population"), json!([121, 121, 121, 121]));
    for line in &lines {
        let figure = |field: &str| line[field].as_f64().unwrap();
        assert_eq!([&line["generations"], &line["threads"]], [100, 3]);
        assert_eq!([&line["agrees"], &line["gave_up"]], [&json!(true), &Value::Null]);
        assert_eq!(line["vector_path"], VectorPath::best().name());
        assert!((figure("seconds") - 100.0 / figure("generations_per_second")).abs() < 1e-4);
        assert!((100.0..1e7).contains(&figure("peak_memory_bytes")), "{line}");
        if line["pattern"] == "demo" {
            let area = figure("cell_updates_per_second") / figure("generations_per_second");
            assert_eq!(area.round(), 30.0 * 15.0);
        }
    }
}

#[test]
fn a_hopeless_engine_is_given_up() {
    let lines = lines("bench glider -g 1e30 --engine cells,tiles --timeout 50ms --json");
    assert_eq!(column(&lines, "gave_up"), json!(["time", "time"]));
    assert!(lines.iter().all(|line| line["generations"].is_u64() && line["agrees"] != false));

    let starved = run("bench soup:500x500 --engine tiles --max-memory 1K --json").json();
    assert_eq!([&starved["gave_up"], &starved["agrees"]], [&json!("memory"), &Value::Null]);
}

#[test]
fn a_pattern_too_large_to_load_in_time_is_given_up() {
    let folder = Folder::new();
    folder.run("run replicator --rule B1357/S1357 -g 65535 -o vast.mc").quiet();
    for line in folder
        .run("bench vast.mc --engine cells,tiles --timeout 20ms --max-memory 9T --json")
        .quiet()
        .lines()
    {
        assert!(
            line.contains(r#""generations":0,"#) && line.contains(r#""gave_up":"time""#),
            "{line}"
        );
    }
}

#[test]
fn the_suite_has_each_kind_of_work() {
    let table = run("bench -g 2 --engine auto,tiles --vector-path portable --timeout 1h").quiet();
    assert!(table.starts_with("vector path  portable\n"), "{table}");
    let rows: Vec<_> = table.lines().skip(4).collect();
    assert!(rows.len() == 16 && rows.iter().all(|row| row.ends_with("B  agrees")), "{table}");
    assert!(["soup", "torus", "fleet", "gun"].iter().all(|kind| table.contains(kind)), "{table}");
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let (folder, name) = (Folder::new(), "=a,\"b\"\x1B.rle");
    folder.write(name, "3o!");
    let bench = |style| folder.run(&format!("bench {name} --engine tiles{style}"));
    assert_eq!(bench(" --json").json()["pattern"], name);
    assert!(
        bench(" --csv").quiet().contains("agrees\n\"'=a,\"\"b\"\"\\u{1b}.rle\",tiles,10000,3,")
    );
    assert!(bench("").quiet().contains("\n=a,\"b\"\\u{1b}.rle  tiles"));
}
